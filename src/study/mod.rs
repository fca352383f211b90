//! From a session file to a checked study.

mod assets;
mod copy;
pub mod describe;
pub mod draft;
mod error;
mod fault;
mod limits;
mod load;
mod protocol;
mod reader;
mod role;
pub mod sections;
mod source;
mod station;
pub mod templates;
#[cfg(test)]
mod tests;

pub use assets::{Asset, AssetKind, Assets, Content};
pub use error::Error;
pub use fault::{Fault, Invalid, Location, Quote};
pub use limits::{MAX_BYTES, MAX_TRIALS};
pub use protocol::{DEFAULT_DATA, Protocol};
pub use reader::{Accepts, AnyKey, TableKind, Topic};
pub use role::Role;
pub use source::Source;
pub use station::{STATION_FILE, Station};
