//! The session files and tables that are built into the program.

use std::fs;
use std::path::{Path, PathBuf};

use super::Error;
use crate::files::OnPath;

/// A commented session file for one common design.
pub struct Template {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! templates {
    ($($name:literal),* $(,)?) => {
        pub const ALL: &[Template] = &[$(Template {
            name: $name,
            text: include_str!(concat!("../../config/", $name, ".toml")),
        }),*];
    };
}

templates![
    "default",
    "graded",
    "repeated-tries",
    "ladder",
    "criterion",
    "lockout",
    "motor-baseline",
    "scanner",
    "goal-conflicts",
    "bishop",
];

pub const DEFAULT: &Template = &ALL[0];

impl Template {
    /// The file's first comment.
    pub fn summary(&self) -> &'static str {
        self.text
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("# ")
    }

    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.toml", self.name))
    }

    /// Writes the session file and any table that it names, and replaces neither.
    pub fn write(&self, folder: &Path) -> Result<PathBuf, Error> {
        let session_file = self.path_in(folder);
        let mut files = vec![(session_file.clone(), self.text)];
        let table_name = format!("{}.csv", self.name);
        if let Some(text) = table(&table_name) {
            files.push((folder.join(table_name), text));
        }
        if let Some((path, _)) = files.iter().find(|(path, _)| path.exists()) {
            return Err(Error::Exists(path.clone()));
        }
        fs::create_dir_all(folder).cannot("create", folder)?;
        for (path, text) in files {
            fs::write(&path, text).cannot("write", &path)?;
        }
        Ok(session_file)
    }
}

pub fn find(name: &str) -> Result<&'static Template, Error> {
    let stem = name.trim_end_matches(".toml");
    let found = ALL.iter().find(|template| template.name == stem);
    found.ok_or_else(|| Error::UnknownTemplate {
        name: name.to_owned(),
        known: ALL.iter().map(|template| template.name).collect(),
    })
}

pub(super) fn table(name: &str) -> Option<&'static str> {
    (name == "bishop.csv").then_some(include_str!("../../config/bishop.csv"))
}
