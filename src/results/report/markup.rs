//! What the sections of the page share.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, Render, html};

use crate::engine::measure::Scores;
use crate::engine::session::event::Header;
use crate::engine::tower::Puzzle;

/// No section shows more problems than this.
pub const MAX_PROBLEMS: usize = 30;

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

/// The [`MAX_PROBLEMS`] with the most trials, the most played first.
pub fn most_played<Key, Trial>(problems: BTreeMap<Key, Vec<Trial>>) -> Vec<(Key, Vec<Trial>)> {
    let mut problems: Vec<_> = problems.into_iter().collect();
    problems.sort_by_key(|(_, trials)| Reverse(trials.len()));
    problems.truncate(MAX_PROBLEMS);
    problems
}

pub fn puzzles(sessions: &[Scores]) -> BTreeSet<Puzzle> {
    let trials = sessions.iter().flat_map(|scores| &scores.trials);
    trials
        .map(|trial| trial.problem().rules().puzzle())
        .collect()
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
        name += " (superseded)";
    }
    name
}
