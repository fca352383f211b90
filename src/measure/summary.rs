//! The measures of one session.

use std::collections::HashSet;

use strum::VariantNames;

use super::Scores;
use super::column::{Cell, Column, ColumnType::*, columns, ratio};
use super::trials::TrialScore;
use crate::protocol::Mode;
use crate::session::event::{Header, Origin, Outcome, Status};
use crate::time::Micros;

impl Scores {
    pub fn scored(&self) -> impl Iterator<Item = &TrialScore> {
        self.trials.iter().filter(|trial| trial.is_scored())
    }

    fn solved(&self) -> impl Iterator<Item = &TrialScore> {
        self.scored().filter(|trial| trial.solved() == Some(true))
    }

    /// Tries at one problem count once. `None` if no trial is scored.
    fn problems(&self, has: impl Fn(&TrialScore) -> bool) -> Option<usize> {
        let (mut problem, mut found) = (0, HashSet::new());
        for trial in self.scored() {
            problem += u32::from(trial.shown().try_number == 1);
            found.extend(has(trial).then_some(problem));
        }
        self.scored().next().map(|_| found.len())
    }

    fn total<'a>(
        trials: impl Iterator<Item = &'a TrialScore>,
        value: impl Fn(&TrialScore) -> u32,
    ) -> Option<u32> {
        trials.map(value).reduce(u32::saturating_add)
    }

    fn followed(&self) -> impl Iterator<Item = &TrialScore> {
        self.trials.iter().filter(|trial| {
            let shown = trial.shown();
            shown.settings.mode == Mode::Follow
                && !shown.practice
                && trial.trial.outcome.is_some_and(Outcome::counts)
        })
    }

    fn time_per_move<'a>(trials: impl Iterator<Item = &'a TrialScore>) -> Option<Micros> {
        Micros::mean(trials.flat_map(TrialScore::free_latencies))
    }

    fn net_first_move(&self) -> Option<Micros> {
        let reaction = self.followed().filter_map(TrialScore::free_first_move);
        Some(
            Micros::mean(self.scored().filter_map(TrialScore::first_move))?
                - Micros::mean(reaction)?,
        )
    }

    pub fn too_fast(&self) -> Option<usize> {
        let played = self
            .trials
            .iter()
            .filter(|trial| trial.shown().settings.mode != Mode::Demo);
        played
            .flat_map(|trial| &trial.attempts)
            .filter_map(|attempt| attempt.is_too_fast().map(usize::from))
            .reduce(|a, b| a + b)
    }

    pub fn focus_losses(&self) -> u32 {
        self.trials.iter().map(|trial| trial.focus_losses).sum()
    }

    fn in_window<T>(&self, value: T) -> Option<T> {
        (self.header.origin != Origin::Imported).then_some(value)
    }
}

/// These begin each row of every table.
#[rustfmt::skip]
pub const IDENTITY: &[Column<Header>] = columns! { h =>
    session_id: Text, h.session_id.to_string(), "The session's UUID.";
    participant_id: Text, h.participant_id.as_str(), "The participant's ID. Read it as text, to keep leading zeros.";
    study: Text, h.study.as_str(), "The study's name.";
    visit: Integer, h.visit, "Which of the participant's sessions this is, from 1.";
    group: Text, h.group.as_str(), "The participant's group. Empty in a study without groups.";
    origin: Category(Origin::VARIANTS), Cell::word(Some(h.origin)), "Where the data came from.";
};

