//! The replay's line of text about events other than moves, such as feedback, probes and resets.

use super::playhead::Playhead;
use crate::engine::session::event::Event;

/// The most events that the line lists. More would reach down into the board.
const MAX_SHOWN: usize = 3;

/// Lists the latest events since the last attempted move. The line is empty if there are none.
pub fn line(playhead: &Playhead) -> String {
    let all: Vec<String> = playhead.recent_events().filter_map(in_words).collect();
    all[all.len().saturating_sub(MAX_SHOWN)..].join(", ")
}

fn in_words(event: &Event) -> Option<String> {
    let words = match *event {
        Event::Points { points, total } => {
            return Some(format!("points {points:+} (total {total})"));
        }
        Event::Count { moves } => return Some(format!("answered {moves}")),
        Event::Feedback { closer: true } => "feedback: closer",
        Event::Feedback { closer: false } => "feedback: not closer",
        Event::SubgoalReached => "subgoal reached",
        Event::Reset => "reset",
        Event::GoalShown => "goal shown",
        Event::GoalHidden => "goal hidden",
        Event::InterruptionWarning => "interruption warning",
        Event::InterruptionStart => "interrupted",
        Event::InterruptionEnd => "interruption over",
        Event::Probe { .. } => "probe",
        Event::ProbeResponse { hit: true, .. } => "probe hit",
        Event::ProbeResponse { hit: false, .. } => "false alarm",
        Event::ProbeMiss => "probe missed",
        _ => return None,
    };
    Some(words.to_owned())
}
