//! The designs that are built into the program: a session file for each, and the files that it
//! names.

use std::fs;
use std::path::{Path, PathBuf};

use super::Error;
use crate::files::OnPath;

/// A commented session file for one common design.
pub struct Template {
    pub name: &'static str,
    /// What the window calls the design.
    pub title: &'static str,
    pub purpose: Purpose,
    pub text: &'static str,
}

/// What a design is for. The gallery has its designs in this order.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
pub enum Purpose {
    #[strum(to_string = "A simple start")]
    Simple,
    #[strum(to_string = "Patients and assessment")]
    Assessment,
    Teaching,
    Children,
    #[strum(to_string = "Planning and memory")]
    Planning,
    #[strum(to_string = "Learning and transfer")]
    Learning,
    #[strum(to_string = "Questionnaires and imaging")]
    Measures,
}

macro_rules! template {
    ($name:literal, $purpose:ident, $title:literal) => {
        Template {
            name: $name,
            title: $title,
            purpose: Purpose::$purpose,
            text: include_str!(concat!("../../config/", $name, ".toml")),
        }
    };
}

pub const ALL: &[Template] = &[
    template!("default", Teaching, "Free play"),
    template!("blank", Simple, "Your own design"),
    template!("london", Simple, "Tower of London"),
    template!("graded", Simple, "Tower of Hanoi"),
    template!("patients", Assessment, "Patients and controls"),
    template!("matched-forms", Assessment, "Matched forms"),
    template!("two-visits", Assessment, "Test and retest"),
    template!("ladder", Assessment, "Ladder of difficulty"),
    template!("repeated-tries", Assessment, "Repeated tries"),
    template!("points-by-try", Assessment, "Points by try"),
    template!("class", Teaching, "Class practical"),
    template!("children", Children, "Story for non-readers"),
    template!("bishop", Children, "Problems for children"),
    template!("goal-conflicts", Planning, "Goal conflicts"),
    template!("mental-planning", Planning, "Planning in the head"),
    template!("lockout", Planning, "The cost of acting"),
    template!("interruption", Planning, "Interruptions"),
    template!("dual-task", Planning, "Dual task"),
    template!("four-pegs", Planning, "Four pegs"),
    template!("criterion", Learning, "Learning to criterion"),
    template!("feedback", Learning, "Feedback and subgoals"),
    template!("isomorphs", Learning, "Isomorphs"),
    template!("questionnaire", Measures, "Questionnaires"),
    template!("scanner", Measures, "fMRI and fNIRS"),
    template!("motor-baseline", Measures, "Motor baseline"),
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

/// The starting point for a researcher's own design.
pub const BLANK: &Template = &ALL[1];

impl Purpose {
    /// The designs for this purpose. Free play comes last, because it is no study.
    pub fn designs(self) -> Vec<&'static Template> {
        let all = ALL[1..].iter().chain([DEFAULT]);
        all.filter(|design| design.purpose == self).collect()
    }
}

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
