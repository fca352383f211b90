//! Reads the setting `interrupt`: what replaces the board in the middle of a solution, and when.

use crate::engine::plan::instructions::SESSION_PLACEHOLDERS;
use crate::engine::plan::{Interrupt, MAX_MOVES, Pages, with_interrupt_keys};
use crate::study::reader::format::{
    Bounds, Format, Jittered, OrOff, Whole, milliseconds, read_separately, seconds,
};
use crate::study::reader::{Accepts, Entries, Overrides, Section, TableKind, impl_section, names};
use crate::study::sections::page;
use crate::study::sections::question::{self, WhenAsked};
use crate::study::source::Source;

pub const KIND: TableKind = TableKind {
    shorthand: &["after_move"],
    ..TableKind::new("interruption", || Interrupt::KEYS.to_vec())
};

with_interrupt_keys!(impl_section);

const AFTER_MOVE: OrOff<Bounds> = OrOff(Bounds(1..=MAX_MOVES));
const EVERY: OrOff<Whole> = OrOff(Whole(1..=MAX_MOVES));

/// Reads `interrupt`. A table overrides only the keys that it names, and a single value sets
/// `after_move`. Each of `after_move` and `every` replaces the other one of a wider level.
pub fn read(parent: Entries, key: &str, source: &mut Source) -> Option<Overrides<Interrupt>> {
    if !parent.node(key)?.is_table() {
        let after_move = parent.read_shorthand(key, &KIND, |node| AFTER_MOVE.read(node))?;
        let change = move |own: &mut Interrupt| {
            own.after_move = after_move;
            own.every = None;
        };
        return Some(Overrides::of(change));
    }
    let entries = parent.table(key, &names(&[Interrupt::KEYS]))?;
    let mut overrides = Interrupt::overrides(entries);
    let is_set = |key| entries.node(key).is_some_and(|node| !node.is_off());
    match (is_set("after_move"), is_set("every")) {
        (true, true) => entries.fault("every", "this cannot be set together with `after_move`"),
        (true, false) => overrides.add(|own| own.every = None),
        (false, true) => overrides.add(|own| own.after_move = None),
        (false, false) => {}
    }
    if let Some(pages) = read_pages(entries, "page", source) {
        overrides.add(move |own| own.page.clone_from(&pages));
    }
    let asked = WhenAsked::InInterruption;
    if let Some(questions) = question::read_setting(entries, "questions", asked, source) {
        overrides.add(move |own| own.questions.clone_from(&questions));
    }
    Some(overrides)
}

fn read_pages(entries: Entries, key: &str, source: &mut Source) -> Option<Pages> {
    if entries.node(key)?.is_off() {
        return Some(Pages::default());
    }
    page::read_all(entries, key, Some(SESSION_PLACEHOLDERS), source)
}
