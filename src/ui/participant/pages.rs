//! The plain pages of a session: some words, and their buttons.

use std::path::Path;

use super::Message;
use crate::language::{Phrase, Words};
use crate::session::Input;
use crate::session::event::Status;
use crate::ui::widgets::{Button, Element, Kit};

/// The buttons of a page.
pub type Buttons = Vec<Button<Message>>;

/// A button that gives the session an input.
pub fn giving(words: &Words, label: Phrase, input: Input) -> Button<Message> {
    Button::new(words.get(label), Message::Give(input))
}

pub fn instructions<'a>(
    kit: &Kit<'a, Message>,
    text: &str,
    buttons: Buttons,
) -> Element<'a, Message> {
    kit.page([kit.prose(text)], buttons)
}

pub fn instructions_buttons(words: &Words) -> Buttons {
    let go_on = giving(words, Phrase::Continue, Input::Continue);
    vec![go_on.main().after_reading()]
}

pub fn scanner<'a>(kit: &Kit<'a, Message>) -> Element<'a, Message> {
    kit.page([kit.title(kit.say(Phrase::Scanner))], vec![])
}

pub fn rest<'a>(kit: &Kit<'a, Message>) -> Element<'a, Message> {
    kit.page([kit.title(kit.say(Phrase::Rest))], vec![])
}

pub fn again<'a>(kit: &Kit<'a, Message>, buttons: Buttons) -> Element<'a, Message> {
    kit.page([kit.title(kit.say(Phrase::AgainQuestion))], buttons)
}

pub fn again_buttons(words: &Words) -> Buttons {
    vec![
        giving(words, Phrase::Again, Input::Again(true)).main(),
        giving(words, Phrase::Finish, Input::Again(false)),
    ]
}

/// The small one in the corner of every screen. Its key is Escape.
pub fn pause_button<'a>(kit: &Kit<'a, Message>) -> Element<'a, Message> {
    kit.button(giving(&kit.look.words, Phrase::Pause, Input::Pause).small())
}

pub fn pause<'a>(kit: &Kit<'a, Message>, buttons: Buttons) -> Element<'a, Message> {
    let title = kit.title(kit.say(Phrase::Paused));
    let question = kit.body(kit.say(Phrase::EndQuestion));
    kit.page([title, question], buttons)
}

pub fn pause_buttons(words: &Words) -> Buttons {
    vec![
        giving(words, Phrase::GoOn, Input::Unpause).main(),
        giving(words, Phrase::EndSession, Input::End),
    ]
}

pub fn farewell<'a>(
    kit: &Kit<'a, Message>,
    status: Status,
    saved_in: &Path,
    buttons: Buttons,
) -> Element<'a, Message> {
    let title = match status {
        Status::Completed => Phrase::Thanks,
        Status::Interrupted => Phrase::Ended,
    };
    let body = [
        kit.title(kit.say(title)),
        kit.quiet(16.0, kit.say(Phrase::SavedIn)).into(),
        kit.quiet(16.0, saved_in.to_string_lossy()).into(),
    ];
    kit.page(body, buttons)
}

pub fn farewell_buttons(words: &Words) -> Buttons {
    vec![Button::new(words.get(Phrase::Close), Message::Close).main()]
}
