//! The marker outputs and the speaker of a session on the desktop.

use super::StartError;
use crate::desktop::device::{MarkerOutputs, NoSound, Speaker, Track};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Event, RESUMED_WITHOUT_SOUND, SoundCause};
use crate::player::Tone;
use crate::player::host::{Outputs, SoundReceipt};
use crate::player::time::HostTime;
use crate::study::Assets;

/// The player's outputs on the desktop. The default has no device.
#[derive(Default)]
pub struct Devices {
    markers: Option<MarkerOutputs>,
    /// There is no speaker for a study that has no sounds, or after the output has been lost.
    speaker: Option<Speaker>,
    assets: Assets,
}

impl Devices {
    /// Opens every device that the plan needs, and fails if any is missing.
    pub fn open(plan: &Plan, assets: &Assets) -> Result<Devices, StartError> {
        Ok(Devices {
            markers: Some(MarkerOutputs::open(&plan.setup.markers)?),
            speaker: open_speaker(plan)?,
            assets: assets.clone(),
        })
    }

    /// Opens those devices that are there. For each that is missing it returns a fault to log.
    pub fn open_any(plan: &Plan, assets: &Assets) -> (Devices, Vec<String>) {
        let mut devices = Devices {
            assets: assets.clone(),
            ..Devices::default()
        };
        let mut faults = Vec::new();
        match MarkerOutputs::open(&plan.setup.markers) {
            Ok(markers) => devices.markers = Some(markers),
            Err(cause) => faults.push(format!("resumed without markers: {cause}")),
        }
        match open_speaker(plan) {
            Ok(speaker) => devices.speaker = speaker,
            Err(cause) => faults.push(format!("{RESUMED_WITHOUT_SOUND}: {cause}")),
        }
        (devices, faults)
    }
}

impl Outputs for Devices {
    fn mark(&mut self, event: &Event, happened: HostTime) {
        if let Some(markers) = &self.markers {
            markers.mark(event, happened.into());
        }
    }

    fn take_marker_faults(&mut self) -> Vec<String> {
        self.markers.iter().flat_map(MarkerOutputs::news).collect()
    }

    fn play(&mut self, cause: SoundCause, file: Option<&str>) -> Option<SoundReceipt> {
        let speaker = self.speaker.as_ref()?;
        let track = match file {
            // A file can be missing only after a resume without it, which was logged as a fault.
            Some(name) => self.assets.sound(name).cloned().map(Track::File),
            None => Tone::of(cause).map(Track::BuiltIn),
        };
        Some(match track? {
            Track::File(sound) if cause.is_speech() => speaker.speak(sound),
            track => speaker.play(track),
        })
    }

    fn stop_speech(&mut self) {
        if let Some(speaker) = &self.speaker {
            speaker.hush();
        }
    }

    fn take_sound_loss(&mut self, is_frozen: bool) -> Option<String> {
        let reported = self.speaker.as_ref()?.loss();
        let cause = reported.or(is_frozen.then(|| "a tone was not played".to_owned()))?;
        self.speaker = None;
        Some(cause)
    }

    fn reopen_sound(&mut self) -> Result<(), String> {
        self.speaker = Some(Speaker::open().map_err(|cause| cause.to_string())?);
        Ok(())
    }
}

fn open_speaker(plan: &Plan) -> Result<Option<Speaker>, NoSound> {
    plan.has_sound().then(Speaker::open).transpose()
}
