//! A block's `generate` table.

use super::block::TRIAL_COUNT;
use super::problem::{DISK_COUNT, STATE};
use super::settings::MAX_MOVES;
use crate::english::counted;
use crate::protocol::generator::{Generator, GoalShape, ProblemSet, TooFew, largest_minimum};
use crate::protocol::reader::format::{Bounds, FLAG, Optional, keyword};
use crate::protocol::reader::{Entries, TableKind, keys};
use crate::puzzle::State;

pub const KIND: TableKind = TableKind {
    fresh: "{ count = 5, disks = 4 }",
    ..TableKind::new("generator", || KEYS.to_vec())
};

keys! {
    /// Required: how many problems.
    COUNT: Option<u32> { key: "count", format: Optional(TRIAL_COUNT) }

    /// How many disks each has. It is required, unless there is a `start`.
    DISKS: Option<u8> { key: "disks", format: Optional(DISK_COUNT) }

    /// The fewest moves that solve them. By default, any.
    MINIMUM_MOVES: Option<(u32, u32)> {
        key: "minimum_moves",
        format: Optional(Bounds(1..=MAX_MOVES)),
    }

    /// A `tower` stands on one peg, and a `flat` goal on more.
    GOAL: GoalShape { key: "goal", format: keyword(), default: GoalShape::Any }

    /// Each participant and visit gets another set, with the same minima.
    PER_PARTICIPANT: bool { key: "per_participant", format: FLAG, default: false }

    /// Every problem starts from this board.
    START: Option<State> { key: "start", format: Optional(STATE) }

    /// [Parallel forms](#visits): no problem that this participant has in another block or visit.
    FRESH: bool { key: "fresh", format: FLAG, default: false }
}

/// `runs` is how many visits the block runs in.
pub fn read(entries: Entries, runs: usize) -> Option<Generator> {
    let count = entries.require(&COUNT);
    let start = entries.get(&START);
    let disks = disks(entries, start);
    let goal = entries.get(&GOAL);
    let per_participant = entries.get(&PER_PARTICIPANT);
    let fresh = entries.get(&FRESH);
    let minima = entries.get(&MINIMUM_MOVES);
    let count = count? as usize;
    let disks = disks?;
    let largest = largest_minimum(disks);
    let (least, most) = minima.unwrap_or((1, largest));
    let set = ProblemSet {
        count,
        disks,
        goal,
        start,
        minima: least..=most,
        per_participant,
        fresh_runs: fresh.then_some(runs),
    };
    match Generator::new(set) {
        Ok(generator) => Some(generator),
        Err(TooFew { available }) => {
            let each_visit = if fresh && runs > 1 {
                format!(" for each of {runs} visits")
            } else {
                String::new()
            };
            let from = start.map(|start| format!("start {start}, "));
            let message = format!(
                "`generate` asks for {}, but only {available}{each_visit} have {disks} disks, \
                 {}goal = \"{goal}\" and a minimum of {least} to {most} moves (the largest minimum \
                 with {disks} disks is {largest})",
                counted(count, "problem"),
                from.unwrap_or_default(),
            );
            entries.fault(COUNT.name, message);
            None
        }
    }
}

fn disks(entries: Entries, start: Option<State>) -> Option<u8> {
    if !entries.has(START.name) {
        return entries.require(&DISKS);
    }
    let of_start = start?.disks();
    if let Some(disks) = entries.get(&DISKS)
        && disks != of_start
    {
        let message = format!("`start` has {of_start} disks, but `disks` is {disks}");
        entries.fault(START.name, message);
    }
    Some(of_start)
}
