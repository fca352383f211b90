//! A study that can be chosen on the start screen: a built-in design or a session file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::data;
use crate::study::{self, Protocol, templates};

/// A study that can be chosen. The default is free play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    BuiltIn(String),
    File(PathBuf),
}

impl Default for Choice {
    fn default() -> Choice {
        Choice::BuiltIn(templates::DEFAULT.name.into())
    }
}

impl Choice {
    pub fn name(&self) -> String {
        match self {
            Choice::BuiltIn(name) => templates::find(name)
                .map_or(name.as_str(), |own| own.title)
                .to_owned(),
            Choice::File(path) => path.file_stem().unwrap_or_default().display().to_string(),
        }
    }

    pub fn summary(&self) -> String {
        match self {
            Choice::BuiltIn(name) => match templates::find(name) {
                Ok(template) => template.summary().to_owned(),
                // Loading an unknown design fails too, and that error is shown.
                Err(_) => String::new(),
            },
            Choice::File(path) => path.display().to_string(),
        }
    }

    pub fn load(&self) -> Result<Protocol, study::Error> {
        match self {
            Choice::BuiltIn(name) => Protocol::built_in(templates::find(name)?),
            Choice::File(path) => data::load_protocol(path),
        }
    }
}
