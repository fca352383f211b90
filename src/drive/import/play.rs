//! Playing recorded moves through the session machine.

use super::fault::{Cause, Fault};
use super::rows::{RecordedAttempt, RecordedSession, RecordedTrial};
use crate::protocol::{Block, Imported, MoveLimit, Pages, Plan, Settings, Task, TrialPlan};
use crate::session::{Input, Screen, Session};
use crate::time::{Micros, wall_time};
use crate::tower::{Peg, Rules};

/// The finished session, or else the first move that cannot have been made.
pub fn play(recorded: &RecordedSession, study: &str) -> Result<Session, Fault> {
    let mut header = recorded.enrolment().header(study);
    header.group = recorded.group.clone();
    let plan = plan(recorded);
    header.puzzles = plan.puzzles();
    let mut session = Session::start(plan, header, wall_time());
    for trial in &recorded.trials {
        play_trial(&mut session, trial)?;
    }
    Ok(session)
}

/// One block with the recorded trials, and no page of instructions.
fn plan(recorded: &RecordedSession) -> Plan {
    let trials = recorded.trials.iter().map(trial_plan).collect();
    let block = Block {
        instructions: Some(Pages::default()),
        ..Block::plain("imported", trials)
    };
    Plan {
        blocks: vec![block],
        ..Plan::default()
    }
}

fn trial_plan(trial: &RecordedTrial) -> TrialPlan {
    let timed = trial
        .attempts
        .iter()
        .any(|attempt| attempt.drop_time.is_some());
    TrialPlan {
        name: trial.name.clone(),
        settings: Settings {
            move_limit: trial.move_limit.map(MoveLimit::Moves),
            ..Settings::under(trial.problem.rules())
        },
        imported: Some(Imported {
            number: trial.number,
            timed,
        }),
        ..TrialPlan::new(Task::Fixed(trial.problem))
    }
}

fn play_trial(session: &mut Session, trial: &RecordedTrial) -> Result<(), Fault> {
    let onset = session.time();
    session.handle(onset, Input::Shown);
    for attempt in &trial.attempts {
        check_pegs(trial.problem.rules(), attempt)?;
        check_can_pick_up(session, attempt.from)
            .map_err(|cause| Fault::in_row(attempt.row, cause))?;
        let time = onset + attempt.drop_time.unwrap_or(Micros::ZERO);
        let input = Input::Recorded {
            from: attempt.from,
            to: attempt.to,
        };
        session.handle(time, input);
    }
    session.handle(session.time(), Input::RecordEnds);
    session.handle(session.time(), Input::Continue);
    Ok(())
}

fn check_pegs(rules: Rules, attempt: &RecordedAttempt) -> Result<(), Fault> {
    for (column, peg) in [("from_peg", attempt.from), ("to_peg", attempt.to)] {
        if !rules.has(peg) {
            let pegs = rules.peg_count();
            return Err(Fault::in_cell(
                attempt.row,
                column,
                Cause::NoSuchPeg { peg, pegs },
            ));
        }
    }
    Ok(())
}

/// Whether the trial is still going on, with a disk on `peg`.
fn check_can_pick_up(session: &Session, peg: Peg) -> Result<(), Cause> {
    if session.trial().is_some_and(|trial| trial.is_solved()) {
        return Err(Cause::AlreadySolved);
    }
    if *session.screen() != Screen::Board {
        return Err(Cause::NoMovesLeft);
    }
    if let Some(trial) = session.trial()
        && trial.state.top(peg).is_none()
    {
        let state = trial.state;
        return Err(Cause::EmptyPeg { peg, state });
    }
    Ok(())
}
