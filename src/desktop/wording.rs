//! Adds the window's remedies to errors and notes.
//!
//! The rest of the program says only what is wrong, because the command line shows the same
//! messages and has other remedies for them. Buttons and check boxes are named here.

use std::path::Path;

use super::error::Error;
use crate::data::{self, DataSetError, DataSetOutcome, EnrolError, Note, Warning};
use crate::desktop::StartError;
use crate::results::{export, report};

pub fn error(error: &Error) -> String {
    match error {
        Error::Data(cause) => store_error(cause),
        Error::Start(cause) => start_error(cause),
        other => other.to_string(),
    }
}

pub fn start_error(error: &StartError) -> String {
    match error {
        StartError::Data(cause) => store_error(cause),
        other => other.to_string(),
    }
}

pub fn store_error(error: &data::Error) -> String {
    let remedy = match error {
        data::Error::Enrol(EnrolError::GroupRenamed { empty, .. }) => format!(
            ". If `{empty}` is a new group, its first participant has to be put there from the \
             command line"
        ),
        data::Error::Enrol(EnrolError::InOtherGroup { .. }) => {
            ", with “Correct…” under Sessions".into()
        }
        data::Error::Enrol(EnrolError::FormerGroupGone { .. }) => {
            ". Otherwise put the group back in the session file".into()
        }
        _ => String::new(),
    };
    format!("{error}{remedy}")
}

pub fn export_error(error: &export::Error) -> String {
    match error {
        export::Error::DataSet(cause) => data_set_error(cause),
        export::Error::TooManyRows { .. } => format!("{error}: export it as CSV"),
        other => other.to_string(),
    }
}

pub fn report_error(error: &report::Error) -> String {
    match error {
        report::Error::DataSet(cause) => data_set_error(cause),
        other => {
            other.to_string()
                + &other
                    .outcome()
                    .map(|outcome| outcome.details(note))
                    .unwrap_or_default()
        }
    }
}

/// Describes the result of writing a data set to `out`, with its faults and notes.
pub fn outcome(outcome: &DataSetOutcome, out: &Path) -> String {
    outcome.summary(out) + &outcome.details(note)
}

pub fn data_set_error(error: &DataSetError) -> String {
    let remedy = match error {
        DataSetError::NoSessionsToUse { outcome, .. } => outcome.details(note),
        DataSetError::Traceable(_) => {
            ". If the IDs tell nobody who took part, choose “The IDs are anonymous”".into()
        }
        _ => String::new(),
    };
    format!("{error}{remedy}")
}

fn note(note: &Note) -> String {
    let remedy = match note {
        Note::PilotsLeftOut(_) | Note::ExcludedLeftOut(_) => " (“Also include” adds them)",
        Note::SimulatedLeftOut(_) => ", because there are real ones",
        Note::Session {
            warning: Warning::Cut,
            ..
        } => ". To continue the session, press Resume under Sessions",
        _ => "",
    };
    format!("{note}{remedy}")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use walkdir::WalkDir;

    use super::*;

    #[test]
    fn notes_get_the_buttons_that_remedy_them() {
        let cut = Note::Session {
            folder: "P1".into(),
            warning: Warning::Cut,
        };
        let outcome = DataSetOutcome {
            notes: vec![Note::PilotsLeftOut(2), Note::SimulatedLeftOut(1), cut],
            ..DataSetOutcome::default()
        };
        let folder = "data".into();
        let refusal = DataSetError::NoSessionsToUse { folder, outcome };
        let expected = [
            "there are no sessions to use in data",
            "left out 2 pilot sessions (“Also include” adds them)",
            "left out 1 simulated session, because there are real ones",
            "P1: the program stopped before the session ended, so the log has no session_end. \
             To continue the session, press Resume under Sessions",
        ];
        assert_eq!(export_error(&refusal.into()), expected.join("\n"));
    }

    #[test]
    fn refusals_get_remedies_that_need_no_terminal() {
        let traceable = report_error(&DataSetError::Traceable(1).into());
        assert!(
            traceable.ends_with("choose “The IDs are anonymous”"),
            "{traceable}"
        );
        let gone = EnrolError::FormerGroupGone {
            participant: "P1".into(),
            group: "old".into(),
        };
        let gone = error(&Error::Data(gone.into()));
        assert!(gone.ends_with("back in the session file"), "{gone}");
    }

    /// This test reads the source code, so that it also covers messages which are added later.
    #[test]
    fn no_message_that_the_window_can_show_names_a_flag_or_a_command() {
        let shown = [
            "data",
            "desktop/researcher",
            "desktop/wording.rs",
            "results/export/error.rs",
            "results/report/error.rs",
            "results/withdrawal",
        ];
        // Only the command line can verify.
        let is_skipped = |path: &Path| {
            let name = path.file_stem().unwrap();
            name == "verify" || name == "tests"
        };
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut with_advice = Vec::new();
        for part in shown {
            let walk = WalkDir::new(source.join(part)).into_iter();
            let entries = walk.filter_entry(|entry| !is_skipped(entry.path()));
            let paths = entries.map(|entry| entry.unwrap().into_path());
            for file in paths.filter(|path| path.is_file()) {
                let text = fs::read_to_string(&file).unwrap();
                let code = text.lines().take_while(|&line| line != "mod tests {");
                let found = code.filter(|line| names_a_flag_or_command(line));
                with_advice.extend(found.map(|line| format!("{}: {line}", file.display())));
            }
        }
        assert!(with_advice.is_empty(), "{with_advice:#?}");
        assert!(names_a_flag_or_command("#[error(\"use --format csv\")]"));
    }

    fn names_a_flag_or_command(line: &str) -> bool {
        let is_comment = line.trim_start().starts_with("//");
        let mut after_dashes = line.split("--").skip(1);
        let has_flag = after_dashes.any(|rest| rest.starts_with(char::is_alphabetic));
        !is_comment && (has_flag || line.contains("`hanoi "))
    }
}
