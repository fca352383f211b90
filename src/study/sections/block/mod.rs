//! Reads a `[[block]]`: a run of trials, with the pages and questions before and after it.

mod stopping;
mod trial_list;

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use trial_list::WrittenTrials;

use super::generate::{self, GenerateRequest};
use super::page::{self, PAGES};
use super::question::{self, WhenAsked};
use super::trial::{self, SearchBudget, TRIAL_COUNT, WrittenTrial};
use super::{placeholders, settings};
use crate::base::english::counted;
use crate::base::time::Micros;
use crate::engine::blueprint::StudyBlock;
use crate::engine::plan::{
    Block, DEFAULT_QUIZ_TRIES, Order, Repeat, Settings, Style, Subgoal, TrialPlan,
};
use crate::study::MAX_TRIALS;
use crate::study::reader::format::{
    self, Custom, FLAG, Format, Optional, PATH, Tables, Whole, keyword, numbers, seconds,
};
use crate::study::reader::{
    Accepts, Entries, Key, Nested, Node, Overrides, Parsed, Section, TableKind, keys, names,
};
use crate::study::source::Source;

/// The most trials in all groups together. Each group may have a full session of its own, but the
/// time to check a file must stay bounded.
const MAX_TRIALS_IN_A_FILE: usize = 5 * MAX_TRIALS;

pub const KIND: TableKind = TableKind {
    takes_settings: true,
    initial_toml: r#"{ name = "block1", trials = [{ disks = 3 }] }"#,
    ..TableKind::new("block", || KEYS.to_vec())
};

keys! {
    /// The data and the report use this name. Participants do not see it.
    ///
    /// The default is `block1`, `block2` and so on.
    NAME: Option<String> { key: "name", format: Optional(format::NAME) }

    /// The trials are recorded, but left out of the scores.
    PRACTICE: bool {
        key: "practice",
        label: "This is practice",
        shown_if: ["trials", "trials_file", "generate"],
        format: FLAG,
        default: false,
    }

    /// By default the block runs at every visit.
    VISITS: Option<Vec<u32>> {
        key: "visits",
        label: "Runs at these visits",
        shown_if: ["visits"],
        format: Optional(VISIT_LIST),
    }

    /// Pages shown before the problems. With none, the block shows the rules if they are new to the
    /// participant.
    ///
    /// An empty page shows nothing.
    INSTRUCTIONS: Nested {
        key: "instructions",
        topic: Around,
        usual: true,
        format: PAGES,
        default: Nested,
    }

    /// [Questions about the instructions](questions.md#comprehension-checks). After a wrong answer,
    /// the instructions are shown again.
    QUIZ: Nested {
        key: "quiz",
        label: "Comprehension check",
        topic: Around,
        format: question::LIST,
        default: Nested,
    }

    /// After so many tries, the session goes on anyway.
    QUIZ_TRIES: u32 {
        key: "quiz_tries",
        label: "Tries at the comprehension check",
        topic: Around,
        shown_if: ["quiz"],
        format: Whole(1..=100),
        default: DEFAULT_QUIZ_TRIES,
    }

    /// The block's problems, listed one by one.
    TRIALS: Nested {
        key: "trials",
        label: "Problems",
        format: Tables { of: &trial::KIND, max: MAX_TRIALS },
        default: Nested,
    }

    /// A CSV file or a workbook with a row for each trial, and columns such as start and goal.
    ///
    /// It takes the place of `trials`, and its columns are a trial's keys.
    TRIALS_FILE: Option<String> {
        key: "trials_file",
        label: "Table of problems",
        format: Optional(PATH),
    }

    /// The program draws problems that meet your conditions.
    ///
    /// It takes the place of `trials`.
    GENERATE: Nested {
        key: "generate",
        label: "Generated problems",
        format: format::table(&generate::KIND),
        default: Nested,
    }

    /// Each participant gets only this many of the block's problems, [drawn
    /// evenly](choosing-problems.md#a-sample-of-a-list) from the easy and the hard ones.
    SAMPLE: Option<u32> {
        key: "sample",
        label: "Problems drawn for each participant",
        topic: Order,
        shown_if: ["trials", "trials_file", "generate"],
        format: Optional(TRIAL_COUNT),
    }

    /// A random order is drawn anew for each participant and repetition.
    ORDER: Order {
        key: "order",
        label: "Order of the problems",
        choices: ["fixed" => "As listed"],
        topic: Order,
        usual: true,
        shown_if: ["trials", "trials_file", "generate"],
        format: keyword(),
        default: Order::Fixed,
    }

    /// How many times the participant goes through the problems.
    ///
    /// With `ask`, the participant decides.
    REPEAT: Repeat {
        key: "repeat",
        label: "Repetitions",
        choices: ["ask" => "The participant decides"],
        topic: Order,
        shown_if: ["trials", "trials_file", "generate"],
        format: Repetitions,
        default: Repeat::Times(1),
    }

    /// The block ends after this many passed problems in a row. Allow enough repetitions for that.
    UNTIL_PASSES: Option<u32> {
        key: "until_passes",
        label: "Stop after passes in a row",
        topic: Order,
        shown_if: ["trials", "trials_file", "generate"],
        format: Optional(TRIAL_COUNT),
    }

    /// The block ends after this many failed problems in a row.
    STOP_AFTER_FAILURES: Option<u32> {
        key: "stop_after_failures",
        label: "Stop after failures in a row",
        topic: Order,
        shown_if: ["trials", "trials_file", "generate"],
        format: Optional(TRIAL_COUNT),
    }

    /// The block ends after this time, and a trial that is running is not scored. Pauses do not
    /// count.
    ///
    /// The trial that was running gets the outcome `unfinished`.
    TIME_LIMIT: Option<Micros> {
        key: "block_time_limit_s",
        label: "Time limit for the whole block (seconds)",
        topic: Order,
        shown_if: ["trials", "trials_file", "generate"],
        format: Optional(seconds(0.1)),
    }

    /// The length of a rest after the block and its questions.
    REST: Micros {
        key: "rest_s",
        label: "Rest afterwards (seconds)",
        topic: Around,
        format: seconds(0.0),
        default: Micros::ZERO,
    }

    /// The block starts at the scanner's next pulse.
    WAIT_FOR_SCANNER: bool {
        key: "wait_for_scanner",
        label: "Wait for the scanner",
        topic: Around,
        format: FLAG,
        default: false,
    }

    /// Questions asked after the block. For a questionnaire, give one question several statements.
    ///
    /// The statements are its `items`.
    QUESTIONS: Nested {
        key: "questions",
        label: "Questions afterwards",
        topic: Around,
        format: question::LIST,
        default: Nested,
    }
}

