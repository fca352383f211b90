//! Saving the file and leaving the editor, with the dialogs that keep either from losing anybody's
//! work.

use iced::Task;

use super::Editor;
use crate::base::english::counted;
use crate::data::editing::{Saving, SessionFile, SessionFileError};
use crate::desktop::screen::Next;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Notice, Press, PressStyle, text};

/// The state of saving: any open dialog, and whether the file is being written.
#[derive(Default)]
pub struct Saver {
    question: Option<(Question, Afterwards)>,
    is_saving: bool,
    /// The researcher has agreed to change a study that has data.
    has_agreed: bool,
}

enum Question {
    Unsaved,
    HasData,
    /// The file has been changed outside the editor. This is the file as it is now.
    Conflict(SessionFile),
}

/// What the editor does once the work has been saved or discarded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Afterwards {
    Stay,
    Leave,
    Quit,
}

/// A request to save or to leave, or an answer to a question about that.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Save(Afterwards),
    Close(Afterwards),
    SaveAnyway(Afterwards),
    Discard(Afterwards),
    KeepMine,
    TakeTheirs,
    Cancel,
}

impl Saver {
    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Builds the open dialog, if there is one. `sessions` is how many sessions the study has.
    pub fn dialog<'a>(&self, sessions: usize) -> Option<Element<'a, Message>> {
        let (question, afterwards) = self.question.as_ref()?;
        let found = match sessions {
            0 => "The data folder has not been read yet, so this study may already have sessions."
                .to_owned(),
            _ => format!("This study already has {}.", counted(sessions, "session")),
        };
        let main = |label, message| Press::labelled(label, message).style(PressStyle::Main);
        let (title, about, mut buttons) = match question {
            Question::Unsaved => (
                "Save your changes?",
                "The study has changes that are not in its file yet.".to_owned(),
                vec![
                    main("Save", Message::Save(*afterwards)).first(),
                    Press::labelled("Discard them", Message::Discard(*afterwards)),
                ],
            ),
            Question::HasData => (
                "Change a study that has data?",
                format!(
                    "{found} Stored sessions are not changed. Every later session uses the new \
                     version, including later visits of participants who have already begun, and \
                     the report says who got which version. If you change the study's name or data \
                     folder, the study starts again with nobody in its groups."
                ),
                vec![main("Save the changes", Message::SaveAnyway(*afterwards)).first()],
            ),
            Question::Conflict(_) => (
                "The file has been changed outside the editor",
                "Which version should be saved? The other version is kept in the same folder, under another name."
                    .to_owned(),
                vec![
                    Press::labelled("Mine, from the editor", Message::KeepMine),
                    Press::labelled("The one from outside", Message::TakeTheirs),
                ],
            ),
        };
        buttons.push(Press::labelled("Cancel", Message::Cancel));
        Some(desk::dialog(title, 560.0, text(about), buttons))
    }
}

impl Afterwards {
    fn next<M>(self) -> Next<M> {
        match self {
            Afterwards::Stay => Next::Stay,
            Afterwards::Leave => Next::Leave,
            Afterwards::Quit => Next::Quit,
        }
    }
}

impl Editor {
    pub(super) fn has_unsaved_work(&self) -> bool {
        self.draft.text() != self.file.text() || !self.file.exists()
    }

    pub(super) fn update_saving(&mut self, message: Message) -> Next<super::Message> {
        let asked = self.saver.question.take();
        self.page += usize::from(asked.is_some());
        let may_have_data = self.checking.sessions > 0 || self.checking.is_counting;
        let needs_warning = may_have_data && !self.saver.has_agreed && self.has_unsaved_work();
        match (message, asked) {
            (Message::Close(afterwards), _) if self.has_unsaved_work() => {
                self.ask(Question::Unsaved, afterwards)
            }
            (Message::Close(afterwards), _) => afterwards.next(),
            (Message::Discard(afterwards), _) => {
                self.draft.set_text(self.file.text(), false);
                afterwards.next()
            }
            (Message::Save(afterwards), _) if needs_warning => {
                self.ask(Question::HasData, afterwards)
            }
            (Message::Save(afterwards), _) => self.save(afterwards, None),
            (Message::SaveAnyway(afterwards), _) => {
                self.saver.has_agreed = true;
                self.save(afterwards, None)
            }
            (Message::KeepMine, Some((Question::Conflict(theirs), _))) => {
                self.save(Afterwards::Stay, Some(theirs))
            }
            (Message::TakeTheirs, Some((Question::Conflict(theirs), _))) => {
                self.give_way_to(theirs)
            }
            (Message::KeepMine | Message::TakeTheirs | Message::Cancel, _) => Next::Stay,
        }
    }

