//! Gathers the rows of one trial, and makes a recorded trial of them.

use std::path::Path;

use super::header::TableLayout;
use super::problem;
use crate::base::text;
use crate::base::time::Micros;
use crate::data::import::cells::{self, filled, required, shared};
use crate::data::import::fault::{BadTime, Cause, Fault};
use crate::data::import::messages::Messages;
use crate::data::import::record::{
    Action, Clock, End, RecordedAttempt, RecordedTrial, SessionKey, TrialKey,
};
use crate::engine::plan::Tags;
use crate::engine::plan::column_name;
use crate::engine::session::event::{Outcome, Verdict};
use crate::engine::tower::{Capacities, PegCount, Problem, Puzzle};
use crate::files::table::{TableCell, TableRow};

/// The columns whose values hold for a whole trial.
const SHARED_COLUMNS: [&str; 12] = [
    "start",
    "goal",
    "puzzle",
    "pegs",
    "capacities",
    "move_limit",
    "time_limit_s",
    "trial_start_ms",
    "trial_start_s",
    "problem",
    "group",
    "practice",
];

/// A trial whose last row may not have been read yet.
pub struct OpenTrial {
    session_key: SessionKey,
    pub key: TrialKey,
    first_row: usize,
    /// The trial's cells in the shared columns and in its tags, without those that only repeat the
    /// first.
    shared_cells: Vec<TableRow>,
    attempts: Vec<RecordedAttempt>,
    outcome: Option<Outcome>,
    has_unread_outcome: bool,
    /// The latest row, if it has no move. Only a trial's last row may have none.
    idle_row: Option<IdleRow>,
    /// The first row that names a peg by its place.
    row_with_place: Option<usize>,
    unreadable_times: Vec<Fault>,
    /// One move could not be read, so the later moves cannot be checked.
    has_unreadable_move: bool,
}

/// A row that has no move, with the time that it gives.
struct IdleRow {
    number: usize,
    time: Result<Option<Micros>, Fault>,
}

impl OpenTrial {
    pub fn new(session_key: SessionKey, key: TrialKey, first_row: usize) -> OpenTrial {
        OpenTrial {
            session_key,
            key,
            first_row,
            shared_cells: Vec::new(),
            attempts: Vec::new(),
            outcome: None,
            has_unread_outcome: false,
            idle_row: None,
            row_with_place: None,
            unreadable_times: Vec::new(),
            has_unreadable_move: false,
        }
    }

    pub fn add(&mut self, row: TableRow, layout: &TableLayout, messages: &mut Messages) {
        let source = &layout.source;
        let move_columns: &[&str] = if layout.source.has_only_boards {
            &["state_after"]
        } else {
            &["from_peg", "to_peg"]
        };
        if let Some(idle) = self.idle_row.take() {
            messages.refuse(
                &source.file,
                Fault::in_cell(idle.number, move_columns[0], Cause::Empty),
            );
            self.has_unreadable_move = true;
        }
        if move_columns
            .iter()
            .all(|column| filled(&row, column).is_none())
        {
            self.idle_row = Some(IdleRow {
                number: row.number,
                time: layout.time(&row, source.drop_column),
            });
        } else {
            self.add_attempt(&row, layout, messages);
        }
        self.has_unread_outcome |= has_unread_outcome(&row);
        if let Some(stated) = row.cell("outcome").and_then(outcome)
            && let Some(first) = self
                .outcome
                .replace(stated)
                .filter(|&first| first != stated)
        {
            let cause = Cause::changes(first, stated);
            messages.refuse(&source.file, Fault::in_cell(row.number, "outcome", cause));
        }
        self.keep_shared_cells(row);
    }

    fn add_attempt(&mut self, row: &TableRow, layout: &TableLayout, messages: &mut Messages) {
        let source = &layout.source;
        let drop = layout
            .time(row, source.drop_column)
            .unwrap_or_else(|fault| {
                self.unreadable_times.push(fault);
                None
            });
        let pickup = layout
            .time(row, source.pickup_column)
            .unwrap_or_else(|fault| {
                messages.warn(&source.file, &fault, "The move is kept without it");
                None
            });
        let has_place = |column| row.cell(column).and_then(cells::peg_by_place).is_some();
        if has_place("from_peg") || has_place("to_peg") {
            self.row_with_place.get_or_insert(row.number);
        }
        match action(row, layout, messages) {
            Some(action) => self.attempts.push(RecordedAttempt {
                row: row.number,
                action,
                pickup,
                drop,
            }),
            None => self.has_unreadable_move = true,
        }
    }

