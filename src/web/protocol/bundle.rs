//! What a package tells its page.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Medium;
use crate::engine::blueprint::Blueprint;
use crate::engine::session::event::Delivery;

/// A study as a package carries it. A participant can read all of this.
#[derive(Debug, Serialize, Deserialize)]
pub struct Bundle {
    /// Tells the study from others that share a browser's storage. Packaging again keeps it.
    pub id: Uuid,
    pub delivery: Delivery,
    /// The fingerprint of the study's files.
    pub version: String,
    pub study: Blueprint,
    pub media: Vec<Medium>,
}
