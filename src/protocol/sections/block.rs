//! `[[block]]`: a run of trials, with what comes before and after it.

use serde_json::{Value as Json, json};

use super::generate;
use super::question::{self, MAX_QUESTIONS};
use super::settings::{self, Mode, Settings};
use super::trial::{self, WrittenTrial};
use crate::protocol::instructions::{self, WITH_PLACEHOLDERS, read_page};
use crate::protocol::reader::format::{
    self, Accepts, FLAG, Format, Optional, PATH, Tables, Whole, keyword, seconds,
};
use crate::protocol::reader::{
    Entries, Key, Nested, Node, Overrides, Reading, Section, keys, names,
};
use crate::protocol::source::Source;
use crate::protocol::{Block, MAX_TRIALS, Order, Question, Repeat};
use crate::random::Random;
use crate::table;
use crate::time::Micros;

/// Groups may each have a session's worth, but a file cannot ask for work without end.
const MAX_TRIALS_IN_A_FILE: usize = 5 * MAX_TRIALS;

pub const TRIAL_COUNT: Whole = Whole(1..=MAX_TRIALS as u32);

keys! {
    /// Fills the `block` column. By default it is `block1`, and so on.
    NAME: Option<String> { key: "name", format: Optional(format::NAME) }

    /// Recorded, but left out of scores.
    PRACTICE: bool { key: "practice", format: FLAG, default: false }

    /// Shown first. A session's first block shows the rules if it has none; `""` shows nothing.
    INSTRUCTIONS: Option<String> { key: "instructions", format: Optional(WITH_PLACEHOLDERS) }

    /// The trials, written out.
    TRIALS: Nested { key: "trials", format: Tables { max: MAX_TRIALS }, default: Nested }

    /// In place of `trials`: a CSV file or a workbook whose columns are a trial's keys.
    TRIALS_FILE: Option<String> { key: "trials_file", format: Optional(PATH) }

    /// In place of `trials`: generated problems.
    GENERATE: Nested { key: "generate", format: format::table(), default: Nested }

    /// The order of the trials. A random one is drawn anew for each repetition.
    ORDER: Order { key: "order", format: keyword(), default: Order::Fixed }

    /// How often the trials are run through. With `ask`, the participant decides.
    REPEAT: Repeat { key: "repeat", format: Repetitions, default: Repeat::Times(1) }

    /// So many passes in a row end the block. Set `repeat` to the most repetitions.
    UNTIL_PASSES: Option<u32> { key: "until_passes", format: Optional(TRIAL_COUNT) }

    /// So many failed problems in a row end the block.
    STOP_AFTER_FAILURES: Option<u32> { key: "stop_after_failures", format: Optional(TRIAL_COUNT) }

    /// Ends the block, and a running trial as `unfinished`. Pauses do not count.
    TIME_LIMIT: Option<Micros> { key: "block_time_limit_s", format: Optional(seconds(0.1)) }

    /// A rest after the block and its questions.
    REST: Micros { key: "rest_s", format: seconds(0.0), default: Micros::ZERO }

    /// The block starts at the scanner's next pulse.
    WAIT_FOR_SCANNER: bool { key: "wait_for_scanner", format: FLAG, default: false }

    /// Asked after the block.
    QUESTIONS: Nested { key: "questions", format: Tables { max: MAX_QUESTIONS }, default: Nested }
}

/// A block before the settings of its group are known.
pub struct WrittenBlock<'a> {
    /// It has no trials yet.
    block: Block,
    trials: Vec<WrittenTrial>,
    overrides: Overrides<Settings>,
    pub entries: Entries<'a>,
}

/// What all the blocks of a file share while they are read.
pub struct BlockReader<'s> {
    source: &'s mut Source,
    problem_seed: u64,
    blocks_read: usize,
    trials_read: usize,
}