    /// Keeps only those cells of a row that say something new about the whole trial, because a
    /// million whole rows would not fit in memory.
    fn keep_shared_cells(&mut self, mut row: TableRow) {
        let earlier = &self.shared_cells;
        row.cells.retain(|(column, cell)| {
            SHARED_COLUMNS.contains(column)
                && earlier.iter().find_map(|row| row.cell(column)) != Some(cell)
        });
        row.prefixed.retain(|tagged| {
            let mut tags = earlier.iter().flat_map(|row| &row.prefixed);
            let (tag, _) = tagged;
            tags.find(|(name, _)| name == tag) != Some(tagged)
        });
        if earlier.is_empty() || !row.cells.is_empty() || !row.prefixed.is_empty() {
            self.shared_cells.push(row);
        }
    }

    /// Finishes the trial after its last row. Returns `None` if the trial has a fault.
    pub fn close(mut self, layout: &TableLayout, messages: &mut Messages) -> Option<RecordedTrial> {
        let file = &layout.source.file;
        let rows = &self.shared_cells;
        let task = messages.checked(file, self.problem_and_limit(layout));
        let group = messages.checked(file, shared(rows, "group", cells::text));
        let practice = messages.checked(file, shared(rows, "practice", cells::flag));
        let name = messages.checked(file, shared(rows, "problem", cells::text));
        let tags = messages.checked(file, tags(rows, layout));
        let time_limit = messages.checked(file, layout.shared_time(rows, "time_limit_s"));
        let (problem, move_limit) = task.filter(|_| !self.has_unreadable_move)?;
        let has_capacities = rows.iter().any(|row| filled(row, "capacities").is_some());
        if problem.rules().puzzle() == Puzzle::London
            && !has_capacities
            && layout.capacities.is_none()
        {
            let usual = Capacities::USUAL;
            let note = format!("with no `capacities`, London's pegs are taken to hold {usual}");
            messages.note_once(file, note);
        }

        let mut end = self.end();
        let clock = self.count_from_start(&mut end, layout);
        let practice = practice?.unwrap_or_else(|| self.is_named_practice(file, messages));
        // In a table of boards, a trial's first row may hold the start, which is not a move.
        let is_start = |first: &RecordedAttempt| {
            first.action == Action::Reach(problem.start())
                && first.drop.is_none_or(|time| time == Micros::ZERO)
        };
        if self.attempts.first().is_some_and(is_start) {
            self.attempts.remove(0);
        }
        self.attempts.shrink_to_fit();
        Some(RecordedTrial {
            source: layout.source.clone(),
            row: self.first_row,
            session_key: self.session_key,
            group: group?,
            key: self.key,
            practice,
            name: name?,
            tags: tags?,
            problem,
            move_limit,
            // Many programs write 0 for no limit.
            time_limit: time_limit?.filter(|&limit| limit > Micros::ZERO),
            attempts: self.attempts,
            clock,
            is_in_quit_run: false,
            outcome: self.outcome,
            has_unread_outcome: self.has_unread_outcome,
            end,
            unreadable_times: self.unreadable_times,
        })
    }

    fn problem_and_limit(&self, layout: &TableLayout) -> Result<(Problem, Option<u32>), Fault> {
        let problem = problem::read(&self.shared_cells, layout.capacities)?;
        let pegs = problem.rules().peg_count();
        if let Some(row) = self.row_with_place.filter(|_| pegs != PegCount::THREE) {
            return Err(Fault::in_row(row, Cause::PlacesAmongMore(pegs)));
        }
        let move_limit = shared(&self.shared_cells, "move_limit", cells::whole_number)?;
        if move_limit.is_some_and(|limit| limit < problem.minimum()) {
            let cause = Cause::MoveLimitTooLow { problem };
            return Err(Fault::in_cell(self.first_row, "move_limit", cause));
        }
        Ok((problem, move_limit))
    }

    /// Whether the trial's block is named `practice`. This decides for a trial whose rows do not
    /// say whether it is practice.
    fn is_named_practice(&self, file: &Path, messages: &mut Messages) -> bool {
        let block = self.key.block.as_deref().unwrap_or_default();
        let is_practice = block.eq_ignore_ascii_case("practice");
        if is_practice {
            let note =
                format!("the block `{block}` is not scored, unless a column `practice` says no");
            messages.note_once(file, note);
        }
        is_practice
    }

