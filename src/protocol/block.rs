//! A block as written, and the checks that need its settings resolved.

use super::generate::{self, Generator};
use super::plan::{Block, Order, Repeat};
use super::question::{self, Question};
use super::settings::{self, Mode, Overrides, Settings};
use super::source::Source;
use super::value::{Keys, Node};
use super::{MAX_TRIALS, instructions, trial};
use crate::random::Random;
use crate::table;

pub const KEYS: &[&str] = &[
    "name",
    "practice",
    "instructions",
    "trials",
    "trials_file",
    "generate",
    "order",
    "repeat",
    "until_passes",
    "stop_after_failures",
    "block_time_limit_s",
    "rest_s",
    "wait_for_scanner",
    "questions",
];

/// A block before the settings of its group are known.
pub(super) struct Draft<'a> {
    pub block: Block,
    trials: Vec<trial::Draft>,
    overrides: Overrides,
    pub keys: Keys<'a>,
}

/// What all the blocks of a file share while they are read.
pub(super) struct Reader<'s> {
    pub source: &'s mut Source,
    pub problem_seed: u64,
    pub blocks_read: usize,
    pub trials_read: usize,
}

impl Reader<'_> {
    /// Groups may each have their own 10,000 trials, but a file cannot ask for work without end.
    const MAX_TRIALS_IN_A_FILE: usize = 5 * MAX_TRIALS;

    pub fn blocks<'a>(&mut self, parent: Keys<'a>) -> Vec<Draft<'a>> {
        let mut drafts: Vec<Draft> = Vec::new();
        for keys in parent.tables("block", &[KEYS, settings::KEYS], 1000) {
            if self.trials_read > Self::MAX_TRIALS_IN_A_FILE {
                keys.fault(
                    "block",
                    format!(
                        "the `block`s hold more than {} trials in all",
                        Self::MAX_TRIALS_IN_A_FILE
                    ),
                );
                break;
            }
            let draft = self.block(keys);
            if drafts
                .iter()
                .any(|earlier| earlier.block.name == draft.block.name)
            {
                keys.fault(
                    "name",
                    format!("two blocks are named `{}`", draft.block.name),
                );
            }
            drafts.push(draft);
        }
        drafts
    }

    fn block<'a>(&mut self, keys: Keys<'a>) -> Draft<'a> {
        self.blocks_read += 1;
        let name = keys
            .get("name", Node::name)
            .unwrap_or(format!("block{}", self.blocks_read));
        let count = |node: &Node| node.whole(1..=MAX_TRIALS as u32);
        let repeat = |node: &Node| match node.one_of(&["ask"]) {
            Ok(_) => Ok(Repeat::Ask),
            Err(_) => count(node)
                .map(Repeat::Times)
                .map_err(|cause| format!("{cause}; or \"ask\"")),
        };
        let questions = keys.tables("questions", &[question::KEYS], question::MAX_QUESTIONS);
        let block = Block {
            practice: keys.get("practice", Node::flag).unwrap_or(false),
            instructions: instructions::page(keys, "instructions", instructions::read),
            order: keys.get("order", Node::word).unwrap_or(Order::Fixed),
            repeat: keys.get("repeat", repeat).unwrap_or(Repeat::Times(1)),
            until_passes: keys.get("until_passes", count),
            stop_after_failures: keys.get("stop_after_failures", count),
            time_limit: keys.get("block_time_limit_s", |node| node.seconds(0.1)),
            rest: keys
                .get("rest_s", |node| node.seconds(0.0))
                .unwrap_or_default(),
            wait_for_scanner: keys.get("wait_for_scanner", Node::flag).unwrap_or(false),
            questions: questions
                .into_iter()
                .filter_map(|keys| Question::read(keys, Some(&name)))
                .collect(),
            generator: keys
                .table("generate", &[generate::KEYS])
                .and_then(Generator::read),
            trials: vec![],
            name,
        };
        let trials = self.trials(keys, &block);
        self.trials_read += trials.len();
        Draft {
            block,
            trials,
            overrides: Overrides::read(keys),
            keys,
        }
    }

    fn trials(&mut self, keys: Keys, block: &Block) -> Vec<trial::Draft> {
        if ["trials", "trials_file", "generate"]
            .into_iter()
            .filter(|key| keys.has(key))
            .count()
            != 1
        {
            keys.fault(
                "name",
                "a block takes its trials from exactly one of `trials`, `trials_file` and `generate`",
            );
        }
        if let Some(generator) = &block.generator {
            let problems = generator.problems(&mut Random::new(
                self.problem_seed,
                &["problems", &block.name],
            ));
            return problems
                .into_iter()
                .map(|problem| trial::Draft::generated(problem, keys.place_of("generate")))
                .collect();
        }
        if let Some(file) = keys.get("trials_file", Node::path) {
            let bytes = keys.get("trials_file", |_| {
                self.source.attach(&file, table::MAX_BYTES)
            });
            return bytes
                .map(|bytes| trial::from_table(keys, &file, &bytes))
                .unwrap_or_default();
        }
        let trials = keys.tables("trials", &[trial::KEYS, settings::KEYS], MAX_TRIALS);
        if trials.is_empty() {
            keys.get("trials", |node| node.list(|_| Ok(())));
        }
        trials.into_iter().filter_map(trial::Draft::read).collect()
    }
}

impl Draft<'_> {
    /// Counts each pass through the block, and one where the participant decides.
    pub fn length(&self) -> usize {
        self.trials.len() * self.block.repeat.times().unwrap_or(1) as usize
    }

    pub fn resolve(&self, group: &Settings) -> Block {
        let (settings, keys) = (self.overrides.over(group), self.keys);
        let trials = self
            .trials
            .iter()
            .map(|trial| trial.resolve(&settings, keys.faults))
            .collect();
        let block = Block {
            trials,
            ..self.block.clone()
        };
        if block.trials.is_empty() {
            return block;
        }
        if let Some(text) = &block.instructions {
            instructions::check(
                text,
                &block.trials,
                keys.place_of("instructions"),
                keys.faults,
            );
        }
        let playable = block
            .trials
            .iter()
            .filter(|trial| trial.settings.mode == Mode::Play)
            .count();
        let fallible = block
            .trials
            .iter()
            .filter(|trial| trial.settings.can_fail() && !trial.exempt)
            .count();
        let rules = [
            (
                "until_passes",
                block.until_passes,
                playable,
                "passed",
                "only trials in play mode are",
            ),
            (
                "stop_after_failures",
                block.stop_after_failures,
                fallible,
                "failed",
                "that takes a time limit, a move limit, `give_up` or pass = \"optimal\", and no `exempt`",
            ),
        ];
        for (key, needed, per_pass, verb, why_none) in rules {
            let Some(needed) = needed else { continue };
            let most = per_pass
                * block
                    .repeat
                    .times()
                    .map_or(MAX_TRIALS, |times| times as usize);
            if per_pass == 0 {
                keys.fault(
                    key,
                    format!(
                        "`{key}` could never end this block: none of its trials can be {verb} ({why_none})"
                    ),
                );
            } else if most < needed as usize {
                let advice = "set `repeat` to the most passes through the block";
                let cause = format!("at most {most} of its trials can be {verb}; {advice}");
                keys.fault(key, format!("`{key}` could never end this block: {cause}"));
            }
        }
        block
    }
}
