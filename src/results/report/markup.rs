//! What the sections of the page share.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, Render, html};

use crate::engine::measure::Scores;
use crate::engine::session::event::Header;

/// Points a link in a caption at the drawing above it.
const SAVE_SCRIPT: &str = "\
    href='data:image/svg+xml,'+\
    encodeURIComponent(new XMLSerializer().serializeToString(parentNode.previousSibling))";

/// `svg` has been escaped by whatever drew it.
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

pub fn session_name(scores: &Scores) -> String {
    let Header {
        participant_id,
        visit,
        origin,
        ..
    } = &scores.header;
    let mut name = format!("{participant_id}, visit {visit}");
    if !origin.counts() {
        name += &format!(" ({origin})");
    }
    if scores.is_superseded {
        name += " (superseded by another session of this visit)";
    }
    name
}

/// A session's answers, or a trial's tags and answers.
pub fn own_values(values: &BTreeMap<String, String>) -> Markup {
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
