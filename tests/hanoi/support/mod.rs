//! A scratch folder to run the program in, and readers of what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Lab(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Lab {
    pub fn new() -> Lab {
        Lab(tempfile::Builder::new().prefix("lab ü").tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Lab {
        fs::write(self.path(name), text).unwrap();
        self
    }

    /// It has no display, and the lab for its home.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("HOME", self.path(""))
            .env("XDG_CONFIG_HOME", self.path("config"));
        ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .for_each(|name| _ = command.env_remove(name));
        command
    }

    pub fn hanoi_command(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_hanoi"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn hanoi(&self, arguments: &str) -> Ran {
        run(&mut self.hanoi_command(arguments))
    }

    /// The session folders under `folder`, in order of name.
    pub fn sessions(&self, folder: &str) -> Vec<PathBuf> {
        let logs = WalkDir::new(self.path(folder))
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_name() == "events.csv");
        logs.map(|log| log.path().parent().unwrap().to_owned())
            .collect()
    }
}

pub fn run(command: &mut Command) -> Ran {
    let output = command
        .output()
        .unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran {
        status: output.status.code(),
        out,
        err,
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> Ran {
        assert_eq!(self.status, Some(0), "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "`{words}` is not in:\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn fails(self, status: i32, words: &str) -> Ran {
        assert!(
            self.status == Some(status) && !self.err.contains("panicked"),
            "{self:?}"
        );
        self.says(words)
    }
}

/// The named columns of each whole row, joined by commas.
pub fn rows(table: impl AsRef<Path>, columns: &str) -> Vec<String> {
    let bytes = fs::read(table).unwrap_or_default();
    let whole = bytes
        .iter()
        .rposition(|&byte| byte == b'\n')
        .map_or(0, |at| at + 1);
    let pick = |row: BTreeMap<String, String>| {
        Vec::from_iter(columns.split(' ').map(|column| row[column].as_str())).join(",")
    };
    csv::Reader::from_reader(&bytes[..whole])
        .deserialize()
        .map(|row| pick(row.unwrap()))
        .collect()
}

/// Every file under a folder, with its bytes.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    entries
        .map(|entry| {
            (
                entry.path().strip_prefix(folder).unwrap().to_owned(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

/// The copies can be written, even of a sealed log.
pub fn copy(from: &Path, to: &Path) {
    for (name, bytes) in files(from) {
        fs::create_dir_all(to.join(&name).parent().unwrap()).unwrap();
        fs::write(to.join(name), bytes).unwrap();
    }
}

pub fn edit(file: &Path, change: impl Fn(String) -> String) {
    let changed = change(fs::read_to_string(file).unwrap());
    fs::remove_file(file).unwrap();
    fs::write(file, changed).unwrap();
}
