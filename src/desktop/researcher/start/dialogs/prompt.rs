//! The dialogs that ask for a line or two: a path, or an amendment.

use std::path::PathBuf;

use super::{Dialog, LabelledBox, Message, Subject, cancel, typed_path};
use crate::base::english::sentence;
use crate::base::text::{name, note, trim};
use crate::data::{self, AmendmentRequest, MAX_VISIT, RosterEntry};
use crate::desktop::researcher::start::{self, Response, Start, StartScreenError, Tab};
use crate::desktop::screen::Next;
use crate::desktop::tasks;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Notice, Press, PressStyle, quiet};
use crate::engine::session::event::{Header, Origin};

const WAYS_TO_A_PATH: &str =
    "Type the path, press Browse, or drag the file or folder onto this window.";

/// What a prompt asks the researcher for.
#[derive(Clone)]
pub enum Prompt {
    SessionFile,
    DataFolder,
    Correction(Box<RosterEntry>),
    Exclusion(Box<RosterEntry>),
    Note(Box<RosterEntry>),
}

impl Dialog {
    pub fn prompt(prompt: Prompt) -> Dialog {
        let boxes = match &prompt {
            Prompt::SessionFile => {
                vec![LabelledBox::new("File", "").with_browser(tasks::pick_session_file)]
            }
            Prompt::DataFolder => {
                vec![LabelledBox::new("Folder", "").with_browser(tasks::pick_folder)]
            }
            Prompt::Correction(entry) => correction_boxes(&entry.header),
            Prompt::Exclusion(_) => vec![LabelledBox::new("Reason", "")],
            Prompt::Note(_) => vec![LabelledBox::new("Note", "")],
        };
        Dialog::new(Subject::Prompt(prompt), boxes)
    }
}

/// The group can be corrected only to one that gets the same session, or freely in an import.
fn correction_boxes(header: &Header) -> Vec<LabelledBox> {
    let mut boxes = vec![
        LabelledBox::new("ID", &header.participant_id),
        LabelledBox::new("Visit", header.visit),
    ];
    let mut group = LabelledBox::new("Group", &header.group);
    if !header.groups_alike.is_empty() && header.origin != Origin::Imported {
        group
            .options
            .extend(header.groups_alike.iter().chain([&header.group]).cloned());
        group.options.sort();
    }
    if !group.options.is_empty() || header.origin == Origin::Imported {
        boxes.push(group);
    }
    boxes
}

impl Prompt {
    pub(super) fn view<'a>(&self, form: Element<'a, Message>) -> Element<'a, Message> {
        let session = |entry: &RosterEntry| entry.header.title();
        let (title, about, verb) = match self {
            Prompt::SessionFile => ("Open a study's session file".into(), WAYS_TO_A_PATH, "Open"),
            Prompt::DataFolder => ("Choose the data folder".into(), WAYS_TO_A_PATH, "Use it"),
            Prompt::Correction(entry) => (
                format!("Correct {}", session(entry)),
                "The recorded log is not changed. This list, exports and the report use the correction.",
                "Correct",
            ),
            Prompt::Exclusion(entry) => (
                format!("Exclude {}", session(entry)),
                "The session is kept, but left out of exports and the report. You can include it again.",
                "Exclude",
            ),
            Prompt::Note(entry) => (
                format!("Add a note to {}", session(entry)),
                "The note appears in the exported summary and the study's report, but not on the \
                 participant's sheet. It cannot be removed.",
                "Add",
            ),
        };
        let confirm = Press::labelled(verb, Message::Confirm).style(PressStyle::Main);
        desk::dialog(
            title,
            600.0,
            desk::column(12, [quiet(about).into(), form]),
            vec![confirm, cancel()],
        )
    }
}

impl Start {
    /// Acts on the answer to a prompt. `typed` holds the text of each of the prompt's boxes.
    pub(super) fn take_answer(&mut self, prompt: Prompt, typed: &[String]) -> Response {
        let note = |name| note(&typed[0]).map_err(|cause| StartScreenError::Typed(name, cause));
        let (entry, changes) = match prompt {
            Prompt::SessionFile => return Ok(self.open_file(typed_path("the path", &typed[0])?)),
            Prompt::DataFolder => return self.use_data_folder(typed_path("the path", &typed[0])?),
            Prompt::Correction(entry) => {
                let mut changes = self.corrections(&entry, &typed[0], &typed[1])?;
                if let Some(group) = typed.get(2).filter(|&group| *group != entry.header.group) {
                    let name =
                        name(group).map_err(|cause| StartScreenError::Typed("the group", cause))?;
                    changes.push(AmendmentRequest::Group(name));
                }
                (entry, changes)
            }
            Prompt::Exclusion(entry) => {
                (entry, vec![AmendmentRequest::Exclude(note("the reason")?)])
            }
            Prompt::Note(entry) => (entry, vec![AmendmentRequest::Note(note("a note")?)]),
        };
        Ok(self.amend(entry.folder, changes))
    }

    fn corrections(
        &self,
        entry: &RosterEntry,
        id: &str,
        visit: &str,
    ) -> Result<Vec<AmendmentRequest>, StartScreenError> {
        let Ok(visit @ 1..=MAX_VISIT) = trim(visit).parse() else {
            return Err(StartScreenError::Typed(
                "the visit",
                "must be a whole number, 1 or higher".into(),
            ));
        };
        let mut changes = vec![AmendmentRequest::Visit(visit)];
        // An ID that is not changed need not match the study's ID pattern.
        if id != entry.header.participant_id {
            let id = self.study()?.protocol.check_id(id, entry.header.origin)?;
            changes.insert(0, AmendmentRequest::Participant(id));
        }
        Ok(changes)
    }

    pub(in crate::desktop::researcher::start) fn amend(
        &mut self,
        folder: PathBuf,
        changes: Vec<AmendmentRequest>,
    ) -> Next<start::Message> {
        let amend = move || Ok(data::amend(&folder, changes)?);
        self.wait_for("Saving", amend, |start, amended| {
            let added = amended.added.iter().map(ToString::to_string);
            let lines: Vec<String> = added
                .chain(amended.warnings.clone())
                .map(|line| sentence(&line) + ".")
                .collect();
            let news = format!(
                "{} Earlier exports and reports do not show this change until you make them again.",
                lines.join(" ")
            );
            let notice = if amended.warnings.is_empty() {
                Notice::Note(news)
            } else {
                Notice::Warning(news)
            };
            start.notice = (!lines.is_empty()).then_some((Tab::Sessions, notice));
            start.close_dialog();
            Ok(Next::Run(start.read_study()))
        })
    }
}
