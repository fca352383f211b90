//! The devices that a session needs beside its window.

use super::StartError;
use super::playback::Playback;
use crate::desktop::device::Outputs;
use crate::engine::plan::{Markers, Plan};
use crate::engine::session::event::RESUMED_WITHOUT_SOUND;
use crate::study::Assets;

/// A session's marker outputs and its sound.
pub struct Devices {
    pub markers: Outputs,
    pub playback: Playback,
}

impl Devices {
    /// Refuses if any is missing.
    pub fn open(plan: &Plan, assets: &Assets) -> Result<Devices, StartError> {
        Ok(Devices {
            markers: Outputs::open(&plan.setup.markers)?,
            playback: playback(plan, assets)?,
        })
    }

    /// Goes without those that are missing, and gives a fault to log for each.
    pub fn open_any(plan: &Plan, assets: &Assets) -> Result<(Devices, Vec<String>), StartError> {
        let mut faults = Vec::new();
        let markers = Outputs::open(&plan.setup.markers).or_else(|cause| {
            faults.push(format!("resumed without markers: {cause}"));
            Outputs::open(&Markers::default())
        })?;
        let playback = playback(plan, assets).unwrap_or_else(|cause| {
            faults.push(format!("{RESUMED_WITHOUT_SOUND}: {cause}"));
            Playback::default()
        });
        Ok((Devices { markers, playback }, faults))
    }
}

fn playback(plan: &Plan, assets: &Assets) -> Result<Playback, StartError> {
    if !plan.has_sound() {
        return Ok(Playback::default());
    }
    Ok(Playback::open(assets.clone())?)
}
