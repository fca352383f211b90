//! Reads a trial, which is written in the session file or as a row of a table of trials.

mod conflicts;
mod table;
mod task;

use task::WrittenTask;

use super::page::{self, PAGES};
use super::problem::{DISK_COUNT, STATE};
use super::{placeholders, settings};
use crate::engine::plan::{MAX_MOVES, Pages, Settings, TrialPlan};
use crate::engine::tower::{MAX_DISKS, Problem, Rules, RulesError, State};
use crate::study::MAX_TRIALS;
use crate::study::reader::format::{self, Bounds, FLAG, Optional, TEXT, Whole};
use crate::study::reader::{
    Entries, Faults, Nested, Overrides, Place, Section, TableKind, keys, names,
};
use crate::study::source::Source;

pub use table::read_table;
pub use task::SearchBudget;

pub const TRIAL_COUNT: Whole = Whole(1..=MAX_TRIALS as u32);

pub const KIND: TableKind = TableKind {
    takes_settings: true,
    initial_toml: "{ disks = 3 }",
    ..TableKind::new("trial", || KEYS.to_vec())
};

keys! {
    /// Without a start and a goal, the problem is to move a tower of so many disks from peg A to
    /// peg B.
    DISKS: Option<u8> {
        key: "disks",
        label: "Number of disks",
        topic: Notation,
        shown_if: ["puzzle = hanoi"],
        format: Optional(DISK_COUNT),
    }

    /// In Hanoi, each disk's peg from the smallest disk on, such as AAB. [In
    /// London](towers.md#the-tower-of-london), each peg's balls from the bottom, such as RG/B/0.
    ///
    /// Hanoi's stacks may be written from the bottom, as in `{ A = [2, 1], B = [3] }`, and London's
    /// boards as PEBL writes them.
    START: Option<State> { key: "start", topic: Notation, format: Optional(STATE) }

    /// The board to reach, written in the same way as the start.
    GOAL: Option<State> { key: "goal", topic: Notation, format: Optional(STATE) }

    /// The data and the report use this name. By default it is made of the start and the goal.
    ///
    /// The name is in the column `problem`, and by default has the form `START_GOAL`.
    NAME: Option<String> {
        key: "name",
        label: "Name of the problem",
        topic: Rare,
        format: Optional(format::NAME),
    }

    /// The participant picks the number of disks from this range, in place of a fixed problem.
    CHOOSE_DISKS: Option<(u32, u32)> {
        key: "choose_disks",
        label: "Let the participant choose the disks",
        topic: Rare,
        shown_if: ["puzzle = hanoi"],
        format: Optional(Bounds(1..=MAX_DISKS as u32)),
    }

    /// The problem does not count among the failures in a row that end a block.
    EXEMPT: bool {
        key: "exempt",
        label: "Failing this does not stop the block",
        topic: Rare,
        format: FLAG,
        default: false,
    }

    /// Pages shown before this problem.
    INSTRUCTIONS: Nested { key: "instructions", topic: Rare, format: PAGES, default: Nested }

    /// The program works out the minimum itself, and reports a fault if your number differs.
    MINIMUM_MOVES: Option<u32> {
        key: "minimum_moves",
        label: "Expected minimum of moves",
        topic: Notation,
        format: Optional(Whole(0..=MAX_MOVES)),
    }

    /// A note for yourself, which the program ignores.
    NOTE: Option<String> { key: "note", topic: Rare, format: Optional(TEXT) }
}

/// The names of all the keys that a trial may have: its own keys and the settings.
pub fn known_keys() -> Vec<&'static str> {
    names(&[KEYS, Settings::KEYS])
}

/// A trial as the session file has it, before the settings of its group and block are applied.
pub struct WrittenTrial {
    name: Option<String>,
    task: WrittenTask,
    exempt: bool,
    instructions: Option<Pages>,
    overrides: Overrides<Settings>,
    /// Where the trial itself sets `pegs`, and in the next fields `capacities` and `move_limit`.
    /// `None` means that it inherits the value, which may be meant for other trials.
    own_pegs: Option<Place>,
    own_capacities: Option<Place>,
    own_move_limit: Option<Place>,
    /// Where to report a fault that shows only once the settings are known.
    pub place: Place,
}

impl WrittenTrial {
    pub fn read(entries: Entries, source: &mut Source) -> Option<WrittenTrial> {
        let own = |key| Some(entries.node(key)?.place.clone());
        Some(WrittenTrial {
            own_pegs: own("pegs"),
            own_capacities: own("capacities"),
            own_move_limit: own("move_limit"),
            name: entries.get(&NAME),
            overrides: settings::read(entries, source),
            exempt: entries.get(&EXEMPT),
            instructions: page::read_instructions(entries, &INSTRUCTIONS, source),
            task: WrittenTask::read(entries)?,
            place: entries.place().clone(),
        })
    }

    pub fn generated(problem: Problem, place: &Place) -> WrittenTrial {
        WrittenTrial {
            name: None,
            task: WrittenTask::Generated(problem),
            exempt: false,
            instructions: None,
            overrides: Overrides::default(),
            own_pegs: None,
            own_capacities: None,
            own_move_limit: None,
            place: place.clone(),
        }
    }

    /// Applies the trial's own settings on top of the block's. The result is `None` if the problem
    /// does not fit the rules of the resulting puzzle.
    pub fn resolve(&self, block: &Settings, faults: &Faults) -> Option<TrialPlan> {
        let settings = self.overrides.over(block);
        self.check_own_size(&settings, faults);
        Some(TrialPlan {
            name: self.name.clone(),
            task: self.task.under(settings.rules(), faults)?,
            exempt: self.exempt,
            instructions: self.instructions.clone(),
            settings,
            imported: None,
        })
    }

    fn check_own_size(&self, settings: &Settings, faults: &Faults) {
        // A trial may inherit a size that is meant for the other puzzle, so only its own keys
        // count.
        let pegs = self.own_pegs.as_ref().map(|_| settings.pegs);
        let own_capacities = self.own_capacities.as_ref().map(|_| settings.capacities);
        let capacities = own_capacities.or(settings.rules().capacities());
        let (place, message) = match Rules::stated(settings.puzzle, pegs, capacities) {
            Ok(_) => return,
            Err(RulesError::CapacitiesInHanoi) => {
                let message = "`capacities` needs puzzle = \"london\"";
                (&self.own_capacities, message.to_owned())
            }
            Err(cause @ RulesError::OtherPegs(_)) => {
                let message = format!("`pegs` is {}, but {cause}", settings.pegs);
                (&self.own_pegs, message)
            }
        };
        faults.add(place.as_ref().unwrap_or(&self.place), message);
    }

    /// Runs the checks that need the problem's minimum number of moves, which may take a long
    /// search.
    pub fn check(&self, resolved: &TrialPlan, faults: &Faults) {
        self.task.check_minimum(resolved.task, faults);
        let limit_place = self.own_move_limit.as_ref().unwrap_or(&self.place);
        conflicts::check(resolved, &self.place, limit_place, faults);
        if let Some(pages) = &resolved.instructions {
            placeholders::check(pages, std::slice::from_ref(resolved), &self.place, faults);
        }
    }
}
