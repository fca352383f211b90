//! From a session file and its tables to a validated protocol, and from that to one participant's plan.

mod block;
mod fault;
mod generate;
mod group;
pub mod instructions;
mod plan;
mod question;
mod settings;
mod setup;
pub mod source;
pub mod templates;
mod trial;
mod value;

use std::path::{Path, PathBuf};

pub use group::{BlockOrder, Group};
pub use plan::{Block, Imported, Order, Plan, Repeat, SessionSeed, Task, TrialPlan, wording};
pub use question::{Form, MAX_ANSWER_LENGTH, Question};
pub use settings::{Control, Feedback, MAX_MOVES, Mode, MoveLimit, Pass, Pick, Settings};
pub use setup::{Appearance, Bindings, Corner, DiskColours, Marker, Markers, Setup, Theme};
use source::Source;
use templates::Template;
use value::{Keys, Node, Value};

use crate::error::{Error, Result};
use crate::table::{self, text::Decoded};

const KEYS: &[&str] = &[
    "study",
    "format",
    "language",
    "seed",
    "data_dir",
    "consent",
    "block_order",
    "settings",
    "block",
    "field",
    "group",
    "text",
    "appearance",
    "keys",
    "markers",
];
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
    pub warnings: Vec<String>,
}

impl Protocol {
    pub fn load(path: &Path) -> Result<Protocol> {
        let bytes = table::read_limited(path, MAX_BYTES).map_err(Error::Input)?;
        Protocol::parse(
            path,
            Source {
                bytes,
                folder: path.parent().map(Path::to_owned),
                ..Source::default()
            },
        )
    }

    pub fn built_in(template: &Template) -> Result<Protocol> {
        Protocol::parse(
            Path::new(template.name),
            Source {
                bytes: template.text.into(),
                ..Source::default()
            },
        )
    }

    fn parse(path: &Path, source: Source) -> Result<Protocol> {
        let Decoded { text, doubt } = table::text::decode(&source.bytes);
        let faults = fault::Faults::default();
        let root = value::parse_toml(&text, &faults);
        let top = root
            .as_ref()
            .and_then(|root| Keys::open(root, &[KEYS], &faults));
        match top.map(|top| Protocol::read(top, path, source)) {
            Some(protocol) if faults.is_empty() => {
                let warnings = doubt.into_iter().chain(faults.warnings(&text)).collect();
                Ok(Protocol {
                    warnings,
                    ..protocol
                })
            }
            _ => Err(Error::Input(
                faults.report(&path.display().to_string(), &text),
            )),
        }
    }

    fn read(top: Keys, path: &Path, mut source: Source) -> Protocol {
        top.get("format", |node| {
            node.whole(1..=1)
                .map_err(|_| "must be 1: a higher one needs a newer Hanoi Lab".into())
        });
        let seed = top.get("seed", |node| match node.value {
            Value::Integer(seed @ 0..) => Ok(seed as u64),
            _ => Err("must be a whole number, 0 or more".into()),
        });
        let mut fields: Vec<Question> = Vec::new();
        for keys in top.tables("field", &[question::KEYS], question::MAX_QUESTIONS) {
            let Some(field) = Question::read(keys, None) else {
                continue;
            };
            if fields
                .iter()
                .any(|earlier| earlier.name.to_lowercase() == field.name.to_lowercase())
            {
                keys.fault("name", format!("two fields are named `{}`", field.name));
            }
            fields.push(field);
        }
        let mut reader = block::Reader {
            source: &mut source,
            problem_seed: seed.unwrap_or(0),
            blocks_read: 0,
            trials_read: 0,
        };
        let groups = group::read_all(top, &mut reader, &fields);
        let waits_for_scanner = groups
            .iter()
            .flat_map(|group| &group.blocks)
            .any(|block| block.wait_for_scanner);
        Protocol {
            study: top.get("study", Node::name).unwrap_or(
                path.file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
            ),
            seed,
            data_dir: data_dir(top, &source),
            consent: instructions::page(top, "consent", Node::text),
            block_order: top
                .get("block_order", Node::word)
                .unwrap_or(BlockOrder::Fixed),
            setup: Setup::read(top, &mut source, waits_for_scanner),
            fields,
            groups,
            source,
            warnings: vec![],
        }
    }

    /// The folder that was asked for, else the file's own, else `data`.
    pub fn data_folder(&self, asked: Option<&Path>) -> PathBuf {
        asked
            .or(self.data_dir.as_deref())
            .unwrap_or(Path::new(DEFAULT_DATA))
            .to_owned()
    }

    pub fn plan(&self, group: &Group, session_seed: SessionSeed, latin_row: usize) -> Plan {
        Plan {
            consent: self.consent.clone(),
            fields: self.fields.clone(),
            blocks: group.blocks_for(self.block_order, session_seed, latin_row),
            setup: self.setup.clone(),
        }
    }
}

fn data_dir(top: Keys, source: &Source) -> Option<PathBuf> {
    let written = top.get("data_dir", Node::path)?;
    let folder = source.path(&written);
    let literal = source.folder.clone().unwrap_or_default().join(&written);
    let is_for_windows = written.contains('\\') || written.get(1..3) == Some(":/");
    let has_variable = folder == literal && written.starts_with(['~', '$', '%']);
    if literal != folder && literal.exists() {
        let old = literal.display();
        let new = folder.display();
        top.warn(
            "data_dir",
            format!(
                "`data_dir` is {new}, but there is also a folder {old}: move its sessions over"
            ),
        );
    } else if has_variable || (is_for_windows && !cfg!(windows)) {
        let whole = std::path::absolute(&folder).unwrap_or(folder.clone());
        top.warn(
            "data_dir",
            format!(
                "`data_dir` is taken letter for letter, as the folder {}",
                whole.display()
            ),
        );
    }
    Some(folder)
}

/// Where a key belongs, if it is known but was written somewhere else.
fn misplaced(key: &str) -> Option<String> {
    let homes = [
        (
            settings::KEYS,
            "under [settings], or in a group, a block or a trial",
        ),
        (&KEYS[..7], "at the top of the file, above every [heading]"),
        (&block::KEYS[3..], "in a [[block]]"),
    ];
    homes
        .iter()
        .find(|(keys, _)| keys.contains(&key))
        .map(|(_, home)| format!("it belongs {home}"))
}

#[cfg(test)]
mod tests;
