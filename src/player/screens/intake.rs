//! The participant's pages before a session starts: the ID, and the page after declining consent.

use super::pages::title;
use crate::engine::language::Phrase;
use crate::player::Styling;
use crate::player::view::{Button, Field, PagePart, Text, View};

/// The page that asks for the participant's ID. `hint` is advice on what has been typed so far.
/// `close` is `None` where only the experimenter may leave the page.
pub fn id_view<M: Clone>(
    field: &Field,
    hint: Option<String>,
    submit: M,
    close: Option<M>,
    styling: &Styling,
) -> View<M> {
    let mut body = vec![
        title(Phrase::ParticipantId, styling),
        PagePart::Field(field.clone()),
    ];
    body.extend(hint.map(|hint| Text::plain(16.0, hint).quiet().into()));
    let mut buttons = vec![Button::saying(&styling.words, Phrase::Start, submit).main()];
    buttons.extend(close.map(|close| Button::saying(&styling.words, Phrase::Close, close)));
    View::page(body, buttons)
}

/// The page for somebody who has declined. It leads back to the consent pages, in case they
/// declined by accident. `onwards` is `None` where the participant has no way to leave the page.
pub fn declined_view<M: Clone>(back: M, onwards: Option<Button<M>>, styling: &Styling) -> View<M> {
    let mut buttons = vec![Button::saying(&styling.words, Phrase::Back, back)];
    buttons.extend(onwards.map(Button::main));
    View::page([title(Phrase::Declined, styling)], buttons)
}
