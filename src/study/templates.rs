//! The designs that are built into the program: a session file for each, and the files that it
//! names.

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
    "questionnaire",
    "two-visits",
    "children",
    "feedback",
    "points-by-try",
    "interruption",
    "dual-task",
    "mental-planning",
    "london",
    "matched-forms",
    "four-pegs",
    "isomorphs",
];

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        /// The other files that the templates name. Each file's name begins with the name of its
        /// template.
        const FILES: &[(&str, &[u8])] = &[
            $(($name, include_bytes!(concat!("../../config/", $name)))),*
        ];
    };
}

files![
    "bishop.csv",
    "questionnaire/consent.md",
    "children/back.svg",
    "children/big-on-little.svg",
    "children/frogs.svg",
    "children/goodbye.ogg",
    "children/happy.svg",
    "children/hello.ogg",
    "children/hooray.ogg",
    "children/how.ogg",
    "children/liked.ogg",
    "children/listen.svg",
    "children/little-on-big.svg",
    "children/more.ogg",
    "children/next.svg",
    "children/one-at-a-time.ogg",
    "children/one-at-a-time.svg",
    "children/sad.svg",
    "children/so-so.svg",
    "children/star.svg",
    "children/too-heavy.ogg",
    "children/too-heavy.svg",
    "children/well-done.svg",
    "children/which.ogg",
    "isomorphs/beach.svg",
    "isomorphs/turtle1.svg",
    "isomorphs/turtle2.svg",
    "isomorphs/turtle3.svg",
    "isomorphs/turtle4.svg",
];

pub const DEFAULT: &Template = &ALL[0];

/// The smallest session file that runs, which the editor offers as a starting point.
pub const BLANK: &Template = &Template {
    name: "blank",
    text: "# One block with one problem, to build on.\nstudy = \"blank\"\n\n\
           [[block]]\nname = \"block1\"\ntrials = [{ disks = 3 }]\n",
};

impl Template {
    /// Describes the template in one line, which is the first comment of its session file.
    pub fn summary(&self) -> &'static str {
        self.text
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("# ")
    }

    /// Writes the template's session file and the files that it names into a folder. If any of them
    /// exists already, nothing is written.
    pub fn write(&self, folder: &Path) -> Result<PathBuf, Error> {
        self.write_as(folder, self.name, self.text)
    }

    /// Does what `write` does, but gives the session file another name and text.
    pub fn write_as(&self, folder: &Path, name: &str, text: &str) -> Result<PathBuf, Error> {
        let session_file = folder.join(format!("{name}.toml"));
        let mut files = vec![(session_file.clone(), text.as_bytes())];
        for (name, bytes) in FILES {
            if name.starts_with(self.name) {
                files.push((folder.join(name), bytes));
            }
        }
        if let Some((path, _)) = files.iter().find(|(path, _)| path.exists()) {
            return Err(Error::Exists(path.clone()));
        }
        for (path, bytes) in files {
            let parent = path.parent().unwrap_or(folder);
            fs::create_dir_all(parent).cannot("create", parent)?;
            fs::write(&path, bytes).cannot("write", &path)?;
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

pub(super) fn file(name: &str) -> Option<&'static [u8]> {
    let (_, bytes) = FILES.iter().find(|(known, _)| *known == name)?;
    Some(bytes)
}
