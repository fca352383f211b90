//! Reads a block's `generate` table, and makes the generator that it asks for.

mod demands;
mod too_few;

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::problem::{DISK_COUNT, STATE};
use super::trial::TRIAL_COUNT;
use crate::base::english::counted;
use crate::engine::blueprint::generator::{Generator, GoalShape, ProblemKind, ProblemSet};
use crate::engine::plan::MAX_MOVES;
use crate::engine::tower::{Rules, State};
use crate::study::reader::format::{Bounds, FLAG, NAME, Optional, Span, keyword};
use crate::study::reader::{Entries, TableKind, keys};

pub const KIND: TableKind = TableKind {
    initial_toml: "{ count = 5, disks = 3 }",
    ..TableKind::new("generator", || KEYS.to_vec())
};

keys! {
    /// The problems are spread evenly from easy to hard, and the easiest comes first.
    ///
    /// It is required.
    COUNT: Option<u32> { key: "count", label: "Number of problems", format: Optional(TRIAL_COUNT) }

    /// How many pieces each problem has. In Hanoi it is required, unless all problems have one start.
    /// For London the default is as many balls as the tallest peg holds, and at least 3.
    DISKS: Option<u8> { key: "disks", label: "Disks or balls", format: Optional(DISK_COUNT) }

    /// The fewest moves that solve each problem. By default, any number is allowed.
    MINIMUM_MOVES: Option<(u32, u32)> {
        key: "minimum_moves",
        label: "Moves needed",
        format: Optional(Bounds(1..=MAX_MOVES)),
    }

    /// A share from 0 to 1, which a [model](model.md) predicts only for three balls on pegs of 3, 2
    /// and 1. One number allows 0.005 either way.
    PREDICTED_OPTIMAL: Option<(f64, f64)> {
        key: "predicted_optimal",
        label: "Share of adults expected to solve it optimally",
        topic: Structure,
        shown_if: ["puzzle = london"],
        format: Optional(Span(0.0..=1.0)),
    }

    /// How often a shortest solution of each problem has to take a piece away from where the goal has it.
    GOAL_CONFLICTS: Option<(u32, u32)> {
        key: "goal_conflicts",
        topic: Structure,
        format: Optional(Bounds(0..=MAX_MOVES)),
    }

    /// How many different shortest solutions each problem has.
    SHORTEST_PATHS: Option<(u32, u32)> {
        key: "shortest_paths",
        label: "Number of shortest solutions",
        topic: Structure,
        format: Optional(Bounds(1..=MAX_MOVES)),
    }

    /// A goal on several pegs makes it less clear which piece to place first.
    ///
    /// A `tower` stands on one peg, and a `flat` goal on several.
    GOAL: GoalShape {
        key: "goal",
        label: "Shape of the goal",
        choices: ["tower" => "On one peg", "flat" => "On several pegs"],
        topic: Structure,
        format: keyword(),
        default: GoalShape::Any,
    }

    /// Draws another set for each participant and visit, with the same minimum numbers of moves.
    PER_PARTICIPANT: bool {
        key: "per_participant",
        label: "Other problems for each participant",
        topic: Forms,
        format: FLAG,
        default: false,
    }

    /// Every problem starts from this board, such as AAA in Hanoi or RG/B/0 in London.
    START: Option<State> {
        key: "start",
        label: "Common start",
        topic: Structure,
        format: Optional(STATE),
    }

    /// A later visit gets other problems that need the same numbers of moves, as a [parallel
    /// form](#visits). So does a later block.
    FRESH: bool {
        key: "fresh",
        label: "Never give a person the same problem twice",
        topic: Forms,
        usual: true,
        format: FLAG,
        default: false,
    }

    /// Whether London's parallel forms are [matched on predicted
    /// difficulty](choosing-problems.md#parallel-forms). By default they are, except that a set which is
    /// listed for everybody stays as it is.
    MATCH_DIFFICULTY: Option<bool> {
        key: "match_difficulty",
        label: "Match forms on difficulty",
        topic: Forms,
        shown_if: ["puzzle = london"],
        format: Optional(FLAG),
    }

    /// Which problems are drawn depends on the block's name. After renaming the block, give its
    /// earlier name here to keep the same problems.
    DRAWN_AS: Option<String> {
        key: "drawn_as",
        label: "Block's earlier name",
        topic: Rare,
        format: Optional(NAME),
    }
}

