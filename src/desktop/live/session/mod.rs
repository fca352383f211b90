//! A running session, with the pages that can hide it.

mod timing;

use std::path::PathBuf;
use std::time::Instant;

use iced::keyboard::key::Named;

use super::experimenter::{self, ExperimenterPage};
use super::save_failure::{self, SaveFailurePage};
use super::sound_loss;
use crate::base::time::Micros;
use crate::desktop::device::Moment;
use crate::desktop::error::{Error, Parting};
use crate::desktop::input::{Activity, Key, Shortcut, Signal};
use crate::desktop::participant::frame::Frame;
use crate::desktop::participant::{self, Reply, SessionView};
use crate::desktop::running::LiveSession;
use crate::desktop::screen::{Farewell, Next, PageId, Screen, WindowState};
use crate::desktop::widgets::{Button, Element, Field, Kit, Look};
use crate::engine::plan::Binding;
use crate::engine::session::event::{Computer, PieceSizes, Status, Window};
use crate::engine::session::{self, Input, Session, Trial};
use crate::files::absolute;

/// The screen of a running session.
pub struct SessionScreen {
    live: LiveSession,
    look: Look,
    view: SessionView,
    save_failure: SaveFailurePage,
    /// While it is open. It gives way to a failure to save.
    experimenter: Option<ExperimenterPage>,
    /// The session's time at the latest signal.
    now: Micros,
    logged_window: Option<Window>,
    logged_piece_sizes: Option<PieceSizes>,
    logged_computer: Option<Computer>,
    /// When the time of a page or a question began to run, until its first frame has been shown.
    unshown_since: Option<Instant>,
    /// When the session last logged an event, or was looked after without one.
    last_watch: Instant,
}

/// What a button of a running session does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Participant(participant::Message),
    SaveFailure(save_failure::Message),
    Experimenter(experimenter::Message),
    SoundLoss(sound_loss::Message),
}

impl SessionScreen {
    pub fn new(live: LiveSession, mut look: Look) -> SessionScreen {
        look.restyle(live.session().style());
        let mut view = SessionView::default();
        view.forget_old_answer(live.session());
        let began = live.clock().instant(live.session().time());
        let mut screen = SessionScreen {
            now: live.session().time(),
            live,
            look,
            view,
            save_failure: SaveFailurePage::default(),
            experimenter: None,
            logged_window: None,
            logged_piece_sizes: None,
            logged_computer: None,
            unshown_since: None,
            last_watch: began,
        };
        screen.await_first_frame(began);
        screen
    }

    pub fn session(&self) -> &Session {
        self.live.session()
    }

    fn cannot_save(&self) -> bool {
        self.live.save_failure().is_some()
    }

    fn has_researchers_field(&self) -> bool {
        if self.cannot_save() {
            self.save_failure.folder.is_some()
        } else {
            self.experimenter.is_some()
        }
    }

    /// The session's own folder may be named after somebody else, if its ID was a slip.
    fn study_folder(&self) -> PathBuf {
        self.live
            .folder()
            .parent()
            .map(absolute)
            .unwrap_or_default()
    }

    /// Whether the session's own screen is showing, and no other page hides it.
    fn is_in_view(&self) -> bool {
        !self.cannot_save()
            && self.live.sound_loss().is_none()
            && !participant::shows_pause(self.session())
    }

    fn awaits_onset(&self) -> bool {
        self.is_in_view() && self.session().awaits_frame()
    }

