//! Decides whose amendments count when one session is stored in several folders.
//!
//! Amendments are only ever added, so a backup can lack the latest ones but cannot have more than
//! the folder that was amended last. The copy with the most amendments therefore counts.

use super::Amendments;

impl Amendments {
    /// Orders the copies of one session. The amendments of the highest copy are the ones that
    /// count.
    pub(in crate::data) fn precedence(&self) -> impl Ord + use<> {
        self.0.len()
    }

    /// Whether one list has all the amendments of the other. If not, two copies of the session have been
    /// amended separately, and the researcher has to choose between them.
    pub(in crate::data) fn agree_with(&self, other: &Amendments) -> bool {
        self.lacks(other).next().is_none() || other.lacks(self).next().is_none()
    }
}

impl AsRef<Amendments> for Amendments {
    fn as_ref(&self) -> &Amendments {
        self
    }
}

/// Returns the copy of a session whose amendments count. If neither copy takes precedence, that is
/// `preferred`.
pub(in crate::data) fn most_amended<T: AsRef<Amendments>>(preferred: T, other: T) -> T {
    if other.as_ref().precedence() > preferred.as_ref().precedence() {
        other
    } else {
        preferred
    }
}
