//! The Windows program under Wine, as `.ci/cross windows test` leaves it.

use std::path::{Path, PathBuf};
use std::process::Command;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// The script that runs a Windows program.
pub const WINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/wine");

/// Wine's server keeps to the first display that it sees, so it is ended when this is dropped.
pub struct Wine {
    pub program: PathBuf,
}

impl Wine {
    pub fn new() -> Wine {
        let program = Path::new(PROJECT).join("target/cross/x86_64-pc-windows-gnu/debug/hanoi.exe");
        assert!(
            program.exists(),
            "there is no {}: run `.ci/cross windows test`",
            program.display()
        );
        Wine { program }
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        for request in ["--kill", "--wait"] {
            let mut server = Command::new("/usr/lib/wine/wineserver");
            server.env("WINEPREFIX", Path::new(PROJECT).join("target/ci/wine"));
            #[expect(
                clippy::let_underscore_must_use,
                reason = "it may have ended by itself, and a panic here would hide the test's own"
            )]
            let _ = server.arg(request).status();
        }
    }
}
