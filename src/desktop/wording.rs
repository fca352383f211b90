//! Errors and notes as the window tells them. Where their own text advises a flag or a command,
//! this gives the remedy that a mouse has.

use std::path::Path;

use super::error::Error;
use crate::base::english::counted;
use crate::data;
use crate::data::{CollectionOutcome, Note, Warning};
use crate::desktop::running::StartError;
use crate::results::{export, report};

pub fn error(error: &Error) -> String {
    match error {
        Error::Start(cause) => start_error(cause),
        other => other.to_string(),
    }
}

pub fn start_error(error: &StartError) -> String {
    match error {
        StartError::Enrol(data::EnrolError::FormerGroupGone { participant, group }) => format!(
            "{participant} was in the group `{}` before, which the session file no longer has. \
             Put it back there, or if it has been renamed, list that name under its `formerly`",
            group.name
        ),
        other => other.to_string(),
    }
}

pub fn export_error(error: &export::Error) -> String {
    match error {
        export::Error::Collect(cause) => collect_error(cause),
        export::Error::TooManyRows { table, limit } => {
            format!("`{table}` has more than Excel's {limit} rows: export it as CSV")
        }
        export::Error::File(_)
        | export::Error::NotOurs(_)
        | export::Error::BesideIds(_)
        | export::Error::BesideDeidentified(_) => error.to_string(),
    }
}

pub fn report_error(error: &report::Error) -> String {
    match error {
        report::Error::Collect(cause) => collect_error(cause),
        report::Error::File(_)
        | report::Error::NotAReport(_)
        | report::Error::BesideDeidentified(_) => error.to_string(),
    }
}

/// What came of writing a data set to `out`.
pub fn outcome(outcome: &CollectionOutcome, out: &Path) -> String {
    with_outcome(outcome.summary(out), outcome)
}

fn collect_error(error: &data::CollectError) -> String {
    match error {
        data::CollectError::NoSessionsToUse { folder, outcome } => {
            let heading = format!("there are no sessions to use in {}", folder.display());
            with_outcome(heading, outcome)
        }
        &data::CollectError::Traceable(sessions) => format!(
            "{}. If the IDs tell nobody who took part, choose “The IDs are anonymous”",
            data::traceable(sessions)
        ),
        other => other.to_string(),
    }
}

fn with_outcome(heading: String, outcome: &CollectionOutcome) -> String {
    let mut lines = vec![heading];
    lines.extend(outcome.faults.iter().map(ToString::to_string));
    lines.extend(outcome.notes.iter().map(note));
    lines.join("\n")
}

fn note(note: &Note) -> String {
    match note {
        &Note::PilotsLeftOut(count) => {
            let pilots = counted(count, "pilot session");
            format!("left out {pilots} (“Also include” adds them)")
        }
        &Note::ExcludedLeftOut(count) => {
            let excluded = counted(count, "excluded session");
            format!("left out {excluded} (“Also include” adds them)")
        }
        &Note::SimulatedLeftOut(count) => {
            let simulated = counted(count, "simulated session");
            format!("left out {simulated}, because there are real ones")
        }
        Note::Session {
            folder,
            warning: Warning::Cut,
        } => format!(
            "{}: the session was cut, and Resume under Sessions can go on with it",
            folder.display()
        ),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mouse_user_is_told_of_buttons_and_not_of_flags() {
        let cut = Note::Session {
            folder: "P1".into(),
            warning: Warning::Cut,
        };
        let outcome = CollectionOutcome {
            notes: vec![Note::PilotsLeftOut(2), Note::SimulatedLeftOut(1), cut],
            ..CollectionOutcome::default()
        };
        let folder = "data".into();
        let refusal = data::CollectError::NoSessionsToUse { folder, outcome };
        assert!(refusal.to_string().contains("--include-pilots"));

        let expected = [
            "there are no sessions to use in data",
            "left out 2 pilot sessions (“Also include” adds them)",
            "left out 1 simulated session, because there are real ones",
            "P1: the session was cut, and Resume under Sessions can go on with it",
        ];
        assert_eq!(export_error(&refusal.into()), expected.join("\n"));
    }
}
