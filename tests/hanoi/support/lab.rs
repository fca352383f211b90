//! The folder that a test works in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Output, rows, run};

/// The path of the `hanoi` program that is being tested.
pub const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

/// A scratch folder that stands for a lab's computer. The program under test uses it as its working
/// folder and as the user's home. The folder is deleted when the `Lab` is dropped.
pub struct Lab {
    folder: TempDir,
}

impl Lab {
    pub fn new() -> Lab {
        let folder = tempfile::Builder::new().prefix("lab ü").tempdir().unwrap();
        Lab { folder }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the named columns of each row of a CSV table in the lab, joined by commas.
    pub fn rows(&self, table: &str, columns: &str) -> Vec<String> {
        rows(self.path(table), columns)
    }

    /// Prepares a command that runs in the lab's folder, and can reach no display and no sound
    /// server.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("HOME", self.path(""))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env(
                "PULSE_SERVER",
                format!("unix:{}", self.path("no sound").display()),
            )
            .env("XDG_RUNTIME_DIR", self.path(""))
            .env_remove("DBUS_SESSION_BUS_ADDRESS")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn hanoi_command(&self, arguments: &str) -> Command {
        let mut command = self.command(HANOI);
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs `hanoi` with these arguments, and waits for it to end.
    pub fn hanoi(&self, arguments: &str) -> Output {
        run(&mut self.hanoi_command(arguments))
    }

    /// Returns the session folders under `folder`, sorted by name.
    pub fn sessions(&self, folder: &str) -> Vec<PathBuf> {
        WalkDir::new(self.path(folder))
            .sort_by_file_name()
            .into_iter()
            // A folder that does not exist yet counts as holding no sessions.
            .filter_map(Result::ok)
            .filter(|entry| entry.file_name() == "events.csv")
            .map(|log| log.path().parent().unwrap().to_owned())
            .collect()
    }
}
