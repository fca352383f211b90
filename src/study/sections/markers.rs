//! Reads `[markers]`: what is sent to EEG amplifiers, and what is taken from a scanner.

use super::bindings::BINDING;
use crate::engine::plan::{Codes, Corner, Markers, with_codes_keys, with_markers_keys};
use crate::study::reader::format::{
    Custom, Mapped, Optional, OrOff, Whole, described, milliseconds, table,
};
use crate::study::reader::{Accepts, Entries, Node, Parsed, Section, TableKind, impl_section};

pub const KIND: TableKind = TableKind::new("markers", || Markers::KEYS.to_vec());

with_codes_keys!(impl_section);

with_markers_keys!(impl_section);

const CODES: TableKind = TableKind::new("codes", || Codes::KEYS.to_vec());

/// A port has a path on most systems, but is no file that could be picked.
const PORT: Custom<String> = Custom {
    accepts: Accepts::Text,
    read: Node::path,
};

const CODE: Mapped<Whole, u8> = Mapped(Whole(0..=255), |code| code as u8);

pub fn read(entries: Entries) -> Markers {
    Markers {
        codes: Codes::read_under(entries, "codes"),
        ..Markers::overrides(entries).over(&Markers::default())
    }
}

fn stream_name(node: &Node) -> Parsed<String> {
    if node.flag() == Ok(true) {
        return Ok("HanoiLab".to_owned());
    }
    node.name()
}

fn corner(node: &Node) -> Parsed<Corner> {
    if node.flag() == Ok(true) {
        return Ok(Corner::BottomRight);
    }
    node.keyword()
}
