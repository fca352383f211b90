//! What keys, presses and the window's other signals mean to a running session.

use super::{Player, Reply, Showing};
use crate::engine::plan::{Binding, Mode, Offer};
use crate::engine::session::event::Method;
use crate::engine::session::{Input, Screen};
use crate::engine::tower::Peg;
use crate::player::host::HostWindow;
use crate::player::input::{Key, Named, Shortcut, Signal};
use crate::player::screens::{self, ExperimenterChoice};

impl Player {
    /// Takes a signal. It returns `None` for a key that it has no use for, which the host then
    /// passes to [`Controls`](crate::player::Controls).
    pub fn sense(&mut self, signal: &Signal, window: &dyn HostWindow) -> Option<Reply> {
        match signal {
            Signal::CloseRequested if self.is_preview() => return Some(Reply::Leave),
            Signal::Key(key) if self.is_preview() && key.is(Named::Escape) => {
                return Some(Reply::Leave);
            }
            // A stale key belongs to the screen before, so it must not start the next trial.
            Signal::StaleKey(_) => {}
            // A movement's time may be later than that of a release which is still to come.
            Signal::DragBegan => {}
            _ => self.catch_up_with(window),
        }
        let mut reply = Reply::Stay;
        match *signal {
            Signal::Key(ref key) => reply = self.take_key(key, window)?,
            Signal::StaleKey(ref key) => self.log_stale_key(key, window),
            Signal::Shortcut(Shortcut::Experimenter) => reply = self.call_experimenter(window),
            Signal::Press { .. } | Signal::Release { .. } | Signal::PointerLost => {
                reply = self.take_pointer(signal, window);
            }
            Signal::DragBegan => self.live.note(Input::DragBegan),
            Signal::Focus(is_focused) => self.give(Input::Focus(is_focused), window),
            Signal::Visible(is_visible) => self.give(Input::Visible(is_visible), window),
            Signal::Frame { settled } | Signal::Overdue { settled } => {
                self.pass_time(settled, window);
            }
            Signal::CloseRequested => reply = self.ask_to_close(window),
            Signal::Shown | Signal::Shortcut(_) | Signal::FileDropped(_) => {}
        }
        Some(self.unless_preview_is_over(reply))
    }

    fn take_key(&mut self, key: &Key, window: &dyn HostWindow) -> Option<Reply> {
        let is_escape = key.is(Named::Escape);
        if is_escape && matches!(self.showing(), Showing::Experimenter(_)) {
            self.leave_experimenter(ExperimenterChoice::Done, window);
            return Some(Reply::Stay);
        }
        if self.take_pulse(key, window) || self.take_logged_key(key, window) {
            return Some(Reply::Stay);
        }
        let session = self.live.session();
        let input = if screens::shows_pause(session) {
            is_escape.then_some(Input::Unpause)?
        } else if is_escape {
            return Some(self.ask_to_leave(window));
        } else if session.screen().is_trial() {
            self.key_on_board(key)?
        } else {
            let has_changed = self.answer.press(key, session.screen(), &self.styling);
            return has_changed.then_some(Reply::ShowAnswer);
        };
        self.give(input, window);
        Some(Reply::Stay)
    }

    /// Passes on a scanner's pulse. Returns whether the key was one.
    fn take_pulse(&mut self, key: &Key, window: &dyn HostWindow) -> bool {
        let at = window.moment().instant;
        let pulse = self.reserved_key().and_then(|reserved| reserved.at(at));
        if !pulse.is_some_and(|pulse| key.is_bound_to(pulse)) {
            return false;
        }
        // The first pulse may really be a participant who tries to type that character. The keys on
        // the screen still let them type it.
        let session = self.session();
        if !session.is_scanning(self.timing.now) && screens::has_text_field(session) {
            self.answer.field.shows_keys = true;
        }
        self.give(Input::Pulse, window);
        true
    }

    /// Passes on the key of a probe, or a key that the study logs. Returns whether the key must do
    /// nothing else: a late response must not dismiss a result, but a logged digit may still answer
    /// a question.
    fn take_logged_key(&mut self, key: &Key, window: &dyn HostWindow) -> bool {
        let of_probe = self.as_probe_key(key, window);
        let logged = of_probe.or(key.among(&self.styling.keys.log));
        let Some(logged) = logged.filter(|_| !self.has_researchers_field()) else {
            return false;
        };
        let is_on_board = self.session().screen().is_trial() && self.is_in_view();
        self.give(Input::Key(logged), window);
        of_probe.is_some() || is_on_board
    }

