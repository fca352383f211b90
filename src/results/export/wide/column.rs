//! One column of the wide table: where its values come from, and what it is called.

use super::names::{Names, with_signs_in_words};
use super::{Participant, Subset};
use crate::engine::measure::ColumnInfo;
use crate::engine::plan::tag_column;

/// A column of the wide table.
pub struct WideColumn<'a> {
    pub info: ColumnInfo,
    scope: Scope<'a>,
    /// The index of this column's value among the cells of a `Summary`.
    position: usize,
}

/// Which of a participant's summaries a column takes its value from.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    FirstVisit,
    Visit(u32),
    /// The scores of a subset of one visit's trials. They are empty unless one of those trials is
    /// scored.
    Scores(u32, &'a Subset),
    Answers(u32, &'a Subset),
}

impl<'a> WideColumn<'a> {
    /// `info` describes the cell at `position` in a summary.
    pub fn new(
        scope: Scope<'a>,
        position: usize,
        info: ColumnInfo,
        names: &mut Names,
    ) -> WideColumn<'a> {
        WideColumn {
            info: scope.describe(info, names),
            scope,
            position,
        }
    }

    pub fn cell<'b>(&self, participant: &'b Participant) -> &'b str {
        self.scope.cell(participant, self.position)
    }
}

impl Scope<'_> {
    pub fn cell<'a>(self, participant: &'a Participant, position: usize) -> &'a str {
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
                    Subset::Minimum { block: None, moves } => (
                        format!("min{moves}"),
                        format!("the trials with minimum_moves {moves}"),
                    ),
                    Subset::Minimum {
                        block: Some(block),
                        moves,
                    } => (
                        format!("{block}_min{moves}"),
                        format!("the trials with minimum_moves {moves} in the block {block}"),
                    ),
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
