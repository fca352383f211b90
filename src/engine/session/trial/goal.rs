//! Whether the goal is in view, and how much it has been looked at.

use crate::base::time::Micros;
use crate::engine::plan::ShowGoal;
use crate::engine::session::event::Event;

/// The picture of the goal in one trial. Its times are on the trial's clock.
#[derive(Clone, Debug)]
pub struct GoalPicture {
    setting: ShowGoal,
    pub is_shown: bool,
    /// How often the participant has asked to see the goal.
    pub looks: u32,
    look_began: Option<Micros>,
    earlier_looks: Micros,
}

impl GoalPicture {
    pub(super) fn new(setting: ShowGoal) -> GoalPicture {
        GoalPicture {
            setting,
            is_shown: matches!(setting, ShowGoal::Throughout(true) | ShowGoal::IN_PREVIEW),
            looks: 0,
            look_began: None,
            earlier_looks: Micros::ZERO,
        }
    }

    pub(super) fn follow(&mut self, clock_time: Micros, event: &Event) {
        match event {
            Event::GoalShown => {
                self.is_shown = true;
                self.looks += 1;
                self.look_began = Some(clock_time);
            }
            Event::GoalHidden => self.hide(clock_time),
            Event::TrialEnd { .. } if self.hides_board() => self.hide(clock_time),
            _ => {}
        }
    }

    fn hide(&mut self, clock_time: Micros) {
        self.earlier_looks = self.time_looked_at(clock_time);
        self.look_began = None;
        self.is_shown = false;
    }

    /// Whether the participant is looking at the goal on request, which hides the board.
    pub fn hides_board(&self) -> bool {
        self.look_began.is_some()
    }

    pub fn can_be_asked_for(&self) -> bool {
        self.setting == ShowGoal::ON_REQUEST && !self.is_shown
    }

    pub(super) fn can_be_hidden(&self) -> bool {
        matches!(self.setting, ShowGoal::Only(_)) && self.is_shown
    }

    /// Whether the goal is showing now and will be hidden when the preview ends.
    pub fn goes_after_preview(&self) -> bool {
        self.setting == ShowGoal::IN_PREVIEW && self.is_shown
    }

    pub fn time_looked_at(&self, clock_time: Micros) -> Micros {
        let latest = self.look_began.map(|began| clock_time - began);
        self.earlier_looks + latest.unwrap_or_default()
    }
}
