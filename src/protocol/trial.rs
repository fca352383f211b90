//! A trial as written: its problem, inline or in a table, and its own settings.

use std::rc::Rc;

use super::fault::{Faults, Place};
use super::instructions;
use super::plan::{Task, TrialPlan};
use super::settings::{self, MAX_MOVES, Overrides, Settings};
use super::value::{Keys, Node, Reading, Value};
use crate::puzzle::{MAX_DISKS, Peg, Problem, State};
use crate::table::{self, Expected, Table};

pub const KEYS: &[&str] = &[
    "disks",
    "start",
    "goal",
    "name",
    "choose_disks",
    "exempt",
    "instructions",
    "minimum_moves",
    "note",
];

/// A trial before the settings of its group and block are known.
pub(super) struct Draft {
    plan: TrialPlan,
    overrides: Overrides,
    place: Place,
}

impl Draft {
    pub fn read(keys: Keys) -> Option<Draft> {
        let (name, overrides) = (keys.get("name", Node::name), Overrides::read(keys));
        let exempt = keys.get("exempt", Node::flag).unwrap_or(false);
        let instructions = instructions::page(keys, "instructions", instructions::read);
        let plan = TrialPlan {
            name,
            exempt,
            instructions,
            ..TrialPlan::new(task(keys)?)
        };
        Some(Draft {
            plan,
            overrides,
            place: keys.place_of("move_limit").clone(),
        })
    }

    pub fn generated(problem: Problem, place: &Place) -> Draft {
        Draft {
            plan: TrialPlan::new(Task::Fixed(problem)),
            overrides: Overrides::default(),
            place: place.clone(),
        }
    }

    pub fn resolve(&self, block: &Settings, faults: &Faults) -> TrialPlan {
        let trial = TrialPlan {
            settings: self.overrides.over(block),
            ..self.plan.clone()
        };
        let hardest = trial.task.hardest();
        if let Some(limit) = trial
            .settings
            .moves_allowed(hardest.minimum())
            .filter(|&limit| limit < hardest.minimum())
        {
            let (start, goal, minimum) = (hardest.start(), hardest.goal(), hardest.minimum());
            faults.add(
                &self.place,
                format!(
                    "`move_limit` is {limit}, but {start} to {goal} needs at least {minimum} moves"
                ),
            );
        }
        if let Some(text) = &trial.instructions {
            instructions::check(text, std::slice::from_ref(&trial), &self.place, faults);
        }
        trial
    }
}

fn task(keys: Keys) -> Option<Task> {
    let most = u32::from(MAX_DISKS);
    if keys.has("choose_disks") {
        if let Some(other) = ["disks", "start", "goal", "minimum_moves"]
            .into_iter()
            .find(|key| keys.has(key))
        {
            keys.fault(
                other,
                format!("`{other}` cannot go with `choose_disks`, where the participant picks the problem"),
            );
        }
        let (least, most) = keys.get("choose_disks", |node| node.bounds(1..=most))?;
        return Some(Task::Choose(least as u8, most as u8));
    }
    let disks = keys
        .get("disks", |node| node.whole(1..=most))
        .map(|disks| disks as u8);
    let (start, goal) = (keys.get("start", state), keys.get("goal", state));
    if [
        ("disks", disks.is_some()),
        ("start", start.is_some()),
        ("goal", goal.is_some()),
    ]
    .into_iter()
    .any(|(key, read)| keys.has(key) && !read)
    {
        return None;
    }
    let Some(count) = disks.or(start.map(|start| start.disks())) else {
        keys.fault(
            "start",
            "a trial needs `disks`, or `start` and `goal`, or `choose_disks`",
        );
        return None;
    };
    let classic = Problem::classic(count);
    let (start, goal) = (
        start.unwrap_or(classic.start()),
        goal.unwrap_or(classic.goal()),
    );
    if let Some((key, state)) = [("start", start), ("goal", goal)]
        .into_iter()
        .find(|(_, state)| state.disks() != count)
    {
        keys.fault(
            key,
            format!(
                "`{key}` {state} has {} disks, but the trial has {count}",
                state.disks()
            ),
        );
        return None;
    }
    if start == goal {
        keys.fault(
            "goal",
            format!("the start and the goal are both {start}, so there is nothing to solve"),
        );
        return None;
    }
    let problem = Problem::new(start, goal)?;
    if let Some(stated) = keys
        .get("minimum_moves", |node| node.whole(0..=MAX_MOVES))
        .filter(|&n| n != problem.minimum())
    {
        let minimum = problem.minimum();
        keys.fault(
            "minimum_moves",
            format!("`minimum_moves` is {stated}, but {start} to {goal} takes {minimum}"),
        );
    }
    Some(Task::Fixed(problem))
}

