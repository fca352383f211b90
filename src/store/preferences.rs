//! Small files in the user's settings folder. They are only a convenience, so a home folder that
//! cannot be read or written is no reason to stop a session.

use std::fs;
use std::path::PathBuf;

use crate::files::replace;

fn folder() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("hanoi-lab"))
}

/// Empty if there is no such file, as on a first launch.
pub fn read(name: &str) -> String {
    let Some(folder) = folder() else {
        return String::new();
    };
    fs::read_to_string(folder.join(name)).unwrap_or_default()
}

pub fn remove(name: &str) {
    if let Some(folder) = folder() {
        #[expect(clippy::let_underscore_must_use, reason = "it is usually not there")]
        let _ = fs::remove_file(folder.join(name));
    }
}

pub fn write(name: &str, text: &str) {
    if let Some(folder) = folder()
        && fs::create_dir_all(&folder).is_ok()
    {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the work that it would have remembered has been done"
        )]
        let _ = replace(&folder.join(name), text.as_bytes());
    }
}
