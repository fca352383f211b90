//! A valid session file's trials, for reading and as CSV.

use crate::english::counted;
use crate::measure::Cell;
use crate::protocol::{Block, BlockOrder, Group, Order, Protocol, Repeat, TrialPlan};
use crate::table::write::{self, BOM};
use crate::time::Micros;

/// The settings that a trial's line puts in words. Any other is shown as `key = value`.
const SETTINGS_IN_WORDS: [&str; 5] = [
    "move_limit",
    "time_limit_s",
    "preview_s",
    "advance_s",
    "lockout_ms",
];

const CSV_HEADER: [&str; 11] = [
    "block",
    "problem",
    "disks",
    "start",
    "goal",
    "minimum_moves",
    "group",
    "practice",
    "mode",
    "move_limit",
    "time_limit_s",
];

pub fn text(protocol: &Protocol) -> Vec<String> {
    let verdict = match protocol.warnings.len() {
        0 => "is valid".to_owned(),
        count => format!("runs, but has {}", counted(count, "warning")),
    };
    let study = &protocol.study;
    let mut lines = vec![format!("The session file of `{study}` {verdict}.")];
    let order = protocol.block_order;
    if order != BlockOrder::Fixed {
        lines.push(format!("The order of the blocks is {order}."));
    }
    for group in &protocol.groups {
        if !group.name.is_empty() {
            lines.push(format!("\nGroup {}", group.name));
        }
        for block in &group.blocks {
            lines.push(format!("\nBlock {}: {}", block.name, describe_block(block)));
            for (number, trial) in (1..).zip(&block.trials) {
                lines.push(format!("{number:5}  {}", describe_trial(trial)));
            }
        }
    }
    lines
}

fn describe_block(block: &Block) -> String {
    // Every field is named, so that a new one cannot be forgotten here.
    let Block {
        name: _,
        instructions: _,
        trials,
        practice,
        order,
        generator,
        repeat,
        until_passes,
        stop_after_failures,
        time_limit,
        wait_for_scanner,
        questions,
        rest,
    } = block;
    let mut facts = vec![counted(trials.len(), "trial")];
    if *practice {
        facts.push("practice".into());
    }
    if *order == Order::Random {
        facts.push("in random order".into());
    }
    if let Some(generator) = generator
        && generator.per_participant
    {
        facts.push("drawn anew for each participant".into());
    }
    match repeat {
        Repeat::Ask => facts.push("repeated as the participant wishes".into()),
        Repeat::Times(times @ 2..) => facts.push(format!("up to {times} times")),
        Repeat::Times(_) => {}
    }
    if let Some(passes) = until_passes {
        facts.push(format!("until {passes} in a row are passed"));
    }
    if let Some(failures) = stop_after_failures {
        facts.push(format!("until {failures} in a row are failed"));
    }
    if let Some(limit) = time_limit {
        facts.push(format!("for {} s", limit.as_s()));
    }
    if *wait_for_scanner {
        facts.push("started by the scanner".into());
    }
    if !questions.is_empty() {
        facts.push(format!("then {}", counted(questions.len(), "question")));
    }
    if *rest > Micros::ZERO {
        facts.push(format!("then a rest of {} s", rest.as_s()));
    }
    facts.join(", ")
}

fn describe_trial(trial: &TrialPlan) -> String {
    let settings = &trial.settings;
    let mut facts = vec![match &trial.name {
        Some(name) => format!("{name}: {}", trial.task),
        None => trial.task.to_string(),
    }];
    if let Some(limit) = trial.move_limit() {
        facts.push(format!("move limit {limit}"));
    }
    if let Some(limit) = settings.time_limit {
        facts.push(format!("time limit {} s", limit.as_s()));
    }
    if settings.preview > Micros::ZERO {
        facts.push(format!("preview {} s", settings.preview.as_s()));
    }
    if let Some(stay) = settings.advance {
        facts.push(format!("advance after {} s", stay.as_s()));
    }
    if settings.lockout > Micros::ZERO {
        facts.push(format!("lockout {} ms", settings.lockout.as_ms()));
    }
    if trial.exempt {
        facts.push("exempt".into());
    }
    for (key, value) in settings.departures() {
        if !SETTINGS_IN_WORDS.contains(&key) {
            facts.push(format!("{key} = {value}"));
        }
    }
    facts.join(", ")
}

pub fn csv(protocol: &Protocol) -> Vec<u8> {
    let mut rows = vec![CSV_HEADER.map(String::from)];
    for group in &protocol.groups {
        for block in &group.blocks {
            for trial in &block.trials {
                rows.push(csv_row(group, block, trial).map(|cell| cell.text()));
            }
        }
    }
    [BOM, &write::rows(rows)].concat()
}

fn csv_row<'a>(group: &'a Group, block: &'a Block, trial: &TrialPlan) -> [Cell<'a>; 11] {
    let problem = trial.task.fixed();
    let default_name = problem.map(|problem| problem.default_name());
    [
        block.name.as_str().into(),
        trial.name.clone().or(default_name).into(),
        problem.map(|problem| problem.disks()).into(),
        problem.map(|problem| problem.start()).into(),
        problem.map(|problem| problem.goal()).into(),
        problem.map(|problem| problem.minimum()).into(),
        group.name.as_str().into(),
        block.practice.into(),
        Cell::word(Some(trial.settings.mode)),
        trial.move_limit().into(),
        trial.settings.time_limit.map(Micros::as_s).into(),
    ]
}
