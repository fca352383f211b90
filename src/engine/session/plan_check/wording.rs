//! Puts logged events, and those that were due, into the words of a fault's message.

use super::pages::PagePosition;
use crate::engine::session::context::Context;
use crate::engine::session::event::{Event, PageKind};
use crate::engine::session::steps::Due;

pub fn of_event(event: &Event) -> String {
    match event {
        Event::Consent => "the participant's consent".into(),
        Event::ConsentItem { statement } => format!("a tick for the statement `{statement:.60}`"),
        Event::Page(view) => of_page(view.kind, view.page),
        Event::Answer(answer) => of_answer(&answer.name),
        Event::QuizEnd {
            block,
            passed,
            tries,
        } => {
            let result = if *passed { "passed" } else { "failed" };
            format!("the end of the quiz of block `{block:.60}`, {result} at try {tries}")
        }
        Event::BlockStart { block } => format!("the start of block `{block:.60}`"),
        Event::BlockEnd { block, ending } => {
            format!("the end of block `{block:.60}` as `{ending}`")
        }
        Event::Fixation => "a fixation cross".into(),
        Event::TrialStart(shown) => format!("the start of trial {}", shown.number),
        Event::TrialEnd { outcome } => format!("the end of a trial as `{outcome}`"),
        Event::Attempt(_) => "an attempt to move".into(),
        Event::BlankStart => "a blank screen".into(),
        Event::BlankEnd => "the end of the blank screen".into(),
        Event::RestStart => "a rest".into(),
        Event::RestEnd => "the end of the rest".into(),
        other => format!("the event `{}`", other.name()),
    }
}

pub fn of_due(due: &Due, page: PagePosition, context: &Context) -> String {
    match due {
        Due::Event(event) | Due::After(_, event) => of_event(event),
        Due::Pages(kind, _) => of_page(*kind, page.number()),
        Due::Question(question, _) => of_answer(&question.name),
        Due::Pulse => "the scanner's pulse".into(),
        Due::Again => "the participant's choice whether to play again".into(),
        Due::Trial if context.has_trial_to_resume => "the rest of the trial that was cut".into(),
        Due::Trial => {
            let block = context.block.as_deref().unwrap_or_default();
            format!("a trial of block `{block}`")
        }
    }
}

/// Names the timed screen that this event ends.
pub fn of_wait(end: &Event) -> &'static str {
    match end {
        Event::RestEnd => "the rest",
        Event::BlankEnd => "the blank screen",
        _ => "the wait",
    }
}

fn of_page(kind: PageKind, number: usize) -> String {
    let pages = match kind {
        PageKind::Consent => "the consent form",
        PageKind::Instructions => "the block's instructions",
        PageKind::Retry => "the instructions that follow a failed quiz",
        PageKind::TrialInstructions => "the trial's instructions",
        PageKind::Debrief => "the debrief",
        PageKind::Interruption => "the interruption",
    };
    format!("page {number} of {pages}")
}

fn of_answer(name: &str) -> String {
    format!("an answer to the question `{name:.60}`")
}
