//! A study's trials as pictures, its sessions so far, and its results.

mod results;
mod sessions;
mod trials;

use super::Message;
use super::study::Study;
use crate::store::Include;
use crate::ui::widgets::{Button, Element, Kit, Paged};

/// One of the start screen's tabs.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Tab {
    Trials,
    Sessions,
    Results,
}

/// What the open tab shows.
pub struct TabContent<'s> {
    pub tab: Tab,
    pub page: i32,
    pub study: &'s Study,
    pub include: Include,
}

impl TabContent<'_> {
    pub fn view<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        match self.tab {
            Tab::Trials => trials::view(kit, self.study, self.page),
            Tab::Sessions => sessions::view(kit, self.study, self.page),
            Tab::Results => results::view(kit, self.study, self.include),
        }
    }

    /// `None` for a tab that is no list.
    pub fn paged(&self) -> Option<Paged> {
        match self.tab {
            Tab::Trials => Some(trials::paged(self.study, self.page)),
            Tab::Sessions => Some(sessions::paged(self.study, self.page)),
            Tab::Results => None,
        }
    }

    pub fn buttons(&self) -> Vec<Button<Message>> {
        let mut buttons = match self.paged() {
            Some(paged) => paged.arrows(Message::TurnTab),
            None => vec![],
        };
        match self.tab {
            Tab::Trials => {}
            Tab::Sessions => buttons.extend(sessions::buttons(self.study, self.page)),
            Tab::Results => buttons.extend(results::buttons(self.study, self.include)),
        }
        buttons
    }
}
