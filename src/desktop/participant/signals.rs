//! What keys and presses mean to a session.

use iced::Size;
use iced::keyboard::key::Named;

use super::{Reply, SessionView, is_kiosk, offers, shows_pause, waits_for_experimenter};
use crate::desktop::board::{Geometry, Shape};
use crate::desktop::input::{Key, Signal};
use crate::desktop::widgets::Look;
use crate::engine::plan::{Bindings, Mode, Offer};
use crate::engine::session::event::Method;
use crate::engine::session::{Input, Screen, Session};
use crate::engine::tower::Peg;

impl SessionView {
    /// `None` leaves a key to the buttons.
    pub fn sense(
        &mut self,
        signal: &Signal,
        session: &Session,
        look: &Look,
        window: Size,
    ) -> Option<Reply> {
        Some(match signal {
            Signal::Key(key) => self.key(key, session, look)?,
            Signal::CloseRequested
                if session.is_over() && session.header().is_blinded() && !is_kiosk(session) =>
            {
                Reply::Quit
            }
            Signal::CloseRequested => ask_to_leave(session),
            &Signal::Focus(is_focused) => Reply::Give(Input::Focus(is_focused)),
            _ => pointer(signal, session, look, window).map_or(Reply::Nothing, Reply::Give),
        })
    }

    fn key(&mut self, key: &Key, session: &Session, look: &Look) -> Option<Reply> {
        let is_escape = key.is(Named::Escape);
        if shows_pause(session) {
            return is_escape.then_some(Reply::Give(Input::Unpause));
        }
        if is_escape {
            return Some(ask_to_leave(session));
        }
        if session.screen().is_trial() {
            return key_on_board(key, session, &look.keys).map(Reply::Give);
        }
        let is_used = self.answer.press(key, session.screen(), look);
        is_used.then_some(Reply::Marked)
    }
}

/// A running session is never left by one slip of the hand: the pause page asks first.
fn ask_to_leave(session: &Session) -> Reply {
    if !session.is_over() {
        Reply::Give(Input::Pause)
    } else if waits_for_experimenter(session) {
        Reply::Nothing
    } else {
        Reply::Close
    }
}

fn is_demo(session: &Session) -> bool {
    session
        .trial()
        .is_some_and(|trial| trial.shown.settings.mode == Mode::Demo)
}

fn key_on_board(key: &Key, session: &Session, keys: &Bindings) -> Option<Input> {
    if is_demo(session) {
        return Some(Input::Step(Method::Keys));
    }
    // In a count they type a digit, or move along the keys on the screen.
    if let Some(peg) = key.peg(keys).filter(|_| *session.screen() != Screen::Count) {
        return Peg::ALL.get(peg).copied().map(Input::PegKey);
    }
    let settings = &session.trial()?.shown.settings;
    let is_asked_for =
        |&offer: &Offer| settings.offers(offer) && key.is_bound_to(keys.of_offer(offer));
    Offer::ALL.into_iter().find(is_asked_for).map(offers::input)
}

fn pointer(signal: &Signal, session: &Session, look: &Look, window: Size) -> Option<Input> {
    let trial = session.trial()?;
    let shape = Shape::in_look(look, trial.rules(), trial.state.pieces());
    let geometry = Geometry::stage(window, shape);
    Some(match *signal {
        Signal::Press { touch, .. } if is_demo(session) => {
            Input::Step(if touch { Method::Touch } else { Method::Click })
        }
        // A palm that rests on the lower edge of a touch screen must lift no disk.
        Signal::Press { at, touch: true } if geometry.is_below(at) => return None,
        Signal::Press { at, touch } => Input::Press {
            spot: geometry.spot(at),
            touch,
        },
        Signal::Release { at, dragged } => Input::Release {
            peg: at.map(|at| geometry.peg_at(at)),
            dragged,
        },
        Signal::PointerLost => Input::PointerLost,
        _ => return None,
    })
}
