//! Plays recorded moves through the session machine.

use super::endings::Unexplained;
use super::fault::{Cause, Fault};
use super::record::{Action, RecordedAttempt, RecordedSession, RecordedTrial};
use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::{
    Block, Feature, Imported, MoveLimit, Pages, Plan, Question, Settings, Task, TrialPlan,
};
use crate::engine::session::event::{Header, Outcome};
use crate::engine::session::{Input, Session, Trial};
use crate::engine::tower::{Peg, State};

/// A session that has been played to its end.
pub struct Played<'a> {
    pub session: Session,
    /// The first impossible move of each trial that has one.
    pub faults: Vec<(&'a RecordedTrial, Fault)>,
    pub unexplained: Unexplained<'a>,
}

pub fn play<'a>(recorded: &'a RecordedSession, mut header: Header, now: Timestamp) -> Played<'a> {
    header.group = recorded.group.clone();
    let plan = plan(recorded);
    header.describe(&plan);
    header.features = Some(Feature::used_by(plan.blocks.iter(), &plan.setup));
    let mut session = Session::start(plan, header, now);
    let answer = |(field, value): &(Question, Option<String>)| {
        (field.name.clone(), Vec::from_iter(value.clone()))
    };
    session.take_answers(recorded.fields.iter().map(answer).collect());
    let mut faults = Vec::new();
    let mut unexplained = Unexplained::default();
    for (place, trial) in (1..).zip(recorded.each_trial()) {
        let is_last = place == recorded.trials.len();
        let onset = session.time();
        session.handle(onset, Input::Shown);
        let stated = trial.outcome.filter(|&own| own != Outcome::Solved);
        let outcome = stated.unwrap_or(unstated_outcome(trial, is_last));
        if let Err(fault) = play_moves(&mut session, trial) {
            faults.push((trial, fault));
        } else if trial.outcome.is_none() && current(&session).outcome.is_none() {
            let list = match outcome {
                Outcome::Unfinished => &mut unexplained.last,
                _ => &mut unexplained.failed,
            };
            list.push(trial);
        }
        let end = end_of(trial, outcome).map_or(session.time(), |end| onset + end);
        session.handle(end, Input::RecordEnds(outcome));
        unexplained.has_scores |= !trial.practice && current(&session).has_run_its_course();
        let was_quit = is_last && recorded.each_trial().any(|trial| trial.is_in_quit_run);
        let next = if was_quit {
            Input::RecordBreaksOff
        } else {
            Input::Continue
        };
        session.handle(session.time(), next);
    }
    Played {
        session,
        faults,
        unexplained,
    }
}

/// How a trial ends if it stops short of the goal, and its rows do not say why.
fn unstated_outcome(trial: &RecordedTrial, is_last: bool) -> Outcome {
    let has_run_out = |limit| trial.end.is_none_or(|end| end.time >= limit);
    if trial.time_limit.is_some_and(has_run_out) {
        Outcome::TimeLimit
    } else if is_last {
        Outcome::Unfinished
    } else {
        Outcome::Stopped
    }
}

/// Returns when a trial ended, counted from its start. Returns `None` if only the time of its last
/// move is known.
fn end_of(trial: &RecordedTrial, outcome: Outcome) -> Option<Micros> {
    let limit = trial.time_limit.filter(|_| outcome == Outcome::TimeLimit);
    let stated = trial.end.map(|end| end.time);
    stated.or(limit.filter(|_| trial.is_timed()))
}

/// Makes a plan with a block for each series of trials that share a block name. It has no
/// instructions.
fn plan(recorded: &RecordedSession) -> Plan {
    let runs = recorded.trials.chunk_by(|(_, one), (_, next)| {
        one.key.block == next.key.block && one.practice == next.practice
    });
    let block = |run: &[(u32, RecordedTrial)]| {
        let (_, first) = &run[0];
        let unnamed = if first.practice {
            "practice"
        } else {
            "imported"
        };
        let name = first.key.block.as_deref().unwrap_or(unnamed);
        let trials = run.iter().map(|(number, trial)| trial_plan(*number, trial));
        Block {
            practice: first.practice,
            instructions: Some(Pages::default()),
            ..Block::plain(name, trials.collect())
        }
    };
    Plan {
        fields: recorded
            .fields
            .iter()
            .map(|(field, _)| field.clone())
            .collect(),
        blocks: runs.map(block).collect(),
        ..Plan::default()
    }
}

