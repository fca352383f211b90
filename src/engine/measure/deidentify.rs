//! Takes out of a session's scores whatever could tell who was run, when, or by whom.

use std::collections::BTreeSet;

use uuid::Uuid;

use super::{Layout, Scores};

/// Replaces a free text in a de-identified data set, where it matters that there was a text.
pub const WITHHELD: &str = "(withheld)";

/// The codes that replace a participant's ID and a session's UUID in a de-identified data set.
#[derive(Clone, Debug)]
pub struct IdCodes {
    pub participant: String,
    pub session: String,
}

impl Scores {
    pub fn deidentify(&mut self, codes: &IdCodes, layout: &Layout) {
        self.header.participant_id.clone_from(&codes.participant);
        self.session_id.clone_from(&codes.session);
        self.header.session_id = Uuid::nil();
        self.header.experimenter = None;
        self.header.link.clear();
        // Each computer may have had its own range of IDs, so the station would narrow down who
        // this is.
        self.header.station = None;
        self.header.id_prefix = None;
        self.header.repeats = self.header.repeats.map(|_| Uuid::nil());
        self.started = None;
        // With the seed, a guess at an ID could be checked against the order of trials.
        self.seed = None;
        self.header.seed = 0;
        self.notes.clear();
        if let Some(reason) = &mut self.exclusion {
            *reason = WITHHELD.to_owned();
        }
        // The messages of faults can name files and devices.
        self.faults.fill(format!("a fault {WITHHELD}"));

        // Only the columns that are known to be safe keep their values.
        let kept = BTreeSet::from_iter(layout.study_columns_kept());
        self.study_values.retain(|column, _| kept.contains(column));
        for answer in &mut self.answers {
            if !kept.contains(&answer.column) {
                answer.text.clear();
                answer.value = None;
            }
        }
        for trial in &mut self.trials {
            trial.study_values.retain(|column, _| kept.contains(column));
            trial.forget_wall_times();
        }
    }
}
