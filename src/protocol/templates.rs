//! The session files and tables that are built into the program.

use std::fs;
use std::path::{Path, PathBuf};

use crate::english::suggestion;
use crate::error::{Error, OnPath, Result};

pub struct Template {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! templates {
    ($($name:literal)*) => {
        pub const ALL: &[Template] =
            &[$(Template { name: $name, text: include_str!(concat!("../../config/", $name, ".toml")) }),*];
    };
}

templates! {
    "default" "graded" "repeated-tries" "ladder" "criterion" "lockout" "motor-baseline" "scanner" "goal-conflicts"
    "bishop"
}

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
    pub fn write(&self, folder: &Path) -> Result<PathBuf> {
        let (own, table_name) = (self.path_in(folder), format!("{}.csv", self.name));
        let table = table(&table_name).map(|text| (folder.join(&table_name), text));
        let files: Vec<(PathBuf, &str)> = [(own.clone(), self.text)]
            .into_iter()
            .chain(table)
            .collect();
        if let Some((path, _)) = files.iter().find(|(path, _)| path.exists()) {
            return Err(Error::Input(format!(
                "{} exists already, and is left as it is",
                path.display()
            )));
        }
        fs::create_dir_all(folder).cannot("create", folder)?;
        files
            .iter()
            .try_for_each(|(path, text)| fs::write(path, text).cannot("write", path))?;
        Ok(own)
    }
}

pub fn find(name: &str) -> Result<&'static Template> {
    ALL.iter()
        .find(|template| template.name == name.trim_end_matches(".toml"))
        .ok_or_else(|| {
            let names: Vec<&str> = ALL.iter().map(|template| template.name).collect();
            Error::Input(format!(
                "there is no template `{name}`: {}",
                suggestion(name, &names)
            ))
        })
}

pub(super) fn table(name: &str) -> Option<&'static str> {
    (name == "bishop.csv").then_some(include_str!("../../config/bishop.csv"))
}
