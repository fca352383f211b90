//! Which of the summary's columns the wide table has, and how often.

use std::collections::BTreeSet;

use super::names::{Names, with_signs_in_words};
use super::trial_answers::TrialAnswers;
use super::{Part, Participant};
use crate::engine::measure::{ColumnInfo, DataTable, Layout, summary_names};
use crate::engine::plan::tag_column;

const OF_PARTICIPANT: &[&str] = &["participant_id", "study", "group", "origin"];
const OF_VISIT: &[&str] = &["session_id", "status", "excluded", "session_file_sha256"];

/// A visit has these, and so has each of its blocks and each level of a tag.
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
    /// The column's place among the cells of a summary.
    position: usize,
}

/// Which summary a column takes its cell from.
#[derive(Clone, Copy)]
enum Scope<'a> {
    FirstVisit,
    Visit(u32),
    /// A part's scores, which it has only if one of its trials is scored.
    Scores(u32, &'a Part),
    Answers(u32, &'a Part),
}

impl Column<'_> {
    pub fn cell<'a>(&self, participant: &'a Participant) -> &'a str {
        self.scope.cell(participant, self.position)
    }
}

impl Scope<'_> {
    fn cell<'a>(self, participant: &'a Participant, position: usize) -> &'a str {
        let of_part = |visit, part| participant.get(&visit)?.parts.get(part);
        let summary = match self {
            Scope::FirstVisit => participant.values().next().map(|visit| &visit.whole),
            Scope::Visit(number) => participant.get(&number).map(|visit| &visit.whole),
            Scope::Scores(visit, part) => of_part(visit, part).filter(|own| own.has_scored_trial),
            Scope::Answers(visit, part) => of_part(visit, part),
        };
        summary.map_or("", |summary| &summary.cells[position])
    }

    /// Names and defines a column of the summary for this scope.
    fn describe(self, mut info: ColumnInfo, names: &mut Names) -> ColumnInfo {
        let (name, place) = match self {
            Scope::FirstVisit => (names.give(&info.name, ""), String::new()),
            Scope::Visit(visit) => (
                names.give(&info.name, &format!("_v{visit}")),
                format!("{} in visit {visit}. ", info.name),
            ),
            Scope::Scores(visit, part) | Scope::Answers(visit, part) => {
                let (suffix, place) = match part {
                    Part::Block(block) => (block.clone(), format!("the block {block}")),
                    Part::Level { tag, level } => {
                        let tag = tag_column(tag);
                        let place = format!("the trials with {tag} {level}");
                        (format!("{tag}_{}", with_signs_in_words(level)), place)
                    }
                };
                (
                    names.give(&format!("{}_{suffix}", info.name), &format!("_v{visit}")),
                    format!("{} in {place} of visit {visit}. ", info.name),
                )
            }
        };
        info.name = name.into();
        info.definition = format!("{place}{}", info.definition).into();
        info
    }
}

/// Visit by visit: the whole session's scores and answers, then each block's, and then those of each
/// level of a tag.
pub fn of<'a>(
    participants: &'a [Participant],
    layout: &Layout,
    answers: &[TrialAnswers],
) -> Vec<Column<'a>> {
    let mut summary = layout.columns(DataTable::Summary);
    let answer_positions = Vec::from_iter(summary.len()..summary.len() + answers.len());
    summary.extend(answers.iter().map(TrialAnswers::info));
    let own_positions = Vec::from_iter(summary_names().count()..summary.len());
    let occasional = |scope: Scope, mut positions: Vec<usize>| {
        let has_value = |participant, position| !scope.cell(participant, position).is_empty();
        positions.retain(|&position| participants.iter().any(|each| has_value(each, position)));
        positions
    };

    let mut sections = vec![(Scope::FirstVisit, positions(OF_PARTICIPANT))];
    let visits: BTreeSet<u32> = participants
        .iter()
        .flat_map(Participant::keys)
        .copied()
        .collect();
    for visit in visits {
        let scope = Scope::Visit(visit);
        if participants.iter().any(changes_group) {
            sections.push((scope, positions(&["group"])));
        }
        sections.push((scope, positions(&[OF_VISIT, SCORES].concat())));
        let others = positions(&[OCCASIONAL_OF_VISIT, OCCASIONAL_SCORES].concat());
        sections.push((scope, occasional(scope, others)));
        sections.push((scope, occasional(scope, own_positions.clone())));
        for part in parts_of(visit, participants) {
            let scope = Scope::Scores(visit, part);
            if !occasional(scope, positions(&["trials"])).is_empty() {
                sections.push((scope, positions(SCORES)));
                sections.push((scope, occasional(scope, positions(OCCASIONAL_SCORES))));
            }
            let scope = Scope::Answers(visit, part);
            sections.push((scope, occasional(scope, answer_positions.clone())));
        }
    }

    let mut names = Names::default();
    let mut columns = Vec::new();
    for (scope, positions) in sections {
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
fn parts_of<'a>(visit: u32, participants: &'a [Participant]) -> BTreeSet<&'a Part> {
    let visits = participants.iter().filter_map(|each| each.get(&visit));
    visits.flat_map(|visit| visit.parts.keys()).collect()
}
