//! What the Sessions tab's controls do.

use iced::Task;

use super::{LogSummary, Message, SessionAction};
use crate::base::english::sentence;
use crate::data::studies::library;
use crate::data::{AmendmentRequest, RosterEntry, Stored, receive};
use crate::desktop::researcher::start::dialogs::{Dialog, Prompt};
use crate::desktop::researcher::start::work::later;
use crate::desktop::researcher::start::{self, Response, Start, Tab};
use crate::desktop::screen::{Launch, Next, WindowState};
use crate::desktop::widgets::desk::Notice;
use crate::web::server::{release_advice, release_link};

/// How many logs are read between two updates of the table.
const LOGS_AT_A_TIME: usize = 100;

/// The most height, in pixels, that the window needs for everything but the table.
const AROUND_THE_TABLE: f32 = 400.0;

impl Start {
    pub(in crate::desktop::researcher::start) fn update_sessions(
        &mut self,
        message: Message,
        state: &WindowState,
    ) -> Response {
        let tab = &mut self.sessions;
        let selected_before = tab.selected_id();
        let row_to_show = match message {
            Message::Search(text) => {
                tab.search = text;
                tab.find();
                Some(0)
            }
            Message::Sort(column) => {
                tab.sort_by(column);
                Some(0)
            }
            Message::Step(step) => tab.step(step),
            Message::Scrolled(offset) => {
                tab.rows.offset = offset;
                None
            }
            Message::Select(folder) => {
                tab.selected = Some(folder);
                self.notice = None;
                None
            }
            Message::Deselect => {
                tab.selected = None;
                None
            }
            Message::Do(action) => {
                let selected = tab.selected().map(|listed| listed.entry.clone());
                return selected.map_or(Ok(Next::Stay), |entry| self.act_on(entry, action));
            }
        };
        let room = state.viewport.size.height - AROUND_THE_TABLE;
        let mut tasks = Vec::from_iter(row_to_show.map(|row| tab.rows.reveal(row, room)));
        if tab.selected_id() != selected_before {
            tasks.push(self.refresh_sheet());
        }
        Ok(Next::Run(Task::batch(tasks)))
    }

    fn act_on(&mut self, entry: RosterEntry, action: SessionAction) -> Response {
        let folder = entry.folder.clone();
        Ok(match action {
            SessionAction::Resume => {
                let protocol = self.study()?.protocol.clone();
                let choice = self.chosen.clone();
                let open = move || {
                    library::remember(&choice, &protocol);
                    Ok(Box::new(Stored::open_unfinished(&folder)?))
                };
                self.wait_for("Opening", open, |start, stored| {
                    start.hand_over(Launch::Resume(stored))
                })
            }
            SessionAction::Replay => {
                let open = move || Ok(Box::new(Stored::open_one(&folder)?));
                self.wait_for("Opening", open, |_, stored| {
                    Ok(Next::Open(Launch::Replay(stored)))
                })
            }
            SessionAction::PrintSheet => self.print_sheet(&entry)?,
            SessionAction::Correct => self.ask(Dialog::prompt(Prompt::Correction(Box::new(entry)))),
            SessionAction::Exclude => self.ask(Dialog::prompt(Prompt::Exclusion(Box::new(entry)))),
            SessionAction::AddNote => self.ask(Dialog::prompt(Prompt::Note(Box::new(entry)))),
            SessionAction::Include => self.amend(folder, vec![AmendmentRequest::Include]),
            SessionAction::OpenFolder => self.open_outside(folder),
            SessionAction::Release => {
                let draw_code = move || Ok(receive::release(&folder)?);
                self.wait_for("Releasing", draw_code, |start, release| {
                    let link = release_link(&release.code);
                    let notice = format!(
                        "{link} has been copied. {}",
                        sentence(&release_advice(&release))
                    );
                    start.notice = Some((Tab::Sessions, Notice::Note(notice)));
                    Ok(Next::Run(iced::clipboard::write(link)))
                })
            }
            SessionAction::Withdraw => self.ask_about_withdrawal(entry.header)?,
        })
    }

    /// Reads the next batch of logs for the table. Logs are read only while the table is in view,
    /// and so never during a session.
    pub(in crate::desktop::researcher::start) fn score_more(&mut self) -> Task<start::Message> {
        if self.tab != Tab::Sessions || self.sessions.is_scoring {
            return Task::none();
        }
        let unscored = self.sessions.unscored(LOGS_AT_A_TIME);
        if unscored.is_empty() {
            return Task::none();
        }
        self.sessions.is_scoring = true;
        let score = |(index, entry): (usize, RosterEntry)| {
            let summary = LogSummary::read(&entry);
            (index, entry, summary)
        };
        later(
            move || unscored.into_iter().map(score).collect(),
            |start, read| {
                start.sessions.is_scoring = false;
                start.sessions.add_summaries(read);
                Ok(Next::Run(start.score_more()))
            },
        )
    }
}
