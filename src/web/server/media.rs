//! The pictures, sounds and fonts that browsers may fetch. Each is known only by its hash, and a
//! browser is told only the hashes that its own plan needs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use strum::VariantArray;

use crate::base::digest::sha256;
use crate::base::sync::lock;
use crate::engine::plan::Plan;
use crate::player::Tone;
use crate::study::{Asset, Assets, Content};
use crate::web::protocol::{Medium, MediumKind, tone_name};

/// The files that some browser has been told of, by their hashes.
pub struct Media {
    files: Mutex<HashMap<String, Arc<[u8]>>>,
    tones: Vec<Medium>,
}

impl Media {
    pub fn new() -> Media {
        let mut media = Media {
            files: Mutex::default(),
            tones: vec![],
        };
        let offer = |&tone| media.add(&tone_name(tone), wav(tone).into(), MediumKind::Sound);
        media.tones = Tone::VARIANTS.iter().map(offer).collect();
        media
    }

    pub fn get(&self, sha256: &str) -> Option<Arc<[u8]>> {
        lock(&self.files).get(sha256).cloned()
    }

    /// Lists the files that a plan needs, and lets them be fetched. `attached` gives the bytes of a
    /// font.
    pub fn offer(
        &self,
        plan: &Plan,
        assets: &Assets,
        attached: impl Fn(&str) -> Option<Arc<[u8]>>,
    ) -> Vec<Medium> {
        let mut media = Vec::new();
        for name in plan.pictures().into_iter().chain(plan.sounds()) {
            if let Some(asset) = assets.get(&name) {
                lock(&self.files).insert(asset.sha256.clone(), asset.bytes.clone());
                media.push(Medium {
                    name,
                    sha256: asset.sha256.clone(),
                    kind: kind_of(asset),
                });
            }
        }
        for name in plan.fonts() {
            media.extend(attached(&name).map(|bytes| self.add(&name, bytes, MediumKind::Font)));
        }
        if plan.has_sound() {
            media.extend(self.tones.iter().cloned());
        }
        media
    }

    fn add(&self, name: &str, bytes: Arc<[u8]>, kind: MediumKind) -> Medium {
        let sha256 = sha256(&bytes);
        lock(&self.files).insert(sha256.clone(), bytes);
        let name = name.to_owned();
        Medium { name, sha256, kind }
    }
}

fn kind_of(asset: &Asset) -> MediumKind {
    let Content::Picture(picture) = &asset.content else {
        return MediumKind::Sound;
    };
    let format = image::guess_format(&asset.bytes);
    MediumKind::Picture {
        media_type: format
            .map_or("image/svg+xml", |format| format.to_mime_type())
            .into(),
        size: picture.size().into(),
    }
}

/// A tone as a WAV file of 16 bits in one channel.
fn wav(tone: Tone) -> Vec<u8> {
    let as_bytes = |sample: f32| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes();
    let samples = Vec::from_iter(tone.samples().into_iter().flat_map(as_bytes));
    let chunk = |name: &[u8], content: &[u8]| {
        [name, &(content.len() as u32).to_le_bytes(), content].concat()
    };
    let integers_in_one_channel = [1, 0, 1, 0];
    let two_bytes_of_16_bits = [2, 0, 16, 0];
    let format = [
        integers_in_one_channel,
        Tone::RATE.to_le_bytes(),
        (2 * Tone::RATE).to_le_bytes(),
        two_bytes_of_16_bits,
    ];
    let wave = [
        b"WAVE".to_vec(),
        chunk(b"fmt ", &format.concat()),
        chunk(b"data", &samples),
    ];
    chunk(b"RIFF", &wave.concat())
}
