//! Tests of the draft, which need no window.

mod changes;
mod controls;
mod forms;
mod new_studies;
mod renaming;

use super::{Address, Draft, DraftChange};

/// A study that has settings at every level.
pub(crate) const LEVELS: &str = "
    consent = ['one', 'two']
    visits = 2
    appearance.theme = 'dark'
    settings = { tries = 2, time_limit_s = 60, move_limit = 20, sounds = true }

    [[group]]
    name = 'slow'
    lockout_ms = 500
    settings.tries = 3
    block = { name = 'own', trials = { disks = 1 }, visits = 2 }

    [[group]]
    name = 'fast'

    [[block]]
    time_limit_s = false
    move_limit_factor = 2
    order = 'random'
    instructions = ['first', 'second of {trials}']
    trials = [{ disks = 2 }, { disks = 3 }, { disks = 4 }]
    questions = [{ name = 'a' }, { name = 'b' }]";

/// Makes an address from a path such as "block 0 trials 1 goal".
pub(crate) fn at(path: &'static str) -> Address {
    let step = |address: Address, word: &'static str| match word.parse() {
        Ok(index) => address.at(index),
        Err(_) => address.key(word),
    };
    path.split_whitespace().fold(Address::TOP, step)
}

fn typing(path: &'static str, text: &str) -> DraftChange {
    DraftChange::Type(at(path), text.to_owned())
}

fn changed(text: &str, changes: &[DraftChange]) -> Draft {
    let mut draft = Draft::new(text);
    for change in changes {
        draft.change(change).unwrap();
    }
    draft
}
