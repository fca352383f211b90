//! Chooses the wide table's columns: which columns of summary.csv it has, and for which visits,
//! blocks and levels of a tag.

use std::collections::BTreeSet;

use super::names::{Names, with_signs_in_words};
use super::trial_answers::TrialAnswers;
use super::{Participant, Subset};
use crate::engine::measure::{ColumnInfo, DataTable, Layout, summary_names};
use crate::engine::plan::tag_column;

const PARTICIPANT_COLUMNS: &[&str] = &["participant_id", "study", "group", "origin"];
const VISIT_COLUMNS: &[&str] = &["session_id", "status", "excluded", "session_file_sha256"];

/// The columns that only a session in a browser fills.
const BROWSER_COLUMNS: &[&str] = &["browser", "device"];

/// The scores that the wide table has for each visit, each block and each level of a tag.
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

/// Further scores for each visit, block and level of a tag. Each gets a column only if some
/// participant has a value for it.
const OPTIONAL_SCORES: &[&str] = &[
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

/// Scores that are computed from several blocks, and so are given only for a whole visit. Each gets
/// a column only if some participant has a value for it.
const OPTIONAL_VISIT_SCORES: &[&str] = &[
    "motor_time_per_move_ms",
    "net_thinking_ms",
    "net_first_move_ms",
    "quizzes_failed",
];

/// A column of the wide table.
pub struct WideColumn<'a> {
    pub info: ColumnInfo,
    scope: Scope<'a>,
    /// The index of this column's value among the cells of a `Summary`.
    position: usize,
}

/// Which of a participant's summaries a column takes its value from.
#[derive(Clone, Copy)]
enum Scope<'a> {
    FirstVisit,
    Visit(u32),
    /// The scores of a subset of one visit's trials. They are empty unless one of those trials is
    /// scored.
    Scores(u32, &'a Subset),
    Answers(u32, &'a Subset),
}

impl WideColumn<'_> {
    pub fn cell<'a>(&self, participant: &'a Participant) -> &'a str {
        self.scope.cell(participant, self.position)
    }
}

impl Scope<'_> {
    fn cell<'a>(self, participant: &'a Participant, position: usize) -> &'a str {
        let of_subset = |visit, subset| participant.get(&visit)?.subsets.get(subset);
        let summary = match self {
            Scope::FirstVisit => participant.values().next().map(|visit| &visit.whole),
            Scope::Visit(number) => participant.get(&number).map(|visit| &visit.whole),
            Scope::Scores(visit, subset) => {
                of_subset(visit, subset).filter(|summary| summary.has_scored_trial)
            }
            Scope::Answers(visit, subset) => of_subset(visit, subset),
        };
        summary.map_or("", |summary| &summary.cells[position])
    }

    /// Turns a column of summary.csv into a column of the wide table, whose name and definition say
    /// which visit, block or level it is for.
    fn describe(self, mut info: ColumnInfo, names: &mut Names) -> ColumnInfo {
        let (name, place) = match self {
            Scope::FirstVisit => (names.unique(&info.name, ""), String::new()),
            Scope::Visit(visit) => (
                names.unique(&info.name, &format!("_v{visit}")),
                format!("{} in visit {visit}. ", info.name),
            ),
            Scope::Scores(visit, subset) | Scope::Answers(visit, subset) => {
                let (suffix, place) = match subset {
                    Subset::Block(block) => (block.clone(), format!("the block {block}")),
                    Subset::Level { tag, level } => {
                        let tag = tag_column(tag);
                        let place = format!("the trials with {tag} {level}");
                        (format!("{tag}_{}", with_signs_in_words(level)), place)
                    }
                };
                (
                    names.unique(&format!("{}_{suffix}", info.name), &format!("_v{visit}")),
                    format!("{} in {place} of visit {visit}. ", info.name),
                )
            }
        };
        info.name = name.into();
        info.definition = format!("{place}{}", info.definition).into();
        info
    }
}

/// Returns the wide table's columns. For each visit, the scores and answers of the whole session
/// come first, then those of each block, and then those of each level of a tag.
pub fn of<'a>(
    participants: &'a [Participant],
    layout: &Layout,
    answers: &[TrialAnswers],
) -> Vec<WideColumn<'a>> {
    let mut summary = layout.columns(DataTable::Summary);
    let answer_positions = Vec::from_iter(summary.len()..summary.len() + answers.len());
    summary.extend(answers.iter().map(TrialAnswers::info));
    let question_positions = Vec::from_iter(summary_names().count()..summary.len());
    let with_values = |scope: Scope, mut positions: Vec<usize>| {
        let has_value = |participant, position| !scope.cell(participant, position).is_empty();
        positions.retain(|&position| participants.iter().any(|each| has_value(each, position)));
        positions
    };

    let mut sections = vec![(Scope::FirstVisit, positions(PARTICIPANT_COLUMNS))];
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
        sections.push((scope, positions(&[VISIT_COLUMNS, SCORES].concat())));
        let others = positions(&[OPTIONAL_VISIT_SCORES, OPTIONAL_SCORES, BROWSER_COLUMNS].concat());
        sections.push((scope, with_values(scope, others)));
        sections.push((scope, with_values(scope, question_positions.clone())));
        for subset in subsets_of(visit, participants) {
            let scope = Scope::Scores(visit, subset);
            if !with_values(scope, positions(&["trials"])).is_empty() {
                sections.push((scope, positions(SCORES)));
                sections.push((scope, with_values(scope, positions(OPTIONAL_SCORES))));
            }
            let scope = Scope::Answers(visit, subset);
            sections.push((scope, with_values(scope, answer_positions.clone())));
        }
    }

    let mut names = Names::default();
    let mut columns = Vec::new();
    for (scope, positions) in sections {
        for position in positions {
            columns.push(WideColumn {
                info: scope.describe(summary[position].clone(), &mut names),
                scope,
                position,
            });
        }
    }
    columns
}

/// Returns the index of each named column in a row of summary.csv.
fn positions(names: &[&str]) -> Vec<usize> {
    let position = |name: &&str| summary_names().position(|known| known == *name);
    let positions: Option<Vec<usize>> = names.iter().map(position).collect();
    positions.expect("the summary has these columns")
}

fn changes_group(participant: &Participant) -> bool {
    let groups = participant.values().map(|visit| &visit.member.group);
    BTreeSet::from_iter(groups).len() > 1
}

/// Returns the subsets of trials that any participant has at this visit. They are sorted by name,
/// because participants may have done them in different orders.
fn subsets_of<'a>(visit: u32, participants: &'a [Participant]) -> BTreeSet<&'a Subset> {
    let visits = participants.iter().filter_map(|each| each.get(&visit));
    visits.flat_map(|visit| visit.subsets.keys()).collect()
}
