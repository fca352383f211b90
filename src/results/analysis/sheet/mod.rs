//! One person's results: their problems, their totals at each visit, and their place among the
//! study's other participants.

mod places;
mod table;
mod totals;
mod trials;

use std::collections::BTreeSet;

pub use table::TextTable;
pub use trials::TrialLine;

use super::session::SessionResult;
use crate::engine::tower::Puzzle;

/// The only answers on a sheet. Any other might tell the participant's group or diagnosis.
const FIELDS_SHOWN: [&str; 6] = ["age", "sex", "gender", "hand", "handedness", "education"];

const NO_NORMS: &str = "The others are this study's participants who completed the same visit with \
    the same blocks. They are not a norm sample.";

/// All that the sheet of one session says. It names neither the participant's group nor anybody
/// else.
pub struct Sheet {
    pub title: String,
    /// The study, and the session's date if that is known.
    pub subtitle: String,
    /// The puzzle, the participant's age and the like, and the experimenter.
    pub about: String,
    /// An import knows neither its date nor its examiner, so the page has lines to write them on.
    pub has_blanks: bool,
    /// What a reader must know before they trust the numbers.
    pub warnings: Vec<String>,
    pub totals: TextTable,
    /// `None` if the participant cannot be compared with others. `note_on_places` then says why.
    pub places: Option<TextTable>,
    pub note_on_places: String,
    /// The titles of each trial's cells.
    pub trial_header: Vec<&'static str>,
    pub trials: Vec<TrialLine>,
    /// Whole sentences that say what the columns mean.
    pub explanation: String,
}

impl Sheet {
    /// Makes the sheet of `session`. The earlier visits and the other participants are taken from
    /// `all`, which may hold sessions of any kind.
    pub fn of(session: &SessionResult, all: &[SessionResult]) -> Sheet {
        let header = &session.header;
        let usable = Vec::from_iter(
            all.iter()
                .filter(|other| !other.is_superseded && other.exclusion.is_none()),
        );
        let date = session
            .started
            .map(|started| started.format(", %Y-%m-%d").to_string());
        let others = places::others_like(session, &usable);
        let (trial_header, trials) = trials::table(session);
        Sheet {
            about: about(session, all),
            has_blanks: session.is_imported(),
            title: header.title(),
            subtitle: header.study.clone() + &date.unwrap_or_default(),
            warnings: warnings(session),
            totals: totals::table(session, &usable),
            places: others
                .as_ref()
                .ok()
                .map(|others| places::table(session, others)),
            note_on_places: match others {
                Ok(_) => NO_NORMS.to_owned(),
                Err(reason) => {
                    format!(
                        "This sheet makes no comparison with other participants, because {reason}."
                    )
                }
            },
            explanation: explanation(&trial_header),
            trial_header,
            trials,
        }
    }
}

fn about(session: &SessionResult, all: &[SessionResult]) -> String {
    let header = &session.header;
    let puzzles = BTreeSet::from_iter(
        session
            .trials
            .iter()
            .map(|trial| trial.problem.rules().puzzle()),
    );
    let mut facts = Vec::from_iter(puzzles.into_iter().map(|puzzle| match puzzle {
        Puzzle::Hanoi => "Tower of Hanoi".to_owned(),
        Puzzle::London => "Tower of London".to_owned(),
    }));
    // A field that is asked only once has its answer at an earlier visit.
    let is_earlier = |other: &&SessionResult| {
        other.header.person() == header.person()
            && other.header.visit < header.visit
            && other.exclusion.is_none()
            && !other.is_superseded
    };
    for name in FIELDS_SHOWN {
        let mut visits = [session]
            .into_iter()
            .chain(all.iter().rev().filter(is_earlier));
        facts.extend(visits.find_map(|visit| {
            let (_, answer) = visit
                .answers
                .iter()
                .find(|(own, answer)| own.eq_ignore_ascii_case(name) && !answer.is_empty())?;
            Some(match visit.header.visit {
                same if same == header.visit => format!("{name} {answer}"),
                earlier => format!("{name} {answer} (at visit {earlier})"),
            })
        }));
    }
    facts.extend(
        header
            .experimenter
            .iter()
            .map(|name| format!("run by {name}")),
    );
    if session.is_imported() {
        facts.push("imported from a record that was made elsewhere".to_owned());
    }
    facts.join(" · ")
}

fn explanation(columns: &[&str]) -> String {
    let sentences = [
        (
            "Planning (s)",
            "Planning is the time until a piece was first lifted, without any fixed planning time.",
        ),
        ("Time (s)", "Time is the length of the whole trial."),
        (
            "Violations",
            "A violation is an attempt that broke a rule. It is not among the moves.",
        ),
        (
            "Result",
            "Time per move counts only legal moves. Any practice is left out.",
        ),
    ];
    let due = sentences
        .into_iter()
        .filter(|(column, _)| columns.contains(column));
    Vec::from_iter(due.map(|(_, sentence)| sentence)).join(" ")
}

fn warnings(session: &SessionResult) -> Vec<String> {
    let origin = session.header.origin;
    let warnings = [
        (!origin.is_real()).then(|| format!("This is a {origin} session.")),
        session
            .why_incomplete
            .map(|reason| format!("The session is not complete: {reason}.")),
        session
            .exclusion
            .as_ref()
            .map(|_| "The session is excluded from the study's results.".to_owned()),
        session
            .is_superseded
            .then(|| "The study's results use another session of this visit.".to_owned()),
    ];
    warnings.into_iter().flatten().collect()
}
