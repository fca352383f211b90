//! Reads the logs of PEBL's Tower of Hanoi and Tower of London.
//!
//! A log has the board after each step. It records neither the pegs' capacities nor why a trial
//! stopped short of the goal. These are worked out with the help of the log's summary, and a note
//! tells the user so.

mod capacities;
mod folders;
mod log;
mod runs;
mod summary;
mod time_limit;
mod verdict;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use log::LoggedTrial;
use runs::Run;
use summary::Summaries;

use super::error::Error;
use super::fault::{Cause, Fault};
use super::messages::Messages;
use super::record::{Action, Clock, End, RecordedTrial, SourceFile, TrialKey};
use super::request::Request;
use super::tables;
use super::visits::Visits;
use crate::base::english::counted;
use crate::engine::plan::Tags;
use crate::engine::session::event::Outcome;
use crate::engine::tower::{Capacities, Problem, Puzzle, Rules};

/// Reads the trials of every log at or below the request's paths.
pub fn read(request: &Request, messages: &mut Messages) -> Result<Vec<RecordedTrial>, Error> {
    let runs = read_runs(request, messages)?;
    let mut trials = Vec::new();
    // Each set of capacities that was worked out, with the logs that have it.
    let mut inferred = BTreeMap::<Capacities, Vec<PathBuf>>::new();
    for run in runs::assign(runs, messages) {
        if let (Some(own), None) = (run.rules.capacities(), request.capacities) {
            inferred.entry(own).or_default().push(run.file.clone());
        }
        trials.extend(trials_of(run, messages));
    }
    for (capacities, logs) in inferred {
        messages.note_on_all(format!(
            "PEBL does not log how many balls a peg holds. The boards and the minima show that the \
             pegs held {capacities} in {}, such as {}",
            counted(logs.len(), "log"),
            logs[0].display()
        ));
    }
    note_outcomes(&trials, messages);
    // The run that counts for a visit is stored first.
    trials.sort_by_key(|trial| trial.session_key.run);
    Ok(trials)
}

fn read_runs(request: &Request, messages: &mut Messages) -> Result<Vec<Run>, Error> {
    let found = folders::find(&request.tables, messages)?;
    let summaries = Summaries::read(&found.summaries, messages)?;
    let mut runs = Vec::new();
    let mut without_summary = Vec::new();
    for file in &found.logs {
        let Some(table) = tables::open(file, &log::EXPECTED, messages)? else {
            continue;
        };
        let mut by_task = BTreeMap::<(String, Puzzle), Vec<LoggedTrial>>::new();
        for trial in log::read(file, &table, Visits::new(request.visit), messages) {
            let key = (trial.session_key.participant.clone(), trial.start.puzzle());
            by_task.entry(key).or_default().push(trial);
        }
        for ((_, puzzle), mut trials) in by_task {
            let has_summary =
                messages.checked(file, summaries.judge(file, &mut trials)) != Some(false);
            if !has_summary {
                without_summary.push(file);
            }
            for mut trials in runs::split(trials) {
                messages.checked(file, time_limit::judge(&mut trials, request.time_limit));
                let rules = match puzzle {
                    Puzzle::Hanoi => Ok(Rules::CLASSIC),
                    Puzzle::London => {
                        capacities::of(&trials, request.capacities).map(Rules::London)
                    }
                };
                let rules = messages.checked(file, rules);
                runs.extend(rules.map(|rules| Run::new(file, trials, rules, has_summary)));
            }
        }
    }
    if let Some(first) = without_summary.first() {
        messages.note_on_all(format!(
            "no summary with the same trials and times was found for {}, such as {}",
            counted(without_summary.len(), "log"),
            first.display()
        ));
    }
    Ok(runs)
}

fn trials_of(run: Run, messages: &mut Messages) -> Vec<RecordedTrial> {
    let source = Arc::new(SourceFile {
        file: run.file,
        board_column: "current",
        drop_column: "trialtime",
        pickup_column: "trialtime",
        has_only_boards: true,
    });
    let count = run.trials.len();
    let mut trials = Vec::new();
    for (place, trial) in (1..).zip(run.trials) {
        let Some(problem) = messages.checked(&source.file, problem_of(&trial, run.rules)) else {
            continue;
        };
        let has_ended = place < count || run.has_last_ended;
        trials.push(RecordedTrial {
            is_in_quit_run: run.was_quit,
            ..recorded(trial, problem, has_ended, &source)
        });
    }
    trials
}

fn problem_of(trial: &LoggedTrial, rules: Rules) -> Result<Problem, Fault> {
    let LoggedTrial { start, goal, .. } = *trial;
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
    source: &Arc<SourceFile>,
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
    // A ball that was in hand when the time ran out can still be dropped, but that does not count
    // as a move.
    if outcome.is_some()
        && trial.reaches_goal()
        && let ([.., before, _], Some(last)) = (&boards[..], trial.steps.last_mut())
    {
        last.action = Action::Reach(*before);
    }
    RecordedTrial {
        source: source.clone(),
        row: trial.row,
        session_key: trial.session_key,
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
        time_limit: None,
        attempts: trial.steps,
        clock: Clock::Own,
        is_in_quit_run: false,
        outcome,
        has_unread_outcome: false,
        end,
        unreadable_times: trial.unreadable_times,
    }
}

/// Works out why a trial was not solved, and returns `None` if it was solved. Where PEBL limits the
/// moves, the limit is the fewest moves that solve the problem.
fn outcome_of(trial: &LoggedTrial, problem: Problem, has_ended: bool) -> Option<Outcome> {
    let is_failed = trial.verdict.is_some_and(|verdict| !verdict.is_solved);
    if trial.reaches_goal() && !is_failed {
        None
    } else if trial.was_reset {
        Some(Outcome::GaveUp)
    } else if !has_ended {
        Some(Outcome::Unfinished)
    } else if trial.reaches_goal() {
        Some(Outcome::TimeLimit)
    } else if trial.steps.len() == problem.minimum() as usize {
        Some(Outcome::MoveLimit)
    } else {
        Some(Outcome::TimeLimit)
    }
}

fn note_outcomes(trials: &[RecordedTrial], messages: &mut Messages) {
    let count = |outcome| {
        trials
            .iter()
            .filter(|trial| trial.outcome == Some(outcome))
            .count()
    };
    let out_of_moves = count(Outcome::MoveLimit);
    let out_of_time = count(Outcome::TimeLimit);
    if out_of_moves + out_of_time > 0 {
        messages.note_on_all(format!(
            "PEBL does not log why a trial was failed. A failed trial with as many steps as the \
             minimum is stored as move_limit ({}), and any other as time_limit ({})",
            counted(out_of_moves, "trial"),
            counted(out_of_time, "trial")
        ));
    }
}
