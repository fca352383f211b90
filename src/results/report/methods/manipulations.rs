//! Puts points, second tasks and interruptions into words, for the Methods paragraph.

use std::collections::BTreeMap;

use super::variants::range;
use crate::base::english::{counted, series};
use crate::base::time::Micros;
use crate::engine::plan::{Interrupt, Points, Probe, Settings};

pub fn points(points: &Points) -> String {
    let worths = [
        (points.solved, "for success"),
        (points.closer, "for a move closer to the goal"),
        (points.other, "for any other move"),
        (points.spare_move, "for each move to spare"),
        (points.subgoal, "for the subgoal"),
        (points.violation, "for a violation"),
        (points.hint, "for a hint"),
        (points.feedback, "for a request for feedback"),
    ];
    let set = worths.into_iter().filter(|(worth, _)| *worth != 0);
    let mut parts: Vec<String> = set.map(|(worth, what)| format!("{worth} {what}")).collect();
    for (number, worth) in (1..).zip(&points.by_try) {
        parts.push(format!("{worth} for a pass at try {number}"));
    }
    format!("points ({})", series(&parts, "and"))
}

pub fn second_task(probe: &Probe) -> String {
    let signal = probe.signal;
    let every = probe.every.unwrap_or_default().in_units(1000.0);
    let window = probe.response_window().as_ms();
    format!("a second task (a key press within {window} ms of a {signal}, every {every} s)")
}

/// Returns a phrase for each kind of interruption, with the number of trials that had it.
/// Interruptions that differ only in which move they follow count as one kind.
pub fn interruptions(settings: &[&Settings]) -> Vec<(String, usize)> {
    let mut moves_by_kind = BTreeMap::<String, Vec<[u32; 2]>>::new();
    for interrupt in settings.iter().filter_map(|trial| trial.interrupt.as_ref()) {
        let moves = moves_by_kind.entry(details_of(interrupt)).or_default();
        moves.extend(interrupt.after_move.map(<[u32; 2]>::from));
    }
    let phrase = |(details, moves): (String, Vec<[u32; 2]>)| {
        let after = range(moves.concat())?;
        let phrase = format!("an interruption (after move {after}{details})");
        Some((phrase, moves.len()))
    };
    moves_by_kind.into_iter().filter_map(phrase).collect()
}

fn details_of(interrupt: &Interrupt) -> String {
    let mut details = String::new();
    if interrupt.warning > Micros::ZERO {
        details += &format!(", announced {} ms before", interrupt.warning.as_ms());
    }
    if let Some(duration) = interrupt.duration {
        details += &format!(", for {} s", duration.in_units(1000.0));
    }
    if !interrupt.questions.is_empty() {
        details += &format!(", with {}", counted(interrupt.questions.len(), "question"));
    }
    details
}
