//! Finds the stopping rules that could never end their block.

use super::{STOP_AFTER_FAILURES, UNTIL_PASSES};
use crate::engine::blueprint::StudyBlock;
use crate::engine::plan::Repeat;
use crate::study::MAX_TRIALS;
use crate::study::reader::Entries;

pub fn check(entries: Entries, block: &StudyBlock) {
    for rule in stopping_rules(block) {
        if let Some(reason) = rule.why_out_of_reach(block.repeat) {
            let message = format!("`{}` could never end this block: {reason}", rule.key);
            entries.fault(rule.key, message);
        }
    }
}

/// A rule that ends a block after a number of passed trials in a row, or of failed trials in a row.
struct StoppingRule {
    key: &'static str,
    needed: Option<u32>,
    /// What must happen to the trials for the rule to apply: "passed" or "failed".
    verb: &'static str,
    /// How many of the block's trials can count towards the rule. `requirement` says in words what
    /// a trial needs in order to count.
    eligible: usize,
    requirement: &'static str,
}

fn stopping_rules(block: &StudyBlock) -> [StoppingRule; 2] {
    let trials = || block.trials.iter();
    let most = block.sample.unwrap_or(usize::MAX);
    let passable = trials().filter(|trial| trial.settings.mode.is_a_test());
    let fallible = trials().filter(|trial| trial.settings.can_fail() && !trial.exempt);
    [
        StoppingRule {
            key: UNTIL_PASSES.name,
            needed: block.until_passes,
            verb: "passed",
            eligible: passable.count().min(most),
            requirement: "a trial must be in play or count mode",
        },
        StoppingRule {
            key: STOP_AFTER_FAILURES.name,
            needed: block.stop_after_failures,
            verb: "failed",
            eligible: fallible.count().min(most),
            requirement: "a trial needs a time limit, a move limit, `give_up` or pass = \"optimal\", \
                          and must not be `exempt`",
        },
    ]
}

impl StoppingRule {
    fn why_out_of_reach(&self, repeat: Repeat) -> Option<String> {
        let needed = self.needed? as usize;
        let StoppingRule {
            verb, requirement, ..
        } = self;
        if self.eligible == 0 {
            return Some(format!("none of its trials can be {verb} ({requirement})"));
        }
        let repetitions = repeat.times().map_or(MAX_TRIALS, |times| times as usize);
        let most = self.eligible * repetitions;
        (most < needed).then(|| {
            format!(
                "at most {most} of its trials can be {verb}; set `repeat` to the most times \
                 that the block may be run"
            )
        })
    }
}
