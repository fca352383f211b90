//! A running session as the participant meets it, with the pages that can hide it.

mod buttons;
mod live;
mod signals;
mod timing;

pub use live::LiveSession;
use timing::Timing;

use super::board::{BoardLayout, Shape};
use super::host::{HostWindow, SaveError};
use super::input::Activity;
use super::screens::{self, AnswerDraft, ExperimenterChoice, ExperimenterPage, Message};
use super::time::Moment;
use super::view::{Field, View};
use super::{Needs, PageId, PageRoom, ReservedKey, Styling};
use crate::engine::plan::Feature;
use crate::engine::session::{Input, Screen, Session, Trial};

/// Shows a running session, and passes the participant's input to it. A preview of a study is run
/// by the same code as a real session.
pub struct Player {
    live: LiveSession,
    styling: Styling,
    answer: AnswerDraft,
    /// The number of the screen that `answer` belongs to.
    screen_of_answer: Option<usize>,
    /// The experimenter's page, while it is open. A failure to save hides it.
    experimenter: Option<ExperimenterPage>,
    /// The field for another data folder, once the researcher has asked for the details of a
    /// failure to save.
    other_folder: Option<Field>,
    /// The banner of a preview. A preview has no last screen, and Escape leaves it at once.
    preview_banner: Option<String>,
    timing: Timing,
    /// Whether any trial of the plan has `record_pointer`.
    records_pointer: bool,
}

/// What the host should do once the player has taken an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Stay,
    /// A key has changed an answer. The host scrolls to it, and lets Enter press the main button.
    ShowAnswer,
    /// A press has ended an attempt. The second half of a double click must not begin another.
    ExpectDoubleClick,
    /// The host opens the study's folder in a file manager.
    OpenFolder,
    /// The host lets the researcher pick a folder, and answers with `SaveRemedy::Picked`.
    PickFolder,
    /// The host closes the session, and returns to whatever showed before it.
    Leave,
    /// The host closes the session and ends, so that the participant sees no other screen.
    Quit,
}

