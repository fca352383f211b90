//! Runs the Windows build of the program under Wine. `.ci/cross windows build` makes that build.

use std::path::{Path, PathBuf};
use std::process::Command;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// The script that runs a Windows program.
pub const WINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/wine");

/// The Windows build of the program. Dropping this stops Wine's server, because the server would
/// otherwise keep using this test's display for the next test.
pub struct Wine {
    pub program: PathBuf,
}

impl Wine {
    pub fn new() -> Wine {
        let program = Path::new(PROJECT).join("target/cross/x86_64-pc-windows-gnu/debug/hanoi.exe");
        assert!(
            program.exists(),
            "there is no {}: run `.ci/cross windows build`",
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
                reason = "the server may have ended already, and a panic here would hide the test's own failure"
            )]
            let _ = server.arg(request).status();
        }
    }
}
