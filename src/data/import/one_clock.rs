//! Finds times that run on from trial to trial, as those of a stopwatch that was never reset.

use super::record::{Clock, RecordedSession, RecordedTrial};

/// An import is on one clock if at least this share of its trials begin after the last one's end.
const USUAL_SHARE: f64 = 0.75;

/// With less evidence than this, no clock is taken to run on.
const LEAST_EVIDENCE: usize = 4;
/// With this much, a session whose trials all go on is on one clock, whatever the others are like.
const STRONG_EVIDENCE: usize = 12;
/// With less, such a session must be this unlikely to occur in the import by chance.
const CHANCE: f64 = 0.05;

/// What the steps from one trial to the next say of their clock.
#[derive(Clone, Copy, Default)]
struct Steps {
    count: usize,
    going_on: usize,
    /// How many of those follow a trial of several moves.
    after_several_moves: usize,
}

/// Marks the timed trials of each session whose clock runs on.
pub fn mark(sessions: &mut [RecordedSession]) {
    let steps: Vec<Steps> = sessions.iter().map(Steps::of).collect();
    let all = steps.iter().copied().fold(Steps::default(), Steps::plus);
    let is_usual = all.going_on as f64 >= USUAL_SHARE * all.count as f64;
    let is_whole_import = is_usual && all.evidence() >= LEAST_EVIDENCE;
    let sound = steps.iter().copied().filter(|own| own.going_on < own.count);
    let sound = sound.fold(Steps::default(), Steps::plus);
    let chance_of_a_step = (sound.going_on + 1) as f64 / (sound.count + 2) as f64;
    let tries = sessions.len() as f64;
    for (session, own) in sessions.iter_mut().zip(steps) {
        let is_unlikely = tries * chance_of_a_step.powf(own.count as f64) < CHANCE;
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
            if is_in_question(trial) {
                trial.clock = Clock::RunningOn;
            }
        }
    }
}

fn is_in_question(trial: &RecordedTrial) -> bool {
    trial.clock == Clock::Unstated && trial.is_timed()
}

impl Steps {
    fn of(session: &RecordedSession) -> Steps {
        let trials = session.each_trial().filter(|trial| is_in_question(trial));
        let trials: Vec<&RecordedTrial> = trials.collect();
        let is_within_block = |pair: &&[&RecordedTrial]| {
            pair[0].key.block == pair[1].key.block && pair[0].practice == pair[1].practice
        };
        // A clock may be reset for each block, so steps between blocks count only if there are no others.
        let mut pairs = Vec::from_iter(trials.windows(2).filter(is_within_block));
        if pairs.is_empty() {
            pairs.extend(trials.windows(2));
        }
        let steps = pairs
            .iter()
            .filter_map(|pair| Steps::between(pair[0], pair[1]));
        steps.fold(Steps::default(), Steps::plus)
    }

    /// `None` if one of the trials has no timed move.
    fn between(earlier: &RecordedTrial, later: &RecordedTrial) -> Option<Steps> {
        let end = earlier.attempts.last()?.drop?;
        let goes_on = later.attempts.first()?.drop? > end;
        Some(Steps {
            count: 1,
            going_on: goes_on.into(),
            after_several_moves: (goes_on && earlier.attempts.len() > 1).into(),
        })
    }

    fn plus(self, other: Steps) -> Steps {
        Steps {
            count: self.count + other.count,
            going_on: self.going_on + other.going_on,
            after_several_moves: self.after_several_moves + other.after_several_moves,
        }
    }

    /// One move often takes longer than another. It seldom takes longer than a whole solution.
    fn evidence(self) -> usize {
        let after_one_move = self.going_on - self.after_several_moves;
        3 * self.after_several_moves + after_one_move.div_ceil(2)
    }
}
