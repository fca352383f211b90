//! The section that opens the report: a few sentences and one figure.

use maud::{Markup, html};

use super::chart;
use super::markup::figure;
use crate::results::analysis::main_results::{MainResults, Statement};
use crate::results::analysis::session::SessionResult;

const CAPTION: &str = "A small point is one participant. A large point is their mean, and its line \
                       is its 95% confidence interval.";

pub fn section(sessions: &[&SessionResult]) -> Markup {
    let results = MainResults::of(sessions);
    html! {
        div.main {
            div.findings {
                p { (results.overview) }
                @for finding in &results.findings {
                    (paragraph(finding))
                }
                @if !results.warnings.is_empty() {
                    p.warning { (results.warnings.join(" ")) }
                }
                @if let Some(note) = &results.note {
                    p.note { (note) }
                }
            }
            @if !results.panels.is_empty() {
                (figure(chart::dots(&results.rows, &results.panels), CAPTION))
            }
        }
    }
}

/// Only a finding's first clear claim is bold, so that the leading score stands out from the times.
fn paragraph(finding: &[Statement]) -> Markup {
    let first_clear = finding.iter().position(|statement| statement.is_clear);
    html! {
        p {
            @for (index, statement) in finding.iter().enumerate() {
                @if Some(index) == first_clear {
                    strong { (statement.claim) }
                } @else {
                    (statement.claim)
                }
                (statement.means)
                @if let Some(numbers) = &statement.numbers { " " span.note { "(" (numbers) ")" } }
                ". "
            }
        }
    }
}