fn trial_plan(number: u32, trial: &RecordedTrial) -> TrialPlan {
    TrialPlan {
        name: trial.name.clone(),
        settings: Settings {
            move_limit: trial.move_limit.map(MoveLimit::Moves),
            time_limit: trial.time_limit,
            tags: trial.tags.clone(),
            ..Settings::under(trial.problem.rules())
        },
        imported: Some(Imported {
            number,
            timed: trial.is_timed(),
            lacks_violations: trial.source.has_only_boards,
            try_number: Some(trial.key.try_number).filter(|&try_number| try_number > 1),
        }),
        ..TrialPlan::new(Task::Fixed(trial.problem))
    }
}

fn play_moves(session: &mut Session, recorded: &RecordedTrial) -> Result<(), Fault> {
    let onset = session.time();
    let is_too_late = |time| recorded.time_limit.is_some_and(|limit| time >= limit);
    let too_late = |row| Fault::in_cell(row, recorded.source.drop_column, Cause::NoTimeLeft);
    for attempt in &recorded.attempts {
        if attempt.drop.is_some_and(is_too_late) {
            return Err(too_late(attempt.row));
        }
        let pegs = pegs_of(attempt, current(session), recorded.source.board_column)?;
        let drop = onset + attempt.drop.unwrap_or(Micros::ZERO);
        let Some((from, to)) = pegs else {
            session.handle(drop, Input::RecordedPutBack);
            continue;
        };
        if let Some(pickup) = attempt.pickup {
            session.handle(onset + pickup, Input::RecordedPickup(from));
        }
        session.handle(drop, Input::Recorded { from, to });
    }
    if let (Some(end), Some(stated)) = (recorded.end, recorded.outcome)
        && !matches!(stated, Outcome::TimeLimit | Outcome::Solved)
        && is_too_late(end.time)
    {
        return Err(too_late(end.row));
    }
    match (recorded.outcome, current(session).outcome) {
        (Some(stated), Some(actual)) if stated != actual => {
            let cause = Cause::EndsOtherwise { stated, actual };
            Err(Fault::in_cell(recorded.row, "outcome", cause))
        }
        (Some(Outcome::Solved), None) => {
            Err(Fault::in_cell(recorded.row, "outcome", Cause::NotSolved))
        }
        _ => Ok(()),
    }
}

fn current(session: &Session) -> &Trial {
    session.trial().expect("a trial has been shown")
}

/// Returns the pegs that an attempt goes from and to, or the reason why it cannot be made. Returns
/// `None` if only the board after the attempt is known, and that board is unchanged.
fn pegs_of(
    attempt: &RecordedAttempt,
    trial: &Trial,
    board_column: &'static str,
) -> Result<Option<(Peg, Peg)>, Fault> {
    let row = attempt.row;
    match (trial.outcome, attempt.action) {
        (Some(Outcome::Solved), _) => Err(Fault::in_row(row, Cause::AlreadySolved)),
        (Some(_), _) => Err(Fault::in_row(row, Cause::NoMovesLeft)),
        (None, Action::Move { from, to }) => {
            check_pegs(trial, from, to, row)?;
            Ok(Some((from, to)))
        }
        (None, Action::Reach(after)) => {
            move_to(after, trial).map_err(|cause| Fault::in_cell(row, board_column, cause))
        }
    }
}

fn check_pegs(trial: &Trial, from: Peg, to: Peg, row: usize) -> Result<(), Fault> {
    for (column, peg) in [("from_peg", from), ("to_peg", to)] {
        if !trial.rules().has(peg) {
            let pegs = trial.rules().peg_count();
            return Err(Fault::in_cell(row, column, Cause::NoSuchPeg { peg, pegs }));
        }
    }
    let state = trial.state;
    if state.top(from).is_none() {
        return Err(Fault::in_row(row, Cause::EmptyPeg { peg: from, state }));
    }
    Ok(())
}

fn move_to(after: State, trial: &Trial) -> Result<Option<(Peg, Peg)>, Cause> {
    let before = trial.state;
    if after == before {
        return Ok(None);
    }
    let mut neighbours = trial.rules().neighbours(before);
    match neighbours.find(|&(_, next)| next == after) {
        Some((step, _)) => Ok(Some((step.from, step.to))),
        None => Err(Cause::NoSuchMove { before, after }),
    }
}