/// Which page is showing. The pages that hide a session's own screen come first, by priority.
#[derive(Clone, Copy)]
enum Showing<'a> {
    SaveFailure(&'a SaveError),
    Experimenter(&'a ExperimenterPage),
    SoundLoss(&'a str),
    Pause,
    Session,
}

impl Player {
    /// Makes the player of a session that has started. `preview_banner` is `None` for a real
    /// session.
    pub fn new(live: LiveSession, styling: Styling, preview_banner: Option<String>) -> Player {
        let began = live.instant_of(live.session().time());
        let plan = live.session().plan();
        let features = Feature::used_by(plan.blocks.iter(), &plan.setup);
        let mut player = Player {
            records_pointer: features.contains(&Feature::Tracing),
            timing: Timing::new(live.session().time(), began),
            live,
            styling,
            answer: AnswerDraft::default(),
            screen_of_answer: None,
            experimenter: None,
            other_folder: None,
            preview_banner,
        };
        player.follow_screen();
        player.await_first_frame(began);
        player
    }

    pub fn live(&self) -> &LiveSession {
        &self.live
    }

    pub fn session(&self) -> &Session {
        self.live.session()
    }

    pub fn styling(&self) -> &Styling {
        &self.styling
    }

    pub fn set_page_room(&mut self, room: PageRoom) {
        self.styling.page = room;
    }

    pub fn view(&self) -> View<Message> {
        let session = self.session();
        let styling = &self.styling;
        let log = self.live.log();
        let mut view = match self.showing() {
            Showing::SaveFailure(error) => {
                let other_folder = self.other_folder.as_ref();
                screens::save_failure_view(error, log.has_rescue_copy(), other_folder, styling)
            }
            Showing::Experimenter(page) => page.view(session),
            Showing::SoundLoss(cause) => screens::sound_loss_view(cause, styling),
            // The last screen would tell the viewer of a preview that the data has been saved.
            Showing::Session if self.is_preview_over() => View::page([], vec![]),
            Showing::Pause | Showing::Session => {
                let now = self.timing.now;
                screens::session_view(session, &self.answer, now, styling, || log.study_folder())
            }
        };
        view.overlay.patch = session.plan().setup.markers.photodiode;
        let header = session.header();
        let pilot_banner = || screens::pilot_banner(header.origin, &header.group);
        view.with_banner(self.preview_banner.clone().or_else(pilot_banner))
    }

    pub fn needs(&self) -> Needs {
        let session = self.session();
        let trial = session.trial().filter(|_| session.screen().is_trial());
        let jobs = trial.map(|trial| self.styling.keys.of_trial(&trial.shown.settings));
        let is_running = self.is_in_view() && !session.is_over();
        Needs {
            page: self.page(),
            wake: self.next_wake(),
            is_frame_an_onset: self.awaits_frame(),
            reserved_key: self.reserved_key(),
            keys_of_trial: jobs.into_iter().flatten().map(|(_, key)| key).collect(),
            is_dragging: session.trial().is_some_and(Trial::is_dragging),
            is_tracing: self.records_pointer && !session.is_over(),
            hides_pointer: is_running && !self.styling.style.show_pointer,
            fills_monitor: !self.is_preview(),
        }
    }

    /// The text field that is showing, for the host to apply edits to.
    pub fn field(&mut self) -> Option<&mut Field> {
        if self.cannot_save() {
            return self.other_folder.as_mut();
        }
        if let Some(page) = &mut self.experimenter {
            return Some(&mut page.note);
        }
        screens::has_text_field(self.live.session()).then_some(&mut self.answer.field)
    }

    /// Ends the session if it is still running, and saves it. `now` is the present moment, marked
    /// as possibly late if the host has just stalled, because a stall may have cost it some input.
    pub fn close(&mut self, now: Moment, window: &dyn HostWindow) -> Result<(), SaveError> {
        self.live.set_frame_stats(window.frame_stats());
        self.live.observe(window.take_trail(), now.instant);
        self.live.handle(now, Input::Tick);
        // A note that has been typed is logged even if the program is stopped from outside.
        let page = self.experimenter.as_mut();
        let inputs = page.and_then(|page| page.inputs(ExperimenterChoice::Done));
        for input in inputs.unwrap_or_default() {
            self.live.handle(Moment::in_window(now.instant), input);
        }
        self.live.close()
    }

    fn showing(&self) -> Showing<'_> {
        let live = &self.live;
        match (live.save_error(), &self.experimenter, live.sound_loss()) {
            (Some(error), ..) => Showing::SaveFailure(error),
            (None, Some(page), _) => Showing::Experimenter(page),
            (None, None, Some(cause)) => Showing::SoundLoss(cause),
            (None, None, None) if screens::shows_pause(self.session()) => Showing::Pause,
            (None, None, None) => Showing::Session,
        }
    }

    fn page(&self) -> PageId {
        let session = self.session();
        match self.showing() {
            Showing::SaveFailure(_) => {
                PageId::new("save failure", usize::from(self.other_folder.is_some()))
            }
            Showing::Experimenter(_) => PageId::new("experimenter", 0),
            Showing::SoundLoss(_) => PageId::new("sound loss", 0),
            Showing::Pause => PageId::new("pause", 0),
            Showing::Session => PageId {
                activity: match session.screen() {
                    screen if screen.is_trial() => Activity::Playing,
                    Screen::Question(_) => Activity::Answering,
                    _ => Activity::Reading,
                },
                ..PageId::new("session", session.screens_shown())
            },
        }
    }

    /// Whether the session's own screen is showing, with no other page in front of it.
    fn is_in_view(&self) -> bool {
        matches!(self.showing(), Showing::Session)
    }

    fn is_preview(&self) -> bool {
        self.preview_banner.is_some()
    }

    fn is_preview_over(&self) -> bool {
        self.is_preview() && self.session().is_over()
    }

    fn cannot_save(&self) -> bool {
        self.live.save_error().is_some()
    }

    /// Whether the researcher is typing a note or a folder, so that keys are not the participant's.
    fn has_researchers_field(&self) -> bool {
        match self.showing() {
            Showing::SaveFailure(_) => self.other_folder.is_some(),
            showing => matches!(showing, Showing::Experimenter(_)),
        }
    }

    /// The layout of a trial's board in the window.
    fn stage_of(&self, trial: &Trial, window: &dyn HostWindow) -> BoardLayout {
        let shape = Shape::styled(&self.styling, trial.rules(), trial.state.pieces());
        BoardLayout::stage(window.size(), shape)
    }

    /// The scanner's key is always a pulse, except where somebody may need to type it. There it is
    /// a pulse only for as long as the scanner is running.
    fn reserved_key(&self) -> Option<ReservedKey> {
        let session = self.session();
        let key = session.plan().setup.markers.scanner_key?;
        let may_be_typed = self.has_researchers_field() || session.may_type_scanner_key();
        let until = if may_be_typed {
            Some(self.live.instant_of(session.scanning_until()?))
        } else {
            None
        };
        Some(ReservedKey { key, until })
    }

    /// Takes on the style of the session's screen, and gives a new screen an empty answer.
    fn follow_screen(&mut self) {
        let session = self.live.session();
        self.styling.restyle(session.style());
        let screen = session.screens_shown();
        if self.screen_of_answer.replace(screen) != Some(screen) {
            self.answer = AnswerDraft::for_screen(session.screen(), &self.styling.keys);
        }
    }
}
