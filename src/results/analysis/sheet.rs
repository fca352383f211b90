//! One person's results: their problems, their totals at each visit, and their place among the
//! study's other participants.

use std::collections::BTreeSet;

use super::measures::{
    CORRECT_COUNTS, COUNT_TIME, EXCESS_MOVES, Measure, OPTIMAL, PLANNING_TIME, SOLVED,
    TIME_PER_MOVE, VIOLATIONS,
};
use super::session::{SessionResult, TrialResult};
use crate::base::english::counted;
use crate::engine::plan::Mode;
use crate::engine::session::event::Outcome;
use crate::engine::tower::Problem;
use crate::results::statistics::median;

/// The fewest other participants among whom a person's place is given.
const MIN_OTHERS: usize = 10;
/// The most earlier visits that fit beside the sheet's own.
const MAX_EARLIER_VISITS: usize = 4;
/// Scores that differ by less than this are equal but for rounding.
const SAME_SCORE: f64 = 1e-9;
const NO_VALUE: &str = "–";

const NO_NORMS: &str = "The others are this study's participants who completed the same visit with \
    the same blocks. They are not a norm sample.";

const PLACED: [Measure; 8] = [
    OPTIMAL,
    SOLVED,
    EXCESS_MOVES,
    VIOLATIONS,
    PLANNING_TIME,
    TIME_PER_MOVE,
    CORRECT_COUNTS,
    COUNT_TIME,
];

