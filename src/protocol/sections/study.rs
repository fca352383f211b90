//! The top level of a session file.

use std::path::{Path, PathBuf};

use super::block::BlockReader;
use super::group::{self, Group};
use super::question::{self, MAX_QUESTIONS};
use super::setup;
use crate::files::absolute;
use crate::language;
use crate::protocol::instructions::read_page;
use crate::protocol::order::BlockOrder;
use crate::protocol::reader::format::{
    self, Accepts, Custom, NAME, Optional, PATH, Tables, described, keyword,
};
use crate::protocol::reader::{Entries, Nested, Node, Reading, Value, keys, names};
use crate::protocol::source::Source;
use crate::protocol::{Protocol, Question};

pub const MAX_BLOCKS: usize = 1000;

keys! {
    /// Names the study's data folder. By default it is the file's name.
    STUDY: Option<String> { key: "study", format: Optional(NAME) }

    /// The version of this format.
    FORMAT: u32 { key: "format", format: described("1", version), default: 1 }

    /// All but English are model-translated: have yours checked.
    LANGUAGE: String { key: "language", format: LANGUAGE_CODE, default: "en".to_owned() }

    /// With the ID and the visit, it fixes all random orders. Without it, one is drawn. It is
    /// recorded either way.
    SEED: Option<u64> { key: "seed", format: Optional(described("a whole number from 0", seed)) }

    /// Where sessions are stored, in place of `data`. `--data` overrides it.
    DATA_DIR: Option<String> { key: "data_dir", format: Optional(PATH) }

    /// A page to agree to first. Declining stores nothing.
    CONSENT: Option<String> { key: "consent", format: Optional(MARKDOWN) }

    /// Counterbalancing: `latin` gives the least used row of a balanced Latin square. Practice
    /// blocks keep their places.
    BLOCK_ORDER: BlockOrder { key: "block_order", format: keyword(), default: BlockOrder::Fixed }

    /// Settings for every trial.
    SETTINGS: Nested { key: "settings", format: format::table(), default: Nested }

    /// The blocks, in order.
    BLOCKS: Nested { key: "block", format: Tables { max: MAX_BLOCKS }, default: Nested }

    /// Questions asked at the start.
    FIELDS: Nested { key: "field", format: Tables { max: MAX_QUESTIONS }, default: Nested }

    /// The groups of a between-subjects design.
    GROUPS: Nested { key: "group", format: Tables { max: 100 }, default: Nested }

    /// The study's own wording.
    TEXT: Nested { key: "text", format: format::table(), default: Nested }

    /// Colours, sizes and the font.
    APPEARANCE: Nested { key: "appearance", format: format::table(), default: Nested }

    /// The keys that a participant presses.
    BINDINGS: Nested { key: "keys", format: format::table(), default: Nested }

    /// Markers for EEG and scanners.
    MARKERS: Nested { key: "markers", format: format::table(), default: Nested }
}

const LANGUAGE_CODE: Custom<String> = Custom {
    accepts: Accepts::OneOf(language::CODES),
    read: |node| node.one_of(language::CODES),
};

const MARKDOWN: Custom<String> = Custom {
    accepts: Accepts::Markdown,
    read: Node::text,
};

/// Reads the whole file. The result stands only if no fault was found.
pub fn read(top: Entries, path: &Path, mut source: Source) -> Protocol {
    top.get(&FORMAT);
    let seed = top.get(&SEED);
    let fields = read_fields(top);
    let mut blocks = BlockReader::new(&mut source, seed.unwrap_or(0));
    let groups = group::read_all(top, &mut blocks, &fields);
    let file_stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Protocol {
        study: top.get(&STUDY).unwrap_or(file_stem.into()),
        seed,
        data_dir: data_dir(top, &source),
        consent: read_page(top, &CONSENT),
        block_order: top.get(&BLOCK_ORDER),
        setup: setup::read(top, &mut source, waits_for_scanner(&groups)),
        fields,
        groups,
        source,
        warnings: vec![],
    }
}

fn waits_for_scanner(groups: &[Group]) -> bool {
    let mut blocks = groups.iter().flat_map(|group| &group.blocks);
    blocks.any(|block| block.wait_for_scanner)
}

fn read_fields(top: Entries) -> Vec<Question> {
    let mut fields: Vec<Question> = Vec::new();
    for entries in top.tables(&FIELDS, &names(&[question::KEYS])) {
        let Some(field) = question::read(entries, None) else {
            continue;
        };
        let name = field.name.to_lowercase();
        if fields.iter().any(|other| other.name.to_lowercase() == name) {
            let message = format!("two fields are named `{}`", field.name);
            entries.fault(question::NAME.name, message);
        }
        fields.push(field);
    }
    fields
}

/// Warns where the folder is not the one that its author probably meant.
fn data_dir(top: Entries, source: &Source) -> Option<PathBuf> {
    let written = top.get(&DATA_DIR)?;
    let folder = source.path(&written);
    let literal = source.base_folder().join(&written);
    let is_for_windows = written.contains('\\') || written.get(1..3) == Some(":/");
    let has_variable = folder == literal && written.starts_with(['~', '$', '%']);
    if literal != folder && literal.exists() {
        let message = format!(
            "`data_dir` is {}, but there is also a folder {}: move its sessions over",
            folder.display(),
            literal.display()
        );
        top.warn(DATA_DIR.name, message);
    } else if has_variable || (is_for_windows && !cfg!(windows)) {
        let message = format!(
            "`data_dir` is taken letter for letter, as the folder {}",
            absolute(&folder).display()
        );
        top.warn(DATA_DIR.name, message);
    }
    Some(folder)
}

fn version(node: &Node) -> Reading<u32> {
    node.whole(1..=1)
        .map_err(|_| "must be 1: a higher one needs a newer Hanoi Lab".into())
}

fn seed(node: &Node) -> Reading<u64> {
    match node.value {
        Value::Integer(seed @ 0..) => Ok(seed as u64),
        _ => Err("must be a whole number, 0 or more".into()),
    }
}