fn state(node: &Node) -> Reading<State> {
    const FORM: &str = "Write one peg letter per disk, smallest first, as in \"AAB\"";
    let Value::Table(stacks) = &node.value else {
        let text = node.text().map_err(|_| format!("is not a state. {FORM}"))?;
        return text
            .parse()
            .map_err(|cause| format!("is not a state: {cause}. {FORM}"));
    };
    let mut placed = Vec::new();
    for (peg, _, stack) in stacks {
        let peg: Peg = peg
            .parse()
            .map_err(|cause| format!("is not a state: {cause}"))?;
        if matches!(&stack.value, Value::List(disks) if disks.is_empty()) {
            continue;
        }
        let disks = stack
            .list(|disk| disk.whole(1..=MAX_DISKS.into()))
            .map_err(|cause| format!("has a disk that {cause}"))?;
        if !disks.is_sorted_by(|below, above| below >= above) {
            return Err(format!(
                "has a larger disk on a smaller one on peg {peg}: list a stack bottom first, as in [3, 2]"
            ));
        }
        placed.extend(disks.into_iter().map(|disk| (disk, peg)));
    }
    placed.sort();
    if !placed
        .iter()
        .map(|&(disk, _)| disk)
        .eq(1..=placed.len() as u32)
    {
        return Err(format!(
            "must hold each of the disks 1 to {} once",
            placed.len()
        ));
    }
    State::new(&placed.into_iter().map(|(_, peg)| peg).collect::<Vec<_>>())
        .map_err(|cause| format!("is not a state: {cause}"))
}

/// Reads each row of a table as if it were a trial written inline.
pub(super) fn from_table(block: Keys, file: &str, bytes: &[u8]) -> Vec<Draft> {
    let fault =
        |message: &str| block.fault("trials_file", format!("`trials_file` {file}: {message}"));
    let expected = Expected {
        known: &[KEYS, settings::KEYS].concat(),
        essential: &["disks", "start", "choose_disks"],
        ignored: &["note"],
        decimal_columns: &[
            "time_limit_s",
            "move_limit_factor",
            "preview_s",
            "lockout_ms",
            "advance_s",
        ],
        max_rows: super::MAX_TRIALS,
    };
    let Table {
        unknown,
        rows,
        decimal_mark,
        notes,
        ..
    } = match table::parse(bytes, &expected) {
        Ok(table) => table,
        Err(cause) => {
            fault(&cause.to_string());
            return vec![];
        }
    };
    for complaint in unknown {
        fault(&format!(
            "{complaint} (name a column `note` to have it ignored)"
        ));
    }
    for note in notes {
        block.warn("trials_file", format!("`trials_file` {file}: {note}"));
    }
    if rows.is_empty() {
        fault("there are no rows under its header");
    }
    let file: Rc<str> = file.into();
    let read = |row: table::Row| {
        let place = |column| Place::Cell {
            file: file.clone(),
            row: row.number,
            column,
        };
        let cells = row.cells.into_iter().map(|(key, cell)| {
            (
                key.to_owned(),
                place(Some(key)),
                Node {
                    value: Value::Cell(cell, decimal_mark),
                    place: place(Some(key)),
                },
            )
        });
        let node = Node {
            value: Value::Table(cells.collect()),
            place: place(None),
        };
        Draft::read(Keys::open(&node, &[KEYS, settings::KEYS], block.faults)?)
    };
    rows.into_iter().filter_map(read).collect()
}
