//! The way from a link to the last page: the ID, consent, the session, and the return.

mod interaction;
mod joining;
mod views;

use joining::{Call, Joining};
use uuid::Uuid;
pub use views::Shown;

use super::host::Host;
use super::library::Progress;
use super::news::Opening;
use crate::engine::language::Phrase;
use crate::engine::plan::Setup;
use crate::engine::session::{Agreement, ConsentInput, Input, ProblemTotals};
use crate::player::host::HostWindow;
use crate::player::screens;
use crate::player::screens::consent::ConsentScreen;
use crate::player::screens::demo::{self, Demo};
use crate::player::time::HostTime;
use crate::player::view::Field;
use crate::player::{PageRoom, Player, Styling};
use crate::web::protocol::{Farewell, Lobby, Newcomer, Receipt};

/// The message of any button of the page.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    SubmitId,
    /// Goes to the consent pages, or without any to a new session.
    Begin,
    Resume,
    Consent(ConsentInput),
    Session(screens::Message),
    Demo(demo::Message),
    GoTo(String),
    /// Saves a package's session as a file.
    Save,
    Reload,
}

/// Where a participant is on their way, with all that has been learnt so far.
pub struct Flow {
    host: Host,
    stage: Stage,
    /// The styling of every page that is not a session's own.
    styling: Styling,
    link: String,
    typed_id: Option<String>,
    lobby: Option<Lobby>,
    newcomer: Option<Newcomer>,
    agreement: Option<Agreement>,
    /// Whether a button has been pressed. Until then a browser plays no sound, and the link may have
    /// been opened by a mail scanner.
    has_pressed: bool,
}

#[derive(strum::IntoStaticStr)]
enum Stage {
    Calling(Call),
    AskingId(Field),
    /// Waits for a press before a new session.
    Ready,
    /// Waits for a press before a session is resumed, so that opening a tab changes nothing.
    Returning,
    Consent(Box<ConsentScreen>),
    Declined,
    Joining(Box<Joining>),
    Playing(Box<Player>),
    Demo(Demo),
    /// The last page, with the score if free play has just ended.
    Ended(Farewell, Option<ProblemTotals>),
    /// The page can do no more, for this reason.
    Stopped(Phrase),
}

impl Flow {
    pub fn new(opening: &Opening, host: Host) -> Flow {
        let setup = Setup {
            language: opening.language.clone(),
            ..Setup::default()
        };
        Flow {
            stage: match opening.entries {
                Some(_) => Stage::Calling(Call::hello(None)),
                None => Stage::Stopped(Phrase::BrowserUnfit),
            },
            host,
            styling: Styling::new(&setup, Default::default()),
            link: opening.link.clone(),
            typed_id: None,
            lobby: None,
            newcomer: None,
            agreement: None,
            has_pressed: false,
        }
    }

    /// Takes every step that needs no input. To be called after all news.
    pub fn advance(&mut self) {
        if self.is_displaced() {
            self.stop(Phrase::OtherTab);
        }
        if self.is_loaded() {
            self.advance_joining();
        }
        self.advance_call();
        let is_hidden = self.obstacle().is_some();
        if self
            .player()
            .is_some_and(|player| is_hidden && !player.session().is_paused())
        {
            self.give(Input::Pause);
        }
    }

    /// When `advance` next has something to do without any news.
    pub fn next_advance(&self) -> Option<HostTime> {
        match &self.stage {
            Stage::Calling(call) => call.due(),
            Stage::Joining(joining) => joining.due(),
            _ => None,
        }
    }

    pub fn take_reply(&mut self, id: u32, body: Option<&str>) {
        if self.host.state().pass_to_package(id, body) {
            return;
        }
        let receipt = self.host.state().take_receipt(id, body);
        match receipt {
            Some((session, receipt)) => self.take_receipt(session, receipt),
            None => self.take_answer(id, body),
        }
    }

    /// Without storage a session goes on only for as long as the server acknowledges its rows.
    pub fn note_storage_failure(&mut self) {
        if self.host.state().storage.note_failure() {
            self.log_storage_failure();
        }
    }

    fn log_storage_failure(&mut self) {
        let fault = "the browser's storage could not be written";
        self.give(Input::Fault(fault.into()));
    }

    pub fn set_page_room(&mut self, room: PageRoom) {
        self.styling.page = room;
        if let Stage::Playing(player) = &mut self.stage {
            player.set_page_room(room);
        }
    }

    fn player(&self) -> Option<&Player> {
        match &self.stage {
            Stage::Playing(player) => Some(player),
            _ => None,
        }
    }

    fn give(&mut self, input: Input) {
        if let Stage::Playing(player) = &mut self.stage {
            player.update(screens::Message::Give(input), &self.host);
        }
    }

