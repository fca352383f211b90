//! The bytes that a protocol was read from, kept so that a session stores exactly what it ran.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::templates;
use super::value::Reading;
use crate::{digest, home, table};

#[derive(Clone, Debug, Default)]
pub struct Source {
    pub bytes: Vec<u8>,
    /// Where the session file lies. A built-in one has no folder, and its tables are built in too.
    pub folder: Option<PathBuf>,
    /// Tables and fonts, by the name that the session file gives them.
    pub attached: BTreeMap<String, Arc<[u8]>>,
}

impl Source {
    pub(super) fn attach(&mut self, name: &str, max_bytes: u64) -> Reading<Arc<[u8]>> {
        if let Some(bytes) = self.attached.get(name) {
            return Ok(bytes.clone());
        }
        let bytes: Arc<[u8]> = match &self.folder {
            Some(folder) => {
                // A session file written on Windows should work elsewhere, and so should a stored copy,
                // which has its tables right beside it.
                let named = self.path(&name.replace('\\', "/"));
                let beside = folder.join(stored_name(name));
                let is_stored = folder.join("session.json").exists() && beside.exists();
                table::read_limited(if is_stored { &beside } else { &named }, max_bytes)
                    .map_err(|cause| format!("cannot be used: {cause}"))?
                    .into()
            }
            None => templates::table(name)
                .ok_or("is not a built-in table")?
                .as_bytes()
                .into(),
        };
        self.attached.insert(name.to_owned(), bytes.clone());
        Ok(bytes)
    }

    /// Paths in a session file are relative to it, unless they start from the home folder.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder
            .as_deref()
            .unwrap_or(Path::new(""))
            .join(home::expand(name))
    }

    /// Tells versions of a session file apart, whichever editor saved them.
    pub fn fingerprint(&self) -> String {
        let files =
            std::iter::once(&self.bytes[..]).chain(self.attached.values().map(|bytes| &**bytes));
        digest::sha256(
            files
                .map(comparable)
                .collect::<Vec<_>>()
                .join("\0")
                .as_bytes(),
        )
    }
}

/// A file as text. In a workbook or a font, which have zero bytes, each byte stands for one character.
fn comparable(bytes: &[u8]) -> String {
    if bytes.contains(&0) {
        table::text::with_plain_lines(&encoding_rs::WINDOWS_1252.decode(bytes).0)
    } else {
        table::text::decode(bytes).text
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What a session folder calls its copy of a file. A table named trials.csv must not replace the data.
pub fn stored_name(path: &str) -> String {
    let stem = path.split('.').next().unwrap_or(path).to_lowercase();
    let is_taken = [
        "events", "moves", "trials", "summary", "codebook", "session",
    ]
    .contains(&stem.as_str());
    if is_taken || file_name(path) != path {
        format!("{:.8}-{}", digest::sha256(path.as_bytes()), file_name(path))
    } else {
        path.to_owned()
    }
}