#[rustfmt::skip]
pub const COLUMNS: &[Column<Scores>] = columns! { s =>
    status: Category(Status::VARIANTS), Cell::word(Some(s.status())), "Whether the session ran to its end.";
    timestamp: Timestamp, s.in_window(s.started), "Wall time of the session's start.";
    duration_ms: Milliseconds, s.in_window(s.length), "The whole session with its pauses, but without time asleep or before a resume.";
    trials: Integer, s.scored().count(), "Scored trials: those in play mode, not practice, and neither interrupted nor unfinished. The scores below use only these.";
    problems: Integer, s.problems(|_| true).unwrap_or(0), "Problems presented. Tries at one problem count once, and each repetition counts anew.";
    problems_solved: Integer, s.problems(|t| t.solved() == Some(true)), "Problems solved on any try.";
    problems_optimal: Integer, s.problems(|t| t.optimal() == Some(true)), "Problems solved in the fewest moves on any try.";
    moves: Integer, Scores::total(s.scored(), |t| t.trial.moves), "Legal moves.";
    excess_moves: Integer, Scores::total(s.solved(), |t| t.excess_moves().unwrap_or(0)), "The sum of excess_moves over solved trials.";
    moves_over_minimum: Number, Scores::total(s.solved(), |t| t.trial.moves).zip(Scores::total(s.solved(), |t| t.problem().minimum())).and_then(|(made, fewest)| ratio(made, fewest)), "Over solved trials, the sum of moves divided by the sum of minimum_moves.";
    violations: Integer, Scores::total(s.scored(), |t| t.trial.violations), "Attempts that broke a rule.";
    violations_per_trial: Number, Scores::total(s.scored(), |t| t.trial.violations).and_then(|n| ratio(n, s.scored().count() as f64)), "violations divided by trials.";
    hints: Integer, Scores::total(s.scored(), |t| t.trial.hints), "Hints shown.";
    mean_first_move_ms: Milliseconds, Micros::mean(s.scored().filter_map(TrialScore::first_move)), "The mean of first_move_ms.";
    time_per_move_ms: Milliseconds, Scores::time_per_move(s.scored()), "The mean of free_latency_ms over all moves.";
    motor_time_per_move_ms: Milliseconds, Scores::time_per_move(s.followed()), "The same mean over follow trials that are not practice and ran their course: the motor baseline.";
    net_thinking_ms: Milliseconds, Scores::time_per_move(s.scored()).zip(Scores::time_per_move(s.followed())).map(|(all, motor)| all - motor), "Thinking time per move: time_per_move_ms less motor_time_per_move_ms. It can be negative.";
    net_first_move_ms: Milliseconds, s.net_first_move(), "mean_first_move_ms less the follow trials' mean time from the end of any preview to the first pick-up.";
    resumes: Integer, s.resumes, "How often the session was resumed.";
    suspends: Integer, s.suspends, "How often the computer went to sleep.";
    pauses: Integer, s.pauses, "How often the session was paused.";
    focus_losses: Integer, s.focus_losses(), "How often another window took the keyboard during any trial.";
    too_fast: Integer, s.too_fast(), "Attempts flagged too_fast, in any trial but demos.";
    faults: Integer, s.faults.len(), "Faults of storage or of a marker device. Each is described in events.csv.";
    frame_median_ms: Milliseconds, s.timing.and_then(|t| t.frame_median_ms), "The median time that a sampled frame took to draw. After a resume, the worst sitting's.";
    frame_max_ms: Milliseconds, s.timing.and_then(|t| t.frame_max_ms), "The longest time that a sampled frame took to draw.";
    stalls: Integer, s.timing.map(|t| t.stalls), "How often the window was seen to run more than 50 ms late.";
    longest_stall_ms: Milliseconds, s.timing.and_then(|t| t.longest_stall_ms), "The longest of those delays.";
    seed: Text, s.in_window(s.header.seed.to_string()), "The seed that, with participant_id and visit, gave this session's orders.";
    session_file_sha256: Text, s.header.session_file_sha256.as_deref(), "A hash of the text of the session file and its tables. It differs between versions of a study.";
    program_version: Text, s.header.program.as_str(), "The version of Hanoi Lab that started the session.";
};

/// Columns that came after data format 1. A study may have a question by one of these names, which keeps it.
#[rustfmt::skip]
pub const LATER_COLUMNS: &[Column<Scores>] = columns! { s =>
    mean_free_first_move_ms: Milliseconds, Micros::mean(s.scored().filter_map(TrialScore::free_first_move)), "The mean of free_first_move_ms.";
};
