//! Chooses the wide table's columns: which columns of summary.csv it has, and for which visits,
//! blocks, levels of a tag and minima.

use std::collections::BTreeSet;

use super::column::{Scope, WideColumn};
use super::names::Names;
use super::trial_answers::TrialAnswers;
use super::{Participant, Subset};
use crate::engine::measure::{ColumnInfo, DataTable, Layout};

const FIRST_COLUMNS: &[&str] = &["participant_id", "group"];
const LAST_COLUMNS: &[&str] = &["study", "origin"];

/// The columns that describe a visit's session. They follow the scores of all visits.
const SESSION_COLUMNS: &[&str] = &["excluded", "session_id", "session_file_sha256"];

/// The columns that only a session in a browser fills.
const BROWSER_COLUMNS: &[&str] = &["browser", "device"];

/// The scores that the wide table has for each visit, each block and each level of a tag.
const SCORES: &[&str] = &[
    "trials",
    "problems",
    "problems_solved",
    "problems_optimal",
    "optimal_share",
    "moves",
    "excess_moves",
    "moves_over_minimum",
    "violations",
    "violations_per_trial",
    "hints",
    "median_free_first_move_ms",
    "median_latency_ms",
    "mean_first_move_ms",
    "mean_free_first_move_ms",
    "time_per_move_ms",
    "skipped_trials",
    "repeated_trials",
];

/// The scores that the wide table has for each minimum number of moves.
const SCORES_BY_MINIMUM: &[&str] = &[
    "problems",
    "problems_solved",
    "problems_optimal",
    "optimal_share",
    "excess_moves",
    "median_free_first_move_ms",
    "median_latency_ms",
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

/// The participants' summaries, from which the columns are chosen.
struct Source<'a> {
    participants: &'a [Participant<'a>],
    /// What each cell of a `Summary` holds.
    cells: Vec<ColumnInfo>,
    /// The positions of the cells that hold answers, links and accuracies of counting.
    own_positions: Vec<usize>,
    trial_answer_positions: Vec<usize>,
}

/// Some columns that take their values from the same summary: their positions in that summary.
type Section<'a> = (Scope<'a>, Vec<usize>);

/// Returns the wide table's columns. For each visit, the scores and answers of the whole session
/// come first, then those of each block, of each level of a tag, and of each minimum.
pub fn columns<'a>(
    participants: &'a [Participant],
    layout: &Layout,
    answers: &[TrialAnswers],
) -> Vec<WideColumn<'a>> {
    let source = Source::new(participants, layout, answers);
    let visits = BTreeSet::from_iter(participants.iter().flat_map(Participant::keys).copied());
    let has_several_blocks = visits.iter().any(|&visit| source.scored_blocks(visit) > 1);

    let mut sections = vec![source.named(Scope::FirstVisit, FIRST_COLUMNS)];
    for &visit in &visits {
        sections.extend(source.of_visit(visit));
        for subset in subsets_of(visit, participants) {
            sections.extend(source.of_subset(visit, subset, has_several_blocks));
        }
    }
    sections.push(source.named(Scope::FirstVisit, LAST_COLUMNS));
    for scope in visits.into_iter().map(Scope::Visit) {
        sections.push(source.named(scope, SESSION_COLUMNS));
        sections.push(source.with_values(source.named(scope, BROWSER_COLUMNS)));
    }

    let mut names = Names::default();
    let mut columns = Vec::new();
    for (scope, positions) in sections {
        for position in positions {
            let info = source.cells[position].clone();
            columns.push(WideColumn::new(scope, position, info, &mut names));
        }
    }
    columns
}

/// Returns how many cells of a summary, from the first, hold all the scores of a minimum.
pub fn cells_needed_by_minimum(layout: &Layout) -> usize {
    let names = layout.names(DataTable::Summary);
    let last = names
        .iter()
        .rposition(|name| SCORES_BY_MINIMUM.contains(&name.as_str()));
    last.map_or(0, |last| last + 1)
}

