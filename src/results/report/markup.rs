//! The pieces of HTML that several sections of the page use: figures, tables and the names of
//! sessions.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, Render, html};

use crate::engine::session::event::Header;

/// The script of a "Save SVG" link. It makes the link download the drawing above its caption.
const SAVE_SCRIPT: &str = "\
    href='data:image/svg+xml,'+\
    encodeURIComponent(new XMLSerializer().serializeToString(parentNode.previousSibling))";

const MAX_OPEN_ROWS: usize = 40;

/// Renders a drawing with its caption and a link that saves it. `svg` is inserted as it is, so the
/// code that drew it must have escaped any text.
pub fn figure(svg: String, caption: impl Render) -> Markup {
    html! {
        figure {
            (PreEscaped(svg))
            figcaption {
                (caption) " "
                a.save href="#" download="figure.svg" onclick=(SAVE_SCRIPT) { "Save SVG" }
            }
        }
    }
}

pub fn table<Row: IntoIterator<Item: Render>>(
    class: &str,
    header: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> Markup {
    html! {
        table class=(class) {
            thead {
                tr {
                    @for title in header {
                        th { (title) }
                    }
                }
            }
            tbody {
                @for row in rows {
                    tr {
                        @for cell in row {
                            td { (cell) }
                        }
                    }
                }
            }
        }
    }
}

/// Shows a table of up to [`MAX_OPEN_ROWS`] rows, and folds a longer one away under its summary.
pub fn folded_if_long(summary: &str, row_count: usize, table: Markup) -> Markup {
    html! {
        @if row_count > MAX_OPEN_ROWS {
            details { summary { (summary) " (" (row_count) " rows)" } (table) }
        } @else {
            (table)
        }
    }
}

pub fn session_name(header: &Header, is_superseded: bool) -> String {
    let origin = header.origin;
    let mut name = header.title();
    if !origin.is_real() {
        name += &format!(" ({origin})");
    }
    if is_superseded {
        name += " (superseded by another session of this visit)";
    }
    name
}

/// Renders a session's answers, or a trial's tags and answers, as one line of names and values.
pub fn study_values(values: &BTreeMap<String, String>) -> Markup {
    let given = values.iter().filter(|(_, value)| !value.is_empty());
    let pairs: Vec<String> = given
        .map(|(name, value)| format!("{name}: {value}"))
        .collect();
    html! {
        @if !pairs.is_empty() {
            p.note { (pairs.join("; ")) }
        }
    }
}
