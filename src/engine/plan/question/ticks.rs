//! The answer to a question of the type `multiple`: which of its choices are ticked.

use std::collections::BTreeSet;

/// The text that is stored for a ticked choice.
pub const TICKED: &str = "1";
const NOT_TICKED: &str = "0";

/// The indices of the choices that are ticked.
#[derive(Default)]
pub struct Ticks {
    ticked: BTreeSet<usize>,
    exclusive: Vec<usize>,
}

impl Ticks {
    /// Starts with no choice ticked. An `exclusive` choice is never ticked together with another.
    pub fn new(exclusive: &[usize]) -> Ticks {
        Ticks {
            ticked: BTreeSet::new(),
            exclusive: exclusive.to_vec(),
        }
    }

    pub fn toggle(&mut self, choice: usize) {
        if self.ticked.remove(&choice) {
            return;
        }
        if self.exclusive.contains(&choice) {
            self.ticked.clear();
        }
        self.ticked.retain(|other| !self.exclusive.contains(other));
        self.ticked.insert(choice);
    }

    pub fn has(&self, choice: usize) -> bool {
        self.ticked.contains(&choice)
    }

    pub fn is_empty(&self) -> bool {
        self.ticked.is_empty()
    }

    /// The answer as it is stored: "1" or "0" for each of the `count` choices.
    pub fn stored(&self, count: usize) -> Vec<String> {
        let text = |choice| if self.has(choice) { TICKED } else { NOT_TICKED };
        (0..count).map(text).map(String::from).collect()
    }
}
