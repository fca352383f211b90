//! An interruption, from its warning to the frame that shows the board again. A resume never
//! continues an interruption, so this state need not be rebuilt from the log.

use std::collections::VecDeque;

use super::effects;
use crate::base::time::Micros;
use crate::engine::plan::Question;
use crate::engine::session::context::Context;
use crate::engine::session::event::{Answer, Event, PageExit, PageKind};
use crate::engine::session::reader::Reader;
use crate::engine::session::steps::{Due, Flow, question};
use crate::engine::session::{Input, Screen};

/// The rest of an interruption: first its pages, then its questions, and then a blank screen for
/// any time that remains.
pub struct Interruption {
    reader: Reader,
    questions: VecDeque<Question>,
    /// The time on the session's stopwatch at which the interruption ends, if it has a fixed
    /// length.
    until: Option<Micros>,
}

impl Interruption {
    pub fn new() -> Interruption {
        Interruption {
            reader: Reader::new(PageKind::Interruption),
            questions: VecDeque::new(),
            until: None,
        }
    }

    /// Shows the warning, or begins the interruption at once if it has no warning. Called just
    /// after the move that triggers it.
    pub fn announce(&mut self, time: Micros, context: &mut Context) {
        let trial = context.running_trial();
        if trial.is_some_and(|trial| trial.is_locked(time)) {
            context.log(time, Event::InterruptionWarning);
        } else {
            self.begin(time, context);
        }
    }

    pub fn begin(&mut self, time: Micros, context: &mut Context) {
        let trial = context.running_trial();
        let Some(interrupt) = trial.and_then(|trial| trial.shown.settings.interrupt.clone()) else {
            return;
        };
        context.log(time, Event::InterruptionStart);
        let duration = interrupt.duration.map(|drawn| drawn.length());
        let mut pages = context.filled(&interrupt.page, &[]);
        // The last page cannot be left early, because only a blank screen would follow it.
        if let Some(duration) = duration
            && let Some(last) = pages.last_mut()
            && interrupt.questions.is_empty()
        {
            last.min_time = duration;
        }
        self.questions = interrupt.questions.into();
        self.until = duration.map(|duration| context.watch.read(time) + duration);
        let flow = self.reader.open(pages, time, context);
        self.go_on_after(flow, time, context);
    }

    pub fn respond(&mut self, time: Micros, input: Input, context: &mut Context) {
        let flow = match context.screen() {
            Screen::Return if input == Input::Shown => return end(time, context),
            Screen::Question(_) => question::take_answer(occasion(context), time, input, context),
            _ => self.reader.respond(time, &input, context),
        };
        self.go_on_after(flow, time, context);
    }

    pub fn deadline(&self, context: &Context) -> Option<Micros> {
        let of_whole = self.until.and_then(|until| context.watch.when(until));
        of_whole
            .into_iter()
            .chain(self.reader.deadline(context))
            .min()
    }

    pub fn expire(&mut self, time: Micros, context: &mut Context) {
        let now = context.watch.read(time);
        if self.until.is_some_and(|until| until <= now) {
            // The question that is showing gets a row without an answer. Otherwise the accuracy
            // would leave out slow answers.
            let unanswered = Answer {
                timed_out: true,
                ..occasion(context)
            };
            question::take_answer(unanswered, time, Input::Answer(vec![]), context);
            self.take_away(PageExit::TimeLimit, time, context);
            context.show(Screen::Return);
        } else {
            let flow = self.reader.expire(time, context);
            self.go_on_after(flow, time, context);
        }
    }

    /// Ends the interruption, and drops its remaining pages and questions.
    pub fn take_away(&mut self, exit: PageExit, time: Micros, context: &mut Context) {
        self.reader.close(exit, time, context);
        *self = Interruption::new();
    }

    fn go_on_after(&mut self, flow: Flow, time: Micros, context: &mut Context) {
        if flow == Flow::Wait {
            return;
        }
        match (self.questions.pop_front(), self.until) {
            (Some(next), _) => context.present(time, Screen::Question(next)),
            (None, Some(until)) => context.show(Screen::Blank { until }),
            (None, None) => context.show(Screen::Return),
        }
    }
}

/// What a log must show between the start of the running trial's interruption and its end, unless
/// its time runs out first.
pub fn due_in_interruption(context: &Context) -> Vec<Due> {
    let trial = context.running_trial();
    let Some(interrupt) = trial.and_then(|trial| trial.shown.settings.interrupt.as_ref()) else {
        return vec![];
    };
    let pages = Due::Pages(PageKind::Interruption, context.filled(&interrupt.page, &[]));
    let questions = interrupt.questions.iter();
    let answers = questions.map(|question| Due::question(question, occasion(context)));
    std::iter::once(pages).chain(answers).collect()
}

fn occasion(context: &Context) -> Answer {
    Answer {
        in_trial: Some(context.last_trial_number()),
        ..Answer::default()
    }
}

fn end(time: Micros, context: &mut Context) {
    context.log(time, Event::InterruptionEnd);
    context.show_in_place(Screen::Board);
    effects::follow_up(time, context);
}