/// A `generate` table, before it is known which puzzle each group plays in the block.
pub struct GenerateRequest<'a> {
    entries: Entries<'a>,
    pub count: usize,
    /// How many visits the block runs in.
    runs: usize,
    /// The generator that was made for each puzzle. Groups usually play the same puzzle, and then
    /// share one generator.
    made: RefCell<BTreeMap<Rules, Option<Generator>>>,
}

impl<'a> GenerateRequest<'a> {
    pub fn read(entries: Entries<'a>, runs: usize) -> GenerateRequest<'a> {
        GenerateRequest {
            entries,
            count: entries.require(&COUNT).unwrap_or(0) as usize,
            runs,
            made: RefCell::default(),
        }
    }

    /// The generator for a puzzle with these rules. The result is `None` if a fault was recorded.
    pub fn generator(&self, rules: Rules) -> Option<Generator> {
        let mut made = self.made.borrow_mut();
        made.entry(rules)
            .or_insert_with(|| self.make(rules))
            .clone()
    }

    fn make(&self, rules: Rules) -> Option<Generator> {
        let entries = self.entries;
        let goal = entries.get(&GOAL);
        let per_participant = entries.get(&PER_PARTICIPANT);
        let fresh = entries.get(&FRESH);
        let minima = entries.get(&MINIMUM_MOVES);
        let start = entries.get(&START);
        let kind = ProblemKind {
            rules,
            pieces: pieces(entries, rules, start)?,
            goal,
            start,
        };
        if self.count == 0 {
            return None;
        }
        let (least, most) = minima.unwrap_or((1, MAX_MOVES));
        let set = ProblemSet {
            count: self.count,
            kind,
            minima: least..=most,
            demands: demands::read(entries, kind)?,
            per_participant,
            fresh_runs: fresh.then_some(self.runs),
            match_difficulty: demands::read_matching(entries, kind),
        };
        match Generator::new(&set) {
            Ok(mut generator) => {
                generator.drawn_as = entries.get(&DRAWN_AS);
                Some(generator)
            }
            Err(too_few) => {
                entries.fault(COUNT.name, too_few::describe(&too_few, &set));
                None
            }
        }
    }
}

fn pieces(entries: Entries, rules: Rules, start: Option<State>) -> Option<u8> {
    if entries.has(START.name) {
        return pieces_of_start(entries, rules, start?);
    }
    let pieces = match rules.capacities() {
        Some(capacities) if !entries.has(DISKS.name) => capacities.usual_balls(),
        _ => entries.require(&DISKS)?,
    };
    let allowed = rules.piece_counts();
    if !allowed.contains(&pieces) {
        let (least, most) = allowed.into_inner();
        let qualifier = rules.qualifier();
        let message = format!("`disks` must be from {least} to {most}{qualifier}, not {pieces}");
        entries.fault(DISKS.name, message);
        return None;
    }
    Some(pieces)
}

fn pieces_of_start(entries: Entries, rules: Rules, start: State) -> Option<u8> {
    if let Err(misfit) = rules.check(start) {
        entries.fault(START.name, format!("`start` {start} {misfit}"));
        return None;
    }
    if let Some(disks) = entries.get(&DISKS)
        && disks != start.pieces()
    {
        let found = counted(start.pieces().into(), rules.puzzle().noun());
        let message = format!("`start` has {found}, but `disks` is {disks}");
        entries.fault(START.name, message);
    }
    Some(start.pieces())
}
