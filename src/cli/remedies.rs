//! Adds the command line's remedies to errors, warnings and notes.
//!
//! The rest of the program says only what is wrong, because the window shows the same messages and
//! has other remedies for them. Flags and commands are named here.

use super::Error;
use crate::data::import::{self, Remedy};
use crate::data::{self, DataSetError, EnrolError, Note, Warning};
use crate::desktop;
use crate::desktop::StartError;
use crate::results::{export, report};

pub fn error(error: &Error) -> String {
    let remedy = match error {
        Error::Data(cause)
        | Error::Start(StartError::Data(cause))
        | Error::Window(desktop::Error::Data(cause))
        | Error::Window(desktop::Error::Start(StartError::Data(cause))) => for_enrolling(cause),
        Error::Export(export::Error::DataSet(cause))
        | Error::Report(report::Error::DataSet(cause)) => for_data_set(cause),
        Error::Report(cause) => cause
            .outcome()
            .map(|outcome| outcome.details(note))
            .unwrap_or_default(),
        Error::Export(export::Error::TooManyRows { .. }) => ": use --format csv".into(),
        Error::Import(import::Error::Folder(_)) => {
            ", or add --from pebl if it holds PEBL's logs".into()
        }
        Error::Import(import::Error::Refused { remedies, .. }) => remedies
            .iter()
            .map(|&remedy| format!("\n{}", for_import(remedy)))
            .collect(),
        _ => String::new(),
    };
    format!("{error}{remedy}")
}

pub fn note(note: &Note) -> String {
    let remedy = match note {
        Note::PilotsLeftOut(_) => " (--include-pilots adds them)",
        Note::SimulatedLeftOut(_) => " (--include-simulated adds them)",
        Note::ExcludedLeftOut(_) => " (--include-excluded adds them)",
        Note::Session { warning, .. } => for_warning(warning),
        _ => "",
    };
    format!("{note}{remedy}")
}

pub fn warning(warning: &Warning) -> String {
    format!("{warning}{}", for_warning(warning))
}

fn for_warning(warning: &Warning) -> &'static str {
    match warning {
        Warning::Cut => ". To continue the session, use `hanoi resume`",
        _ => "",
    }
}

fn for_import(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Pebl => "To read PEBL's logs, add --from pebl",
        Remedy::Meanings => {
            "If a column has another title, say what it holds, as in --column Subject=participant_id"
        }
        Remedy::DropBadTimes => {
            "With --drop-bad-times, a trial whose times cannot be right is imported without its times"
        }
        Remedy::Capacities => "Give the balls that each peg holds with --capacities",
        Remedy::TimeLimit => "Give PEBL's limit with --time-limit",
        Remedy::Visit => "Give the visit of each import with --visit",
    }
}

fn for_enrolling(error: &data::Error) -> String {
    let data::Error::Enrol(error) = error else {
        return String::new();
    };
    match error {
        EnrolError::StudyElsewhere { .. } => {
            ". Name the folder that you mean with --data, or with `data_dir` in the session file"
                .into()
        }
        EnrolError::GroupRenamed { empty, .. } => format!(
            ". If `{empty}` is a new group, put its first participant there with `hanoi run --group`"
        ),
        EnrolError::OtherStation { .. } | EnrolError::StationsId { .. } => {
            ", or name their visit and group with --visit and --group".into()
        }
        EnrolError::InOtherGroup { .. } => ", with `hanoi amend --group`".into(),
        EnrolError::FormerGroupGone { .. } => ". Otherwise choose a group with --group".into(),
        _ => String::new(),
    }
}

fn for_data_set(error: &DataSetError) -> String {
    match error {
        DataSetError::NoSessionsToUse { outcome, .. } => outcome.details(note),
        DataSetError::Traceable(_) => {
            ". If the IDs tell nobody who took part, add --ids-are-anonymous".into()
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::measure::DataTable;

    #[test]
    fn a_refused_enrolment_gets_its_flag_even_if_the_window_reports_it() {
        let cause = || {
            data::Error::Enrol(EnrolError::FormerGroupGone {
                participant: "P1".into(),
                group: "old".into(),
            })
        };
        let before_the_window = Error::Start(cause().into());
        let in_the_window = Error::Window(desktop::Error::Start(cause().into()));
        for refusal in [cause().into(), before_the_window, in_the_window] {
            let text = error(&refusal);
            assert!(text.starts_with("P1 was in the group `old`"), "{text}");
            assert!(text.ends_with("choose a group with --group"), "{text}");
        }
    }

    #[test]
    fn a_table_that_is_too_long_for_excel_gets_the_flag_for_csv() {
        let too_long = export::Error::TooManyRows {
            table: DataTable::Moves,
            limit: 9,
        };
        let expected = "`moves` has more than Excel's 9 rows: use --format csv";
        assert_eq!(error(&too_long.into()), expected);
    }
}
