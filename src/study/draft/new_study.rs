//! The text that a new study starts with.

use toml_edit::Value;

use super::{Address, Document, Edit};
use crate::engine::plan::{Mode, TrialPlan};
use crate::study::sections::block::{INSTRUCTIONS, PRACTICE, VISITS};
use crate::study::sections::top_level::{BLOCKS, DATA_DIR, SETTINGS, STUDY};
use crate::study::templates::Template;
use crate::study::{DEFAULT_DATA, Protocol};

/// A block that only says that the practice is over. It has no problems, so it keeps its place when
/// the other blocks are shuffled.
const END_OF_PRACTICE: &str = r#"{ name = "end_of_practice", instructions = "{practice_over}" }"#;

/// Returns a design's text with the study's name filled in, and with a data folder beside the
/// session file. If the design lacks them, it gets a way out of each problem, and a notice between
/// practice and test.
pub fn new_study_text(design: &Template, name: &str) -> String {
    let own = adapted(design, name).expect("a test makes a study of every design");
    own.text().to_owned()
}

fn adapted(design: &Template, name: &str) -> Option<Document> {
    let document = Document::parse(design.text.replace("\r\n", "\n"))?;
    let protocol = Protocol::built_in(design).ok()?;
    let set = |key, text: &str| Edit::Set(Address::TOP.key(key), text.into());
    let mut edits = vec![set(STUDY.name, name), set(DATA_DIR.name, DEFAULT_DATA)];
    let blocks = protocol.groups.iter().flat_map(|group| &group.blocks);
    let mut trials = blocks
        .filter(|block| block.time_limit.is_none())
        .flat_map(|block| &block.trials);
    if trials.any(can_trap) {
        let give_up = Address::TOP.key(SETTINGS.name).key("give_up");
        edits.push(Edit::Set(give_up, true.into()));
    }
    edits.extend(ending_practice(&document).unwrap_or_default());
    document.with_edits(&edits)
}

/// Whether a participant who cannot solve this trial could never leave it.
fn can_trap(trial: &TrialPlan) -> bool {
    let settings = &trial.settings;
    let has_limit = settings.time_limit.is_some() || settings.move_limit.is_some();
    settings.mode == Mode::Play && !settings.give_up && !has_limit
}

/// Returns the edits that put the notice after the practice. There are none for a design that has
/// no practice, or that has a notice or a spoken page there already.
fn ending_practice(document: &Document) -> Option<Vec<Edit>> {
    let list = Address::TOP.key(BLOCKS.name);
    let blocks = document.parts(&list);
    let is_practice = |block: &Address| document.has(&block.key(PRACTICE.name));
    let first = blocks.iter().position(is_practice)?;
    let after = first + blocks[first..].iter().position(|own| !is_practice(own))?;
    let first_page = blocks[after].key(INSTRUCTIONS.name).at(0);
    if document.has(&first_page.key("audio")) || document.text().contains("{practice_over}") {
        return None;
    }
    let mut notice: Value = END_OF_PRACTICE.parse().ok()?;
    if let Some(visits) = document.get(&blocks[after - 1].key(VISITS.name)) {
        let visits = visits.as_value()?.clone().decorated(" ", "");
        notice.as_inline_table_mut()?.insert(VISITS.name, visits);
    }
    let moves = (after + 1..=blocks.len())
        .rev()
        .map(|index| Edit::MoveUp(list.at(index)));
    Some(
        [Edit::Append(list.clone(), notice)]
            .into_iter()
            .chain(moves)
            .collect(),
    )
}
