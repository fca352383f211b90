//! Paths that a researcher types into the window.

use std::path::PathBuf;

use crate::base::text::trim;
use crate::files::home;

/// Reads a path that the researcher has typed. Some Linux desktops have no file dialog, so a path
/// can be typed wherever a dialog is offered.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    // Windows copies a path with quotes around it.
    let text = trim(text).trim_matches('"');
    (!text.is_empty()).then(|| home::expand(text))
}
