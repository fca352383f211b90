//! Reads the logs of PEBL's Tower of Hanoi and Tower of London.
//!
//! A log has the board after each step, but neither the pegs' capacities nor why a trial stopped
//! short. Those are inferred, and the user is told.

mod folders;
mod log;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use log::LoggedTrial;

use super::fault::{Cause, Fault};
use super::findings::Findings;
use super::record::{Action, End, RecordedTrial, Source, TrialKey};
use super::{Error, open};
use crate::english::counted;
use crate::protocol::sections::tags::Tags;
use crate::session::event::Outcome;
use crate::tower::{Capacities, Problem, Puzzle, Rules};

/// Those of PEBL's own sets of problems. The last holds any of its boards.
const KNOWN_CAPACITIES: [&str; 3] = ["3 2 1", "1 2 3", "5 5 5"];

/// The trials of every log at or below these paths.
pub fn read(
    paths: &[PathBuf],
    capacities: Option<Capacities>,
    findings: &mut Findings,
) -> Result<Vec<RecordedTrial>, Error> {
    let mut trials = Vec::new();
    // The logs for which each was inferred.
    let mut inferred = BTreeMap::<Capacities, Vec<PathBuf>>::new();
    for file in folders::find_logs(paths, findings)? {
        let Some(table) = open(&file, &log::EXPECTED, findings)? else {
            continue;
        };
        let logged = log::read(&file, &table, findings);
        let own = capacities.unwrap_or_else(|| infer_capacities(&logged));
        let is_london = |trial: &LoggedTrial| trial.start.puzzle() == Puzzle::London;
        if capacities.is_none() && logged.iter().any(is_london) {
            inferred.entry(own).or_default().push(file.clone());
        }
        trials.extend(trials_of(&file, logged, own, findings));
    }
    for (capacities, logs) in inferred {
        findings.note_on_all(format!(
            "PEBL does not log how many balls a peg holds. By their boards, that is {capacities} in \
             {}, such as {}. --capacities says otherwise",
            counted(logs.len(), "log"),
            logs[0].display()
        ));
    }
    note_outcomes(&trials, findings);
    Ok(trials)
}

/// The first that holds every board of the log.
fn infer_capacities(logged: &[LoggedTrial]) -> Capacities {
    let known = KNOWN_CAPACITIES.map(|text| text.parse().expect("they are capacities"));
    let holds_all = |capacities: &Capacities| {
        let mut boards = logged.iter().flat_map(LoggedTrial::boards);
        let pegs = capacities.pegs().pegs();
        boards.all(|board| {
            pegs.iter()
                .all(|&peg| board.height(peg) <= capacities.of(peg).into())
        })
    };
    let [.., roomiest] = known;
    known.into_iter().find(holds_all).unwrap_or(roomiest)
}

fn trials_of(
    file: &Path,
    logged: Vec<LoggedTrial>,
    capacities: Capacities,
    findings: &mut Findings,
) -> Vec<RecordedTrial> {
    let source = Arc::new(Source {
        file: file.to_owned(),
        board_column: "current",
        drop_column: "trialtime",
        pickup_column: "trialtime",
    });
    // A trial is followed by another only if it has ended, and the summary lists those that have.
    let ended = folders::trials_in_summary(file).max(logged.len().saturating_sub(1));
    let mut trials = Vec::new();
    for (index, trial) in logged.into_iter().enumerate() {
        let problem = findings.checked(file, problem_of(&trial, capacities));
        trials.extend(problem.map(|problem| recorded(trial, problem, index < ended, &source)));
    }
    trials
}

fn problem_of(trial: &LoggedTrial, capacities: Capacities) -> Result<Problem, Fault> {
    let LoggedTrial { start, goal, .. } = *trial;
    let rules = match start.puzzle() {
        Puzzle::Hanoi => Rules::CLASSIC,
        Puzzle::London => Rules::London(capacities),
    };
    match Problem::new(rules, start, goal) {
        Ok(_) if start == goal => Err(Fault::in_cell(trial.row, "end", Cause::UnfitGoal { start })),
        Ok(problem) => Ok(problem),
        Err(cause) => Err(Fault::in_row(trial.row, cause.into())),
    }
}

fn recorded(
    mut trial: LoggedTrial,
    problem: Problem,
    has_ended: bool,
    source: &Arc<Source>,
) -> RecordedTrial {
    let outcome = outcome_of(&trial, problem, has_ended);
    // PEBL logs a reset or a time-out as one more step, in which nothing moves.
    let mut end = None;
    let boards: Vec<_> = trial.boards().skip(1).collect();
    let is_still = matches!(boards[..], [.., before, last] if before == last);
    if is_still
        && matches!(outcome, Some(Outcome::GaveUp | Outcome::TimeLimit))
        && let Some(last) = trial.steps.pop()
    {
        end = last.drop.map(|time| End {
            row: last.row,
            time,
        });
    }
    RecordedTrial {
        source: source.clone(),
        row: trial.row,
        whose: trial.whose,
        group: trial.group,
        key: TrialKey {
            block: Some(problem.rules().puzzle().to_string()),
            label: trial.label,
            try_number: trial.try_number,
        },
        practice: false,
        name: None,
        tags: Tags::new(),
        problem,
        move_limit: None,
        attempts: trial.steps,
        outcome,
        end,
        unreadable_times: trial.unreadable_times,
    }
}

/// PEBL's limit of moves, where it has one, is the fewest that solve the problem.
fn outcome_of(trial: &LoggedTrial, problem: Problem, has_ended: bool) -> Option<Outcome> {
    let last = trial.steps.last().map(|step| step.action);
    if last == Some(Action::Reach(problem.goal())) {
        None
    } else if trial.was_reset {
        Some(Outcome::GaveUp)
    } else if !has_ended {
        None
    } else if trial.steps.len() == problem.minimum() as usize {
        Some(Outcome::MoveLimit)
    } else {
        Some(Outcome::TimeLimit)
    }
}

fn note_outcomes(trials: &[RecordedTrial], findings: &mut Findings) {
    let count = |outcome| {
        trials
            .iter()
            .filter(|trial| trial.outcome == Some(outcome))
            .count()
    };
    let out_of_moves = count(Outcome::MoveLimit);
    let out_of_time = count(Outcome::TimeLimit);
    if out_of_moves + out_of_time > 0 {
        findings.note_on_all(format!(
            "PEBL does not log why a trial was failed. Taken as move_limit, having as many steps as \
             the minimum: {}. Taken as time_limit: {}",
            counted(out_of_moves, "trial"),
            counted(out_of_time, "trial")
        ));
    }
}
