//! The selected session's sheet: reading it, and writing it to a page that can be printed.

use std::sync::Arc;

use iced::Task;
use uuid::Uuid;

use crate::data::{Include, RosterEntry, Selection, name};
use crate::desktop::researcher::start::reading::Reading;
use crate::desktop::researcher::start::work::{later, open_in_browser};
use crate::desktop::researcher::start::{self, Response, Start, Tab};
use crate::desktop::screen::Next;
use crate::desktop::widgets::desk::Notice;
use crate::desktop::wording;
use crate::results::analysis::sheet::Sheet;
use crate::results::analysis::study_results::StudyResults;
use crate::results::report::{self, SheetOf};

/// Any session in the table can be selected. The sheet itself chooses whom it is compared with.
const EVERY_SESSION: Include = Include {
    pilots: true,
    simulated: true,
    excluded: true,
};

/// The folder for sheets, within a study's results folder.
const SHEETS_FOLDER: &str = "sheets";

/// The study's sessions, and the sheet that was last made from them.
#[derive(Default)]
pub struct Sheets {
    study: Reading<Arc<StudyResults>>,
    /// A session, and its sheet. It has none if the results cannot use it.
    latest: Option<(Uuid, Option<Sheet>)>,
}

impl Sheets {
    pub fn stop(&mut self) {
        self.study.stop();
    }

    /// Returns a session's sheet, or the words to show in its place.
    pub(super) fn of(&self, session: Uuid) -> Result<&Sheet, &str> {
        match (&self.latest, &self.study.result) {
            (_, Some(Err(message))) => Err(message),
            (Some((made_for, sheet)), _) if *made_for == session => sheet
                .as_ref()
                .ok_or("This session has no sheet, because the results cannot use it."),
            _ => Err("Reading the study's sessions…"),
        }
    }
}

impl Start {
    /// Makes the selected session's sheet if it is in view, after reading any sessions that changed.
    pub(in crate::desktop::researcher::start) fn refresh_sheet(&mut self) -> Task<start::Message> {
        let (Some(Ok(study)), Tab::Sessions, Some(_)) =
            (&self.study, self.tab, self.sessions.selected())
        else {
            return Task::none();
        };
        let reading = &mut self.sessions.sheets.study;
        let task = reading.refresh(
            study,
            EVERY_SESSION,
            Arc::new,
            |start| &mut start.sessions.sheets.study,
            Start::make_sheet,
        );
        if reading.is_under_way() {
            task
        } else {
            self.make_sheet()
        }
    }

    fn make_sheet(&mut self) -> Task<start::Message> {
        let (Some(Ok(results)), Some(session)) = (
            &self.sessions.sheets.study.result,
            self.sessions.selected_id(),
        ) else {
            return Task::none();
        };
        let results = results.clone();
        later(
            move || results.sheet(session),
            move |start, sheet| {
                // Another session may have been selected meanwhile, and its sheet may have come first.
                if start.sessions.selected_id() == Some(session) {
                    start.sessions.sheets.latest = Some((session, sheet));
                }
                Ok(Next::Stay)
            },
        )
    }

    /// Writes a session's sheet to the study's results folder, and opens it in a browser.
    pub(super) fn print_sheet(&mut self, entry: &RosterEntry) -> Response {
        let study = self.study()?;
        let header = &entry.header;
        let file = format!(
            "{}_v{}.html",
            name::safe(&header.participant_id),
            header.visit
        );
        let out = study.results_folder().join(SHEETS_FOLDER).join(file);
        let selection = Selection {
            folder: study.folder(),
            include: EVERY_SESSION,
            deidentify: None,
        };
        let wanted = SheetOf::Session(header.session_id);
        self.run_job(Tab::Sessions, move || {
            match report::run_sheet(&selection, &wanted, &out, &|_, _| {}) {
                Ok(_) => {
                    open_in_browser(&out);
                    Notice::Note(format!(
                        "The sheet is in {}. Print it from your browser.",
                        out.display()
                    ))
                }
                Err(cause) => Notice::Alert(wording::report_error(&cause)),
            }
        })
    }
}
