//! One subsection of the results: a heading, a note, a chart for each measure, and a table.

use maud::{Markup, html};

use super::comparison::Comparison;
use super::groups::Groups;
use super::measures::Measure;

/// The headings of the first columns in a table that has one comparison for each block and visit.
pub const BY_BLOCK: &[&str] = &["Block", "Visit"];

/// A chart shows at most this many comparisons. The table under it has them all.
const MAX_DRAWN: usize = 30;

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
                (groups.dot_plots(self.measures, drawn))
                (groups.table(self.class, self.titles, self.measures, comparisons))
            }
        }
    }
}

/// Returns the first comparisons, as many as fit in a chart.
pub fn drawn<'a, 'b>(comparisons: &'a [Comparison<'b>]) -> &'a [Comparison<'b>] {
    &comparisons[..comparisons.len().min(MAX_DRAWN)]
}
