//! The pictures, sounds and fonts that a page loads. Each file is known by its hash.

use std::collections::BTreeMap;
use std::sync::Arc;

use strum::VariantArray;

use crate::base::digest::sha256;
use crate::engine::plan::Plan;
use crate::files::media::wav;
use crate::player::Tone;
use crate::study::{Asset, Assets, Content, Protocol};
use crate::web::protocol::{Medium, MediumKind, tone_name};

/// The bytes of each file, by its hash.
pub type MediaFiles = BTreeMap<String, Arc<[u8]>>;

/// All the files that a plan needs.
#[derive(Default)]
pub struct Media {
    pub list: Vec<Medium>,
    pub files: MediaFiles,
}

impl Media {
    pub fn of_study(protocol: &Protocol) -> Media {
        let source = &protocol.source;
        let attached = |name: &str| source.attached.get(name).cloned();
        Media::of(&protocol.everything(), &source.assets, attached)
    }

    /// `attached` gives the bytes of a font.
    pub fn of(plan: &Plan, assets: &Assets, attached: impl Fn(&str) -> Option<Arc<[u8]>>) -> Media {
        let mut media = Media::default();
        for name in plan.pictures().into_iter().chain(plan.sounds()) {
            if let Some(asset) = assets.get(&name) {
                let sha256 = asset.sha256.clone();
                let kind = kind_of(asset);
                media.add(Medium { name, sha256, kind }, asset.bytes.clone());
            }
        }
        for name in plan.fonts() {
            if let Some(bytes) = attached(&name) {
                media.hash_and_add(name, bytes, MediumKind::Font);
            }
        }
        for &tone in Tone::VARIANTS.iter().filter(|_| plan.has_sound()) {
            media.hash_and_add(tone_name(tone), tone_file(tone).into(), MediumKind::Sound);
        }
        media
    }

    fn hash_and_add(&mut self, name: String, bytes: Arc<[u8]>, kind: MediumKind) {
        let sha256 = sha256(&bytes);
        self.add(Medium { name, sha256, kind }, bytes);
    }

    fn add(&mut self, medium: Medium, bytes: Arc<[u8]>) {
        self.files.insert(medium.sha256.clone(), bytes);
        self.list.push(medium);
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
fn tone_file(tone: Tone) -> Vec<u8> {
    let as_bytes = |sample: f32| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes();
    let samples = Vec::from_iter(tone.samples().into_iter().flat_map(as_bytes));
    let integers_in_one_channel = [1, 0, 1, 0];
    let two_bytes_of_16_bits = [2, 0, 16, 0];
    let format = [
        integers_in_one_channel,
        Tone::RATE.to_le_bytes(),
        (2 * Tone::RATE).to_le_bytes(),
        two_bytes_of_16_bits,
    ];
    wav(&format.concat(), &samples)
}
