//! The page that shows while a session's sound cannot be played.

use crate::base::english::sentence;
use crate::desktop::running::LiveSession;
use crate::desktop::widgets::{Button, Element, Kit};
use crate::engine::language::Phrase;

/// What its buttons do. After either, the session is still paused for the participant to go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    Retry,
    GoOnWithout,
}

/// The first line is for the participant, and the rest for the researcher.
pub fn view<'a>(kit: &Kit<'a, Message>, cause: &str) -> Element<'a, Message> {
    let body = [
        kit.line(21.0, kit.say(Phrase::SoundProblem)),
        kit.alert(15.0, sentence(cause)),
    ];
    kit.page(body, buttons())
}

pub fn buttons() -> Vec<Button<Message>> {
    vec![
        Button::new("Try again", Message::Retry).main(),
        Button::new("Go on without sound", Message::GoOnWithout),
    ]
}

pub fn update(message: Message, live: &mut LiveSession) {
    match message {
        Message::Retry => live.retry_sound(),
        Message::GoOnWithout => live.go_on_without_sound(),
    }
}