/// The keys that can give a block its trials. A block may have only one of them.
pub const SOURCES: [&str; 3] = [TRIALS.name, TRIALS_FILE.name, GENERATE.name];

/// A block with no trials must have at least one of these keys.
const CONTENT_OTHER_THAN_TRIALS: [&str; 4] =
    [INSTRUCTIONS.name, QUIZ.name, QUESTIONS.name, REST.name];

/// These keys only make sense with trials. If a block has one of them and no trials, the trials
/// were probably forgotten.
const KEYS_THAT_NEED_TRIALS: [&str; 8] = [
    PRACTICE.name,
    SAMPLE.name,
    ORDER.name,
    REPEAT.name,
    UNTIL_PASSES.name,
    STOP_AFTER_FAILURES.name,
    TIME_LIMIT.name,
    "trial_questions",
];

/// A block as the session file has it, before the settings of a group are applied to it.
pub struct WrittenBlock<'a> {
    /// The block, still without its trials, which depend on the group's settings.
    pub block: StudyBlock,
    trials: WrittenTrials<'a>,
    overrides: Overrides<Settings>,
    pub entries: Entries<'a>,
}

/// Reads the blocks of a file, and holds the state that they share.
pub struct BlockReader<'s> {
    pub source: &'s mut Source,
    problem_seed: u64,
    /// How many visits the session file plans, if it says so.
    visits: Option<u32>,
    blocks_read: usize,
    trials_read: usize,
}

impl BlockReader<'_> {
    pub fn new(source: &mut Source, problem_seed: u64, visits: Option<u32>) -> BlockReader<'_> {
        BlockReader {
            source,
            problem_seed,
            visits,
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
        let visits = entries.get(&VISITS);
        let runs = visits
            .as_ref()
            .map(Vec::len)
            .or(self.visits.map(|count| count as usize));
        let source = &mut *self.source;
        let plan = Block {
            practice: entries.get(&PRACTICE),
            instructions: page::read_instructions(entries, &INSTRUCTIONS, source),
            quiz: question::read_all(entries, QUIZ.name, WhenAsked::Quiz(&name), source),
            quiz_tries: entries.get(&QUIZ_TRIES),
            order: entries.get(&ORDER),
            repeat: entries.get(&REPEAT),
            until_passes: entries.get(&UNTIL_PASSES),
            stop_after_failures: entries.get(&STOP_AFTER_FAILURES),
            time_limit: entries.get(&TIME_LIMIT),
            rest: entries.get(&REST),
            wait_for_scanner: entries.get(&WAIT_FOR_SCANNER),
            questions: question::read_all(
                entries,
                QUESTIONS.name,
                WhenAsked::AfterBlock(&name),
                source,
            ),
            trials: vec![],
            sampled_from: None,
            is_matched: false,
            style: Style::default(),
            name,
        };
        let trials = self.trials(entries, runs.unwrap_or(1));
        self.trials_read += trials.len();
        WrittenBlock {
            block: StudyBlock {
                plan,
                visits,
                generator: None,
                sample: read_sample(entries, trials.len()),
            },
            trials,
            overrides: settings::read(entries, self.source),
            entries,
        }
    }

    /// Reads a block's trials. `runs` is the number of visits that the block runs in.
    fn trials<'a>(&mut self, entries: Entries<'a>, runs: usize) -> WrittenTrials<'a> {
        check_sources(entries);
        match entries.table(GENERATE.name, &names(&[generate::KEYS])) {
            Some(table) => WrittenTrials::Generated {
                request: GenerateRequest::read(table, runs),
                seed: self.problem_seed,
                place: entries.place_of(GENERATE.name),
            },
            None => WrittenTrials::Listed(self.listed_trials(entries)),
        }
    }

    fn listed_trials(&mut self, entries: Entries) -> Vec<WrittenTrial> {
        if let Some(file) = entries.get(&TRIALS_FILE) {
            return trial::read_table(entries, TRIALS_FILE.name, &file, self.source);
        }
        let trials = entries.tables(&TRIALS, &trial::known_keys());
        entries.check_not_empty(TRIALS.name);
        let read = |entries| WrittenTrial::read(entries, self.source);
        trials.into_iter().filter_map(read).collect()
    }
}

