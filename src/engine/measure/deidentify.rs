//! Takes out of a session's scores whatever could tell who was run, when, or by whom.

use std::collections::BTreeSet;

use uuid::Uuid;

use super::{Layout, Scores};

/// Stands for free text of which it matters that there was some.
pub const WITHHELD: &str = "(withheld)";

/// What stands for a session's IDs.
#[derive(Clone, Debug)]
pub struct Codes {
    pub participant: String,
    pub session: String,
}

impl Scores {
    pub fn deidentify(&mut self, codes: &Codes, layout: &Layout) {
        self.header.participant_id.clone_from(&codes.participant);
        self.session_id.clone_from(&codes.session);
        self.header.session_id = Uuid::nil();
        self.header.experimenter = None;
        // Each computer may have had IDs of its own.
        self.header.station = None;
        self.header.repeats = self.header.repeats.map(|_| Uuid::nil());
        self.started = None;
        // With the seed, a guess at an ID could be checked against the order of trials.
        self.seed = None;
        self.header.seed = 0;
        self.notes.clear();
        if let Some(reason) = &mut self.exclusion {
            *reason = WITHHELD.to_owned();
        }
        // They name files and devices.
        self.faults.fill(format!("a fault {WITHHELD}"));

        // What is not known to be safe goes.
        let kept = BTreeSet::from_iter(layout.own_columns_kept());
        self.own_values.retain(|column, _| kept.contains(column));
        for answer in &mut self.answers {
            if !kept.contains(&answer.column) {
                answer.text.clear();
                answer.value = None;
            }
        }
        for trial in &mut self.trials {
            trial.own_values.retain(|column, _| kept.contains(column));
            trial.forget_wall_times();
        }
    }
}
