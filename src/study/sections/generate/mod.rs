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
    /// Required. How many problems to generate.
    COUNT: Option<u32> {
        key: "count",
        label: "Number of problems",
        format: Optional(TRIAL_COUNT),
    }

    /// How many disks or balls each problem has. Hanoi needs this key or a `start`. For London the
    /// default is as many balls as its tallest peg holds, and at least 3.
    DISKS: Option<u8> { key: "disks", format: Optional(DISK_COUNT) }

    /// The fewest moves that solve each problem. By default, any number is allowed.
    MINIMUM_MOVES: Option<(u32, u32)> {
        key: "minimum_moves",
        format: Optional(Bounds(1..=MAX_MOVES)),
    }

    /// The [share of adults](model.md) who are expected to solve each problem in the fewest moves. One
    /// number allows 0.005 either way. Only London with three balls on pegs of 3, 2 and 1 has it.
    PREDICTED_OPTIMAL: Option<(f64, f64)> {
        key: "predicted_optimal",
        label: "Predicted share solved optimally",
        format: Optional(Span(0.0..=1.0)),
    }

    /// How often a shortest solution of each problem has to take a piece away from where the goal has it.
    GOAL_CONFLICTS: Option<(u32, u32)> {
        key: "goal_conflicts",
        format: Optional(Bounds(0..=MAX_MOVES)),
    }

    /// How many different shortest solutions each problem has.
    SHORTEST_PATHS: Option<(u32, u32)> {
        key: "shortest_paths",
        format: Optional(Bounds(1..=MAX_MOVES)),
    }

    /// The shape of the goals. A `tower` stands on one peg, and a `flat` goal on several.
    GOAL: GoalShape {
        key: "goal",
        label: "Shape of the goal",
        format: keyword(),
        default: GoalShape::Any,
    }

    /// Draws another set for each participant and visit, with the same minimum numbers of moves.
    PER_PARTICIPANT: bool {
        key: "per_participant",
        label: "New set for each participant",
        format: FLAG,
        default: false,
    }

    /// Every problem starts from this board.
    START: Option<State> { key: "start", format: Optional(STATE) }

    /// [Parallel forms](#visits): avoids every problem that the participant has in another block or
    /// visit.
    FRESH: bool {
        key: "fresh",
        label: "No repeated problems",
        format: FLAG,
        default: false,
    }

    /// Whether London's parallel forms are [matched on predicted
    /// difficulty](choosing-problems.md#parallel-forms). By default they are, except that a set which is
    /// listed for everybody stays as it is.
    MATCH_DIFFICULTY: Option<bool> {
        key: "match_difficulty",
        label: "Match forms on difficulty",
        format: Optional(FLAG),
    }

    /// Which problems are drawn depends on the block's name. After renaming the block, give its
    /// earlier name here to keep the same problems.
    DRAWN_AS: Option<String> {
        key: "drawn_as",
        label: "Block's earlier name",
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
