//! What this computer remembers outside any data folder, in the user's settings.

pub mod outputs;
pub mod preferences;
pub mod relocations;
pub mod rescue_folders;
