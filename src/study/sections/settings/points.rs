//! Reads the setting `points`: what each action of a participant earns or costs.

use crate::engine::plan::{Points, with_points_keys};
use crate::study::reader::format::{Custom, numbers};
use crate::study::reader::{
    Accepts, Entries, Node, Overrides, Parsed, Section, TableKind, impl_section, names,
};

const MAX_POINTS: f64 = 1e6;

pub const KIND: TableKind = TableKind {
    shorthand: &["solved"],
    ..TableKind::new("points", || Points::KEYS.to_vec())
};

with_points_keys!(impl_section);

const POINTS: Custom<i32> = Custom {
    accepts: Accepts::Number(-MAX_POINTS..=MAX_POINTS),
    read: points,
};

/// Reads `points`. A table overrides only the keys that it names, a single number sets `solved`,
/// and `false` removes all points.
pub fn read(parent: Entries, key: &str) -> Option<Overrides<Points>> {
    let node = parent.node(key)?;
    if node.is_table() {
        let entries = parent.table(key, &names(&[Points::KEYS]))?;
        return Some(Points::overrides(entries));
    }
    if node.is_off() {
        return Some(Overrides::of(|own| *own = Points::default()));
    }
    let solved = parent.read_shorthand(key, &KIND, points)?;
    Some(Overrides::of(move |own: &mut Points| own.solved = solved))
}

fn points(node: &Node) -> Parsed<i32> {
    Ok(node.integer(-MAX_POINTS..=MAX_POINTS)? as i32)
}
