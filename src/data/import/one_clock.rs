//! Finds times that go on from trial to trial, like those of a stopwatch that was never reset.

use super::record::{Clock, RecordedSession, RecordedTrial};

/// A whole import is on one clock if at least this share of its trials have a first move that is
/// later than the previous trial's last move.
const USUAL_SHARE: f64 = 0.75;

/// With less evidence than this, no session is judged to be on one clock.
const LEAST_EVIDENCE: usize = 4;
/// With this much evidence, a session whose times always go on is judged to be on one clock,
/// whatever the other sessions are like.
const STRONG_EVIDENCE: usize = 12;
/// Without strong evidence, a session is judged to be on one clock only if the probability that the
/// import has such a session by chance is below this.
const CHANCE: f64 = 0.05;

/// Counts of the pairs of consecutive trials, and of the pairs in which the second trial's times go
/// on from the first's.
#[derive(Clone, Copy, Default)]
struct TrialPairs {
    count: usize,
    going_on: usize,
    /// How many of the pairs whose times go on begin with a trial of several moves.
    after_several_moves: usize,
}

/// Marks the timed trials of each session whose clock runs on.
pub fn mark(sessions: &mut [RecordedSession]) {
    let counts: Vec<TrialPairs> = sessions.iter().map(TrialPairs::of).collect();
    let all = counts
        .iter()
        .copied()
        .fold(TrialPairs::default(), TrialPairs::plus);
    let is_usual = all.going_on as f64 >= USUAL_SHARE * all.count as f64;
    let is_whole_import = is_usual && all.evidence() >= LEAST_EVIDENCE;
    let restarting = counts
        .iter()
        .copied()
        .filter(|own| own.going_on < own.count);
    let restarting = restarting.fold(TrialPairs::default(), TrialPairs::plus);
    let chance_of_going_on = (restarting.going_on + 1) as f64 / (restarting.count + 2) as f64;
    let tries = sessions.len() as f64;
    for (session, own) in sessions.iter_mut().zip(counts) {
        let is_unlikely = tries * chance_of_going_on.powf(own.count as f64) < CHANCE;
        let needed = if is_unlikely {
            LEAST_EVIDENCE
        } else {
            STRONG_EVIDENCE
        };
        let is_alone = own.going_on == own.count && own.evidence() >= needed;
        let is_like_the_rest = is_whole_import && own.going_on > 0;
        if !is_alone && !is_like_the_rest {
            continue;
        }
        for (_, trial) in &mut session.trials {
            if has_unknown_clock(trial) {
                trial.clock = Clock::RunningOn;
            }
        }
    }
}

fn has_unknown_clock(trial: &RecordedTrial) -> bool {
    trial.clock == Clock::Unstated && trial.is_timed()
}

impl TrialPairs {
    fn of(session: &RecordedSession) -> TrialPairs {
        let trials = session
            .each_trial()
            .filter(|trial| has_unknown_clock(trial));
        let trials: Vec<&RecordedTrial> = trials.collect();
        let is_within_block = |pair: &&[&RecordedTrial]| {
            pair[0].key.block == pair[1].key.block && pair[0].practice == pair[1].practice
        };
        // A clock may be reset for each block, so pairs that span two blocks count only if there
        // are no other pairs.
        let mut pairs = Vec::from_iter(trials.windows(2).filter(is_within_block));
        if pairs.is_empty() {
            pairs.extend(trials.windows(2));
        }
        let counts = pairs
            .iter()
            .filter_map(|pair| TrialPairs::between(pair[0], pair[1]));
        counts.fold(TrialPairs::default(), TrialPairs::plus)
    }

    /// Counts one pair of trials. Returns `None` if either trial has no timed move.
    fn between(earlier: &RecordedTrial, later: &RecordedTrial) -> Option<TrialPairs> {
        let end = earlier.attempts.last()?.drop?;
        let goes_on = later.attempts.first()?.drop? > end;
        Some(TrialPairs {
            count: 1,
            going_on: goes_on.into(),
            after_several_moves: (goes_on && earlier.attempts.len() > 1).into(),
        })
    }

    fn plus(self, other: TrialPairs) -> TrialPairs {
        TrialPairs {
            count: self.count + other.count,
            going_on: self.going_on + other.going_on,
            after_several_moves: self.after_several_moves + other.after_several_moves,
        }
    }

    /// Weighs the pairs whose times go on. A first move often takes longer than a trial of one
    /// move, which is weak evidence. It seldom takes longer than a whole solution, which is strong
    /// evidence.
    fn evidence(self) -> usize {
        let after_one_move = self.going_on - self.after_several_moves;
        3 * self.after_several_moves + after_one_move.div_ceil(2)
    }
}
