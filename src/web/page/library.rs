//! The pictures, sounds and fonts that the script has loaded, or is loading.

use std::collections::BTreeMap;

use super::news::Loading;
use super::retry::Retry;
use crate::player::geometry::Size;
use crate::player::time::HostTime;
use crate::web::protocol::{Medium, MediumKind};

/// The media of the screens that are about to be shown.
#[derive(Clone, Default)]
pub struct Library {
    media: Vec<Medium>,
    /// The address of each picture, by its hash.
    urls: BTreeMap<String, String>,
}

/// How far the loading of a library has got.
#[derive(Default)]
pub enum Progress {
    #[default]
    Ready,
    Loading(Retry),
    /// This browser cannot read one of the files.
    Unfit,
}

impl Library {
    /// Begins to load these media, in place of any others.
    pub fn want(&mut self, media: Vec<Medium>) -> Progress {
        self.media = media;
        Progress::Loading(Retry::default())
    }

    pub fn media(&self) -> &[Medium] {
        &self.media
    }

    pub fn take(&mut self, outcome: Loading, progress: &mut Progress, now: HostTime) {
        match (outcome, &mut *progress) {
            (Loading::Done { urls }, _) => {
                self.urls = urls;
                *progress = Progress::Ready;
            }
            (Loading::Unreachable, Progress::Loading(retry)) => retry.fail(now),
            (Loading::Unreachable, _) => {}
            (Loading::Undecodable, _) => *progress = Progress::Unfit,
        }
    }

    pub fn hash_of(&self, name: &str) -> Option<&str> {
        let medium = self.media.iter().find(|medium| medium.name == name)?;
        Some(&medium.sha256)
    }

    pub fn url_of(&self, name: &str) -> Option<&str> {
        Some(self.urls.get(self.hash_of(name)?)?)
    }

    pub fn picture_sizes(&self) -> BTreeMap<String, Size> {
        let size_of = |medium: &Medium| match medium.kind {
            MediumKind::Picture { size, .. } => {
                Some((medium.name.clone(), Size::new(size[0], size[1])))
            }
            MediumKind::Sound | MediumKind::Font => None,
        };
        self.media.iter().filter_map(size_of).collect()
    }
}
