//! Shows what an import would store, and stores nothing.

use std::path::Path;

use super::columns::EXPECTED;
use super::record::RecordedSession;
use super::{Error, Request, play, read_sessions};
use crate::base::time::Micros;
use crate::data::system::wall_time;
use crate::engine::measure::Scores;
use crate::engine::session::ProblemTotals;
use crate::engine::tower::Problem;
use crate::files::read_limited;
use crate::files::table::{self, Meaning};

/// Only so many sessions are described one by one.
const MAX_LISTED: usize = 100;

/// Titles that people often give a column, with what they probably mean.
const USUAL_TITLES: [(&[&str], Meaning); 8] = [
    (
        &[
            "id",
            "participant",
            "subject",
            "patient",
            "subject id",
            "patient id",
            "participant no",
            "subject no",
            "patient no",
            "code",
        ],
        Meaning::Known("participant_id"),
    ),
    (
        &["trial no", "trial number", "item"],
        Meaning::Known("trial"),
    ),
    (&["start state", "start position"], Meaning::Known("start")),
    (
        &["goal state", "goal position", "target"],
        Meaning::Known("goal"),
    ),
    (&["from"], Meaning::Known("from_peg")),
    (&["to"], Meaning::Known("to_peg")),
    (&["session"], Meaning::Known("visit")),
    (
        &[
            "age",
            "age years",
            "sex",
            "gender",
            "hand",
            "handedness",
            "education",
        ],
        Meaning::Kept,
    ),
];

/// What the tables have been understood to hold.
pub struct Preview {
    pub session_count: usize,
    pub trial_count: usize,
    pub move_count: usize,
    pub first_sessions: Vec<SessionPreview>,
    pub first_problem: Problem,
    pub notes: Vec<String>,
}

/// One session that would be stored.
pub struct SessionPreview {
    pub participant: String,
    pub visit: u32,
    pub group: String,
    pub totals: ProblemTotals,
    pub violations: Option<u32>,
    /// How long the first trial took, if its times have been read.
    pub first_duration: Option<Micros>,
    pub is_timed: bool,
    /// The name and the value of each field that the participant has.
    pub fields: Vec<(String, String)>,
}

/// A column of a table, as a person would need it described in order to say what it holds.
pub struct ColumnPreview {
    pub title: String,
    pub examples: Vec<String>,
    /// What the title means or probably means. It is `None` for a factor, which its title explains.
    pub meaning: Option<Meaning>,
}

pub fn preview(request: &Request) -> Result<Preview, Error> {
    let (sessions, messages) = read_sessions(request)?;
    let trials = || sessions.iter().flat_map(RecordedSession::each_trial);
    let describe = |session: &RecordedSession| {
        let played = play::play(session, session.enrolment().header(""), wall_time()).session;
        let mut scores = Scores::new(played.header().clone(), wall_time());
        let scored = played
            .records()
            .iter()
            .try_for_each(|record| scores.apply(record));
        let scores = scored.is_ok().then_some(&scores);
        SessionPreview {
            participant: session.participant.clone(),
            visit: session.visit,
            group: session.group.clone(),
            totals: played.totals(),
            violations: scores.and_then(Scores::violations),
            first_duration: scores.and_then(|scores| scores.trials.first()?.duration()),
            is_timed: session.each_trial().any(|trial| trial.is_timed()),
            fields: (session.fields.iter())
                .filter_map(|(field, value)| Some((field.name.clone(), value.clone()?)))
                .collect(),
        }
    };
    Ok(Preview {
        session_count: sessions.len(),
        trial_count: trials().count(),
        move_count: trials().map(|trial| trial.attempts.len()).sum(),
        first_sessions: sessions.iter().take(MAX_LISTED).map(describe).collect(),
        first_problem: trials().next().ok_or(Error::NoTrials)?.problem,
        notes: messages.into_notes(),
    })
}

/// Lists a table's columns. A file that is no table has none, and `preview` says why.
pub fn columns(file: &Path) -> Vec<ColumnPreview> {
    let bytes = read_limited(file, EXPECTED.max_bytes).unwrap_or_default();
    let titles = table::titles(&bytes, &EXPECTED).unwrap_or_default();
    let usual = USUAL_TITLES.iter().flat_map(|&(titles, meaning)| {
        titles.iter().map(move |&title| (title.to_owned(), meaning))
    });
    let usual = Vec::from_iter(usual);
    let mut taken = Vec::from_iter(
        titles
            .iter()
            .filter_map(|(title, _)| EXPECTED.known_name(title))
            .map(Meaning::Known),
    );
    let describe = |(title, examples): (String, _)| {
        let is_free = |guess: &Meaning| *guess == Meaning::Kept || !taken.contains(guess);
        let guess = Meaning::among(&usual, &title).filter(is_free);
        taken.extend(guess);
        let known = EXPECTED.known_name(&title).map(Meaning::Known);
        ColumnPreview {
            meaning: (!EXPECTED.has_prefix(&title))
                .then(|| known.or(guess).unwrap_or(Meaning::LeftOut)),
            title,
            examples,
        }
    };
    let mut columns = Vec::from_iter(titles.into_iter().map(describe));
    // Where no column numbers the trials, the numbers of the problems do.
    let [trial, problem] = ["trial", "problem"].map(|name| Some(Meaning::Known(name)));
    if !columns.iter().any(|column| column.meaning == trial) {
        let is_numbered =
            |column: &ColumnPreview| column.examples.iter().all(|own| own.parse::<u32>().is_ok());
        for column in columns
            .iter_mut()
            .filter(|own| own.meaning == problem && is_numbered(own))
        {
            column.meaning = trial;
        }
    }
    columns
}

/// Gives columns the meanings that the researcher has said their titles have, oldest first. Any other
/// column that had such a meaning is left out, unless several columns can have it.
pub fn apply_meanings(columns: &mut [ColumnPreview], said: &[(String, Meaning)]) {
    for (title, meaning) in said {
        if !columns.iter().any(|column| column.title == *title) {
            continue;
        }
        for column in &mut *columns {
            if column.title == *title {
                column.meaning = Some(*meaning);
            } else if column.meaning == Some(*meaning) && *meaning != Meaning::Kept {
                column.meaning = Some(Meaning::LeftOut);
            }
        }
    }
}
