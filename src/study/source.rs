//! The bytes of a session file and of the files that it names. They are kept so that a session can
//! store exactly what it ran.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::assets::{Asset, AssetKind, Assets, Content};
use super::reader::{Parsed, Place};
use super::{Location, templates};
use crate::base::{digest, text};
use crate::files::{self, encoding, home};

/// A study's pictures and sounds are all held in memory, so their number and their total size are
/// limited.
const MAX_ASSETS: usize = 200;
const MAX_ASSET_BYTES: usize = 200_000_000;

/// The folder in which a copy of a study keeps the files that lay outside the study's own folder.
const OUTSIDE: &str = "outside-files";

/// Given a session file's folder and a file name that the session file mentions, finds a stored
/// copy to read in place of that file.
pub type FindCopy = fn(&Path, &str) -> Option<PathBuf>;

/// A session file, and the files that it names.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub bytes: Vec<u8>,
    /// The tables of trials, Markdown files and fonts, by the names that the session file gives
    /// them.
    pub attached: BTreeMap<String, Arc<[u8]>>,
    pub assets: Assets,
    /// The reason why each unusable picture or sound was refused. Keeping it saves reading the file
    /// again at every place that names it.
    pub(super) refused: BTreeMap<(AssetKind, String), String>,
    /// For each character beyond ASCII that a participant is shown, the first place that uses it.
    pub(super) characters: BTreeMap<char, Place>,
    /// The session file's folder. A built-in session file has none, and the files that it names are
    /// built in too.
    pub(super) folder: Option<Folder>,
}

/// The folder that holds a session file, and how to find stored copies of the files that it names.
#[derive(Clone, Debug)]
pub(super) struct Folder {
    pub path: PathBuf,
    pub find_copy: FindCopy,
}

impl Source {
    /// Whether the two have exactly the same files. This is much quicker than comparing fingerprints.
    pub fn has_same_bytes(&self, other: &Source) -> bool {
        let [own_hashes, other_hashes] =
            [self, other].map(|source| source.assets.iter().map(|(_, asset)| &asset.sha256));
        self.bytes == other.bytes && self.attached == other.attached && own_hashes.eq(other_hashes)
    }

    /// A digest that tells versions of a study's files apart. It does not depend on the encoding or
    /// the line endings that a text editor saved them with.
    pub fn fingerprint(&self) -> String {
        let mut texts = vec![comparable(&self.bytes)];
        texts.extend(self.attached.values().map(|bytes| comparable(bytes)));
        texts.extend(self.assets.iter().map(|(_, asset)| asset.sha256.clone()));
        digest::sha256(texts.join("\0").as_bytes())
    }

    /// Where a character is first used, for reporting that no font can draw it.
    pub fn location_of(&self, character: char) -> Location {
        let locate = |place: &Place| place.clone().locate(&encoding::decode(&self.bytes).text);
        let place = self.characters.get(&character);
        place.map_or(Location::WholeFile, locate)
    }

    pub(super) fn note_characters(&mut self, shown: &str, place: &Place) {
        for character in shown.chars().filter(|character| !character.is_ascii()) {
            let first_place = self.characters.entry(character);
            first_place.or_insert_with(|| place.clone());
        }
    }

    /// Reads a file that the session file names, and keeps its bytes. Each file is read only once.
    pub(super) fn attach(&mut self, name: &str, max_bytes: u64) -> Parsed<Arc<[u8]>> {
        if let Some(bytes) = self.attached.get(name) {
            return Ok(bytes.clone());
        }
        let bytes: Arc<[u8]> = self.read(name, max_bytes)?.into();
        self.attached.insert(name.to_owned(), bytes.clone());
        Ok(bytes)
    }

    /// Reads and decodes a picture or a sound, and keeps it. Each file is read only once.
    pub(super) fn attach_asset(&mut self, name: &str, kind: AssetKind) -> Parsed<()> {
        if self.assets.get(name).map(Asset::kind) == Some(kind) {
            return Ok(());
        }
        let request = (kind, name.to_owned());
        if let Some(cause) = self.refused.get(&request) {
            return Err(cause.clone());
        }
        match self.read_asset(name, kind) {
            Ok(asset) => {
                self.assets.insert(name, asset);
                Ok(())
            }
            Err(cause) => {
                self.refused.insert(request, cause.clone());
                Err(cause)
            }
        }
    }

    fn read_asset(&self, name: &str, kind: AssetKind) -> Parsed<Asset> {
        if self.assets.iter().len() == MAX_ASSETS {
            return Err(format!(
                "is past the limit of {MAX_ASSETS} pictures and sounds"
            ));
        }
        let bytes = self.read(name, kind.max_bytes())?;
        let earlier: usize = self.assets.iter().map(|(_, asset)| asset.bytes.len()).sum();
        if earlier + bytes.len() > MAX_ASSET_BYTES {
            return Err(format!(
                "is past the limit of {} MB for all pictures and sounds",
                MAX_ASSET_BYTES / 1_000_000
            ));
        }
        let asset = Asset::decode(kind, bytes.into()).map_err(|cause| cause.to_string())?;
        if let Content::Picture(picture) = &asset.content
            && let Some(fault) = picture.fault()
        {
            return Err(fault.to_string());
        }
        Ok(asset)
    }

    fn read(&self, name: &str, max_bytes: u64) -> Parsed<Vec<u8>> {
        let Some(folder) = &self.folder else {
            let file = templates::file(name).ok_or("is not a built-in file")?;
            return Ok(file.into());
        };
        // Backslashes become slashes, so that a session file written on Windows works on other
        // systems.
        let as_named = self.path(&name.replace('\\', "/"));
        let in_copy = || Some(folder.path.join(place_in_copy(name))).filter(|copy| copy.exists());
        let copy = (folder.find_copy)(&folder.path, name).or_else(in_copy);
        let path = copy.unwrap_or(as_named);
        files::read_limited(&path, max_bytes).map_err(|cause| format!("cannot be used: {cause}"))
    }

    /// Resolves a path from a session file. The path is relative to the session file's folder,
    /// unless it is absolute or starts with `~`.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.base_folder().join(home::expand(name))
    }

    pub(super) fn base_folder(&self) -> &Path {
        match &self.folder {
            Some(folder) => &folder.path,
            None => Path::new(""),
        }
    }
}

/// Where a copy of a study has the file that the session file calls `name`.
pub(super) fn place_in_copy(name: &str) -> PathBuf {
    let path = PathBuf::from(name.replace('\\', "/"));
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if path.components().all(is_plain) && !name.starts_with('~') && !name.contains(':') {
        return path;
    }
    let own_name = name.rsplit(['/', '\\', ':']).next().unwrap_or(name);
    Path::new(OUTSIDE).join(format!("{:.8}-{own_name}", digest::sha256(name.as_bytes())))
}

/// Turns a file into text for the fingerprint. A workbook or a font, which has zero bytes, is not
/// text, so each of its bytes is taken as one character.
fn comparable(bytes: &[u8]) -> String {
    if bytes.contains(&0) {
        let (characters, ..) = encoding_rs::WINDOWS_1252.decode(bytes);
        text::with_plain_lines(&characters)
    } else {
        encoding::decode(bytes).text
    }
}
