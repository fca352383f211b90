//! Exports the wide table, which has one row for each participant. Its columns are the scores of
//! summary.csv and the answers to questions after trials, for each visit, block, level of a tag and
//! minimum number of moves.

mod choice;
mod column;
mod names;
mod trial_answers;

use std::collections::BTreeMap;
use std::path::Path;

use column::WideColumn;
use trial_answers::TrialAnswers;

use super::{Error, write};
use crate::base::csv_text::{self, BOM};
use crate::data::{DataSet, DataSetOutcome, Member, Progress};
use crate::engine::measure::{DataTable, Layout, Scores, TrialScore, codebook};
use crate::engine::session::event::Presentation;

const TABLE: &str = "wide";

/// The scores and answers of a whole session, or of a subset of its trials.
struct Summary {
    /// The cells of a row of summary.csv as text, followed by a cell for each of the
    /// [`TrialAnswers`]. The summary of a minimum has only the first cells, which hold its scores.
    cells: Vec<String>,
    has_scored_trial: bool,
}

/// A subset of a session's trials: those of one block, those that have one level of a tag, or
/// those whose problems have one minimum, in the whole session or in one block.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subset {
    Block(String),
    Level { tag: String, level: String },
    Minimum { block: Option<String>, moves: u32 },
}

/// The summaries of one session: one for all its trials, and one for each subset of them.
struct Visit<'a> {
    member: &'a Member,
    whole: Summary,
    subsets: BTreeMap<Subset, Summary>,
}

/// One participant's visits, by visit number. There is always at least one.
type Participant<'a> = BTreeMap<u32, Visit<'a>>;

pub fn write(
    folder: &Path,
    data_set: &DataSet,
    progress: Progress,
) -> Result<DataSetOutcome, Error> {
    let layout = &data_set.layout;
    let answers = TrialAnswers::all_of(layout);
    let mut sessions = Vec::new();
    let cells_of_minimum = choice::cells_needed_by_minimum(layout);
    let prepare = |member, scores| Visit::of(member, scores, layout, &answers, cells_of_minimum);
    let outcome = data_set.each(progress, prepare, |visit| {
        sessions.push(visit);
        Ok::<(), Error>(())
    })?;
    let participants = participants(sessions);

    let columns = choice::columns(&participants, layout, &answers);
    let mut table = BOM.to_vec();
    table.extend(line(columns.iter().map(|column| &*column.info.name)));
    for participant in &participants {
        table.extend(line(columns.iter().map(|column| column.cell(participant))));
    }
    write::bytes(&folder.join(format!("{TABLE}.csv")), table)?;

    let entry = |column: &WideColumn| codebook::entry(TABLE, &column.info).map(on_one_line);
    let entries: Vec<codebook::Entry> = columns.iter().map(entry).collect();
    let path = folder.join(format!("{TABLE}-{}", codebook::FILE));
    write::bytes(&path, codebook::csv(&entries, b','))?;
    Ok(outcome)
}

/// Formats one row with every cell in quotes, so that jamovi guesses the separator correctly
/// whatever a participant has typed.
fn line<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<u8> {
    csv_text::quoted_row(b',', cells.map(on_one_line))
}

/// Replaces line breaks with spaces, because SPSS and PSPP end a row at a line break even within
/// quotes.
fn on_one_line(text: impl AsRef<str>) -> String {
    text.as_ref()
        .replace("\r\n", " ")
        .replace(['\r', '\n'], " ")
}

impl Subset {
    fn all_of(trial: &Presentation) -> Vec<Subset> {
        let tags = trial.settings.tags.clone().into_iter();
        let levels = tags.map(|(tag, level)| Subset::Level { tag, level });
        let moves = trial.problem.minimum();
        let minima =
            [None, Some(trial.block.clone())].map(|block| Subset::Minimum { block, moves });
        let block = Subset::Block(trial.block.clone());
        levels.chain(minima).chain([block]).collect()
    }

    fn block(&self) -> Option<&String> {
        match self {
            Subset::Block(name) => Some(name),
            Subset::Level { .. } | Subset::Minimum { .. } => None,
        }
    }
}

impl<'a> Visit<'a> {
    fn of(
        member: &'a Member,
        scores: Scores,
        layout: &Layout,
        answers: &[TrialAnswers],
        cells_of_minimum: usize,
    ) -> Visit<'a> {
        let summary = |scores: &Scores, is_block: bool| {
            let mut trials: Vec<&TrialScore> = scores.trials.iter().collect();
            trials.retain(|trial| is_block || !trial.shown().practice);
            let cells = scores.rows(DataTable::Summary, layout).flatten();
            let cells = cells.chain(answers.iter().map(|answer| answer.cell(&trials)));
            Summary {
                cells: cells.map(|cell| cell.text()).collect(),
                has_scored_trial: (trials.iter())
                    .any(|trial| trial.is_scored() || trial.is_scored_count()),
            }
        };
        let whole = summary(&scores, false);
        let mut subsets = BTreeMap::new();
        for (subset, subset_scores) in scores.into_parts(Subset::all_of, Subset::block) {
            let mut subset_summary = summary(&subset_scores, subset.block().is_some());
            if let Subset::Minimum { .. } = subset {
                subset_summary.cells.truncate(cells_of_minimum);
                subset_summary.cells.shrink_to_fit();
                subset_summary.has_scored_trial = subset_scores.scored().next().is_some();
            }
            subsets.insert(subset, subset_summary);
        }
        Visit {
            member,
            whole,
            subsets,
        }
    }
}

fn participants(sessions: Vec<Visit>) -> Vec<Participant> {
    let mut participants = BTreeMap::<_, Participant>::new();
    for session in sessions
        .into_iter()
        .filter(|session| !session.member.is_superseded)
    {
        let visits = participants.entry(session.member.person()).or_default();
        visits.insert(session.member.visit, session);
    }
    participants.into_values().collect()
}
