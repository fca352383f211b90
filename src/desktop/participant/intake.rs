//! The participant's pages before a session exists, but for consent.

use super::pages::title;
use crate::desktop::widgets::{Button, Element, Field, Kit};
use crate::engine::language::{Phrase, Words};

/// One of those pages.
#[derive(strum::IntoStaticStr)]
pub enum IntakePage {
    Id(Field),
    Declined,
}

/// What a button on them does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    SubmitId,
    /// Consent may have been declined by a slip of the hand.
    BackToConsent,
    Close,
}

impl IntakePage {
    /// `id_hint` gives advice on the ID that is being typed.
    pub fn view<'a>(
        &'a self,
        kit: &Kit<'a, Message>,
        id_hint: fn(&str) -> Option<String>,
        buttons: Vec<Button<Message>>,
    ) -> Element<'a, Message> {
        let mut body = Vec::new();
        match self {
            IntakePage::Id(field) => {
                body.push(title(kit, Phrase::ParticipantId));
                body.extend(kit.field(field));
                if let Some(hint) = id_hint(&field.text) {
                    body.push(kit.quiet(16.0, hint).into());
                }
            }
            IntakePage::Declined => body.push(title(kit, Phrase::Declined)),
        }
        kit.page(body, buttons)
    }

    /// A page that waits for the experimenter has none that closes it.
    pub fn buttons(&self, words: &Words, waits_for_experimenter: bool) -> Vec<Button<Message>> {
        let button = |label, message| Button::saying(words, label, message);
        let close = button(Phrase::Close, Message::Close);
        let (first, close) = match self {
            IntakePage::Id(_) => (button(Phrase::Start, Message::SubmitId).main(), close),
            IntakePage::Declined => (button(Phrase::Back, Message::BackToConsent), close.main()),
        };
        if waits_for_experimenter {
            vec![first]
        } else {
            vec![first, close]
        }
    }
}
