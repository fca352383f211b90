//! The session files and tables that are built into the program.

use crate::error::{Error, Result};
use crate::named::suggestion;

pub struct Template {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! templates {
    ($($name:literal)*) => {
        pub const ALL: &[Template] = &[$(Template { name: $name, text: include_str!(concat!("../../config/", $name, ".toml")) }),*];
    };
}

templates!("default" "graded" "repeated-tries" "ladder" "criterion" "lockout" "motor-baseline" "scanner" "goal-conflicts" "bishop");

pub const DEFAULT: &Template = &ALL[0];

impl Template {
    /// The file's first comment.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

pub fn find(name: &str) -> Result<&'static Template> {
    ALL.iter().find(|template| template.name == name.trim_end_matches(".toml")).ok_or_else(|| {
        let names: Vec<&str> = ALL.iter().map(|template| template.name).collect();
        Error::Input(format!("there is no template `{name}`: {}", suggestion(name, &names)))
    })
}

pub(super) fn table(name: &str) -> Option<&'static str> {
    (name == "bishop.csv").then_some(include_str!("../../config/bishop.csv"))
}
