//! Collects what the data cannot support, so that each reason is given once.

use std::collections::BTreeMap;
use std::fmt::Display;

use maud::{Markup, html};

use crate::base::english::series;

/// What stands in a table's cell in place of a figure.
pub const NO_FIGURE: &str = "–";

/// The names of what has been left out of a section, by the reason.
#[derive(Default)]
pub struct LeftOut(BTreeMap<String, Vec<String>>);

impl LeftOut {
    /// `reason` is a clause that can follow the word "where".
    pub fn add(&mut self, what: &str, reason: impl Display) {
        let names = self.0.entry(reason.to_string()).or_default();
        if !names.iter().any(|name| name == what) {
            names.push(what.to_owned());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the text of a figure, or notes why there is none.
    pub fn cell(
        &mut self,
        what: &str,
        figure: Result<impl Display, impl Display>,
    ) -> Option<String> {
        let text = figure.map(|figure| figure.to_string());
        text.map_err(|reason| self.add(what, reason)).ok()
    }

    /// Renders one line for each reason.
    pub fn render(&self) -> Markup {
        html! {
            @for (reason, names) in &self.0 {
                p.note.left-out { "Left out where " (reason) ": " (series(names, "and")) "." }
            }
        }
    }
}
