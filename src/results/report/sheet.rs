//! One person's sheet as a page to print, and the choice of the session that it is about.

use std::collections::BTreeSet;

use maud::{Markup, html};
use uuid::Uuid;

use super::error::Error;
use super::markup::table;
use super::{board, frame};
use crate::base::english::series;
use crate::data::{DataSet, Member};
use crate::results::analysis::sheet::{Sheet, TextTable, TrialLine};

/// With more trials than this, they stand in two columns, so that they still fit on one page.
const MAX_IN_ONE_COLUMN: usize = 12;

/// Which session a sheet is about.
pub enum SheetOf {
    /// The session that stands for a participant's visit. Without a visit, it is their latest.
    Participant {
        id: String,
        visit: Option<u32>,
    },
    Session(Uuid),
}

impl SheetOf {
    pub(super) fn find_in<'a>(&self, data_set: &'a DataSet) -> Result<&'a Member, Error> {
        let is_wanted = |member: &&Member| match self {
            SheetOf::Session(id) => member.session_id() == *id,
            SheetOf::Participant { id, visit } => {
                member.has_id(id)
                    && !member.is_superseded
                    && visit.is_none_or(|visit| visit == member.visit)
            }
        };
        let found = Vec::from_iter(data_set.members.iter().filter(is_wanted));
        let people = BTreeSet::from_iter(found.iter().map(|member| member.person()));
        if let SheetOf::Participant { id, .. } = self
            && people.len() > 1
        {
            let places = people
                .iter()
                .map(|person| format!("the {} sessions of {}", person.cohort, person.study));
            let places = series(&Vec::from_iter(places), "and");
            return Err(Error::SeveralPeople {
                id: id.clone(),
                places,
            });
        }
        found.last().copied().ok_or_else(|| Error::NoSuchSession {
            wanted: self.in_words(),
            outcome: data_set.outcome.clone(),
        })
    }

    fn in_words(&self) -> String {
        match self {
            SheetOf::Session(_) => "this sheet".to_owned(),
            SheetOf::Participant { id, visit: None } => format!("the participant `{id}`"),
            SheetOf::Participant {
                id,
                visit: Some(visit),
            } => format!("visit {visit} of the participant `{id}`"),
        }
    }
}

pub fn render(sheet: &Sheet, is_deidentified: bool) -> Markup {
    let count = sheet.trials.len();
    let per_column = if count > MAX_IN_ONE_COLUMN {
        count.div_ceil(2)
    } else {
        MAX_IN_ONE_COLUMN
    };
    let content = html! {
        button onclick="print()" { "Print" }
        h1 { (sheet.title) " " small { (sheet.subtitle) } }
        p { (sheet.about) }
        @if sheet.has_blanks {
            p { "Date of the test: ____________________  Examiner: ____________________" }
        }
        @if !sheet.warnings.is_empty() {
            p.banner { (sheet.warnings.join(" ")) }
        }
        (text_table("totals", &sheet.totals))
        @if let Some(places) = &sheet.places {
            (text_table("places", places))
        }
        p.note { (sheet.note_on_places) }
        div.columns {
            @for column in sheet.trials.chunks(per_column) {
                (trials(&sheet.trial_header, column))
            }
        }
        p.note { (sheet.explanation) }
    };
    frame::page(&sheet.title, "sheet", is_deidentified, &content)
}

fn text_table(class: &str, rows: &TextTable) -> Markup {
    let header = Vec::from_iter(rows[0].iter().map(String::as_str));
    table(class, &header, &rows[1..])
}

fn trials(header: &[&str], lines: &[TrialLine]) -> Markup {
    html! {
        table.trials {
            thead { tr { th {} th { "Start and goal" } @for title in header { th { (title) } } } }
            tbody {
                @for block in lines.chunk_by(|one, next| one.block == next.block) {
                    tr.block { th colspan=(2 + header.len()) { (block[0].block) } }
                    @for line in block {
                        tr {
                            td { (line.number) }
                            td { (board::problem_as_shown(line.problem, line.own_balls.as_deref())) }
                            @for cell in &line.cells { td { (cell) } }
                        }
                    }
                }
            }
        }
    }
}
