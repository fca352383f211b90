//! Loads a study from a session file, from bytes or from a template.

use std::path::Path;

use super::reader::{self, Entries, Faults};
use super::sections::{self, top_level};
use super::source::{FindCopy, Folder, Source};
use super::templates::Template;
use super::{DEFAULT_DATA, Error, Fault, Location, MAX_BYTES, Protocol, Station};
use crate::files::encoding::{self, Decoded};
use crate::files::{self};

impl Protocol {
    pub fn load(path: &Path, find_copy: FindCopy) -> Result<Protocol, Error> {
        Protocol::as_if_at(path, files::read_limited(path, MAX_BYTES)?, find_copy)
    }

    /// Loads a study from bytes that may not have been saved yet, as if they were the file at
    /// `path`.
    pub fn as_if_at(path: &Path, bytes: Vec<u8>, find_copy: FindCopy) -> Result<Protocol, Error> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        let source = Source {
            bytes,
            folder: path.parent().map(|folder| Folder {
                path: folder.to_owned(),
                find_copy,
            }),
            ..Source::default()
        };
        let mut protocol = Protocol::parse(path, source)?;
        let folder = protocol.source.base_folder().to_owned();
        protocol.station = Station::in_folder(&folder)?;
        if protocol.station.is_some() {
            // The session file's `data_dir` was written for another computer.
            protocol.data_dir = Some(folder.join(DEFAULT_DATA));
        }
        Ok(protocol)
    }

    pub fn built_in(template: &Template) -> Result<Protocol, Error> {
        let source = Source {
            bytes: template.text.into(),
            ..Source::default()
        };
        Protocol::parse(Path::new(template.name), source)
    }

    pub(super) fn parse(path: &Path, source: Source) -> Result<Protocol, Error> {
        let Decoded { text, warning } = encoding::decode(&source.bytes);
        let faults = Faults::default();
        let mut protocol = match read(&text, path, source, &faults) {
            Some(protocol) if faults.is_empty() => protocol,
            _ => {
                let file = path.display().to_string();
                return Err(Error::Invalid(faults.into_invalid(file, &text)));
            }
        };
        if let Some(message) = warning {
            let location = Location::WholeFile;
            protocol.warnings.push(Fault { location, message });
        }
        protocol.warnings.extend(faults.into_warnings(&text));
        Ok(protocol)
    }
}

/// Reads a study from its text. The result is `None` if the text is not valid TOML.
fn read(text: &str, path: &Path, source: Source, faults: &Faults) -> Option<Protocol> {
    let root = reader::parse_toml(text, faults)?;
    let known = reader::names(&[top_level::KEYS]);
    let top = Entries::new(&root, &known, sections::where_key_belongs, faults)?;
    Some(top_level::read(top, path, source))
}
