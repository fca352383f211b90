//! What a key does when the screen itself has no use for it.

use iced::keyboard::key::Named;

use crate::desktop::input::{Key, KeyName};
use crate::desktop::widgets::{Action, Button, Look};

pub const LINES_IN_A_PAGE: f32 = 6.0;

/// A key's job among the buttons of any screen.
pub enum Navigation {
    /// By so many buttons.
    MoveFocus(i32),
    Press,
    /// Down by so many lines.
    Scroll(f32),
    Back,
}

impl Navigation {
    pub fn of(key: &Key, look: &Look) -> Option<Navigation> {
        Some(match key.name {
            KeyName::Named(Named::Tab) => Navigation::MoveFocus(1),
            KeyName::BackTab => Navigation::MoveFocus(-1),
            KeyName::Named(Named::ArrowLeft | Named::ArrowRight) => {
                Navigation::MoveFocus(key.step(look)?)
            }
            KeyName::Named(Named::ArrowDown) => Navigation::Scroll(1.0),
            KeyName::Named(Named::ArrowUp) => Navigation::Scroll(-1.0),
            KeyName::Named(Named::PageDown) => Navigation::Scroll(LINES_IN_A_PAGE),
            KeyName::Named(Named::PageUp) => Navigation::Scroll(-LINES_IN_A_PAGE),
            KeyName::Named(Named::Escape) => Navigation::Back,
            _ if key.continues(&look.keys) => Navigation::Press,
            _ if key.is_middle_of_box(&look.keys) => Navigation::MoveFocus(1),
            _ => Navigation::MoveFocus(key.step(look)?),
        })
    }
}

/// What a screen's buttons do at this moment, in the order in which Tab reaches them.
pub struct TabOrder<M> {
    actions: Vec<Action<M>>,
    main: Option<Action<M>>,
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

    pub fn contains(&self, action: &Action<M>) -> bool {
        self.actions.contains(action)
    }

    /// What Enter presses.
    pub fn current(&self, focus: Option<&Action<M>>) -> Option<Action<M>> {
        focus.or(self.main.as_ref()).cloned()
    }

    /// The focus after moving it by `step`. It goes round.
    pub fn moved(&self, focus: Option<&Action<M>>, step: i32) -> Option<Action<M>> {
        let current = self.current(focus);
        let place = self
            .actions
            .iter()
            .position(|action| Some(action) == current.as_ref());
        let next = match place {
            Some(place) => place as i32 + step,
            None if step < 0 => -1,
            None => 0,
        };
        let next = next.checked_rem_euclid(self.actions.len() as i32)?;
        Some(self.actions[next as usize].clone())
    }
}