    fn carry_out(&mut self, reply: Reply, state: &WindowState) -> Next<Message> {
        match reply {
            Reply::Give(input @ Input::Press { .. }) => return self.press(input, state),
            Reply::Give(input) => self.give(state.moment, input, state),
            // Closing now could lose the data.
            Reply::Close | Reply::Quit if self.cannot_save() => {}
            Reply::Close => return Next::Leave,
            Reply::Quit => return Next::Quit,
            Reply::OpenFolder => {
                #[expect(
                    clippy::let_underscore_must_use,
                    reason = "the page names the folder, for a machine that has no file manager"
                )]
                let _ = open::that_detached(self.study_folder());
            }
            Reply::Marked => return Next::ShowAnswer,
            Reply::Nothing => {}
        }
        Next::Stay
    }

    fn press(&mut self, input: Input, state: &WindowState) -> Next<Message> {
        let attempts =
            |session: &Session| session.trial().map(|trial| trial.moves + trial.violations);
        let before = attempts(self.session());
        self.give(state.moment, input, state);
        if attempts(self.session()) == before {
            Next::Stay
        } else {
            Next::ExpectDoubleClick
        }
    }

    fn call_experimenter(&mut self, state: &WindowState) -> Next<Message> {
        if self.cannot_save() {
            return self.update(
                Message::SaveFailure(save_failure::Message::ShowDetails),
                state,
            );
        }
        if self.session().is_over() {
            return self.carry_out(Reply::Close, state);
        }
        self.give(state.moment, Input::Pause, state);
        // The session's time may have run out just before the pause.
        if self.session().is_paused() {
            self.experimenter.get_or_insert_default();
        }
        Next::Stay
    }

    /// The session stays paused, for the participant to go on when they are ready.
    fn leave_experimenter(&mut self, message: experimenter::Message, state: &WindowState) {
        let page = self.experimenter.as_mut();
        let Some(inputs) = page.and_then(|page| page.inputs(message)) else {
            return;
        };
        self.experimenter = None;
        for input in inputs {
            self.give(state.moment, input, state);
        }
    }

    /// The key of a probe that may be answered at this time, if that is what was pressed.
    fn key_of_probe(&self, key: &Key, time: Micros) -> Option<Binding> {
        let probe_key = self.session().probe_key(time).filter(|_| self.is_in_view());
        key.among(probe_key.as_slice())
    }

    /// Gives the session a probe's key, or one that it logs. Returns whether that is all that the
    /// key does: a late response must not dismiss a result, but a logged digit still answers a page.
    fn take_own_key(&mut self, signal: &Signal, state: &WindowState) -> bool {
        let Signal::Key(key) = signal else {
            return false;
        };
        let session = self.session();
        let time = self.live.clock().at(state.moment.instant);
        let of_probe = self.key_of_probe(key, time);
        let own_key = of_probe.or(key.among(&self.look.keys.log));
        let Some(own_key) = own_key.filter(|_| !self.has_researchers_field()) else {
            return false;
        };
        let is_all = of_probe.is_some() || (session.screen().is_trial() && self.is_in_view());
        self.give(state.moment, Input::Key(own_key), state);
        is_all
    }

    fn is_pulse(&self, signal: &Signal, at: Instant) -> bool {
        let Signal::Key(key) = signal else {
            return false;
        };
        self.reserved_key(at)
            .is_some_and(|pulse| key.is_bound_to(pulse))
    }
}

