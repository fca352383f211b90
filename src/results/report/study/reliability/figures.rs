//! A table of coefficients, from which whatever cannot be computed is left out.

use maud::{Markup, html};

use crate::results::report::left_out::{LeftOut, NO_FIGURE};
use crate::results::report::markup::{folded_if_long, table};
use crate::results::statistics::{Coefficient, CoefficientError};

/// One score's row, with a coefficient or a reason for each of the table's last two columns.
pub struct Row {
    pub cells: Vec<String>,
    pub score: &'static str,
    pub figures: [Result<Coefficient, CoefficientError>; 2],
}

/// Renders the rows that have a coefficient, and then a line for each reason why others are left out.
/// `names` are what a sentence calls the two coefficients.
pub fn render(class: &str, header: &[&str], names: [&str; 2], rows: Vec<Row>) -> Markup {
    let mut left_out = LeftOut::default();
    let mut shown = Vec::new();
    for Row {
        mut cells,
        score,
        figures,
    } in rows
    {
        let texts = [0, 1].map(|column| {
            // Whether the scores vary depends on the score. Every other reason holds for all scores.
            let depends_on_score =
                figures[column].is_err_and(|reason| reason == CoefficientError::NoVariance);
            let what = if depends_on_score {
                score
            } else {
                names[column]
            };
            left_out.cell(what, figures[column])
        });
        if texts.iter().any(Option::is_some) {
            cells.push(score.to_owned());
            cells.extend(texts.map(|text| text.unwrap_or_else(|| NO_FIGURE.to_owned())));
            shown.push(cells);
        }
    }
    html! {
        @if !shown.is_empty() {
            (folded_if_long("Show the table", shown.len(), table(class, header, shown)))
        }
        (left_out.render())
    }
}