    /// Subtracts the trial's start time from its other times, if the table gives a start time.
    fn count_from_start(&mut self, end: &mut Option<End>, layout: &TableLayout) -> Clock {
        let start = match layout.shared_time(&self.shared_cells, layout.start_column) {
            Ok(Some(start)) => start,
            Ok(None) => return Clock::Unstated,
            Err(fault) => {
                self.unreadable_times.push(fault);
                return Clock::Own;
            }
        };
        let mut drops = Vec::from_iter(end.iter_mut().map(|end| (end.row, &mut end.time)));
        for attempt in &mut self.attempts {
            attempt.pickup = attempt.pickup.map(|pickup| pickup - start);
            drops.extend(attempt.drop.as_mut().map(|drop| (attempt.row, drop)));
        }
        for (row, time) in drops {
            *time = *time - start;
            if *time < Micros::ZERO {
                let cause = BadTime::BeforeStart.into();
                let fault = Fault::in_cell(row, layout.source.drop_column, cause);
                self.unreadable_times.push(fault);
            }
        }
        Clock::Own
    }

    /// Returns when the trial stopped, if a last row with no move gives that time. In a trial that
    /// is solved or has no `outcome`, the time must be later than the last move.
    fn end(&mut self) -> Option<End> {
        let idle = self.idle_row.take()?;
        let last_drop = self
            .attempts
            .last()
            .map_or(Some(Micros::ZERO), |last| last.drop);
        let is_later =
            matches!((&idle.time, last_drop), (Ok(Some(time)), Some(last)) if *time > last);
        if matches!(self.outcome, None | Some(Outcome::Solved)) && !is_later {
            return None;
        }
        let time = idle.time.unwrap_or_else(|fault| {
            self.unreadable_times.push(fault);
            None
        });
        Some(End {
            row: idle.number,
            time: time?,
        })
    }
}

fn action(row: &TableRow, layout: &TableLayout, messages: &mut Messages) -> Option<Action> {
    let file = &layout.source.file;
    if layout.source.has_only_boards {
        let after = messages.checked(file, required(row, "state_after", cells::state));
        return after.map(Action::Reach);
    }
    let from = messages.checked(file, required(row, "from_peg", cells::peg));
    let to = messages.checked(file, required(row, "to_peg", cells::peg));
    Some(Action::Move {
        from: from?,
        to: to?,
    })
}

/// Turns text such as `Time limit` into a keyword such as `time_limit`.
fn as_keyword(text: &str) -> String {
    text.to_lowercase().replace([' ', '-'], "_")
}

/// Whether the row's `outcome` holds an unknown word. The words of this program's moves.csv, such
/// as `legal`, are known and ignored, since they add nothing to the moves.
pub fn has_unread_outcome(row: &TableRow) -> bool {
    filled(row, "outcome").is_some_and(|cell| {
        let word = as_keyword(&cell.text);
        word.parse::<Outcome>().is_err() && word.parse::<Verdict>().is_err()
    })
}

fn outcome(cell: &TableCell) -> Option<Outcome> {
    match as_keyword(&cell.text).parse().ok()? {
        Outcome::Answered => None,
        Outcome::Interrupted | Outcome::Skipped => Some(Outcome::Unfinished),
        outcome => Some(outcome),
    }
}

fn tags(rows: &[TableRow], layout: &TableLayout) -> Result<Tags, Fault> {
    let mut tags = Tags::new();
    for row in rows {
        for (tag, cell) in &row.prefixed {
            let refuse = |cause| Fault::in_row(row.number, cause);
            let tag = tag.clone();
            if let Err(cause) = column_name(&tag) {
                return Err(refuse(Cause::NotATag { tag, cause }));
            }
            let level = match text::name(&cell.with_decimal_point(layout.mark)) {
                Ok(level) => level,
                Err(cause) => return Err(refuse(Cause::NotATag { tag, cause })),
            };
            if let Some(first) = tags
                .insert(tag.clone(), level.clone())
                .filter(|first| *first != level)
            {
                return Err(refuse(Cause::TagChanges {
                    tag,
                    first,
                    other: level,
                }));
            }
        }
    }
    Ok(tags)
}