    /// Logs a late response to a probe, which the echo filter has kept from the page. Other keys
    /// need no such care, because the filter never drops a key that the study logs.
    fn log_stale_key(&mut self, key: &Key, window: &dyn HostWindow) {
        let Some(probe_key) = self.as_probe_key(key, window) else {
            return;
        };
        let time = self.live.time_at(window.moment().instant);
        // Without this check, a doubled press of Space would begin a trial with a false alarm.
        if !self.session().answers_probe(probe_key, time) {
            self.give(Input::Key(probe_key), window);
        }
    }

    /// Returns the probe's key, if that is what was pressed while a probe could be answered.
    fn as_probe_key(&self, key: &Key, window: &dyn HostWindow) -> Option<Binding> {
        let time = self.live.time_at(window.moment().instant);
        let probe_key = self.session().probe_key(time).filter(|_| self.is_in_view());
        key.among(probe_key.as_slice())
    }

    fn key_on_board(&self, key: &Key) -> Option<Input> {
        let session = self.session();
        let keys = &self.styling.keys;
        if self.is_demo_trial() {
            return Some(Input::Step(Method::Keys));
        }
        // In a counting trial the pegs' keys type a digit, or move along the keys on the screen.
        if let Some(peg) = key.peg(keys).filter(|_| *session.screen() != Screen::Count) {
            return Peg::ALL.get(peg).copied().map(Input::PegKey);
        }
        let settings = &session.trial()?.shown.settings;
        let is_asked_for =
            |&offer: &Offer| settings.offers(offer) && key.is_bound_to(keys.of_offer(offer));
        let offer = Offer::ALL.into_iter().find(is_asked_for)?;
        Some(screens::input_for_offer(offer))
    }

    fn take_pointer(&mut self, signal: &Signal, window: &dyn HostWindow) -> Reply {
        let Some(input) = self.pointer_input(signal, window) else {
            return Reply::Stay;
        };
        let attempts = |player: &Player| {
            let trial = player.session().trial();
            trial.map(|trial| trial.moves + trial.violations)
        };
        let is_press = matches!(input, Input::Press { .. });
        let before = attempts(self);
        self.give(input, window);
        if is_press && attempts(self) != before {
            Reply::ExpectDoubleClick
        } else {
            Reply::Stay
        }
    }

    fn pointer_input(&self, signal: &Signal, window: &dyn HostWindow) -> Option<Input> {
        let trial = self.session().trial()?;
        let layout = self.stage_of(trial, window);
        Some(match *signal {
            Signal::Press { touch, .. } if self.is_demo_trial() => {
                Input::Step(if touch { Method::Touch } else { Method::Click })
            }
            // A palm that rests on the lower edge of a touch screen must not lift a piece.
            Signal::Press { at, touch: true } if layout.is_below(at) => return None,
            Signal::Press { at, touch } => Input::Press {
                spot: layout.spot(at),
                touch,
            },
            Signal::Release { at, dragged } => Input::Release {
                peg: at.map(|at| layout.peg_at(at)),
                dragged,
            },
            _ => Input::PointerLost,
        })
    }

    fn is_demo_trial(&self) -> bool {
        let trial = self.session().trial();
        trial.is_some_and(|trial| trial.shown.settings.mode == Mode::Demo)
    }

    /// Deals with the window's close button. On the last screen of a participant who must not see
    /// the researcher's screens, it ends the whole program.
    fn ask_to_close(&mut self, window: &dyn HostWindow) -> Reply {
        let session = self.session();
        if session.is_over() && session.header().is_blinded() && !session.plan().setup.kiosk {
            return self.unless_unsaved(Reply::Quit);
        }
        self.ask_to_leave(window)
    }

    /// A running session is only paused, so that one slip of the hand cannot end it.
    fn ask_to_leave(&mut self, window: &dyn HostWindow) -> Reply {
        if !self.session().is_over() {
            self.give(Input::Pause, window);
            Reply::Stay
        } else if screens::waits_for_experimenter(self.session()) {
            Reply::Stay
        } else {
            self.unless_unsaved(Reply::Leave)
        }
    }
}
