//! One subsection of the results: a heading, a note, charts, and a table.

use maud::{Markup, html};

use super::side_by_side::{dot_plots, estimates};
use crate::results::analysis::comparison::Comparison;
use crate::results::analysis::groups::Groups;
use crate::results::analysis::measures::Measure;

/// The headings of the first columns in a table that has one comparison for each block and visit.
pub const BY_BLOCK: &[&str] = &["Block", "Visit"];

/// A chart shows at most this many comparisons. The table under it has them all.
const MAX_DRAWN: usize = 30;

/// Only the first measures get a chart, as many as fit side by side.
const MAX_CHARTS: usize = 3;

/// What one subsection of the results shows.
pub struct Breakdown<'a> {
    /// The CSS class of the table.
    pub class: &'a str,
    pub heading: &'a str,
    /// The explanation under the heading.
    pub note: &'a str,
    /// The headings of the table's first columns, which say which comparison a row belongs to.
    pub titles: &'a [&'a str],
    pub measures: &'a [Measure],
}

impl Breakdown<'_> {
    /// Renders the subsection, or nothing if there are no comparisons.
    pub fn render(&self, groups: &Groups, comparisons: &[Comparison]) -> Markup {
        let drawn = drawn(comparisons);
        html! {
            @if !comparisons.is_empty() {
                h3 { (self.heading) }
                p.note {
                    (self.note)
                    @if drawn.len() < comparisons.len() {
                        " The charts show only the first " (drawn.len()) " of " (comparisons.len())
                        " comparisons. The table has them all."
                    }
                }
                (dot_plots(groups, &self.measures[..self.measures.len().min(MAX_CHARTS)], drawn))
                (estimates(groups, self.class, self.titles, self.measures, comparisons))
            }
        }
    }
}

/// Returns the first comparisons, as many as fit in a chart.
pub fn drawn<'a, 'b>(comparisons: &'a [Comparison<'b>]) -> &'a [Comparison<'b>] {
    &comparisons[..comparisons.len().min(MAX_DRAWN)]
}
