//! From a session file and its tables to a validated protocol, and from that to one participant's
//! plan.

mod error;
mod fault;
mod generator;
pub mod instructions;
mod order;
mod plan;
mod question;
mod reader;
mod sections;
mod source;
pub mod templates;

use std::path::{Path, PathBuf};

pub use error::Error;
pub use fault::{Fault, Invalid, Location, Quote};
pub use order::{BlockOrder, SessionSeed};
pub use plan::{Block, Imported, Order, Plan, Repeat, Task, TrialPlan};
pub use question::{Form, MAX_ANSWER_LENGTH, Question};
use reader::{Entries, Faults};
pub use sections::appearance::{Appearance, DiskColours, Theme};
pub use sections::bindings::{Binding, Bindings, NamedKey};
pub use sections::group::Group;
pub use sections::markers::{Codes, Corner, Markers};
pub use sections::settings::{Control, Feedback, MAX_MOVES, Mode, MoveLimit, Pass, Pick, Settings};
pub use sections::setup::Setup;
use sections::study;
pub use source::Source;
use source::{FindCopy, Folder};
use templates::Template;

use crate::files;
use crate::table::text::{self, Decoded};

const MAX_BYTES: u64 = 1_000_000;
pub const DEFAULT_DATA: &str = "data";
pub const MAX_TRIALS: usize = 10_000;

/// A whole study: what each group does.
#[derive(Clone, Debug)]
pub struct Protocol {
    pub study: String,
    pub seed: Option<u64>,
    pub data_dir: Option<PathBuf>,
    pub consent: Option<String>,
    pub fields: Vec<Question>,
    pub groups: Vec<Group>,
    pub block_order: BlockOrder,
    pub setup: Setup,
    pub source: Source,
    /// What the researcher should know, although the file runs.
    pub warnings: Vec<Fault>,
}

impl Protocol {
    pub fn load(path: &Path, find_copy: FindCopy) -> Result<Protocol, Error> {
        let source = Source {
            bytes: files::read_limited(path, MAX_BYTES)?,
            folder: path.parent().map(|folder| Folder {
                path: folder.to_owned(),
                find_copy,
            }),
            ..Source::default()
        };
        Protocol::parse(path, source)
    }

    pub fn built_in(template: &Template) -> Result<Protocol, Error> {
        let source = Source {
            bytes: template.text.into(),
            ..Source::default()
        };
        Protocol::parse(Path::new(template.name), source)
    }

    fn parse(path: &Path, source: Source) -> Result<Protocol, Error> {
        let Decoded { text, doubt } = text::decode(&source.bytes);
        let faults = Faults::default();
        let mut protocol = match read(&text, path, source, &faults) {
            Some(protocol) if faults.is_empty() => protocol,
            _ => {
                let file = path.display().to_string();
                return Err(Error::Invalid(faults.into_invalid(file, &text)));
            }
        };
        if let Some(message) = doubt {
            let location = Location::WholeFile;
            protocol.warnings.push(Fault { location, message });
        }
        protocol.warnings.extend(faults.into_warnings(&text));
        Ok(protocol)
    }

    /// The folder that was asked for, else the file's own, else `data`.
    pub fn data_folder(&self, asked: Option<&Path>) -> PathBuf {
        let named = asked.or(self.data_dir.as_deref());
        named.unwrap_or(Path::new(DEFAULT_DATA)).to_owned()
    }

    pub fn plan(&self, group: &Group, seed: SessionSeed, latin_row: usize) -> Plan {
        Plan {
            consent: self.consent.clone(),
            fields: self.fields.clone(),
            blocks: group.blocks_for(self.block_order, seed, latin_row),
            setup: self.setup.clone(),
        }
    }

    /// Everything of its own that the study shows to any group.
    pub fn wording(&self) -> Vec<String> {
        let mut wording = Vec::new();
        wording.extend(self.consent.clone());
        wording.extend(self.fields.iter().flat_map(Question::wording));
        for group in &self.groups {
            wording.extend(group.blocks.iter().flat_map(Block::wording));
        }
        wording
    }
}

/// `None` if there is not even a table of keys to read.
fn read(text: &str, path: &Path, source: Source, faults: &Faults) -> Option<Protocol> {
    let root = reader::parse_toml(text, faults)?;
    let known = reader::names(&[study::KEYS]);
    let top = Entries::new(&root, &known, sections::home_of, faults)?;
    Some(study::read(top, path, source))
}

#[cfg(test)]
mod tests;
