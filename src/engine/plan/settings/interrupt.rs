//! The setting `interrupt`: what replaces the board in the middle of a solution, and when.

use crate::base::time::Micros;
use crate::engine::plan::section::section;
use crate::engine::plan::{Pages, Question, TimeRange};

section! {
    /// One interruption of a trial.
    struct Interrupt, macro with_interrupt_keys {
        /// It follows this legal move, unless that ends the trial. A range is drawn for each
        /// trial. Without it there is none.
        after_move: Option<(u32, u32)> { key: "after_move", format: AFTER_MOVE }

        /// The interruption lag: so long before it, the board is locked and shows a warning.
        warning: Micros {
            key: "warning_ms",
            format: milliseconds(600_000.0),
            default: Micros::ZERO,
            stored_as: "warning_ms",
        }

        /// Shown in the board's place.
        page: Pages { key: "page", format: read_separately(Accepts::Pages), default: Pages::default() }

        /// Asked after any page. Each has a column `interrupt_NAME`.
        questions: Vec<Question> { key: "questions", format: question::SETTING, default: vec![] }

        /// It lasts exactly so long. Any time that the page and the questions leave is a blank
        /// screen, and those that are not done by then are taken away.
        duration: Option<TimeRange> {
            key: "duration_s",
            format: OrOff(Jittered(seconds(0.1))),
            stored_as: "duration_ms",
        }
    }
}

impl Interrupt {
    /// Whether there is nothing to see, to answer or to wait for.
    pub fn is_empty(&self) -> bool {
        let has_page = self.page.iter().any(|page| !page.is_empty());
        !has_page && self.questions.is_empty() && self.duration.is_none()
    }
}
