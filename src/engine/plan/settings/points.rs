//! The setting `points`: what each action of a participant earns or costs.

use crate::engine::plan::section::section;

section! {
    /// What each event is worth. A cost is negative.
    struct Points, macro with_points_keys {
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

impl Points {
    /// For passing at this try, from 1.
    pub fn for_try(&self, try_number: u32) -> i32 {
        let index = try_number.saturating_sub(1) as usize;
        self.by_try.get(index).copied().unwrap_or(0)
    }
}