/// A row of the totals: its title, and how to get a session's cell.
type Total = (&'static str, fn(&SessionResult) -> Option<String>);

const TOTALS: [Total; 10] = [
    ("Solved in the fewest moves", |session| {
        out_of(session.totals.optimal, session.totals.comparable)
    }),
    ("Solved", |session| {
        out_of(session.totals.solved, session.totals.problems)
    }),
    ("Moves", |session| Some(session.moves?.to_string())),
    ("Excess moves, in solved trials", |session| {
        let excess = session.scored().filter_map(|trial| trial.excess_moves);
        Some(excess.reduce(u32::saturating_add)?.to_string())
    }),
    ("Violations", |session| {
        Some(session.violations?.to_string())
    }),
    ("Median planning time", |session| {
        seconds(score(&PLANNING_TIME, session))
    }),
    ("Median time per move", |session| {
        seconds(score(&TIME_PER_MOVE, session))
    }),
    ("Correct counts", |session| {
        let counts = Vec::from_iter(
            session
                .trials
                .iter()
                .filter(|trial| trial.is_scored_count()),
        );
        out_of(
            counts
                .iter()
                .filter(|trial| trial.count_correct == Some(true))
                .count(),
            counts.len(),
        )
    }),
    ("Median time to answer", |session| {
        seconds(score(&COUNT_TIME, session))
    }),
    ("Points", |session| Some(session.points?.to_string())),
];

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

/// A table whose first row is its header.
pub type TextTable = Vec<Vec<String>>;

/// One trial's line of the sheet.
pub struct TrialLine {
    pub number: u32,
    pub block: String,
    pub problem: Problem,
    pub cells: [String; 5],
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
        let others = others_like(session, &usable);
        Sheet {
            title: format!("{}, visit {}", header.participant_id, header.visit),
            subtitle: header.study.clone() + &date.unwrap_or_default(),
            warnings: warnings(session),
            totals: totals(session, &usable),
            places: others.as_ref().ok().map(|others| places(session, others)),
            note_on_places: match others {
                Ok(_) => NO_NORMS.to_owned(),
                Err(reason) => {
                    format!("No place among other participants is given, because {reason}.")
                }
            },
            trial_header: trial_header(session),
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

fn totals(session: &SessionResult, usable: &[&SessionResult]) -> TextTable {
    let is_earlier = |other: &&SessionResult| {
        other.header.person() == session.header.person()
            && other.header.visit < session.header.visit
    };
    let mut visits = Vec::from_iter(usable.iter().copied().filter(is_earlier));
    // The first visit is the baseline, so it stays when there is no room for all.
    if visits.len() > MAX_EARLIER_VISITS {
        visits.drain(1..=visits.len() - MAX_EARLIER_VISITS);
    }
    visits.push(session);

    let title = |visit: &&SessionResult| {
        let remark = if visit.is_cut_short() {
            " (incomplete)"
        } else {
            ""
        };
        format!("Visit {}{remark}", visit.header.visit)
    };
    let mut table = vec![row("Totals", visits.iter().map(title))];
    for (title, cell_of) in TOTALS {
        let cells = Vec::from_iter(visits.iter().map(|visit| cell_of(visit)));
        if cells.iter().any(Option::is_some) {
            table.push(row(title, cells.into_iter().map(or_dash)));
        }
    }
    table
}

/// Returns the other participants' sessions that this one can be compared with, or else the reason
/// why it cannot be.
fn others_like<'a>(
    session: &SessionResult,
    usable: &[&'a SessionResult],
) -> Result<Vec<&'a SessionResult>, String> {
    if session.header.is_free_play {
        return Err("in free play everybody chooses their own problems".to_owned());
    }
    if session.is_cut_short() {
        return Err("the session is not complete".to_owned());
    }
    let own = session.header.person();
    let own_blocks = tested_blocks(session);
    let is_alike = |other: &&SessionResult| {
        let person = other.header.person();
        (person.study, person.cohort) == (own.study, own.cohort)
            && person.id != own.id
            && other.header.visit == session.header.visit
            && !other.is_cut_short()
            && tested_blocks(other) == own_blocks
    };
    let others = Vec::from_iter(usable.iter().copied().filter(is_alike));
    if others.len() < MIN_OTHERS {
        return Err(format!(
            "that needs {MIN_OTHERS} others who completed the same visit with the same blocks, and \
             this study has {}",
            others.len()
        ));
    }
    Ok(others)
}

fn tested_blocks(session: &SessionResult) -> BTreeSet<&str> {
    let tests = session.trials.iter().filter(|trial| trial.is_a_test());
    tests.map(|trial| trial.block.as_str()).collect()
}

/// Places the participant among all the others, and also among those of the same group if there are
/// enough.
fn places(session: &SessionResult, others: &[&SessionResult]) -> TextTable {
    let is_in_group = |other: &&SessionResult| other.header.group == session.header.group;
    let of_group = Vec::from_iter(others.iter().copied().filter(is_in_group));
    let mut samples = vec![(counted(others.len(), "other"), others)];
    if (MIN_OTHERS..others.len()).contains(&of_group.len()) {
        samples.push((format!("{} in the same group", of_group.len()), &of_group));
    }
    let titles = samples.iter().map(|(name, _)| format!("Among {name}"));
    let mut table = vec![row(
        "Place",
        ["Own score".to_owned()].into_iter().chain(titles),
    )];
    for measure in &PLACED {
        let Some(own) = score(measure, session) else {
            continue;
        };
        let cells = samples
            .iter()
            .map(|(_, sample)| or_dash(place(own, measure, sample)));
        table.push(row(
            measure.title,
            [number(own, measure)].into_iter().chain(cells),
        ));
    }
    table
}

fn place(own: f64, measure: &Measure, others: &[&SessionResult]) -> Option<String> {
    let mut scores = Vec::from_iter(others.iter().filter_map(|other| score(measure, other)));
    if scores.len() < MIN_OTHERS {
        return None;
    }
    let lower = scores
        .iter()
        .filter(|&&score| score < own - SAME_SCORE)
        .count();
    let higher = scores
        .iter()
        .filter(|&&score| score > own + SAME_SCORE)
        .count();
    if lower + higher == 0 {
        return Some("the same as all".to_owned());
    }
    let median = number(median(&mut scores), measure);
    Some(format!(
        "higher than {lower}, lower than {higher}; median {median}"
    ))
}

/// A session's score over its scored trials of the measure's kind.
fn score(measure: &Measure, session: &SessionResult) -> Option<f64> {
    if [CORRECT_COUNTS.title, COUNT_TIME.title].contains(&measure.title) {
        measure.score_of(
            session
                .trials
                .iter()
                .filter(|trial| trial.is_scored_count()),
        )
    } else {
        measure.score_of(session.scored())
    }
}

/// A counting trial has its answer in place of the moves, and its time in place of the planning time.
fn trial_header(session: &SessionResult) -> [&'static str; 5] {
    let has = |mode| {
        session
            .trials
            .iter()
            .any(|trial| trial.is_a_test() && trial.mode == mode)
    };
    let [moves, time] = match (has(Mode::Play), has(Mode::Count)) {
        (_, false) => ["Moves", "Planning (s)"],
        (false, true) => ["Answer", "Time (s)"],
        (true, true) => ["Moves or answer", "Planning or answer (s)"],
    };
    [moves, "Minimum", time, "Violations", "Result"]
}

impl TrialLine {
    fn of(trial: &TrialResult) -> TrialLine {
        let is_count = trial.mode == Mode::Count;
        let moves = if is_count {
            trial.count
        } else {
            Some(trial.moves)
        };
        let time = if is_count {
            trial.count_time
        } else {
            trial.free_first_move
        };
        let mut result = result_in_words(trial).to_owned();
        if trial.try_number > 1 {
            result += &format!(", try {}", trial.try_number);
        }
        if trial.is_second_showing {
            result += ", seen before";
        }
        TrialLine {
            number: trial.number,
            block: trial.block.clone(),
            problem: trial.problem,
            cells: [
                or_dash(moves.map(|moves| moves.to_string())),
                trial.minimum.to_string(),
                or_dash(time.map(|time| format!("{:.1}", time.as_s()))),
                or_dash(
                    trial
                        .violations
                        .filter(|_| !is_count)
                        .map(|count| count.to_string()),
                ),
                result,
            ],
        }
    }
}

fn result_in_words(trial: &TrialResult) -> &'static str {
    match trial.outcome {
        Some(Outcome::Solved) if trial.optimal == Some(true) => "fewest moves",
        Some(Outcome::Solved) => "solved",
        Some(Outcome::Answered) if trial.count_correct == Some(true) => "correct",
        Some(Outcome::Answered) => "wrong",
        Some(Outcome::TimeLimit) => "out of time",
        Some(Outcome::MoveLimit) => "out of moves",
        Some(Outcome::GaveUp) => "given up",
        Some(Outcome::Stopped) => "stopped",
        Some(Outcome::Skipped) => "skipped",
        Some(Outcome::Unfinished | Outcome::Interrupted) | None => "unfinished",
    }
}

fn row(title: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
    [title.to_owned()].into_iter().chain(cells).collect()
}

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| NO_VALUE.to_owned())
}

fn out_of(count: usize, total: usize) -> Option<String> {
    (total > 0).then(|| {
        format!(
            "{count} of {total} ({:.0}%)",
            100.0 * count as f64 / total as f64
        )
    })
}

fn seconds(time: Option<f64>) -> Option<String> {
    Some(format!("{:.2} s", time?))
}

fn number(score: f64, measure: &Measure) -> String {
    let decimals = if measure.is_success() { 0 } else { 2 };
    format!("{score:.decimals$}")
}
