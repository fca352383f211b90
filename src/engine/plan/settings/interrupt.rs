//! The setting `interrupt`: what replaces the board in the middle of a solution, and when.

use crate::base::time::Micros;
use crate::engine::plan::section::section;
use crate::engine::plan::{Pages, Question, TimeRange};

section! {
    /// The interruption of a trial, which may come once or again and again.
    struct Interrupt, macro with_interrupt_keys {
        /// The interruption follows this legal move, unless the move ends the trial. From a range,
        /// a move is drawn for each trial.
        ///
        /// Without this key or `every` there is no interruption.
        after_move: Option<(u32, u32)> {
            key: "after_move",
            label: "After move number",
            format: AFTER_MOVE,
        }

        /// The interruption comes again and again. With 1, its questions are asked after each move.
        every: Option<u32> { key: "every", label: "Or after every so many moves", format: EVERY }

        /// The interruption lag: for this long before the interruption, the board is locked and
        /// shows a warning.
        warning: Micros {
            key: "warning_ms",
            label: "Warning beforehand (ms)",
            format: milliseconds(600_000.0),
            default: Micros::ZERO,
            stored_as: "warning_ms",
        }

        /// Pages that are shown in place of the board.
        page: Pages {
            key: "page",
            label: "Pages",
            format: read_separately(Accepts::Pages),
            default: Pages::default(),
        }

        /// Questions that are asked after any pages.
        ///
        /// Each has a column `interrupt_NAME`.
        questions: Vec<Question> { key: "questions", format: question::SETTING, default: vec![] }

        /// The interruption lasts exactly this long. If the pages and questions are finished
        /// sooner, a blank screen fills the rest. If they are not finished in time, they are taken
        /// away.
        duration: Option<TimeRange> {
            key: "duration_s",
            label: "Fixed length (seconds)",
            format: OrOff(Jittered(seconds(0.1))),
            stored_as: "duration_ms",
        }
    }
}

impl Interrupt {
    /// The names of an interruption's questions begin with this.
    pub const PREFIX: &str = "interrupt_";

    /// Whether any move is set to be followed by the interruption.
    pub fn is_ever_due(&self) -> bool {
        self.after_move.is_some() || self.every.is_some()
    }

    /// Whether the interruption has nothing to see, to answer or to wait for.
    pub fn is_empty(&self) -> bool {
        let has_page = self.page.iter().any(|page| !page.is_empty());
        !has_page && self.questions.is_empty() && self.duration.is_none()
    }
}
