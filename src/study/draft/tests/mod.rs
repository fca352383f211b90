//! The editor's model, with no window.

mod changes;
mod files;
mod forms;
mod model;
mod random_edits;
mod renaming;

use super::{Address, Change, Draft};

/// From a path such as "block 0 trials 1 goal".
fn at(path: &'static str) -> Address {
    let step = |address: Address, word: &'static str| match word.parse() {
        Ok(index) => address.at(index),
        Err(_) => address.key(word),
    };
    path.split_whitespace().fold(Address::TOP, step)
}

fn typing(path: &'static str, text: &str) -> Change {
    Change::Type(at(path), text.to_owned())
}

fn changed(text: &str, changes: &[Change]) -> Draft {
    let mut draft = Draft::new(text);
    for change in changes {
        draft.change(change).unwrap();
    }
    draft
}
