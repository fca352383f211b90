//! The text that a new study starts with.

use super::{Address, Document, Edit};
use crate::study::DEFAULT_DATA;
use crate::study::sections::top_level::{DATA_DIR, STUDY};
use crate::study::templates::Template;

/// Returns a design's text with the study's name filled in, and with a data folder beside the
/// session file.
pub fn new_study_text(design: &Template, name: &str) -> String {
    let set = |key, text: &str| Edit::Set(Address::TOP.key(key), text.into());
    let edits = [set(STUDY.name, name), set(DATA_DIR.name, DEFAULT_DATA)];
    let document = Document::parse(design.text.replace("\r\n", "\n"));
    let own = document.and_then(|document| {
        edits
            .iter()
            .try_fold(document, |document, edit| document.edited(edit))
    });
    own.expect("a test makes a study of every design")
        .text()
        .to_owned()
}
