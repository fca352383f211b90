//! What forms and changes need to know about particular keys.

use super::{Address, Document};
use crate::study::sections::{block, question, top_level};

/// Returns true for the keys that give a block its trials.
pub fn is_source(key: &Address) -> bool {
    let is_in_block = key.parent().table_kind() == Some(&block::KIND);
    is_in_block
        && key
            .name()
            .is_some_and(|name| block::SOURCES.contains(&name))
}

/// Returns true for a block that has any source of trials.
pub fn has_problems(document: &Document, block: &Address) -> bool {
    let mut sources = block::SOURCES.iter();
    sources.any(|source| document.has(&block.key(source)))
}

/// Finds the key of this name in the table of `key`, in a table around it, or among the study's
/// trial settings.
pub fn nearest_key(key: &Address, name: &str) -> Option<Address> {
    let settings = Address::TOP.key(top_level::SETTINGS.name);
    let mut keys = key
        .ancestors()
        .chain([settings])
        .flat_map(|table| table.keys());
    keys.find(|other| other.name() == Some(name) && other != key)
}

/// Returns true for a question that is asked at the start of a session.
pub fn is_opening(question: &Address) -> bool {
    question.parent() == Address::TOP.key(top_level::FIELDS.name)
}

/// Returns a question's type of answer, whether it is written or follows from the other keys.
pub fn answer_type(document: &Document, question: &Address) -> question::AnswerType {
    let written = document.text_at(&question.key(question::TYPE.name));
    let has = |name| document.has(&question.key(name));
    (written.and_then(|keyword| keyword.parse().ok()))
        .unwrap_or_else(|| question::AnswerType::implied(has, is_opening(question)))
}

/// Lists the opening questions in the order in which they are asked: the experimenter's come first.
pub fn opening_questions(document: &Document) -> Vec<Address> {
    let mut questions = document.parts(&Address::TOP.key(top_level::FIELDS.name));
    questions.sort_by_key(|own| {
        let who = document.text_at(&own.key(question::ASKED_OF.name));
        !who.is_some_and(|who| who.trim().eq_ignore_ascii_case("experimenter"))
    });
    questions
}
