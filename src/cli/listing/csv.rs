//! The output of `hanoi check --csv`: a table with a row for each trial of a study.

use crate::base::csv_text::{self, BOM};
use crate::base::english::listed;
use crate::base::time::Micros;
use crate::engine::blueprint::{Group, StudyBlock};
use crate::engine::measure::Cell;
use crate::engine::plan::TrialPlan;
use crate::engine::plan::tag_column;
use crate::study::Protocol;

const CSV_HEADER: [&str; 20] = [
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
    "visits",
    "puzzle",
    "pegs",
    "capacities",
    "skin",
    "shortest_paths",
    "minimum_goal_conflicts",
    "predicted_optimal",
    "sample",
];

pub fn csv(protocol: &Protocol) -> Vec<u8> {
    let tags: Vec<String> = protocol.everything().tags().into_keys().collect();
    let mut header = CSV_HEADER.map(String::from).to_vec();
    header.extend(tags.iter().map(|tag| tag_column(tag)));
    let mut rows = vec![header];
    for group in &protocol.groups {
        for block in &group.blocks {
            for trial in &block.trials {
                let level = |tag| Cell::from(trial.settings.tags.get(tag).cloned());
                let cells = csv_row(group, block, trial)
                    .into_iter()
                    .chain(tags.iter().map(level));
                rows.push(cells.map(|cell| cell.text()).collect());
            }
        }
    }
    [BOM, &csv_text::rows(rows)].concat()
}

fn csv_row<'a>(group: &'a Group, block: &'a StudyBlock, trial: &TrialPlan) -> [Cell<'a>; 20] {
    let problem = trial.task.fixed();
    let default_name = problem.map(|problem| problem.default_name());
    let structure = problem.map(|problem| problem.structure());
    let rules = trial.settings.rules();
    [
        block.name.as_str().into(),
        trial.name.clone().or(default_name).into(),
        problem.map(|problem| problem.pieces()).into(),
        problem.map(|problem| problem.start()).into(),
        problem.map(|problem| problem.goal()).into(),
        problem.map(|problem| problem.minimum()).into(),
        group.name.as_str().into(),
        block.practice.into(),
        Cell::word(Some(trial.settings.mode)),
        trial.move_limit().into(),
        trial.settings.time_limit.map(Micros::as_s).into(),
        block
            .visits
            .as_ref()
            .map(|visits| listed(visits, " "))
            .into(),
        Cell::word(Some(rules.puzzle())),
        rules.peg_count().get().into(),
        rules.capacities().map(|each| each.to_string()).into(),
        Cell::word(Some(trial.settings.skin())),
        structure.map(|found| found.shortest_paths).into(),
        structure.map(|found| found.goal_conflicts).into(),
        problem
            .and_then(|problem| problem.predicted_optimal())
            .into(),
        block.sample.into(),
    ]
}
