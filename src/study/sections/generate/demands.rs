//! Reads the keys of `generate` that depend on a problem's difficulty.

use super::{
    FRESH, GOAL_CONFLICTS, MATCH_DIFFICULTY, PER_PARTICIPANT, PREDICTED_OPTIMAL, SHORTEST_PATHS,
};
use crate::engine::blueprint::generator::{Demands, ProblemKind};
use crate::engine::model;
use crate::study::reader::Entries;

/// How far a prediction may be from a single number that is asked for, in thousandths.
const LEEWAY: u32 = 5;

const ONLY_VALIDATED: &str =
    "needs a prediction, which only London with three balls on pegs of 3, 2 and 1 has";

/// Reads the demands. The result is `None` if a fault was recorded.
pub fn read(entries: Entries, kind: ProblemKind) -> Option<Demands> {
    let predicted = entries.get(&PREDICTED_OPTIMAL);
    if predicted.is_some() && !model::is_validated(kind.rules, kind.pieces) {
        let name = PREDICTED_OPTIMAL.name;
        entries.fault(name, format!("`{name}` {ONLY_VALIDATED}"));
        return None;
    }
    let thousandths = |share: f64| (1000.0 * share).round() as u32;
    let in_thousandths = |(least, most): (f64, f64)| {
        let leeway = if least == most { LEEWAY } else { 0 };
        thousandths(least).saturating_sub(leeway)..=thousandths(most) + leeway
    };
    let range = |(least, most)| least..=most;
    Some(Demands {
        predicted_optimal: predicted.map(in_thousandths),
        goal_conflicts: entries.get(&GOAL_CONFLICTS).map(range),
        shortest_paths: entries.get(&SHORTEST_PATHS).map(range),
    })
}

/// Reads `match_difficulty`, and records a fault if it asks for what cannot be done.
pub fn read_matching(entries: Entries, kind: ProblemKind) -> Option<bool> {
    let is_wanted = entries.get(&MATCH_DIFFICULTY)?;
    let name = MATCH_DIFFICULTY.name;
    if is_wanted && !model::is_validated(kind.rules, kind.pieces) {
        entries.fault(name, format!("`{name}` {ONLY_VALIDATED}"));
    } else if is_wanted && !entries.get(&FRESH) && !entries.get(&PER_PARTICIPANT) {
        let message =
            format!("`{name}` matches parallel forms, so it needs `fresh` or `per_participant`");
        entries.fault(name, message);
    }
    Some(is_wanted)
}
