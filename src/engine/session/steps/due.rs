//! What a step says that the log must hold next. The check of a log against its plan reads this.

use crate::base::time::Micros;
use crate::engine::plan::{Page, Question};
use crate::engine::session::event::{Answer, Event, PageKind};

/// One thing that a log must record before the session can go on.
pub enum Due {
    /// Exactly this event.
    Event(Event),
    /// Exactly this event, this long after the event that was due before it. Pauses do not count.
    After(Micros, Event),
    /// A stay on each of these pages, of which there may be none.
    Pages(PageKind, Vec<Page>),
    /// An answer to the question. The `Answer` says which trial or try of a quiz it belongs to.
    Question(Box<Question>, Answer),
    /// The scanner's pulse that starts a block.
    Pulse,
    /// The participant's choice whether to run through the block again.
    Again,
    /// The start of the block's current trial, or its continuation after a resume.
    Trial,
}

impl Due {
    pub fn question(question: &Question, occasion: Answer) -> Due {
        Due::Question(Box::new(question.clone()), occasion)
    }
}
