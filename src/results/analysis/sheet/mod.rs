//! One person's results: their problems, their totals at each visit, and their place among the
//! study's other participants.

mod places;
mod table;
mod totals;
mod trials;

pub use table::TextTable;
pub use trials::TrialLine;

use super::session::SessionResult;

const NO_NORMS: &str = "The others are this study's participants who completed the same visit with \
    the same blocks. They are not a norm sample.";

/// All that the sheet of one session says. It names neither the participant's group nor anybody
/// else.
pub struct Sheet {
    pub title: String,
    /// The study, and the session's date if that is known.
    pub subtitle: String,
    /// What a reader must know before they trust the numbers.
    pub warnings: Vec<String>,
    pub totals: TextTable,
    /// `None` if the participant cannot be compared with others. `note_on_places` then says why.
    pub places: Option<TextTable>,
    pub note_on_places: String,
    /// The titles of each trial's cells.
    pub trial_header: [&'static str; 5],
    pub trials: Vec<TrialLine>,
}

impl Sheet {
    pub const EXPLANATION: &str = "Planning is the time until the first move, without any preview. \
        A violation is an attempt that broke a rule. Practice is left out.";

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
        Sheet {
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
                    format!("No place among other participants is given, because {reason}.")
                }
            },
            trial_header: trials::header(session),
            trials: session
                .trials
                .iter()
                .filter(|trial| trial.is_a_test())
                .map(TrialLine::of)
                .collect(),
        }
    }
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
