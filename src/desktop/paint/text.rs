//! Paints the player's texts, with any pictures and boards that stand in them.

use crate::desktop::board;
use crate::desktop::widgets::{Element, Kit};
use crate::engine::plan::Page;
use crate::player::view::{Text, TextKind, TextTone, Typeset};

pub fn text<'a, M: Clone + 'static>(kit: &Kit<'a, M>, text: &Text) -> Element<'a, M> {
    let Text { words, size, .. } = text;
    let drawn = match (Typeset::of(text, &kit.look.styling), text.kind) {
        (Some(typeset), _) => kit.label(&typeset, board::figure),
        (None, TextKind::Plain { is_centred: true }) => kit.centred(*size, words).into(),
        (None, _) => kit.text(*size, words).into(),
    };
    match text.tone {
        TextTone::Normal => drawn,
        TextTone::Quiet => kit.in_colour(kit.look.palette.quiet_ink, drawn),
        TextTone::Boxed => kit.card(drawn).into(),
        TextTone::Alert => kit.alerting(drawn),
    }
}

pub fn page<'a, M: Clone + 'static>(kit: &Kit<'a, M>, page: &Page) -> Element<'a, M> {
    kit.prose(&Typeset::page(page, &kit.look.styling), board::figure)
}
