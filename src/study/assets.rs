//! The pictures and sounds that a study names.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::digest::sha256;
use crate::files::media::{self, Picture, Sound};

/// A study's pictures and sounds, by the names that its session file gives them.
#[derive(Clone, Debug, Default)]
pub struct Assets(BTreeMap<String, Asset>);

/// A decoded picture or sound. Its bytes are kept, so that a session can store a copy of the file.
#[derive(Clone, Debug)]
pub struct Asset {
    pub bytes: Arc<[u8]>,
    pub sha256: String,
    pub content: Content,
}

/// The decoded contents of a picture file or a sound file.
#[derive(Clone, Debug)]
pub enum Content {
    Picture(Picture),
    Sound(Sound),
}

crate::base::keyword::keyword_enum! {
    /// Whether the session file names a file as a picture or as a sound.
    AssetKind { Picture, Sound }
}

impl Asset {
    pub fn decode(kind: AssetKind, bytes: Arc<[u8]>) -> Result<Asset, media::Error> {
        let content = match kind {
            AssetKind::Picture => Content::Picture(Picture::decode(&bytes)?),
            AssetKind::Sound => Content::Sound(Sound::decode(bytes.clone())?),
        };
        Ok(Asset {
            sha256: sha256(&bytes),
            bytes,
            content,
        })
    }

    pub fn kind(&self) -> AssetKind {
        match self.content {
            Content::Picture(_) => AssetKind::Picture,
            Content::Sound(_) => AssetKind::Sound,
        }
    }
}

impl AssetKind {
    pub fn max_bytes(self) -> u64 {
        match self {
            AssetKind::Picture => media::MAX_PICTURE_BYTES,
            AssetKind::Sound => media::MAX_SOUND_BYTES,
        }
    }
}

impl Assets {
    pub fn insert(&mut self, name: &str, asset: Asset) {
        self.0.insert(name.to_owned(), asset);
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&String, &Asset)> {
        self.0.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Asset> {
        self.0.get(name)
    }

    pub fn picture(&self, name: &str) -> Option<&Picture> {
        match &self.get(name)?.content {
            Content::Picture(picture) => Some(picture),
            Content::Sound(_) => None,
        }
    }

    pub fn sound(&self, name: &str) -> Option<&Sound> {
        match &self.get(name)?.content {
            Content::Sound(sound) => Some(sound),
            Content::Picture(_) => None,
        }
    }
}
