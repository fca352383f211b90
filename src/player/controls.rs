//! What keys and presses do on any screen that has buttons: which presses reach its page, which
//! button has the keyboard's focus, and how keys move that focus.

use super::input::{EchoFilter, Gesture, Key, KeyName, Named};
use super::time::HostTime;
use super::view::{Button, ButtonAction};
use super::{PageId, Styling};

/// How far an arrow key scrolls, in units.
pub const SCROLLED_LINE: f32 = 50.0;

/// How many lines Page Down scrolls, and so does a button that asks for more to be read.
const LINES_IN_A_PAGE: f32 = 6.0;

/// The keyboard's focus and the echo filter of a window whose screens have the messages `M`.
pub struct Controls<M> {
    /// The action of the button that Tab or an arrow key has reached.
    focus: Option<ButtonAction<M>>,
    /// The page that was showing after the last input. It is `None` if the screen has just changed.
    page: Option<PageId>,
    echo_filter: EchoFilter,
}

/// What the host should do about a key that the screen itself had no use for.
#[derive(Debug, PartialEq)]
pub enum KeyJob<M> {
    Press(ButtonAction<M>),
    /// Scroll the page down by so many lines, or up if the number is negative.
    Scroll(f32),
    /// Go back to the screen that opened this one, if there is one.
    Back,
}

/// What each of a screen's buttons does at present, in the order in which Tab reaches them.
pub struct TabOrder<M> {
    actions: Vec<ButtonAction<M>>,
    main: Option<ButtonAction<M>>,
}

impl<M: Clone + PartialEq> Controls<M> {
    pub fn on_page(page: PageId) -> Controls<M> {
        Controls {
            focus: None,
            page: Some(page),
            echo_filter: EchoFilter::default(),
        }
    }

    /// Returns whether an input that belongs to this gesture should reach the page.
    pub fn admit(&mut self, gesture: Option<Gesture>) -> bool {
        self.echo_filter.admit(gesture)
    }

    /// The action of the button that has the keyboard's focus.
    pub fn focus(&self) -> Option<&ButtonAction<M>> {
        self.focus.as_ref()
    }

    /// Gives Enter back to the main button. A host calls this when a button of a session is
    /// pressed, and when a key changes an answer. The next question has the same buttons, so if
    /// Skip kept the focus, Enter would skip that question too.
    pub fn drop_focus(&mut self) {
        self.focus = None;
    }

    /// Notes a press of the button that scrolls through a long text, and returns how many lines to
    /// scroll. At the end of the text the same button agrees or continues, so an echo is dropped.
    pub fn read_on(&mut self, now: HostTime) -> f32 {
        self.echo_filter.expect_echo(now);
        LINES_IN_A_PAGE
    }

    /// Drops the next press if it is the second half of a double click.
    pub fn expect_double_click(&mut self) {
        self.echo_filter.expect_double_click();
    }

    /// Makes the next page count as new, even if it has the same ID as the last.
    pub fn change_screen(&mut self) {
        self.focus = None;
        self.page = None;
    }

    /// To be called after every input. Returns whether the screen has turned to a new page.
    pub fn follow_page(&mut self, page: PageId, now: HostTime) -> bool {
        let is_new = self.page.replace(page) != Some(page);
        if is_new {
            self.echo_filter.page_changed(now, page.activity);
        }
        is_new
    }

    /// To be called after every input. Drops the focus if its button has gone.
    pub fn follow_buttons(&mut self, tab_order: impl FnOnce() -> TabOrder<M>) {
        self.focus
            .take_if(|focus| !tab_order().actions.contains(focus));
    }

    /// Deals with a key that the screen had no use for. `is_typing` says that a text field is
    /// showing, and takes keys.
    pub fn take_key(
        &mut self,
        key: &Key,
        styling: &Styling,
        is_typing: bool,
        tab_order: impl FnOnce() -> TabOrder<M>,
    ) -> Option<KeyJob<M>> {
        if is_typing && key.is_for_text() {
            return None;
        }
        let tab_order = tab_order();
        let current = self.focus.as_ref().or(tab_order.main.as_ref());
        let step = match key.name {
            KeyName::Named(Named::Tab) => 1,
            KeyName::BackTab => -1,
            KeyName::Named(Named::ArrowLeft | Named::ArrowRight) => key.step(styling)?,
            KeyName::Named(Named::ArrowDown) => return Some(KeyJob::Scroll(1.0)),
            KeyName::Named(Named::ArrowUp) => return Some(KeyJob::Scroll(-1.0)),
            KeyName::Named(Named::PageDown) => return Some(KeyJob::Scroll(LINES_IN_A_PAGE)),
            KeyName::Named(Named::PageUp) => return Some(KeyJob::Scroll(-LINES_IN_A_PAGE)),
            KeyName::Named(Named::Escape) => return Some(KeyJob::Back),
            _ if key.continues(&styling.keys) => return current.cloned().map(KeyJob::Press),
            _ if key.is_middle_of_box(&styling.keys) => 1,
            _ => key.step(styling)?,
        };
        self.focus = tab_order.neighbour(current, step);
        None
    }
}

impl<M: Clone + PartialEq> TabOrder<M> {
    pub fn new(buttons: &[Button<M>], has_shown_end: bool) -> TabOrder<M> {
        let action_of = |button: &Button<M>| button.action(has_shown_end);
        TabOrder {
            actions: buttons.iter().filter_map(action_of).collect(),
            main: buttons
                .iter()
                .find(|button| button.is_main())
                .and_then(action_of),
        }
    }

    /// The button that lies `step` places after the current one. The last is followed by the first.
    fn neighbour(&self, current: Option<&ButtonAction<M>>, step: i32) -> Option<ButtonAction<M>> {
        let mut actions = self.actions.iter();
        let next = match actions.position(|action| Some(action) == current) {
            Some(place) => place as i32 + step,
            None if step < 0 => -1,
            None => 0,
        };
        let next = next.checked_rem_euclid(self.actions.len() as i32)?;
        Some(self.actions[next as usize].clone())
    }
}
