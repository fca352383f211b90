//! Reads `[keys]`: the keys of the keyboard that a participant presses.

use crate::engine::plan::{Binding, Bindings, with_bindings_keys};
use crate::engine::tower::PEGS;
use crate::study::reader::format::{Custom, FLAG, Optional, texts};
use crate::study::reader::{Accepts, Node, Parsed, Section, TableKind, impl_section};

pub const KIND: TableKind = TableKind::new("keys", || Bindings::KEYS.to_vec());

with_bindings_keys!(impl_section);

pub const BINDING: Custom<Binding> = Custom {
    accepts: Accepts::Other("a key"),
    read: binding,
};

fn binding(node: &Node) -> Parsed<Binding> {
    node.name()?.to_lowercase().try_into()
}

fn peg_bindings(node: &Node) -> Parsed<Vec<Binding>> {
    let keys = node.list(binding)?;
    if !u8::try_from(keys.len()).is_ok_and(|count| PEGS.contains(&count)) {
        return Err("must list three keys, left to right, or one for each of up to 5 pegs".into());
    }
    Ok(keys)
}
