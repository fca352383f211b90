//! Which of the summary's columns the wide table has, and how often.

use std::collections::BTreeSet;

use super::Participant;
use super::names::Names;
use crate::measure::{ColumnInfo, DataTable, Layout, summary_names};

const OF_PARTICIPANT: &[&str] = &["participant_id", "study", "group", "origin"];
const OF_VISIT: &[&str] = &["session_id", "status", "excluded"];

/// A visit has these, and so has each of its blocks.
const SCORES: &[&str] = &[
    "trials",
    "problems",
    "problems_solved",
    "problems_optimal",
    "moves",
    "excess_moves",
    "moves_over_minimum",
    "violations",
    "violations_per_trial",
    "hints",
    "mean_first_move_ms",
    "mean_free_first_move_ms",
    "time_per_move_ms",
    "skipped_trials",
    "repeated_trials",
];

/// The same, but only where somebody has a value.
const OCCASIONAL_SCORES: &[&str] = &[
    "points",
    "interruptions",
    "mean_resumption_ms",
    "resumption_cost_ms",
    "probe_hit_rate",
    "mean_probe_latency_ms",
    "probe_false_alarms",
    "count_trials",
    "count_accuracy",
    "mean_count_ms",
];

/// These rest on more than one block.
const OCCASIONAL_OF_VISIT: &[&str] = &[
    "motor_time_per_move_ms",
    "net_thinking_ms",
    "net_first_move_ms",
    "quizzes_failed",
];

/// A column of the wide table.
pub struct Column<'a> {
    pub info: ColumnInfo,
    scope: Scope<'a>,
    /// Its place in a row of the summary.
    position: usize,
}

/// Which summary a column takes its cell from.
#[derive(Clone, Copy)]
enum Scope<'a> {
    FirstVisit,
    Visit(u32),
    Block(u32, &'a str),
}

impl Column<'_> {
    pub fn cell<'a>(&self, participant: &'a Participant) -> &'a str {
        self.scope.cell(participant, self.position)
    }
}

impl Scope<'_> {
    fn cell<'a>(self, participant: &'a Participant, position: usize) -> &'a str {
        let summary = match self {
            Scope::FirstVisit => participant.values().next().map(|visit| &visit.whole),
            Scope::Visit(number) => participant.get(&number).map(|visit| &visit.whole),
            Scope::Block(number, name) => {
                let mut blocks = participant
                    .get(&number)
                    .into_iter()
                    .flat_map(|visit| &visit.blocks);
                blocks
                    .find(|(own, _)| own == name)
                    .map(|(_, summary)| summary)
            }
        };
        summary.map_or("", |summary| &summary[position])
    }

    /// Names and defines a column of the summary for this scope.
    fn describe(self, mut info: ColumnInfo, names: &mut Names) -> ColumnInfo {
        let (name, place) = match self {
            Scope::FirstVisit => (names.give(&info.name, ""), String::new()),
            Scope::Visit(visit) => (
                names.give(&info.name, &format!("_v{visit}")),
                format!("{} in visit {visit}. ", info.name),
            ),
            Scope::Block(visit, block) => (
                names.give(&format!("{}_{block}", info.name), &format!("_v{visit}")),
                format!("{} in the block {block} of visit {visit}. ", info.name),
            ),
        };
        info.name = name.into();
        info.definition = format!("{place}{}", info.definition).into();
        info
    }
}

/// Visit by visit: the whole session's scores and answers, and then each block's scores.
pub fn of<'a>(participants: &'a [Participant], layout: &Layout) -> Vec<Column<'a>> {
    let summary = layout.columns(DataTable::Summary);
    let own_positions = Vec::from_iter(summary_names().count()..summary.len());
    let occasional = |scope: Scope, mut positions: Vec<usize>| {
        let has_value = |participant, position| !scope.cell(participant, position).is_empty();
        positions.retain(|&position| participants.iter().any(|each| has_value(each, position)));
        positions
    };

    let mut parts = vec![(Scope::FirstVisit, positions(OF_PARTICIPANT))];
    let visits: BTreeSet<u32> = participants
        .iter()
        .flat_map(Participant::keys)
        .copied()
        .collect();
    for visit in visits {
        let scope = Scope::Visit(visit);
        if participants.iter().any(changes_group) {
            parts.push((scope, positions(&["group"])));
        }
        parts.push((scope, positions(&[OF_VISIT, SCORES].concat())));
        let others = positions(&[OCCASIONAL_OF_VISIT, OCCASIONAL_SCORES].concat());
        parts.push((scope, occasional(scope, others)));
        parts.push((scope, occasional(scope, own_positions.clone())));
        for block in blocks_of(visit, participants) {
            let scope = Scope::Block(visit, block);
            parts.push((scope, positions(SCORES)));
            parts.push((scope, occasional(scope, positions(OCCASIONAL_SCORES))));
        }
    }

    let mut names = Names::default();
    let mut columns = Vec::new();
    for (scope, positions) in parts {
        for position in positions {
            columns.push(Column {
                info: scope.describe(summary[position].clone(), &mut names),
                scope,
                position,
            });
        }
    }
    columns
}

/// In a row of the summary. They go by the names that no question of a study has displaced.
fn positions(names: &[&str]) -> Vec<usize> {
    let position = |name: &&str| summary_names().position(|known| known == *name);
    let positions: Option<Vec<usize>> = names.iter().map(position).collect();
    positions.expect("the summary has these columns")
}

fn changes_group(participant: &Participant) -> bool {
    let groups = participant.values().map(|visit| &visit.member.group);
    BTreeSet::from_iter(groups).len() > 1
}

/// In the order of their names, because the order in which they are run may differ.
fn blocks_of<'a>(visit: u32, participants: &'a [Participant]) -> BTreeSet<&'a str> {
    let visits = participants.iter().filter_map(|each| each.get(&visit));
    let blocks = visits.flat_map(|visit| &visit.blocks);
    blocks.map(|(name, _)| name.as_str()).collect()
}
