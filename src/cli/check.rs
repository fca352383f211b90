//! A valid session file's trials, for reading and as CSV.

use serde_json::json;

use crate::english::counted;
use crate::measure::Cell;
use crate::protocol::{Block, BlockOrder, Order, Protocol, Repeat, Settings, TrialPlan};
use crate::table::write::{self, BOM};

pub fn listing(protocol: &Protocol) -> Vec<String> {
    let verdict = match protocol.warnings.len() {
        0 => "is valid".to_owned(),
        count => format!("runs, but has {}", counted(count, "warning")),
    };
    let mut lines = vec![format!(
        "The session file of `{}` {verdict}.",
        protocol.study
    )];
    lines.extend(
        (protocol.block_order != BlockOrder::Fixed)
            .then(|| format!("The order of the blocks is {}.", protocol.block_order)),
    );
    for group in &protocol.groups {
        lines.extend((!group.name.is_empty()).then(|| format!("\nGroup {}", group.name)));
        for block in &group.blocks {
            lines.push(format!(
                "\nBlock {}: {}",
                block.name,
                block_facts(block).join(", ")
            ));
            lines.extend(
                (1..).zip(&block.trials).map(|(number, trial)| {
                    format!("{number:5}  {}", trial_facts(trial).join(", "))
                }),
            );
        }
    }
    lines
}

fn block_facts(block: &Block) -> Vec<String> {
    let facts = [
        Some(counted(block.trials.len(), "trial")),
        block.practice.then(|| "practice".into()),
        (block.order == Order::Random).then(|| "in random order".into()),
        block
            .generator
            .as_ref()
            .filter(|generator| generator.per_participant)
            .map(|_| "drawn anew for each participant".into()),
        (block.repeat == Repeat::Ask).then(|| "repeated as the participant wishes".into()),
        block
            .repeat
            .times()
            .filter(|&times| times > 1)
            .map(|times| format!("up to {times} times")),
        block
            .until_passes
            .map(|passes| format!("until {passes} in a row are passed")),
        block
            .stop_after_failures
            .map(|failures| format!("until {failures} in a row are failed")),
        block
            .time_limit
            .map(|limit| format!("for {} s", limit.as_s())),
        block
            .wait_for_scanner
            .then(|| "started by the scanner".into()),
        (!block.questions.is_empty())
            .then(|| format!("then {}", counted(block.questions.len(), "question"))),
        (block.rest.0 > 0).then(|| format!("then a rest of {} s", block.rest.as_s())),
    ];
    facts.into_iter().flatten().collect()
}

fn trial_facts(trial: &TrialPlan) -> Vec<String> {
    let settings = &trial.settings;
    let facts = [
        Some(trial.name.as_ref().map_or(trial.task.to_string(), |name| {
            format!("{name}: {}", trial.task)
        })),
        trial
            .move_limit()
            .map(|limit| format!("move limit {limit}")),
        settings
            .time_limit
            .map(|limit| format!("time limit {} s", limit.as_s())),
        (settings.preview.0 > 0).then(|| format!("preview {} s", settings.preview.as_s())),
        settings
            .advance
            .map(|stay| format!("advance after {} s", stay.as_s())),
        (settings.lockout.0 > 0).then(|| format!("lockout {} ms", settings.lockout.as_ms())),
        trial.exempt.then(|| "exempt".into()),
    ];
    facts
        .into_iter()
        .flatten()
        .chain(other_changes(settings))
        .collect()
}

/// The settings that are neither times nor limits, where they differ from the default.
fn other_changes(settings: &Settings) -> Vec<String> {
    let (own, usual) = (json!(settings), json!(Settings::default()));
    let changed = own
        .as_object()
        .into_iter()
        .flatten()
        .filter(|&(key, value)| usual[key] != *value);
    changed
        .filter(|(key, _)| !key.ends_with("_ms") && *key != "move_limit")
        .map(|(key, value)| format!("{key} = {value}"))
        .collect()
}

pub fn csv(protocol: &Protocol) -> Vec<u8> {
    let header = [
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
    let mut rows = vec![header.map(String::from)];
    for (group, block) in protocol
        .groups
        .iter()
        .flat_map(|group| group.blocks.iter().map(move |block| (group, block)))
    {
        for trial in &block.trials {
            let problem = trial.task.fixed();
            let cells: [Cell; 11] = [
                block.name.as_str().into(),
                trial
                    .name
                    .clone()
                    .or(problem.map(|problem| problem.default_name()))
                    .into(),
                problem.map(|problem| problem.disks()).into(),
                problem.map(|problem| problem.start()).into(),
                problem.map(|problem| problem.goal()).into(),
                problem.map(|problem| problem.minimum()).into(),
                group.name.as_str().into(),
                block.practice.into(),
                Cell::word(Some(trial.settings.mode)),
                trial.move_limit().into(),
                trial.settings.time_limit.map(|limit| limit.as_s()).into(),
            ];
            rows.push(cells.map(|cell| cell.text()));
        }
    }
    [BOM, &write::rows(rows)].concat()
}
