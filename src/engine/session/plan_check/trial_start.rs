//! Checks a trial's problem, name, settings and drawn values against those that the plan gives it.

use super::fault::Departure;
use super::{difference, timing};
use crate::base::time::Micros;
use crate::engine::plan::{Mode, Settings, Task};
use crate::engine::session::context::Context;
use crate::engine::session::event::Presentation;
use crate::engine::session::steps::BlockProgress;

/// Checks that a logged trial is the one that the plan calls for next. `format` is the data format
/// of the program that showed the trial.
pub fn check(
    shown: &Presentation,
    progress: &BlockProgress,
    format: u32,
    context: &Context,
) -> Result<(), Departure> {
    let problem = shown.problem;
    let wrong_problem = |due| Departure::Unexpected {
        logged: format!("the problem {problem} in trial {}", shown.number),
        due,
    };
    let planned = progress.trial().zip(progress.task());
    let due = progress.presentation(problem, context);
    let Some(((trial, task), mut due)) = planned.zip(due) else {
        return Err(wrong_problem("no more trials".into()));
    };
    match task {
        Task::Fixed(due) if due == problem => {}
        Task::Fixed(due) => return Err(wrong_problem(format!("the problem {due}"))),
        Task::Choose(least, most) => {
            let disks = problem.pieces();
            if !(least..=most).contains(&disks) || trial.chosen(disks) != problem {
                return Err(wrong_problem(format!("a tower of {least} to {most} disks")));
            }
        }
    }
    // Up to data format 2, a trial that was cut came again, and was marked as resumed.
    due.resumed |= context.has_trial_to_resume;
    // In data format 1, the demo after a failure always showed the minimum and the move counter.
    if format == 1 && due.settings.mode == Mode::Demo && trial.settings.mode != Mode::Demo {
        let usual = Settings::default();
        due.settings.show_minimum = usual.show_minimum;
        due.settings.show_moves = usual.show_moves;
    }
    difference::check(format_args!("trial {}", shown.number), shown, &due)
}

/// Checks that a trial's fixation cross was shown for as long as its settings say. `lasted` is the
/// time since the fixation cross appeared, or `None` if the log has no cross.
pub fn check_fixation(shown: &Presentation, lasted: Option<Micros>) -> Result<(), Departure> {
    let planned = shown.settings.fixation.length();
    match (lasted, planned > Micros::ZERO) {
        (None, false) => Ok(()),
        (Some(lasted), true) => timing::check_at_least("the fixation cross", lasted, planned),
        (None, true) => Err(Departure::Unexpected {
            logged: format!("the start of trial {}", shown.number),
            due: "a fixation cross".into(),
        }),
        (Some(_), false) => Err(Departure::NotAllowed {
            logged: format!("a fixation cross before trial {}", shown.number),
            reason: "that trial has none",
        }),
    }
}
