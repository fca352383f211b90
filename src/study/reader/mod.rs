//! Reads declared keys from TOML or from a table's row, and reports every fault at once. It knows
//! no key itself.

mod entries;
mod faults;
pub mod format;
mod key;
mod node;
mod syntax;

pub use entries::Entries;
pub use faults::{Faults, Place};
pub use key::{AnyKey, Change, Key, Nested, Overrides, Section, TableKind, names};
pub(super) use key::{key, keys, section};
pub use node::{Entry, Node, Reading, Value};
pub use syntax::parse_toml;
