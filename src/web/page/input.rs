//! Turns the browser's keys, presses and clicks into the player's signals and messages.

use std::time::Duration;

use super::flow::{Flow, Message};
use super::host::Host;
use super::news::{KeyNews, Phase, PointerNews};
use super::paint::Control;
use crate::player::geometry::Point;
use crate::player::host::{Clock, HostWindow};
use crate::player::input::{
    Gesture, Key, KeyName, KeyValue, Keystroke, Named, Pointer, PointerEvent, PointerOutcome,
    Signal,
};
use crate::player::screens;
use crate::player::time::Moment;
use crate::player::trail::When;
use crate::player::view::{ButtonAction, Edit, slider_step};
use crate::player::{Dispatcher, Interactive, Occasion, Outcome, Reply};

/// A click belongs to a release of the pointer only if it follows within this time.
const CLICK_DELAY: Duration = Duration::from_millis(500);

/// The state of the pointer, of the keyboard's focus and of the filter of doubled presses.
pub struct Inputs {
    dispatcher: Dispatcher<Message>,
    pub pointer: Pointer,
    pub has_shown_end: bool,
    /// The pointer's latest release, if no click has followed it yet.
    release: Option<(Moment, Option<Gesture>)>,
    /// Whether the browser's focus is being moved by Tab.
    is_tabbing: bool,
    is_focused: bool,
}

impl Inputs {
    pub fn new(flow: &Flow) -> Inputs {
        Inputs {
            dispatcher: Dispatcher::new(flow),
            pointer: Pointer::default(),
            has_shown_end: false,
            release: None,
            is_tabbing: false,
            is_focused: true,
        }
    }

    /// The action of the button that an arrow key or a button box has reached.
    pub fn focus(&self) -> Option<&ButtonAction<Message>> {
        self.dispatcher.controls.focus()
    }

    /// To be called after all news. Returns whether another page is showing.
    pub fn follow(&mut self, flow: &Flow, host: &Host) -> bool {
        let is_new_page = self.dispatcher.follow(flow, self.occasion(host));
        // Whatever happens before the next input has not been caused by the last.
        self.dispatcher.controls.admit(None);
        self.has_shown_end &= !is_new_page;
        is_new_page
    }

    pub fn sense(&mut self, signal: &Signal, flow: &mut Flow, host: &Host) -> Outcome {
        let gesture = self.dispatcher.gesture_of(signal, flow.styling(), host);
        self.dispatcher
            .sense(flow, signal, gesture, self.occasion(host))
    }

    pub fn change_visibility(&mut self, is_visible: bool, flow: &mut Flow, host: &Host) -> Outcome {
        if std::mem::replace(&mut host.state().is_visible, is_visible) == is_visible {
            return Outcome::Unused;
        }
        self.pointer.forget_press();
        let outcome = self.sense(&Signal::Visible(is_visible), flow, host);
        // The tab may be closing, so this cannot wait for the answer to an earlier batch.
        let mut state = host.state();
        if let Some(session) = state.playing.filter(|_| !is_visible) {
            state.deliver(session);
        }
        outcome
    }

    pub fn change_focus(&mut self, is_focused: bool, flow: &mut Flow, host: &Host) -> Outcome {
        if std::mem::replace(&mut self.is_focused, is_focused) == is_focused {
            return Outcome::Unused;
        }
        if !is_focused {
            self.pointer.forget_press();
        }
        self.sense(&Signal::Focus(is_focused), flow, host)
    }

    pub fn point(&mut self, news: &PointerNews, flow: &mut Flow, host: &Host) -> Outcome {
        let moment = host.moment();
        let holds_piece = flow.needs().is_dragging;
        let mut read = |event| {
            self.pointer
                .read(event, host.size(), moment.instant, holds_piece)
        };
        let events = pointer_events(news);
        let outcomes = events.map(&mut read);
        let event = match events {
            [movement, PointerEvent::OtherMouseEvent] => movement,
            [_, event] => event,
        };
        if outcomes[1] != PointerOutcome::Noise {
            let when = When::exactly(moment.instant);
            let scale = host.scale();
            host.state().trail.follow(&self.pointer, event, when, scale);
        }
        let ([_, PointerOutcome::Signal(signal)] | [PointerOutcome::Signal(signal), _]) = outcomes
        else {
            return Outcome::Unused;
        };
        self.is_tabbing = false;
        let gesture = self.dispatcher.gesture_of(&signal, flow.styling(), host);
        match signal {
            Signal::Press { .. } if news.is_on_control => return Outcome::Unused,
            Signal::Release { .. } => self.release = Some((moment, gesture.clone())),
            _ => {}
        }
        // The release of a button does nothing, and its click follows.
        if news.is_on_control && !holds_piece {
            return Outcome::Unused;
        }
        let occasion = self.occasion(host);
        self.dispatcher.sense(flow, &signal, gesture, occasion);
        Outcome::Unused
    }