impl Screen for SessionScreen {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let session = self.session();
        let live = &self.live;
        match (live.save_failure(), &self.experimenter, live.sound_loss()) {
            (Some(cause), ..) => kit.embed(Message::SaveFailure, |kit| {
                let page = self.save_failure.view(kit, cause, live.rescue_folder());
                Frame::of(session).around(kit, page)
            }),
            (None, Some(page), _) => kit.embed(Message::Experimenter, |kit| {
                Frame::of(session).around(kit, page.view(kit, session))
            }),
            (None, None, Some(cause)) => kit.embed(Message::SoundLoss, |kit| {
                Frame::of(session).around(kit, sound_loss::view(kit, cause))
            }),
            (None, None, None) => kit.embed(Message::Participant, |kit| {
                // Only the last screen names it, and finding it takes a call to the system.
                let folder = session.is_over().then(|| self.study_folder());
                self.view
                    .view(kit, session, self.now, &folder.unwrap_or_default())
            }),
        }
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        if self.cannot_save() {
            return Button::embed_all(self.save_failure.buttons(), Message::SaveFailure);
        }
        if let Some(page) = &self.experimenter {
            return Button::embed_all(page.buttons(self.session()), Message::Experimenter);
        }
        if self.live.sound_loss().is_some() {
            return Button::embed_all(sound_loss::buttons(), Message::SoundLoss);
        }
        let buttons = self
            .view
            .buttons(self.session(), self.now, &self.look.words);
        Button::embed_all(buttons, Message::Participant)
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        match message {
            Message::Participant(message) => {
                let reply = self
                    .view
                    .update(message, self.live.session(), &self.look.words);
                self.carry_out(reply, state)
            }
            Message::SaveFailure(message) => {
                let next = self.save_failure.update(message, &mut self.live);
                next.map(Message::SaveFailure)
            }
            Message::Experimenter(message) => {
                self.leave_experimenter(message, state);
                Next::Stay
            }
            Message::SoundLoss(message) => {
                sound_loss::update(message, &mut self.live);
                Next::Stay
            }
        }
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let at = state.moment.instant;
        self.now = self.now.max(self.live.clock().at(at));
        self.notice_first_frame(state);
        let is_experimenters = self.experimenter.is_some() && !self.cannot_save();
        match signal {
            &(Signal::Frame { settled } | Signal::Overdue { settled }) => {
                self.pass_deadline(settled, state);
                self.keep_watch(at);
                return Some(Next::Stay);
            }
            Signal::Shown => return Some(Next::Stay),
            Signal::Shortcut(Shortcut::Experimenter) => return Some(self.call_experimenter(state)),
            Signal::Key(key) if is_experimenters && key.is(Named::Escape) => {
                self.leave_experimenter(experimenter::Message::Back, state);
                return Some(Next::Stay);
            }
            _ => {}
        }
        let reply = if self.is_pulse(signal, at) {
            // If that was a finger, these keys can still type the character.
            let is_first = !self.session().is_scanning(self.now);
            if is_first && let Some(field) = self.view.field(self.live.session()) {
                field.shows_keys = true;
            }
            Reply::Give(Input::Pulse)
        } else if self.take_own_key(signal, state) {
            Reply::Nothing
        } else {
            let window = state.viewport.size;
            self.view
                .sense(signal, self.live.session(), &self.look, window)?
        };
        Some(self.carry_out(reply, state))
    }

    /// Only a probe's key needs this, since a key that the session logs is never held back.
    fn overhear(&mut self, key: &Key, state: &WindowState) {
        let time = self.live.clock().at(state.moment.instant);
        let of_probe = self.key_of_probe(key, time);
        let Some(probe_key) = of_probe.filter(|_| !self.has_researchers_field()) else {
            return;
        };
        // Otherwise a doubled press of Space would begin a trial with a false alarm.
        if !self.session().answers_probe(probe_key, time) {
            self.give(state.moment, Input::Key(probe_key), state);
        }
    }

    fn page(&self) -> PageId {
        let session = self.session();
        if self.cannot_save() {
            PageId {
                number: usize::from(self.save_failure.folder.is_some()),
                ..PageId::named("save failure")
            }
        } else if self.experimenter.is_some() {
            PageId::named("experimenter")
        } else if self.live.sound_loss().is_some() {
            PageId::named("sound loss")
        } else if participant::shows_pause(session) {
            PageId::named("pause")
        } else {
            PageId {
                name: "session",
                number: session.screens_shown(),
                activity: match session.screen() {
                    screen if screen.is_trial() => Activity::Playing,
                    session::Screen::Question(_) => Activity::Answering,
                    _ => Activity::Reading,
                },
            }
        }
    }

    fn wake(&self) -> Option<Instant> {
        if !self.is_in_view() {
            return self.next_watch();
        }
        let session = self.session();
        let onset = self.awaits_onset().then_some(self.now);
        let change = participant::next_change(session, self.now);
        let times = [session.deadline(), onset, change].into_iter().flatten();
        let instants = times.map(|time| self.live.clock().instant(time));
        instants.chain(self.next_watch()).min()
    }

    fn field(&mut self) -> Option<&mut Field> {
        if self.cannot_save() {
            return self.save_failure.folder.as_mut();
        }
        if let Some(page) = &mut self.experimenter {
            return Some(&mut page.note);
        }
        self.view.field(self.live.session())
    }

    fn reserved_key(&self, at: Instant) -> Option<Binding> {
        let session = self.session();
        let time = self.live.clock().at(at);
        let is_researcher_typing = self.has_researchers_field() && !session.is_scanning(time);
        if is_researcher_typing || (session.may_type_scanner_key() && !session.is_scanning(time)) {
            return None;
        }
        session.plan().setup.markers.scanner_key
    }

    fn keys_of_trial(&self) -> Vec<Binding> {
        let session = self.session();
        let trial = session.trial().filter(|_| session.screen().is_trial());
        let jobs = trial.map(|trial| self.look.keys.of_trial(&trial.shown.settings));
        jobs.into_iter().flatten().map(|(_, key)| key).collect()
    }

    fn is_dragging(&self) -> bool {
        self.session().trial().is_some_and(Trial::is_dragging)
    }

    fn hides_pointer(&self) -> bool {
        let is_running = self.is_in_view() && !self.session().is_over();
        is_running && !self.look.style.show_pointer
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn close(&mut self, state: &WindowState) -> Farewell {
        // It may be a stall that has cost the display, and the input with it.
        let now = Instant::now();
        let sensors = &state.sensors;
        let moment = sensors.in_doubt_after_stall(Moment::in_window(now), now);
        self.live.set_frame_stats(sensors.stats());
        self.live.handle(moment, Input::Tick);
        // A signal must not cost a note that has been typed.
        let page = self.experimenter.as_mut();
        let inputs = page.and_then(|page| page.inputs(experimenter::Message::Back));
        for input in inputs.unwrap_or_default() {
            self.live.handle(Moment::in_window(now), input);
        }
        Some(match self.live.close() {
            Ok(()) => Ok(Parting::Session {
                folder: self.live.folder().to_owned(),
                can_resume: matches!(
                    self.session().screen(),
                    session::Screen::Ended(Status::Interrupted)
                ),
            }),
            Err(cause) => Err(Error::Store(cause)),
        })
    }
}
