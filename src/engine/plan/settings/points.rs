//! The setting `points`: what each action of a participant earns or costs.

use crate::engine::plan::section::section;

section! {
    /// How many points each event is worth. A cost is a negative number.
    struct Points, macro with_points_keys {
        /// Points for a legal move that brings the goal closer, other than the solving one.
        closer: i32 {
            key: "closer",
            label: "Move closer to the goal",
            format: POINTS,
            default: 0,
        }

        /// Points for any other legal move, except the solving one. Points are whole numbers, and a
        /// cost is negative.
        other: i32 {
            key: "other",
            label: "Other move",
            format: POINTS,
            default: 0,
        }

        /// Points for breaking a rule.
        violation: i32 { key: "violation", label: "Breaking a rule", format: POINTS, default: 0 }

        /// Points for each hint.
        hint: i32 {
            key: "hint",
            label: "Asking for a hint",
            shown_if: ["hints"],
            format: POINTS,
            default: 0,
        }

        /// Points for each request for feedback on a move.
        feedback: i32 {
            key: "feedback",
            label: "Asking for feedback",
            shown_if: ["move_feedback = on_request"],
            format: POINTS,
            default: 0,
        }

        /// Points for reaching the subgoal, given once in a trial.
        subgoal: i32 {
            key: "subgoal",
            label: "Reaching the subgoal",
            shown_if: ["subgoal"],
            format: POINTS,
            default: 0,
        }

        /// Points for reaching the goal, or for a right answer in a counting trial.
        solved: i32 { key: "solved", label: "Solving a problem", format: POINTS, default: 0 }

        /// Points for each move that is left of the move limit when the goal is reached.
        spare_move: i32 {
            key: "spare_move",
            label: "Each move to spare",
            shown_if: ["move_limit", "move_limit_factor"],
            format: POINTS,
            default: 0,
        }

        /// Points for passing at the first try, at the second, and so on. A try beyond the list
        /// earns none.
        by_try: Vec<i32> {
            key: "by_try",
            label: "Passing, by try",
            format: numbers("a list of whole numbers", |node| node.list(points)),
            default: vec![],
        }
    }
}

impl Points {
    /// The points for passing at this try. The first try has the number 1.
    pub fn for_try(&self, try_number: u32) -> i32 {
        let index = try_number.saturating_sub(1) as usize;
        self.by_try.get(index).copied().unwrap_or(0)
    }
}
