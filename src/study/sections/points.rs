//! The setting `points`: what each thing that a participant does earns or costs.

use crate::study::reader::format::{Accepts, Custom, numbers};
use crate::study::reader::{Entries, Node, Overrides, Reading, Section, TableKind, names, section};

const MAX_POINTS: f64 = 1e6;

pub const KIND: TableKind = TableKind {
    shorthand: &["solved"],
    ..TableKind::new("points", || Points::KEYS.to_vec())
};

section! {
    /// What each event is worth. A cost is negative.
    Points {
        /// Points for a legal move that brings the goal closer, other than the solving one.
        closer: i32 { key: "closer", format: POINTS, default: 0 }

        /// For any other legal move but the solving one. Points are whole numbers, and a cost is
        /// negative.
        other: i32 { key: "other", format: POINTS, default: 0 }

        /// For breaking a rule.
        violation: i32 { key: "violation", format: POINTS, default: 0 }

        /// For each hint.
        hint: i32 { key: "hint", format: POINTS, default: 0 }

        /// For each request for feedback on a move.
        feedback: i32 { key: "feedback", format: POINTS, default: 0 }

        /// For reaching the subgoal, once in a trial.
        subgoal: i32 { key: "subgoal", format: POINTS, default: 0 }

        /// For reaching the goal, or for a right count.
        solved: i32 { key: "solved", format: POINTS, default: 0 }

        /// For each move of the limit that is left when the goal is reached.
        spare_move: i32 { key: "spare_move", format: POINTS, default: 0 }

        /// For passing at the first try, at the second, and so on. A later try earns none.
        by_try: Vec<i32> {
            key: "by_try",
            format: numbers("a list of whole numbers", |node| node.list(points)),
            default: vec![],
        }
    }
}

const POINTS: Custom<i32> = Custom {
    accepts: Accepts::Number(-MAX_POINTS..=MAX_POINTS),
    read: points,
};

impl Points {
    /// For passing at this try, from 1.
    pub fn for_try(&self, try_number: u32) -> i32 {
        let index = try_number.saturating_sub(1) as usize;
        self.by_try.get(index).copied().unwrap_or(0)
    }
}

/// A table changes the keys that it names. A lone number is `solved`, and `false` takes all away.
pub fn read(parent: Entries, key: &str) -> Option<Overrides<Points>> {
    let node = parent.node(key)?;
    if node.is_table() {
        let entries = parent.table(key, &names(&[Points::KEYS]))?;
        return Some(Points::overrides(entries));
    }
    if node.is_off() {
        return Some(Overrides::of(|own| *own = Points::default()));
    }
    let solved = parent.read_shorthand(key, &KIND, points)?;
    Some(Overrides::of(move |own: &mut Points| own.solved = solved))
}

fn points(node: &Node) -> Reading<i32> {
    Ok(node.integer(-MAX_POINTS..=MAX_POINTS)? as i32)
}
