//! The two ways in which a command fails. They differ in exit status.

use std::fmt::Display;
use std::path::Path;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// A wrong call or a bad input file.
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Failure(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub trait OnPath<T> {
    /// Names what was being done to which file: "cannot write data/x: No space left on device".
    fn cannot(self, action: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> OnPath<T> for Result<T, E> {
    fn cannot(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Failure(format!("cannot {action} {}: {cause}", path.display())))
    }
}

impl Error {
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Error::Input(_))
    }
}

macro_rules! from {
    ($($type:ty),*) => {$(impl From<$type> for Error {
        fn from(error: $type) -> Error {
            if error.is_bad_input() { Error::Input(error.to_string()) } else { Error::Failure(error.to_string()) }
        }
    })*};
}

from!(
    crate::protocol::Error,
    crate::store::Error,
    crate::drive::StartError,
    crate::export::Error,
    crate::report::Error
);