fn read_sample(entries: Entries, listed: usize) -> Option<usize> {
    let sample = entries.get(&SAMPLE)? as usize;
    // A block with no trials has another fault already.
    if sample > listed && listed > 0 {
        let trials = counted(listed, "trial");
        let message = format!("`sample` is {sample}, but the block has only {trials}");
        entries.fault(SAMPLE.name, message);
    }
    Some(sample.min(listed))
}

fn check_sources(entries: Entries) {
    let given =
        |keys: &[&'static str]| Vec::from_iter(keys.iter().copied().filter(|key| entries.has(key)));
    let sources = "`trials`, `trials_file` or `generate`";
    match (&given(&SOURCES)[..], given(&KEYS_THAT_NEED_TRIALS).first()) {
        ([_], _) => {}
        ([_, ..], _) => {
            let message = format!("a block takes its trials from only one of {sources}");
            entries.fault(NAME.name, message);
        }
        ([], Some(key)) => {
            let message = format!(
                "`{key}` is only for a block with problems. Remove it, or \
                 give the block {sources}"
            );
            entries.fault(key, message);
        }
        ([], None) if given(&CONTENT_OTHER_THAN_TRIALS).is_empty() => {
            let message = format!(
                "this block is still empty. Add `instructions` or `questions`, or \
                 give it {sources}"
            );
            entries.fault(NAME.name, message);
        }
        ([], None) => {}
    }
}

impl WrittenBlock<'_> {
    pub fn name(&self) -> &str {
        &self.block.name
    }

    /// How many trials the block has in all its repetitions. If the participant decides how often
    /// to repeat it, one repetition is counted.
    pub fn length(&self) -> usize {
        self.block.sample.unwrap_or(self.trials.len())
            * self.block.repeat.times().unwrap_or(1) as usize
    }

    /// The key at which to report that the block makes the session too long.
    pub fn key_that_sets_length(&self) -> &'static str {
        [REPEAT.name, GENERATE.name, TRIALS_FILE.name]
            .into_iter()
            .find(|key| self.entries.has(key))
            .unwrap_or(TRIALS.name)
    }

    pub fn resolve(&self, group: &Settings, searches: &mut SearchBudget) -> StudyBlock {
        let settings = self.overrides.over(group);
        let faults = self.entries.faults;
        let mut block = self.block.clone();
        self.trials.give_to(&mut block, &settings, searches, faults);
        block.plan.style = settings.style();
        block.plan.take_style_of_first_trial();
        let are_trials_at_fault =
            block.trials.is_empty() && SOURCES.iter().any(|key| self.entries.has(key));
        if are_trials_at_fault {
            return block;
        }
        if let Some(pages) = &block.instructions {
            let place = self.entries.place_of(INSTRUCTIONS.name);
            placeholders::check(pages, &block.trials, place, faults);
        }
        stopping::check(self.entries, &block);
        check_generated_subgoal(self.entries, &block);
        settings::warn_if_never_due(self.entries, block.trials.iter());
        block
    }
}

/// The format of `repeat`: a number of times, or "ask".
struct Repetitions;

impl Format for Repetitions {
    type Value = Repeat;

    fn accepts(&self) -> Accepts {
        Accepts::Other("a whole number from 1, or `ask`")
    }

    fn read(&self, node: &Node) -> Parsed<Repeat> {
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

/// Refuses a fixed subgoal in a block whose problems are drawn for each session, because the
/// subgoal cannot be checked against problems that are not known yet.
fn check_generated_subgoal(entries: Entries, block: &StudyBlock) {
    let has_board = |trial: &TrialPlan| matches!(trial.settings.subgoal, Some(Subgoal::Board(_)));
    if block.is_drawn_anew() && block.trials.iter().any(has_board) {
        let message =
            "with `per_participant` or `fresh`, `subgoal` cannot be a board: set it to true";
        entries.fault("subgoal", message);
    }
}

pub const VISIT_NUMBER: Whole = Whole(1..=100);

const VISIT_LIST: Custom<Vec<u32>> = numbers("a list such as `[1, 3]`", visit_list);

fn visit_list(node: &Node) -> Parsed<Vec<u32>> {
    let visits = node.list(|visit| VISIT_NUMBER.read(visit))?;
    let distinct: BTreeSet<u32> = visits.into_iter().collect();
    Ok(distinct.into_iter().collect())
}
