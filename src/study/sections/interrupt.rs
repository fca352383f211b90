//! The setting `interrupt`: what takes the board's place in mid-solution, and when.

use super::page;
use super::question::{self, Asked};
use super::settings::MAX_MOVES;
use crate::base::time::Micros;
use crate::study::instructions::OF_SESSION;
use crate::study::reader::format::{
    Accepts, Bounds, Format, Jittered, OrOff, milliseconds, read_apart, seconds,
};
use crate::study::reader::{Entries, Overrides, Section, TableKind, names, section};
use crate::study::source::Source;
use crate::study::{Pages, Question, TimeRange};

pub const KIND: TableKind = TableKind {
    shorthand: &["after_move"],
    ..TableKind::new("interruption", || Interrupt::KEYS.to_vec())
};

section! {
    /// One interruption of a trial.
    Interrupt {
        /// It follows this legal move, unless that ends the trial. A range is drawn for each
        /// trial. Without it there is none.
        after_move: Option<(u32, u32)> { key: "after_move", format: AFTER_MOVE }

        /// The interruption lag: so long before it, the board is locked and shows a warning.
        warning: Micros {
            key: "warning_ms",
            format: milliseconds(600_000.0),
            default: Micros::ZERO,
            stored_as: "warning_ms",
        }

        /// Shown in the board's place.
        page: Pages { key: "page", format: read_apart(Accepts::Pages), default: Pages::default() }

        /// Asked after any page. Each has a column `interrupt_NAME`.
        questions: Vec<Question> { key: "questions", format: question::SETTING, default: vec![] }

        /// It lasts exactly so long. Any time that the page and the questions leave is a blank
        /// screen, and those that are not done by then are taken away.
        duration: Option<TimeRange> {
            key: "duration_s",
            format: OrOff(Jittered(seconds(0.1))),
            stored_as: "duration_ms",
        }
    }
}

const AFTER_MOVE: OrOff<Bounds> = OrOff(Bounds(1..=MAX_MOVES));

impl Interrupt {
    /// Whether there is nothing to see, to answer or to wait for.
    pub fn is_empty(&self) -> bool {
        let has_page = self.page.iter().any(|page| !page.is_empty());
        !has_page && self.questions.is_empty() && self.duration.is_none()
    }
}

/// A table changes the keys that it names. A lone value is `after_move`.
pub fn read(parent: Entries, key: &str, source: &mut Source) -> Option<Overrides<Interrupt>> {
    if !parent.node(key)?.is_table() {
        let after_move = parent.read_shorthand(key, &KIND, |node| AFTER_MOVE.read(node))?;
        let change = move |own: &mut Interrupt| own.after_move = after_move;
        return Some(Overrides::of(change));
    }
    let entries = parent.table(key, &names(&[Interrupt::KEYS]))?;
    let mut overrides = Interrupt::overrides(entries);
    if let Some(pages) = read_pages(entries, "page", source) {
        overrides.add(move |own| own.page.clone_from(&pages));
    }
    let asked = Asked::InInterruption;
    if let Some(questions) = question::read_setting(entries, "questions", asked, source) {
        overrides.add(move |own| own.questions.clone_from(&questions));
    }
    Some(overrides)
}

fn read_pages(entries: Entries, key: &str, source: &mut Source) -> Option<Pages> {
    if entries.node(key)?.is_off() {
        return Some(Pages::default());
    }
    page::read_all(entries, key, Some(OF_SESSION), source)
}
