//! Distinct random problems with exact minima.

use std::collections::{BTreeMap, BTreeSet};

use super::value::{Keys, Node};
use crate::english::counted;
use crate::keyword::keyword_enum;
use crate::puzzle::{MAX_DISKS, Peg, Problem, State};
use crate::random::Random;

pub const KEYS: &[&str] = &["count", "disks", "minimum_moves", "goal", "per_participant"];

/// From here on, each minimum has more problems with flat goals than a session can hold. The fewest are the
/// 19,674 of one move with eight disks.
const PLENTY_OF_DISKS: u8 = 8;

keyword_enum! { GoalShape { Tower, Flat, Any } }

#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    disks: u8,
    goal: GoalShape,
    /// How many problems to draw of each minimum.
    shares: BTreeMap<u32, usize>,
    pub per_participant: bool,
}

impl Generator {
    pub(super) fn read(keys: Keys) -> Option<Generator> {
        let count = keys.require("count", |node| node.whole(1..=super::MAX_TRIALS as u32));
        let disks = keys.require("disks", |node| node.whole(1..=MAX_DISKS.into()));
        let goal = keys.get("goal", Node::word).unwrap_or(GoalShape::Any);
        let per_participant = keys.get("per_participant", Node::flag).unwrap_or(false);
        let bounds = keys.get("minimum_moves", |node| {
            node.bounds(1..=super::settings::MAX_MOVES)
        });
        let (count, disks) = (count? as usize, disks? as u8);
        let farthest = (1 << disks) - 1;
        let (least, most) = bounds.unwrap_or((1, farthest));
        let mut room = capacity(disks, goal);
        room.retain(|minimum, _| (least..=most).contains(minimum));
        // The sample decides wherever it is enough, because released seeds depend on it.
        if disks >= PLENTY_OF_DISKS
            && goal != GoalShape::Tower
            && room.values().sum::<usize>() < count
        {
            room = (least..=most.min(farthest))
                .map(|minimum| (minimum, count))
                .collect();
        }
        let available: usize = room.values().sum();
        if available < count {
            let message = format!(
                "`generate` asks for {}, but only {available} have {disks} disks, goal = \"{goal}\" and \
                 a minimum of {least} to {most} moves (the largest minimum with {disks} disks is {farthest})",
                counted(count, "problem")
            );
            keys.fault("count", message);
            return None;
        }
        Some(Generator {
            disks,
            goal,
            shares: spread(count, room),
            per_participant,
        })
    }

    /// Easiest first.
    pub fn problems(&self, random: &mut Random) -> Vec<Problem> {
        let (mut wanted, mut found) = (self.shares.clone(), BTreeSet::new());
        let mut problems = Vec::new();
        while !wanted.is_empty() {
            let Some(problem) = self.candidate(random) else {
                continue;
            };
            let Some(left) = wanted.get_mut(&problem.minimum()) else {
                continue;
            };
            if found.insert(problem) {
                problems.push(problem);
                *left -= 1;
                if *left == 0 {
                    wanted.remove(&problem.minimum());
                }
            }
        }
        problems.sort_by_key(|problem| problem.minimum());
        problems
    }

    /// Only the smaller disks are scattered, or short problems would hardly ever come up.
    fn candidate(&self, random: &mut Random) -> Option<Problem> {
        let goal = match self.goal {
            GoalShape::Tower => State::tower(self.disks, *random.pick(&Peg::ALL)),
            _ => State::from_fn(self.disks, |_| *random.pick(&Peg::ALL)),
        };
        let scattered = 1 + random.below(self.disks.into());
        let start = State::from_fn(self.disks, |disk| {
            if usize::from(disk) <= scattered {
                *random.pick(&Peg::ALL)
            } else {
                goal.pegs()[usize::from(disk) - 1]
            }
        });
        Problem::new(start, goal).filter(|_| self.goal.fits(goal))
    }
}

impl GoalShape {
    fn fits(self, goal: State) -> bool {
        self == GoalShape::Any || goal.is_tower() == (self == GoalShape::Tower)
    }
}

/// How many problems there are of each minimum. Counting every pair is slow past seven disks, so there a
/// sample of the goals gives a lower bound.
fn capacity(disks: u8, shape: GoalShape) -> BTreeMap<u32, usize> {
    let goals: Vec<State> = State::all(disks).filter(|&goal| shape.fits(goal)).collect();
    let starts: Vec<State> = State::all(disks).collect();
    let most_goals = 5_000_000 / starts.len();
    let mut counts = vec![0; 1 << disks];
    for goal in goals
        .iter()
        .step_by(goals.len().div_ceil(most_goals).max(1))
    {
        starts
            .iter()
            .filter_map(|start| start.distance(*goal))
            .for_each(|moves| counts[moves as usize] += 1);
    }
    (0..)
        .zip(counts)
        .skip(1)
        .filter(|&(_, count)| count > 0)
        .collect()
}

/// Shares `count` out as evenly over the minima as their `room` allows.
fn spread(mut count: usize, mut room: BTreeMap<u32, usize>) -> BTreeMap<u32, usize> {
    let mut shares = BTreeMap::new();
    while count > 0 {
        let open: Vec<u32> = room
            .iter()
            .filter(|&(_, &left)| left > 0)
            .map(|(&minimum, _)| minimum)
            .collect();
        let taken = count.min(open.len());
        for turn in 0..taken {
            let minimum = open[if taken == 1 {
                open.len() / 2
            } else {
                turn * (open.len() - 1) / (taken - 1)
            }];
            *shares.entry(minimum).or_default() += 1;
            room.entry(minimum).and_modify(|left| *left -= 1);
        }
        count -= taken;
    }
    shares
}
