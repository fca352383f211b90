//! What the window calls each thing that a column of an imported table can hold.

use crate::files::table::Meaning;

/// Every meaning with its label, the usual ones first.
pub const ALL: [(Meaning, &str); 27] = [
    (Meaning::LeftOut, "Leave it out"),
    (Meaning::Kept, "About the person, such as age"),
    (Meaning::Known("participant_id"), "Participant ID"),
    (Meaning::Known("trial"), "Trial number"),
    (Meaning::Known("start"), "Start board"),
    (Meaning::Known("goal"), "Goal board"),
    (Meaning::Known("from_peg"), "Moved from peg"),
    (Meaning::Known("to_peg"), "Moved to peg"),
    (Meaning::Known("drop_s"), "Seconds into the trial, put down"),
    (
        Meaning::Known("drop_ms"),
        "Milliseconds into the trial, put down",
    ),
    (Meaning::Known("group"), "Group"),
    (Meaning::Known("visit"), "Visit"),
    (Meaning::Known("outcome"), "How the trial ended"),
    (Meaning::Known("block"), "Block"),
    (Meaning::Known("practice"), "Practice, yes or no"),
    (Meaning::Known("problem"), "Name of the problem"),
    (Meaning::Known("try_number"), "Try at the problem"),
    (Meaning::Known("state_after"), "Board after the move"),
    (Meaning::Known("pickup_s"), "Seconds into the trial, lifted"),
    (
        Meaning::Known("pickup_ms"),
        "Milliseconds into the trial, lifted",
    ),
    (
        Meaning::Known("trial_start_s"),
        "Clock at trial start (seconds)",
    ),
    (
        Meaning::Known("trial_start_ms"),
        "Clock at trial start (ms)",
    ),
    (Meaning::Known("move_limit"), "Move limit"),
    (Meaning::Known("time_limit_s"), "Time limit (seconds)"),
    (Meaning::Known("puzzle"), "Hanoi or London"),
    (Meaning::Known("pegs"), "Number of pegs"),
    (Meaning::Known("capacities"), "Balls per peg"),
];

pub fn label(meaning: Meaning) -> &'static str {
    let found = ALL.iter().find(|(own, _)| *own == meaning);
    found.map_or("", |(_, label)| label)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::import::EXPECTED;

    #[test]
    fn every_column_of_an_import_can_be_chosen() {
        for name in EXPECTED.known {
            assert_ne!(label(Meaning::Known(name)), "", "{name}");
        }
        assert_eq!(ALL.len(), EXPECTED.known.len() + 2);
    }
}
