//! Counts a participant's resets and looks at the goal.

use crate::base::time::Micros;
use crate::engine::plan::Offer;
use crate::engine::session::Trial;

/// The resets and looks at the goal in a trial, either up to some moment or between two moments. A
/// value is `None` if the trial does not offer that request.
#[derive(Clone, Copy, Debug, Default)]
pub struct Requests {
    pub resets: Option<u32>,
    pub goal_looks: Option<u32>,
    pub goal_look_time: Option<Micros>,
}

impl Requests {
    pub(super) fn so_far(trial: &Trial, time: Micros) -> Requests {
        let settings = &trial.shown.settings;
        let may_look = settings.offers(Offer::Goal);
        let look_time = trial.goal.time_looked_at(trial.clock.read(time));
        Requests {
            resets: settings.reset.then_some(trial.resets),
            goal_looks: may_look.then_some(trial.goal.looks),
            goal_look_time: may_look.then_some(look_time),
        }
    }

    pub(super) fn since(self, earlier: Requests) -> Requests {
        let earlier_time = earlier.goal_look_time.unwrap_or_default();
        Requests {
            resets: self.resets.map(|count| count - earlier.resets.unwrap_or(0)),
            goal_looks: self
                .goal_looks
                .map(|count| count - earlier.goal_looks.unwrap_or(0)),
            goal_look_time: self.goal_look_time.map(|time| time - earlier_time),
        }
    }
}
