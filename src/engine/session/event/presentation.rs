//! The data that a trial's start is logged with, and the random values that are drawn for the
//! trial.

use serde::{Deserialize, Serialize};

use crate::engine::plan::{SessionSeed, Settings, TimeRange};
use crate::engine::tower::Problem;

/// One try at a problem, as it is shown to the participant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    pub number: u32,
    pub block: String,
    pub practice: bool,
    pub name: String,
    #[serde(flatten)]
    pub problem: Problem,
    pub repetition: u32,
    pub try_number: u32,
    /// Whether the participant has already seen this problem in a trial that was broken off.
    pub resumed: bool,
    /// Whether failing this trial is left out of the block's count of failures in a row.
    pub exempt: bool,
    /// Whether the trial's moves have times. This is false if they were imported without any.
    pub timed: bool,
    /// Whether the trial was imported from a log that does not record violations.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_violations: bool,
    /// The running total of points at the trial's start.
    #[serde(default)]
    pub earlier_points: i64,
    /// The problem's number in its block, and how many the block has. It is `None` unless the
    /// participant is shown that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<(usize, usize)>,
    /// The trial's settings. Each range has been replaced by the value drawn from it, except the
    /// range of waits between probes.
    pub settings: Settings,
}

impl Presentation {
    /// Draws this trial's value from each range in its settings. A stored seed must give the same
    /// values in every release, so these draws must not change.
    pub(in crate::engine::session) fn draw_ranges(&mut self, seed: SessionSeed) {
        let number = self.number.to_string();
        let draw = |range: TimeRange, name| range.drawn(&mut seed.random_for(&[name, &number]));
        let settings = &mut self.settings;
        settings.fixation = draw(settings.fixation, "fixation");
        settings.blank = draw(settings.blank, "blank");
        settings.advance = settings.advance.map(|range| draw(range, "advance"));
        let Some(interrupt) = &mut settings.interrupt else {
            return;
        };
        interrupt.duration = interrupt.duration.map(|range| draw(range, "interruption"));
        if let Some((least, most)) = interrupt.after_move {
            let mut random = seed.random_for(&["after_move", &number]);
            let choices = most.saturating_sub(least) as usize + 1;
            let drawn = least + random.below(choices) as u32;
            interrupt.after_move = Some((drawn, drawn));
        }
    }

    /// The number of the legal move after which the trial is interrupted.
    pub fn interruption_move(&self) -> Option<u32> {
        let (drawn, _) = self.settings.interrupt.as_ref()?.after_move?;
        Some(drawn)
    }

    /// Whether an interruption follows the legal move with this number.
    pub fn is_interrupted_after(&self, number: u32) -> bool {
        match self.settings.interrupts_every() {
            Some(every) => number.is_multiple_of(every),
            None => self.interruption_move() == Some(number),
        }
    }
}