    fn take_receipt(&mut self, session: Uuid, receipt: Receipt) {
        if matches!(
            receipt,
            Receipt::Withdrawn | Receipt::Stored { farewell: Some(_) }
        ) {
            self.host.state().storage.forget(session);
        }
        if self.host.state().playing != Some(session) {
            return;
        }
        match receipt {
            Receipt::Stored {
                farewell: Some(farewell),
            } => {
                self.end(farewell);
                self.save_file();
            }
            Receipt::Stored { farewell: None } | Receipt::Unknown => {}
            Receipt::Missing { stored } => self.send_again(session, stored),
            Receipt::Forked => self.stop(Phrase::OtherTab),
            Receipt::NotYours | Receipt::Stray => self.stop(Phrase::IdUnavailable),
            Receipt::Withdrawn => self.stop(Phrase::Ended),
            Receipt::Refused(_) => self.stop(Phrase::CannotGoOn),
        }
    }

    /// Sends rows that the server has acknowledged and then lost, as it may if a backup is restored.
    fn send_again(&mut self, session: Uuid, stored: u64) {
        let Some(player) = self.player() else { return };
        let state = &mut *self.host.state();
        let waiting = state.outbox.first_waiting(session).unwrap_or(0);
        let records = player.session().records().iter();
        for record in records.filter(|record| (stored + 1..waiting).contains(&record.seq)) {
            let record = std::slice::from_ref(record);
            state
                .outbox
                .add(session, &state.tab, record, &mut state.storage);
        }
    }

    /// Shows the last page. Every row has been delivered by now, so a run on JATOS may end.
    fn end(&mut self, farewell: Farewell) {
        self.host.state().commands.end_run = Some(farewell.status);
        // A package's address shows no ID, so the next person in this tab could not remove it.
        if self.host.state().package.is_some() {
            self.forget_typed_id();
        }
        let score = self
            .player()
            .and_then(|player| player.session().final_score());
        self.go_to(Stage::Ended(farewell, score));
    }

    /// Keeps the next participant in this tab from getting the ID that was typed last.
    fn forget_typed_id(&self) {
        self.host.state().commands.link = Some(String::new());
    }

    /// The session whose rows could be saved as a file, if this is a package that has them.
    fn session_to_save(&self) -> Option<Uuid> {
        match &self.stage {
            Stage::Ended(farewell, _) => Some(farewell.session),
            _ => self.host.state().playing,
        }
    }

    fn file_name(&self) -> Option<String> {
        let session = self.session_to_save()?;
        let state = self.host.state();
        state.package.as_ref()?.file_name(session, &state.storage)
    }

    fn save_file(&self) {
        let session = self.session_to_save();
        let records = self.player().map(|player| player.session().records());
        let state = &mut *self.host.state();
        if let Some((package, session)) = state.package.as_ref().zip(session) {
            state.commands.download = package.file(session, records, &state.storage);
        }
    }

    fn stop(&mut self, reason: Phrase) {
        self.go_to(Stage::Stopped(reason));
    }

    fn go_to(&mut self, stage: Stage) {
        // A player that is dropped ends its session, and that must not be stored.
        self.host.state().playing = None;
        if let Some(player) = self.player() {
            self.styling = player.styling().clone();
            self.host.state().commands.stop_speech = true;
        }
        self.stage = stage;
    }

    /// Whether another tab has taken over the session that this one is playing or joining.
    fn is_displaced(&self) -> bool {
        let session = match &self.stage {
            Stage::Playing(player) => player.session().header().session_id,
            Stage::Joining(joining) => joining.session(),
            _ => return false,
        };
        let state = self.host.state();
        let owner = state.storage.owner(session);
        owner.is_some_and(|owner| *owner != state.tab)
    }

    fn is_loaded(&self) -> bool {
        matches!(self.host.state().loading, Progress::Ready)
    }

    /// What keeps the stage's own page from being shown for now, if anything does.
    fn obstacle(&self) -> Option<Phrase> {
        let is_running = match &self.stage {
            Stage::Playing(player) => !player.session().is_over(),
            Stage::Ended(..) | Stage::Stopped(_) | Stage::Calling(_) => return None,
            _ => true,
        };
        let size = self.host.size();
        let least = self.lobby.as_ref().and_then(|lobby| lobby.least_window);
        let is_small = |[width, height]: [u32; 2]| {
            size.width.round() < width as f32 || size.height.round() < height as f32
        };
        let state = self.host.state();
        match &state.loading {
            Progress::Unfit => Some(Phrase::BrowserUnfit),
            Progress::Loading(retry) if retry.is_failing() => Some(Phrase::NoConnection),
            Progress::Loading(_) => Some(Phrase::Wait),
            Progress::Ready if !is_running => None,
            Progress::Ready if state.storage.has_failed() && state.is_offline() => {
                Some(Phrase::NoConnection)
            }
            Progress::Ready => least.is_some_and(is_small).then_some(Phrase::SmallWindow),
        }
    }
}
