//! From a session file to a checked study, and from that study to one participant's plan.

mod assets;
mod block;
pub mod describe;
pub mod draft;
mod draw;
mod error;
mod fault;
mod generator;
mod group;
mod id_pattern;
mod limits;
mod load;
pub mod online;
mod protocol;
mod reader;
pub mod sections;
mod source;
pub mod templates;
#[cfg(test)]
mod tests;

pub use assets::{Asset, AssetKind, Assets, Content};
pub use block::StudyBlock;
pub use draw::OutOfProblems;
pub use error::Error;
pub use fault::{Fault, Invalid, Location, Quote};
pub use group::Group;
pub use id_pattern::IdPattern;
pub use limits::{MAX_BYTES, MAX_TRIALS};
pub use protocol::{Balance, BlockOrder, DEFAULT_DATA, Protocol};
pub use reader::{Accepts, AnyKey, TableKind};
pub use source::Source;
