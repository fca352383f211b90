//! Reads declared keys from TOML or from a row of a table of trials, and reports all faults at
//! once. This module knows no particular key: those are declared in `sections`.

mod description;
mod entries;
mod faults;
pub mod format;
mod in_form;
mod key;
mod node;
mod section;
mod syntax;

pub use description::{Accepts, AnyKey, TableKind, names};
pub use entries::Entries;
pub use faults::{Faults, Place};
pub use format::Nested;
pub use in_form::{InForm, Topic};
pub use key::Key;
pub(super) use key::{key, keys};
pub use node::{Entry, Node, Parsed, Value};
pub(super) use section::impl_section;
pub use section::{Overrides, Section};
pub use syntax::parse_toml;
