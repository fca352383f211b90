//! What a trial's start carries, and the values that are drawn for it.

use serde::{Deserialize, Serialize};

use crate::engine::plan::{SessionSeed, Settings, TimeRange};
use crate::engine::tower::Problem;

/// One try of a problem, as it is put before the participant.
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
    pub resumed: bool,
    pub exempt: bool,
    /// False for moves that were imported without times.
    pub timed: bool,
    /// It was imported from a log that has no attempts that broke a rule.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_violations: bool,
    /// The running total of points at its start.
    #[serde(default)]
    pub earlier_points: i64,
    /// With a value drawn from each range but the probe's.
    pub settings: Settings,
}

impl Presentation {
    /// Gives each range its value for this trial. Released seeds depend on these draws.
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

    /// The legal move that an interruption follows.
    pub fn interruption_move(&self) -> Option<u32> {
        let (drawn, _) = self.settings.interrupt.as_ref()?.after_move?;
        Some(drawn)
    }
}
