//! The answer to a `multiple`.

use std::collections::BTreeSet;

/// How each choice is stored.
pub const TICKED: &str = "1";
const NOT_TICKED: &str = "0";

/// The indices of the choices that are ticked.
#[derive(Default)]
pub struct Ticks {
    ticked: BTreeSet<usize>,
    exclusive: Vec<usize>,
}

impl Ticks {
    /// None is ticked yet. An `exclusive` choice is never ticked along with another.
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

    /// A text for each of so many choices.
    pub fn stored(&self, count: usize) -> Vec<String> {
        let text = |choice| if self.has(choice) { TICKED } else { NOT_TICKED };
        (0..count).map(text).map(String::from).collect()
    }
}
