//! Stores sessions that are played in a browser. Their rows come from outside, so none is trusted.

mod check;
mod create;
mod receiver;
mod release;
mod tables;

pub use check::RowFault;
pub(super) use check::{CheckedLog, MAX_LOG_BYTES};
pub use create::create_session;
pub use receiver::{ReceiveError, Receiver};
pub use release::{Release, is_code_for, release};
