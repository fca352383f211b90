//! A block's `generate` table.

use super::block::TRIAL_COUNT;
use super::problem::DISK_COUNT;
use super::settings::MAX_MOVES;
use crate::english::counted;
use crate::protocol::generator::{Generator, GoalShape, ProblemSet, TooFew, largest_minimum};
use crate::protocol::reader::format::{Bounds, FLAG, Optional, keyword};
use crate::protocol::reader::{Entries, keys};

keys! {
    /// Required: how many problems.
    COUNT: Option<u32> { key: "count", format: Optional(TRIAL_COUNT) }

    /// Required: how many disks each has.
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
}

pub fn read(entries: Entries) -> Option<Generator> {
    let count = entries.require(&COUNT);
    let disks = entries.require(&DISKS);
    let goal = entries.get(&GOAL);
    let per_participant = entries.get(&PER_PARTICIPANT);
    let minima = entries.get(&MINIMUM_MOVES);
    let count = count? as usize;
    let disks = disks?;
    let largest = largest_minimum(disks);
    let (least, most) = minima.unwrap_or((1, largest));
    let set = ProblemSet {
        count,
        disks,
        goal,
        minima: least..=most,
    };
    match Generator::new(set, per_participant) {
        Ok(generator) => Some(generator),
        Err(TooFew { available }) => {
            let message = format!(
                "`generate` asks for {}, but only {available} have {disks} disks, \
                 goal = \"{goal}\" and a minimum of {least} to {most} moves (the largest minimum \
                 with {disks} disks is {largest})",
                counted(count, "problem")
            );
            entries.fault(COUNT.name, message);
            None
        }
    }
}
