//! Checks the draft in the background while it is typed, and before a preview.

use std::path::PathBuf;

use iced::Task;

use super::{Editor, Message, View};
use crate::data::Roster;
use crate::data::preview::{Excerpt, Glimpse};
use crate::data::studies::choice::Choice;
use crate::data::studies::library;
use crate::desktop::screen::{Launch, Next};
use crate::desktop::widgets::Look;
use crate::engine::session::event::Origin;
use crate::study::draft::{Address, Check, CheckMessage, Focus, PreviewStart};
use crate::study::{Protocol, Role};

/// The latest check, which may lag a moment behind the text.
#[derive(Default)]
pub struct Checking {
    pub latest: Check,
    pub has_any: bool,
    is_running: bool,
    must_run_again: bool,
    /// How many times the researcher has gone to a fault or warning since the last check.
    messages_visited: usize,
    data: Option<PathBuf>,
    /// How many sessions of real participants the study has. They are counted the first time that
    /// the draft has no fault.
    pub sessions: usize,
    has_begun_count: bool,
    /// True until the sessions have been counted. It stays true if the data folder is on a network
    /// drive that hangs.
    pub is_counting: bool,
}

impl Checking {
    pub fn new(data: Option<PathBuf>) -> Checking {
        Checking {
            data,
            ..Checking::default()
        }
    }

    pub fn messages_at<'c>(
        &'c self,
        address: &'c Address,
    ) -> impl Iterator<Item = &'c CheckMessage> {
        self.latest
            .messages
            .iter()
            .filter(move |message| message.address == *address)
    }

    /// Returns the fault or warning that the status bar offers to go to.
    pub fn next_message(&self) -> Option<&CheckMessage> {
        let messages = &self.latest.messages;
        messages.get(self.messages_visited.checked_rem(messages.len())?)
    }

    pub fn visit_message(&mut self) -> Option<CheckMessage> {
        let message = self.next_message().cloned();
        self.messages_visited += 1;
        message
    }

    /// Returns `role`, or the first role if the group or visit of `role` has been deleted.
    pub fn valid_role(&self, role: Role) -> Role {
        if self.roles().contains(&role) {
            role
        } else {
            Role::FIRST
        }
    }

    /// Returns the next group and visit to preview as. After the last comes the first.
    pub fn role_after(&self, role: Role) -> Role {
        let role = self.valid_role(role);
        let mut from_it = self.roles().into_iter().skip_while(|other| *other != role);
        from_it.nth(1).unwrap_or(Role::FIRST)
    }

    fn roles(&self) -> Vec<Role> {
        self.latest
            .protocol
            .as_ref()
            .map(Role::all_in)
            .unwrap_or_default()
    }
}

impl Editor {
    /// Checks the draft in the background, one check at a time. Each check also writes the recovery
    /// copy of the unsaved text, and brings the live preview up to date.
    pub(super) fn check(&mut self) -> Task<Message> {
        if self.checking.is_running {
            self.checking.must_run_again = true;
            return Task::none();
        }
        self.checking.is_running = true;
        self.checking.must_run_again = false;
        let file = self.file.clone();
        let text = self.draft.text().to_owned();
        let part = self.draft.selected().clone();
        let focus = self
            .draft
            .document()
            .map(|document| Focus::on(document, &part));
        let role = self.checking.valid_role(self.role);
        let check = move || {
            file.keep_unsaved(&text);
            let check = Check::of(&text, &file.path, Look::faults_of_study);
            let shown = check.protocol.as_ref().zip(focus);
            let glimpse = shown.map(|(protocol, focus)| Glimpse::of(protocol, &focus, role));
            (check, glimpse)
        };
        self.later(check, |editor, (check, glimpse)| {
            editor.live_preview.show(part, glimpse);
            editor.checking.is_running = false;
            editor.checking.has_any = true;
            if check.messages != editor.checking.latest.messages {
                editor.checking.messages_visited = 0;
            }
            editor.checking.latest = check;
            let overview = editor.refresh_overview();
            let again = editor.checking.must_run_again.then(|| editor.check());
            Next::Run(Task::batch(
                again
                    .into_iter()
                    .chain(editor.count_sessions())
                    .chain([overview]),
            ))
        })
    }

    pub(super) fn refresh_overview(&mut self) -> Task<Message> {
        let protocol = self.checking.latest.protocol.as_ref();
        let shown = protocol.filter(|_| self.view == View::Overview);
        self.overview.refresh(shown).map(Message::Overview)
    }

    fn count_sessions(&mut self) -> Option<Task<Message>> {
        if self.checking.has_begun_count {
            return None;
        }
        let protocol = self.checking.latest.protocol.clone()?;
        self.checking.has_begun_count = true;
        self.checking.is_counting = true;
        let choice = Choice::File(self.file.path.clone());
        let data = self.checking.data.clone();
        Some(self.later(
            move || groups_of_real_sessions(&choice, protocol, data),
            |editor, groups| {
                editor.checking.sessions = groups.len();
                editor.draft.groups_with_data = groups;
                editor.checking.is_counting = false;
                Next::Stay
            },
        ))
    }

    pub(super) fn preview(&mut self, role: Role, begin_at: PreviewStart) -> Task<Message> {
        self.role = role;
        let path = self.file.path.clone();
        let text = self.draft.text().to_owned();
        self.later(
            move || Check::of(&text, &path, Look::faults_of_study),
            move |editor, check| {
                let Some(protocol) = check.protocol else {
                    return editor.refuse(
                        "a study with faults cannot be previewed. Use the button below to go to each fault",
                    );
                };
                match Excerpt::of(&protocol, &begin_at, role) {
                    Ok(excerpt) => {
                        Next::Open(Launch::Preview(Box::new(protocol), Box::new(excerpt)))
                    }
                    Err(cause) => editor.refuse(cause),
                }
            },
        )
    }
}

/// Returns the group of each session of a real participant. The saved file decides where to look,
/// if it has no faults, because the draft may already have another name or data folder.
fn groups_of_real_sessions(choice: &Choice, draft: Protocol, data: Option<PathBuf>) -> Vec<String> {
    let protocol = choice.load().unwrap_or(draft);
    // A data folder that cannot be read counts as empty here. The start screen reports that error.
    let roster = Roster::read(
        &library::data_folder(choice, &protocol, data),
        &protocol.study,
    )
    .unwrap_or_default();
    let headers = roster.entries.into_iter().map(|entry| entry.header);
    let real = headers.filter(|header| header.origin.cohort() == Origin::Participant);
    real.map(|header| header.group).collect()
}
