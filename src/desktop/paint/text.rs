//! Paints the player's texts, with any pictures and boards that stand in them.

use crate::desktop::board;
use crate::desktop::widgets::{Element, Kit, Typesetting};
use crate::engine::plan::Page;
use crate::player::geometry::Size;
use crate::player::view::{Text, TextKind, TextTone};

/// The room for the pictures of one line of a study's page, in units.
const ROOM_ON_A_PAGE: Size = Size::new(800.0, 320.0);

pub fn text<'a, M: Clone + 'static>(kit: &Kit<'a, M>, text: &Text) -> Element<'a, M> {
    let Text { words, size, .. } = text;
    let drawn = match text.kind {
        TextKind::Plain { is_centred: true } => kit.centred(*size, words).into(),
        TextKind::Plain { is_centred: false } => kit.text(*size, words).into(),
        TextKind::Phrase => kit.line(*size, words),
        TextKind::Markdown { room, is_centred } => {
            kit.label(words, &typesetting(*size, is_centred, room))
        }
    };
    match text.tone {
        TextTone::Normal => drawn,
        TextTone::Quiet => kit.in_colour(kit.look.palette.quiet_ink, drawn),
        TextTone::Boxed => kit.card(drawn).into(),
        TextTone::Alert => kit.alerting(drawn),
    }
}

pub fn page<'a, M: Clone + 'static>(kit: &Kit<'a, M>, page: &Page) -> Element<'a, M> {
    let setting = Typesetting {
        folder: &page.folder,
        ..typesetting(23.0, false, ROOM_ON_A_PAGE)
    };
    kit.prose(&page.text, &setting)
}

fn typesetting<'a, M: Clone + 'static>(
    size: f32,
    is_centred: bool,
    room: Size,
) -> Typesetting<'a, 'static, M> {
    Typesetting {
        size,
        is_centred,
        room,
        folder: "",
        draw_figure: board::figure,
    }
}
