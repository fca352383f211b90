//! From a session file and its tables to a validated protocol, and from that to one participant's
//! plan.

mod assets;
mod contents;
pub mod describe;
pub mod draft;
mod draws;
mod error;
mod fault;
mod figure;
mod fresh;
mod generator;
mod id_pattern;
pub mod instructions;
mod offer;
mod order;
mod page;
mod plan;
mod question;
mod reader;
pub mod sections;
mod source;
mod style;
pub mod templates;
mod time_range;
mod visit_shares;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use assets::{Asset, AssetKind, Assets, Content};
pub use error::Error;
pub use fault::{Fault, Invalid, Location, Quote};
pub use figure::Figure;
pub use fresh::NoneLeft;
pub use id_pattern::IdPattern;
pub use offer::Offer;
pub use order::{Balance, BlockOrder, SessionSeed};
pub use page::{Page, Pages};
pub use plan::{Block, Imported, Order, Plan, Repeat, Task, TrialPlan};
pub use question::{
    Form, Item, MAX_ANSWER_LENGTH, MAX_LONG_ANSWER_LENGTH, Part, Question, Rejection, Slider,
    TICKED, Ticks, name_of, typed_count,
};
pub use reader::format::Accepts;
pub use reader::{AnyKey, TableKind};
use reader::{Entries, Faults};
pub use sections::appearance::{Appearance, DiskColours, Skin, Theme};
pub use sections::bindings::{Binding, Bindings, NamedKey};
pub use sections::goal::ShowGoal;
pub use sections::group::Group;
pub use sections::interrupt::Interrupt;
pub use sections::markers::{Codes, Corner, Markers};
pub use sections::points::Points;
pub use sections::probe::{Probe, ProbeSignal};
pub use sections::settings::{
    Control, Feedback, MAX_MOVES, Mode, MoveFeedback, MoveLimit, Pass, Pick, Settings,
};
pub use sections::setup::Setup;
pub use sections::sounds::Effect;
use sections::study;
pub use source::Source;
use source::{FindCopy, Folder};
pub use style::Style;
use templates::Template;
pub use time_range::TimeRange;
use visit_shares::VisitShares;

use crate::engine::tower::Problem;
use crate::files;
use crate::files::encoding::{self, Decoded};

pub const MAX_BYTES: u64 = 1_000_000;
pub const DEFAULT_DATA: &str = "data";
pub const MAX_TRIALS: usize = 10_000;

/// A whole study: what each group does.
#[derive(Clone, Debug)]
pub struct Protocol {
    pub study: String,
    pub seed: Option<u64>,
    pub data_dir: Option<PathBuf>,
    pub consent: Option<Pages>,
    pub consent_items: Vec<String>,
    pub debrief: Pages,
    /// How many are planned, if the file speaks of visits at all.
    pub visits: Option<u32>,
    pub balance: Balance,
    pub id_pattern: Option<IdPattern>,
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
        Protocol::as_if_at(path, files::read_limited(path, MAX_BYTES)?, find_copy)
    }

    /// Reads bytes that may not have been saved yet.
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
        let Decoded { text, doubt } = encoding::decode(&source.bytes);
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

    /// Whether it is the built-in session, and no file of anybody's.
    pub fn is_free_play(&self) -> bool {
        self.source.folder.is_none() && self.source.bytes == templates::DEFAULT.text.as_bytes()
    }

    /// The folder that the session file lies in. A built-in one has none.
    pub fn folder(&self) -> Option<PathBuf> {
        Some(self.source.folder.as_ref()?.path.join("."))
    }

    /// The group that people belong to who are stored under this name.
    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.goes_by(name))
    }

    /// The name that a stored group has now. One that the study no longer has keeps its own.
    pub fn present_name<'a>(&'a self, stored: &'a str) -> &'a str {
        self.group(stored).map_or(stored, |group| &group.name)
    }

    /// `given` are the problems of the participant's other sessions, which fresh blocks avoid.
    pub fn plan(
        &self,
        group: &Group,
        seed: SessionSeed,
        latin_row: usize,
        given: &BTreeSet<Problem>,
    ) -> Result<Plan, NoneLeft> {
        let mut blocks = group.ordered_blocks(self.block_order, seed, latin_row);
        let mut taken = given.clone();
        if blocks.iter().any(Block::is_fresh) {
            taken.extend(fresh::settled_problems(&group.blocks));
        }
        let file_seed = self.seed.unwrap_or(study::USUAL_SEED);
        let shares = VisitShares::of(group, self.visits.unwrap_or(1), file_seed);
        fresh::draw_problems(&mut blocks, taken, seed, file_seed, shares.as_ref())?;
        Ok(self.plan_of(blocks, group.style.clone()))
    }

    /// Every block of every group and visit as one plan, for checking what the study needs.
    pub fn everything(&self) -> Plan {
        let mut blocks = Vec::new();
        for group in &self.groups {
            blocks.extend_from_slice(&group.blocks);
            // The group's own screens may look like none of its blocks.
            blocks.push(Block {
                style: group.style.clone(),
                ..Block::plain(&group.name, vec![])
            });
        }
        self.plan_of(blocks, Style::default())
    }

    fn plan_of(&self, blocks: Vec<Block>, style: Style) -> Plan {
        Plan {
            consent: self.consent.clone(),
            consent_items: self.consent_items.clone(),
            fields: self.fields.clone(),
            blocks,
            debrief: self.debrief.clone(),
            setup: self.setup.clone(),
            style,
        }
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
