//! Asks for a session file or a data folder.

use super::Message;
use crate::ui::widgets::{Button, Element, Field, Kit};

/// What a path is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    SessionFile,
    Folder,
}

/// The page that asks for a path.
pub struct Prompt {
    pub wanted: Wanted,
    pub path: Field,
}

impl Prompt {
    pub fn new(wanted: Wanted) -> Prompt {
        let path = Field::default();
        Prompt { wanted, path }
    }

    pub fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let title = match self.wanted {
            Wanted::SessionFile => "Open a session file",
            Wanted::Folder => "Choose the data folder",
        };
        let ways = "Browse for it, type its path, or drop it on this window.";
        let mut body = vec![kit.title(title), kit.quiet(17.0, ways).into()];
        body.extend(kit.field(&self.path));
        kit.page(body, self.buttons())
    }

    pub fn buttons(&self) -> Vec<Button<Message>> {
        vec![
            Button::new("Use this path", Message::UseTypedPath).main(),
            Button::new("Browse…", Message::Browse(self.wanted)),
            Button::new("Cancel", Message::CancelPrompt),
        ]
    }
}