    fn ask(&mut self, question: Question, afterwards: Afterwards) -> Next<super::Message> {
        self.saver.question = Some((question, afterwards));
        self.page += 1;
        Next::Stay
    }

    /// Saves the draft in the background. `overruled` is a version from outside the editor, which
    /// is first kept under another name.
    fn save(
        &mut self,
        afterwards: Afterwards,
        overruled: Option<SessionFile>,
    ) -> Next<super::Message> {
        if self.saver.is_saving {
            return self.refuse("the file is still being saved. Try again in a moment");
        }
        self.saver.is_saving = true;
        let file = self.file.clone();
        let text = self.draft.text().to_owned();
        let save = move || -> Result<_, SessionFileError> {
            match overruled {
                Some(theirs) => Ok((Some(theirs.set_aside(theirs.text())?), theirs.save(&text)?)),
                None => Ok((None, file.save(&text)?)),
            }
        };
        Next::Run(self.later(save, move |editor, result| {
            editor.saver.is_saving = false;
            match result {
                Ok((aside, Saving::Done(file))) => {
                    editor.file = file;
                    editor.notice = aside.map(|path| {
                        Notice::Note(format!(
                            "The other version has been kept as {}",
                            path.display()
                        ))
                    });
                    // More may have been typed while a slow drive was written to.
                    if afterwards == Afterwards::Stay || editor.has_unsaved_work() {
                        return Next::Run(editor.check());
                    }
                    afterwards.next()
                }
                Ok((_, Saving::Conflict(theirs))) => {
                    editor.ask(Question::Conflict(theirs), afterwards)
                }
                Err(cause) => editor.refuse(format!("not saved: {cause}")),
            }
        }))
    }

    fn give_way_to(&mut self, theirs: SessionFile) -> Next<super::Message> {
        let file = self.file.clone();
        let text = self.draft.text().to_owned();
        Next::Run(self.later(
            move || file.set_aside(&text),
            |editor, aside| match aside {
                Ok(path) => editor.adopt(
                    theirs,
                    format!("Your version has been kept as {}", path.display()),
                ),
                Err(cause) => editor.refuse(cause),
            },
        ))
    }

    /// Looks for changes when the window gets the focus back. The researcher may have used a text
    /// editor on the session file, or on a file that it names.
    pub(super) fn look_for_outside_edit(&mut self) -> Task<super::Message> {
        let known = self.file.clone();
        let path = known.path.clone();
        self.later(move || SessionFile::open(&path), move |editor, found| {
            let is_comparable = editor.file == known && !editor.saver.is_saving;
            // A file that cannot be read is ignored here. The error is reported when the researcher
            // saves.
            match found {
                Ok(found) if is_comparable && found.exists() && found.text() != known.text() => {
                    if !editor.has_unsaved_work() {
                        let note = "The file was changed outside the editor, and has been read again.";
                        return editor.adopt(found, note.into());
                    }
                    let warning = "The file has been changed outside the editor. When you save, \
                        you will be asked which version to keep.";
                    editor.notice = Some(Notice::Warning(warning.into()));
                }
                _ => {}
            }
            Next::Run(editor.check())
        })
    }

    fn adopt(&mut self, file: SessionFile, news: String) -> Next<super::Message> {
        self.draft.set_text(file.text(), false);
        self.file = file;
        self.notice = Some(Notice::Note(news));
        self.page += 1;
        self.refresh();
        Next::Run(self.check())
    }
}