impl<'a> Source<'a> {
    fn new(
        participants: &'a [Participant],
        layout: &Layout,
        answers: &[TrialAnswers],
    ) -> Source<'a> {
        let mut cells = layout.columns(DataTable::Summary);
        let first_own = cells.len() - layout.own_summary_columns();
        let first_trial_answer = cells.len();
        cells.extend(answers.iter().map(TrialAnswers::info));
        Source {
            participants,
            own_positions: Vec::from_iter(first_own..cells.len()),
            trial_answer_positions: Vec::from_iter(first_trial_answer..cells.len()),
            cells,
        }
    }

    fn of_visit(&self, visit: u32) -> Vec<Section<'a>> {
        let scope = Scope::Visit(visit);
        let mut sections = Vec::new();
        if self.participants.iter().any(changes_group) {
            sections.push(self.named(scope, &["group"]));
        }
        sections.extend([
            self.named(scope, &["status"]),
            self.named(scope, SCORES),
            self.with_values(self.named(scope, OPTIONAL_VISIT_SCORES)),
            self.with_values(self.named(scope, OPTIONAL_SCORES)),
            self.with_values((scope, self.own_positions.clone())),
        ]);
        sections
    }

    /// Unless some visit `has_several_blocks` that are scored, a block's columns would repeat those
    /// of its visit. The block then has only the columns that do differ.
    fn of_subset(
        &self,
        visit: u32,
        subset: &'a Subset,
        has_several_blocks: bool,
    ) -> Vec<Section<'a>> {
        let scope = Scope::Scores(visit, subset);
        let mut sections = Vec::new();
        if let Subset::Minimum { block, .. } = subset {
            let is_new = self.minima(visit, block) > 1 && (block.is_none() || has_several_blocks);
            if is_new && self.is_scored(visit, subset) {
                sections.push(self.named(scope, SCORES_BY_MINIMUM));
            }
            return sections;
        }
        if self.is_scored(visit, subset) {
            sections.push(self.named(scope, SCORES));
            sections.push(self.with_values(self.named(scope, OPTIONAL_SCORES)));
        }
        let answers = (
            Scope::Answers(visit, subset),
            self.trial_answer_positions.clone(),
        );
        sections.push(self.with_values(answers));
        if subset.block().is_some() && !has_several_blocks {
            for (scope, positions) in &mut sections {
                positions.retain(|&position| self.differs_from_visit(*scope, visit, position));
            }
        }
        sections
    }

    /// The section of the named columns of summary.csv, without those of unused features.
    fn named(&self, scope: Scope<'a>, names: &[&str]) -> Section<'a> {
        let of_program = &self.cells[..self.cells.len() - self.own_positions.len()];
        let position = |name: &&str| of_program.iter().position(|cell| cell.name == *name);
        (scope, names.iter().filter_map(position).collect())
    }

    /// Keeps the columns for which some participant has a value.
    fn with_values(&self, (scope, mut positions): Section<'a>) -> Section<'a> {
        let has_value = |position| {
            self.participants
                .iter()
                .any(|each| !scope.cell(each, position).is_empty())
        };
        positions.retain(|&position| has_value(position));
        (scope, positions)
    }

    fn differs_from_visit(&self, scope: Scope, visit: u32, position: usize) -> bool {
        self.participants.iter().any(|participant| {
            let cell = scope.cell(participant, position);
            !cell.is_empty() && cell != Scope::Visit(visit).cell(participant, position)
        })
    }

    fn is_scored(&self, visit: u32, subset: &Subset) -> bool {
        let visits = self.participants.iter().filter_map(|each| each.get(&visit));
        let mut summaries = visits.filter_map(|visit| visit.subsets.get(subset));
        summaries.any(|summary| summary.has_scored_trial)
    }

    /// Counts the subsets of a kind that have a scored trial at this visit.
    fn count_scored(&self, visit: u32, is_of_kind: impl Fn(&Subset) -> bool) -> usize {
        let subsets = subsets_of(visit, self.participants).into_iter();
        subsets
            .filter(|subset| is_of_kind(subset) && self.is_scored(visit, subset))
            .count()
    }

    fn scored_blocks(&self, visit: u32) -> usize {
        self.count_scored(visit, |subset| subset.block().is_some())
    }

    /// Counts the different minima in one block, or with `None` in the whole visit.
    fn minima(&self, visit: u32, within: &Option<String>) -> usize {
        self.count_scored(
            visit,
            |subset| matches!(subset, Subset::Minimum { block, .. } if block == within),
        )
    }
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
