//! Takes each input through the echo filter to a screen, or else to the screen's buttons.

use super::host::HostWindow;
use super::input::{Gesture, Gestures, Signal};
use super::time::HostTime;
use super::view::{Button, ButtonAction, Field};
use super::{Controls, KeyJob, Needs, Reply, Styling, TabOrder};

/// A screen that a participant can act on.
pub trait Interactive {
    type Message: Clone + PartialEq;

    fn styling(&self) -> &Styling;

    fn needs(&self) -> Needs;

    /// The buttons that keys reach, in order.
    fn tab_order(&self) -> Vec<Button<Self::Message>>;

    /// The text field that is showing.
    fn field(&mut self) -> Option<&mut Field>;

    fn update(&mut self, message: Self::Message, window: &dyn HostWindow) -> Reply;

    /// Takes a signal. It returns `None` for a key that it has no use for.
    fn sense(&mut self, signal: &Signal, window: &dyn HostWindow) -> Option<Reply>;
}

/// The state of the host at the moment when it passes on an input.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub window: &'a dyn HostWindow,
    pub now: HostTime,
    /// Whether the end of the page has been in view.
    pub has_shown_end: bool,
}

/// What is left for the host to do about an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The input had no job, so the host may give it its usual meaning.
    Unused,
    Done(Reply),
    /// A key has moved the focus to another button.
    MovedFocus,
    /// The page is to be scrolled down by so many lines, or up if the number is negative.
    Scroll(f32),
}

/// Passes a host's input to a screen whose messages are `M`.
pub struct Dispatcher<M> {
    pub controls: Controls<M>,
    gestures: Gestures,
}

impl<M: Clone + PartialEq> Dispatcher<M> {
    pub fn new(screen: &impl Interactive<Message = M>) -> Dispatcher<M> {
        Dispatcher {
            controls: Controls::on_page(screen.needs().page),
            gestures: Gestures::default(),
        }
    }

    /// Finds the gesture that a signal belongs to. The host calls this for every signal, even for a
    /// press that goes to a button.
    pub fn gesture_of(
        &mut self,
        signal: &Signal,
        styling: &Styling,
        window: &dyn HostWindow,
    ) -> Option<Gesture> {
        let began = window.moment().instant;
        self.gestures
            .of(signal, began, window.size(), &styling.keys)
    }

    /// The gesture of the pointer's latest press, to which a drag belongs.
    pub fn latest_press(&self) -> Option<Gesture> {
        self.gestures.latest_press.clone()
    }

    pub fn sense(
        &mut self,
        screen: &mut impl Interactive<Message = M>,
        signal: &Signal,
        gesture: Option<Gesture>,
        occasion: Occasion,
    ) -> Outcome {
        if !self.controls.admit(gesture) {
            let stale = signal.clone().into_stale();
            let reply = stale.and_then(|stale| screen.sense(&stale, occasion.window));
            return self.carry_out(reply.unwrap_or(Reply::Stay));
        }
        let key = match (screen.sense(signal, occasion.window), signal) {
            (Some(reply), _) => return self.carry_out(reply),
            (None, Signal::Key(key)) => key,
            (None, _) => return Outcome::Unused,
        };
        let is_typing = screen.field().is_some_and(|field| field.takes_keys());
        let focus = self.controls.focus().cloned();
        let tab_order = || TabOrder::new(&screen.tab_order(), occasion.has_shown_end);
        match self
            .controls
            .take_key(key, screen.styling(), is_typing, tab_order)
        {
            Some(KeyJob::Press(action)) => self.act(screen, action, occasion),
            Some(KeyJob::Scroll(lines)) => Outcome::Scroll(lines),
            None if self.controls.focus() != focus.as_ref() => Outcome::MovedFocus,
            Some(KeyJob::Back) | None => Outcome::Unused,
        }
    }

    /// Does what a button asks for. The host has asked `controls` to admit its gesture.
    pub fn act(
        &mut self,
        screen: &mut impl Interactive<Message = M>,
        action: ButtonAction<M>,
        occasion: Occasion,
    ) -> Outcome {
        match action {
            ButtonAction::Send(message) => {
                self.controls.drop_focus();
                self.carry_out(screen.update(message, occasion.window))
            }
            ButtonAction::Edit(edit) => {
                if let Some(field) = screen.field() {
                    field.edit(edit);
                }
                Outcome::Done(Reply::Stay)
            }
            ButtonAction::ReadOn => Outcome::Scroll(self.controls.read_on(occasion.now)),
        }
    }

    /// To be called after every input. Returns whether the screen has turned to a new page, whose
    /// first frame the host has then been asked to time.
    pub fn follow(&mut self, screen: &impl Interactive<Message = M>, occasion: Occasion) -> bool {
        let is_new_page = self.controls.follow_page(screen.needs().page, occasion.now);
        if is_new_page {
            occasion.window.await_frame();
        }
        let tab_order = || TabOrder::new(&screen.tab_order(), occasion.has_shown_end);
        self.controls.follow_buttons(tab_order);
        is_new_page
    }

    fn carry_out(&mut self, reply: Reply) -> Outcome {
        match reply {
            Reply::ShowAnswer => self.controls.drop_focus(),
            Reply::ExpectDoubleClick => self.controls.expect_double_click(),
            Reply::Stay | Reply::OpenFolder | Reply::PickFolder | Reply::Leave | Reply::Quit => {}
        }
        Outcome::Done(reply)
    }
}