impl BlockReader<'_> {
    pub fn new(source: &mut Source, problem_seed: u64) -> BlockReader<'_> {
        BlockReader {
            source,
            problem_seed,
            blocks_read: 0,
            trials_read: 0,
        }
    }

    pub fn read_all<'a>(
        &mut self,
        parent: Entries<'a>,
        key: &Key<Nested>,
    ) -> Vec<WrittenBlock<'a>> {
        let mut blocks: Vec<WrittenBlock> = Vec::new();
        for entries in parent.tables(key, &names(&[KEYS, Settings::KEYS])) {
            if self.trials_read > MAX_TRIALS_IN_A_FILE {
                let message =
                    format!("the `block`s hold more than {MAX_TRIALS_IN_A_FILE} trials in all");
                entries.fault(key.name, message);
                break;
            }
            let block = self.read(entries);
            let name = block.name();
            if blocks.iter().any(|earlier| earlier.name() == name) {
                entries.fault(NAME.name, format!("two blocks are named `{name}`"));
            }
            blocks.push(block);
        }
        blocks
    }

    fn read<'a>(&mut self, entries: Entries<'a>) -> WrittenBlock<'a> {
        self.blocks_read += 1;
        let numbered = format!("block{}", self.blocks_read);
        let name = entries.get(&NAME).unwrap_or(numbered);
        let questions = entries.tables(&QUESTIONS, &names(&[question::KEYS]));
        let block = Block {
            practice: entries.get(&PRACTICE),
            instructions: read_page(entries, &INSTRUCTIONS),
            order: entries.get(&ORDER),
            repeat: entries.get(&REPEAT),
            until_passes: entries.get(&UNTIL_PASSES),
            stop_after_failures: entries.get(&STOP_AFTER_FAILURES),
            time_limit: entries.get(&TIME_LIMIT),
            rest: entries.get(&REST),
            wait_for_scanner: entries.get(&WAIT_FOR_SCANNER),
            questions: questions
                .into_iter()
                .filter_map(|entries| question::read(entries, Some(&name)))
                .collect(),
            generator: entries
                .table(GENERATE.name, &names(&[generate::KEYS]))
                .and_then(generate::read),
            trials: vec![],
            name,
        };
        let trials = self.trials(entries, &block);
        self.trials_read += trials.len();
        WrittenBlock {
            block,
            trials,
            overrides: settings::read(entries),
            entries,
        }
    }

    fn trials(&mut self, entries: Entries, block: &Block) -> Vec<WrittenTrial> {
        let sources = [TRIALS.name, TRIALS_FILE.name, GENERATE.name];
        if sources.iter().filter(|key| entries.has(key)).count() != 1 {
            let message = "a block takes its trials from exactly one of `trials`, `trials_file` \
                           and `generate`";
            entries.fault(NAME.name, message);
        }
        if let Some(generator) = &block.generator {
            let mut random = Random::new(self.problem_seed, &["problems", &block.name]);
            let place = entries.place_of(GENERATE.name);
            let problems = generator.problems(&mut random).into_iter();
            return problems
                .map(|problem| WrittenTrial::generated(problem, place))
                .collect();
        }
        if let Some(file) = entries.get(&TRIALS_FILE) {
            let attach = |_: &Node| self.source.attach(&file, table::MAX_BYTES);
            return match entries.read(TRIALS_FILE.name, attach) {
                Some(bytes) => trial::read_table(entries, TRIALS_FILE.name, &file, &bytes),
                None => vec![],
            };
        }
        let trials = entries.tables(&TRIALS, &trial::known_keys());
        entries.check_not_empty(TRIALS.name);
        trials.into_iter().filter_map(WrittenTrial::read).collect()
    }
}

impl WrittenBlock<'_> {
    pub fn name(&self) -> &str {
        &self.block.name
    }

    pub fn questions(&self) -> &[Question] {
        &self.block.questions
    }

    /// The trials of every repetition, or of one where the participant decides.
    pub fn length(&self) -> usize {
        self.trials.len() * self.block.repeat.times().unwrap_or(1) as usize
    }

    /// The key to blame where the block is too long.
    pub fn key_that_sets_length(&self) -> &'static str {
        [REPEAT.name, GENERATE.name, TRIALS_FILE.name]
            .into_iter()
            .find(|key| self.entries.has(key))
            .unwrap_or(TRIALS.name)
    }

    pub fn resolve(&self, group: &Settings) -> Block {
        let settings = self.overrides.over(group);
        let faults = self.entries.faults;
        let mut block = self.block.clone();
        for trial in &self.trials {
            block.trials.push(trial.resolve(&settings, faults));
        }
        if block.trials.is_empty() {
            return block;
        }
        if let Some(text) = &block.instructions {
            let place = self.entries.place_of(INSTRUCTIONS.name);
            instructions::check(text, &block.trials, place, faults);
        }
        for rule in stopping_rules(&block) {
            if let Some(reason) = rule.why_out_of_reach(block.repeat) {
                let message = format!("`{}` could never end this block: {reason}", rule.key);
                self.entries.fault(rule.key, message);
            }
        }
        block
    }
}

/// A rule that ends a block once so many trials in a row are passed, or failed.
struct StoppingRule {
    key: &'static str,
    needed: Option<u32>,
    /// "passed" or "failed".
    verb: &'static str,
    /// How many of the block's trials can be, and what that takes.
    eligible: usize,
    requirement: &'static str,
}

fn stopping_rules(block: &Block) -> [StoppingRule; 2] {
    let trials = || block.trials.iter();
    let passable = trials().filter(|trial| trial.settings.mode == Mode::Play);
    let fallible = trials().filter(|trial| trial.settings.can_fail() && !trial.exempt);
    [
        StoppingRule {
            key: UNTIL_PASSES.name,
            needed: block.until_passes,
            verb: "passed",
            eligible: passable.count(),
            requirement: "only trials in play mode are",
        },
        StoppingRule {
            key: STOP_AFTER_FAILURES.name,
            needed: block.stop_after_failures,
            verb: "failed",
            eligible: fallible.count(),
            requirement: "that takes a time limit, a move limit, `give_up` or pass = \"optimal\", \
                          and no `exempt`",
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
                "at most {most} of its trials can be {verb}; set `repeat` to the most passes \
                 through the block"
            )
        })
    }
}

/// A number of times, or "ask".
struct Repetitions;

impl Format for Repetitions {
    type Value = Repeat;

    fn accepts(&self) -> Accepts {
        Accepts::Other("a whole number from 1, or `ask`")
    }

    fn read(&self, node: &Node) -> Reading<Repeat> {
        if node.is_word("ask") {
            return Ok(Repeat::Ask);
        }
        match TRIAL_COUNT.read(node) {
            Ok(times) => Ok(Repeat::Times(times)),
            Err(cause) => Err(format!("{cause}; or \"ask\"")),
        }
    }

    fn write(&self, repeat: &Repeat) -> Json {
        match repeat {
            Repeat::Times(times) => json!(times),
            Repeat::Ask => json!("ask"),
        }
    }
}
