//! Checks participant IDs.

use unicode_normalization::UnicodeNormalization;

use super::{Blueprint, IdPattern};
use crate::base::text::trim;
use crate::engine::session::event::Origin;

const MAX_ID_LENGTH: usize = 64;

/// Why a text is not a participant ID.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum IdError {
    #[error("the participant ID is empty")]
    Empty,
    #[error("a participant ID has at most {MAX_ID_LENGTH} characters")]
    TooLong,
    #[error("a participant ID is one line with no tabs")]
    NotOneLine,
    #[error("a participant ID starts with a letter or a digit, and `{0}` does not")]
    BadStart(String),
    #[error("an ID of this study looks like {}, and `{id}` does not", pattern.first())]
    OtherForm { id: String, pattern: IdPattern },
}

/// Checks and normalises a typed participant ID. An ID may be in any script. The same letters give
/// the same ID, whether an accent was typed as part of its letter or after it.
pub fn participant_id(typed: &str) -> Result<String, IdError> {
    let id: String = trim(typed).nfc().collect();
    if id.is_empty() {
        Err(IdError::Empty)
    } else if id.chars().count() > MAX_ID_LENGTH {
        Err(IdError::TooLong)
    } else if id.contains(char::is_control) {
        Err(IdError::NotOneLine)
    } else if !id.starts_with(char::is_alphanumeric) {
        Err(IdError::BadStart(id))
    } else {
        Ok(id)
    }
}

impl Blueprint {
    /// Checks a typed ID as [`participant_id`] does. A real participant's ID must also fit the study's
    /// `id_pattern`.
    pub fn check_id(&self, typed: &str, origin: Origin) -> Result<String, IdError> {
        let id = participant_id(typed)?;
        match &self.id_pattern {
            Some(pattern) if origin.is_real() => {
                let pattern = pattern.clone();
                pattern.fit(&id).ok_or(IdError::OtherForm { id, pattern })
            }
            _ => Ok(id),
        }
    }
}