    pub fn press_key(
        &mut self,
        news: KeyNews,
        controls: &[Control<Message>],
        flow: &mut Flow,
        host: &Host,
    ) -> Outcome {
        let Some(key) = Key::new(&keystroke(&news)) else {
            return Outcome::Unused;
        };
        self.is_tabbing = key.is(Named::Tab) || key.name == KeyName::BackTab;
        if self.is_tabbing {
            self.dispatcher.controls.drop_focus();
            return Outcome::Unused;
        }
        let needs = flow.needs();
        let keys = &flow.styling().keys;
        // No key is reserved for a scanner, because a study that has one cannot run in a browser.
        let key = key.for_bindings(keys, &needs.keys_of_trial, None);
        let is_studys = key
            .among(&needs.keys_of_trial)
            .or(key.among(&keys.log))
            .is_some();
        let presses = key.continues(keys) && !is_studys;
        if news.is_repeat {
            // A browser would press the button that has its focus again and again.
            let is_held_down = (presses || is_studys) && !news.is_in_field;
            return if is_held_down {
                Outcome::Done(Reply::Stay)
            } else {
                Outcome::Unused
            };
        }
        let focused = news.control.and_then(|control| controls.get(control));
        let is_space = key.is(Named::Space);
        let signal = Signal::Key(key);
        match focused {
            Some(Control::Button(Some(action))) if presses => {
                let gesture = self.dispatcher.gesture_of(&signal, flow.styling(), host);
                self.act(action.clone(), gesture, flow, host)
            }
            // The browser ticks the box that has its focus, and reports a click.
            Some(Control::Choice { .. }) if is_space => Outcome::Unused,
            _ => match self.sense(&signal, flow, host) {
                // The arrow keys move a field's cursor, and go through a list of options.
                Outcome::Scroll(_) if is_vertical_arrow(&news) && has_arrows(&news, focused) => {
                    Outcome::Unused
                }
                outcome => outcome,
            },
        }
    }

    pub fn click(
        &mut self,
        control: Option<&Control<Message>>,
        flow: &mut Flow,
        host: &Host,
    ) -> Outcome {
        let Some(action) = control.and_then(Control::action) else {
            return Outcome::Unused;
        };
        let clicked = host.moment().instant;
        let release = self.release.take();
        // A click with no release comes from a key, or from a screen reader.
        let (moment, gesture) = release
            .filter(|(released, _)| clicked - released.instant < CLICK_DELAY)
            .unwrap_or((host.moment(), None));
        host.state().moment = moment;
        self.act(action.clone(), gesture, flow, host)
    }

    /// Makes keys act on the row or the choice that Tab has reached.
    pub fn reach(&mut self, control: Option<&Control<Message>>, flow: &mut Flow, host: &Host) {
        if let Some(place) = control.and_then(Control::place).filter(|_| self.is_tabbing) {
            flow.update(Message::Session(screens::Message::PointAt(place)), host);
        }
    }

    pub fn slide(
        &mut self,
        control: Option<&Control<Message>>,
        share: f32,
        flow: &mut Flow,
        host: &Host,
    ) {
        if let Some(Control::Slider { steps, on_mark, .. }) = control {
            let action = ButtonAction::Send(on_mark(slider_step(*steps, share)));
            let gesture = self
                .dispatcher
                .latest_press()
                .filter(|_| self.pointer.is_down());
            self.act(action, gesture, flow, host);
        }
    }

    pub fn type_text(text: String, flow: &mut Flow) {
        if let Some(field) = flow.field() {
            field.edit(Edit::Set { id: field.id, text });
        }
    }

    fn act(
        &mut self,
        action: ButtonAction<Message>,
        gesture: Option<Gesture>,
        flow: &mut Flow,
        host: &Host,
    ) -> Outcome {
        if !self.dispatcher.controls.admit(gesture) {
            return Outcome::Done(Reply::Stay);
        }
        // The signal lets a session catch up with its first frame, as it does before a key.
        flow.sense(&Signal::Shown, host);
        self.dispatcher.act(flow, action, self.occasion(host))
    }

    fn occasion<'a>(&self, host: &'a Host) -> Occasion<'a> {
        Occasion {
            window: host,
            now: host.now(),
            has_shown_end: self.has_shown_end,
        }
    }
}

/// A browser reports a mouse's place with each press, so that is two of the player's events.
fn pointer_events(news: &PointerNews) -> [PointerEvent; 2] {
    let at = Point::new(news.x, news.y);
    let Some(finger) = news.finger else {
        let second = match news.phase {
            Phase::Down => PointerEvent::MousePressed,
            Phase::Up | Phase::Cancel => PointerEvent::MouseReleased,
            Phase::Move => PointerEvent::OtherMouseEvent,
            Phase::Leave => return [PointerEvent::OtherMouseEvent, PointerEvent::MouseLeftWindow],
        };
        return [PointerEvent::MouseMoved(at), second];
    };
    let event = match news.phase {
        Phase::Down => PointerEvent::FingerPressed(finger, at),
        Phase::Move => PointerEvent::FingerMoved(finger, at),
        Phase::Up => PointerEvent::FingerLifted(finger, at),
        Phase::Cancel => PointerEvent::FingerLost(finger),
        Phase::Leave => PointerEvent::OtherMouseEvent,
    };
    [PointerEvent::OtherMouseEvent, event]
}

fn keystroke(news: &KeyNews) -> Keystroke {
    let is_text = news.key.chars().count() == 1;
    Keystroke {
        value: match news.key.as_str() {
            " " => KeyValue::Named("Space".into()),
            "" | "Dead" | "Process" | "Unidentified" => KeyValue::Unidentified,
            text if is_text => KeyValue::Text(text.to_lowercase()),
            name => KeyValue::Named(name.into()),
        },
        typed: is_text.then(|| news.key.clone()),
        position: news.code.clone(),
        shift: news.shift,
        control: news.control_key,
        alt: news.alt,
        logo: news.meta,
        command: false,
    }
}

fn is_vertical_arrow(news: &KeyNews) -> bool {
    ["ArrowUp", "ArrowDown"].contains(&news.key.as_str())
}

fn has_arrows(news: &KeyNews, focused: Option<&Control<Message>>) -> bool {
    news.is_in_field
        || matches!(
            focused,
            Some(Control::Choice { .. } | Control::Slider { .. })
        )
}
