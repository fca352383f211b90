//! One row for each participant, with the summary's scores for each visit and block.

mod columns;
mod names;

use std::collections::BTreeMap;
use std::path::Path;

use super::{Error, output};
use crate::measure::{Cell, DataTable, Layout, Scores, codebook};
use crate::store::{Collection, Member, Progress, Remarks};
use crate::table::write::{self, BOM};

const TABLE: &str = "wide";

/// The texts of a row of summary.csv.
type Summary = Vec<String>;

/// One session's scores.
struct Visit<'a> {
    member: &'a Member,
    whole: Summary,
    /// In the order in which they were run.
    blocks: Vec<(String, Summary)>,
}

/// One participant's visits, by their numbers. There is at least one.
type Participant<'a> = BTreeMap<u32, Visit<'a>>;

pub fn write(folder: &Path, collection: &Collection, progress: Progress) -> Result<Remarks, Error> {
    let layout = &collection.layout;
    let mut sessions = Vec::new();
    let prepare = |member, scores| Visit::of(member, scores, layout);
    let remarks = collection.each(progress, prepare, |visit| {
        sessions.push(visit);
        Ok::<(), Error>(())
    })?;
    let participants = participants(sessions);

    let columns = columns::of(&participants, layout);
    let mut rows = vec![Vec::from_iter(
        columns.iter().map(|column| &*column.info.name),
    )];
    for participant in &participants {
        rows.push(
            columns
                .iter()
                .map(|column| column.cell(participant))
                .collect(),
        );
    }
    let table = [BOM, &write::rows(rows)].concat();
    output::write(&folder.join(format!("{TABLE}.csv")), table)?;

    let entry = |column: &columns::Column| codebook::entry(TABLE, &column.info);
    let entries: Vec<codebook::Entry> = columns.iter().map(entry).collect();
    let path = folder.join(format!("{TABLE}-{}", codebook::FILE));
    output::write(&path, codebook::csv(&entries, b','))?;
    Ok(remarks)
}

impl<'a> Visit<'a> {
    fn of(member: &'a Member, scores: Scores, layout: &Layout) -> Visit<'a> {
        let summary = |scores: &Scores| {
            let cells = scores.rows(DataTable::Summary, layout).flatten();
            cells.map(|cell| Cell::text(&cell)).collect()
        };
        let whole = summary(&scores);
        let blocks = scores.into_blocks().into_iter();
        Visit {
            member,
            whole,
            blocks: blocks
                .map(|(name, block)| (name, summary(&block)))
                .collect(),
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
