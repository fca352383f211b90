//! A study's own texts, with their pictures and boards.

use iced::Size;

use crate::desktop::board;
use crate::desktop::widgets::{Element, Kit, Typesetting};
use crate::engine::plan::Page;

/// The room for a line of pictures, in units. A prompt leaves more for the answers.
const ON_A_PAGE: Size = Size::new(800.0, 320.0);
const IN_A_PROMPT: Size = Size::new(800.0, 180.0);
const HEIGHT_IN_AN_OPTION: f32 = 170.0;

pub fn page<'a, M: Clone + 'static>(kit: &Kit<'a, M>, page: &Page) -> Element<'a, M> {
    let setting = Typesetting {
        folder: &page.folder,
        ..setting(23.0, false, ON_A_PAGE)
    };
    kit.prose(&page.text, &setting)
}

pub fn prompt<'a, M: Clone + 'static>(kit: &Kit<'a, M>, size: f32, text: &str) -> Element<'a, M> {
    kit.label(text, &setting(size, true, IN_A_PROMPT))
}

/// A centred label within so many units.
pub fn option<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    size: f32,
    width: f32,
    text: &str,
) -> Element<'a, M> {
    kit.label(
        text,
        &setting(size, true, Size::new(width, HEIGHT_IN_AN_OPTION)),
    )
}

/// The same, with its lines starting at the near side.
pub fn statement<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    size: f32,
    width: f32,
    text: &str,
) -> Element<'a, M> {
    kit.label(
        text,
        &setting(size, false, Size::new(width, HEIGHT_IN_AN_OPTION)),
    )
}

fn setting<'a, M: Clone + 'static>(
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
