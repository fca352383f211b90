//! The text boxes of the researcher's screens.

use iced::widget::text::Wrapping;
use iced::widget::{text_editor, text_input};
use iced::{Border, padding};

use super::{COLOURS, FIRST, Press, TEXT_SIZE, outline, row};
use crate::desktop::renderer::{Content, TextEditor, TextInput};
use crate::desktop::widgets::{Action, Element};
use crate::player::view::{Edit, Field};

/// A box for one line of text. `placeholder` shows while the box is empty.
pub fn line_box<'a, M: Clone + 'a>(
    placeholder: &str,
    text: &str,
    on_input: impl Fn(String) -> M + 'a,
) -> TextInput<'a, Action<M>> {
    plain_box(placeholder, text).on_input(move |text| Action::Screen(on_input(text)))
}

/// A box for several lines of text, which grows with its content.
pub fn lines_box<'a, M: Clone + 'a>(
    content: &'a Content,
    on_action: impl Fn(text_editor::Action) -> M + 'a,
) -> TextEditor<'a, Action<M>> {
    text_editor(content)
        .on_action(move |action| Action::Screen(on_action(action)))
        .size(TEXT_SIZE)
        .padding(padding::vertical(6).horizontal(8))
        .wrapping(Wrapping::WordOrGlyph)
        .style(|_, status| text_editor::Style {
            background: COLOURS.card.into(),
            border: frame(matches!(status, text_editor::Status::Focused { .. })),
            placeholder: COLOURS.line,
            value: COLOURS.ink,
            selection: COLOURS.accent.scale_alpha(0.3),
        })
}

/// A screen's main text field, which has the focus at first, beside a button that shows the
/// on-screen keyboard.
pub fn field_box<'a, M: Clone + 'a>(
    field: &Field,
    placeholder: &str,
    on_enter: M,
) -> Element<'a, M> {
    let id = field.id;
    let input = plain_box(placeholder, &field.text)
        .id(FIRST)
        .size(20)
        .on_input(move |text| Action::Edit(Edit::Set { id, text }))
        .on_submit(Action::Screen(on_enter));
    let label = if field.shows_keys {
        "Hide keys"
    } else {
        "Show keys"
    };
    let keys = Press::doing(label, Action::Edit(Edit::ToggleKeys)).without_focus();
    row([input.into(), keys.into()]).into()
}

fn plain_box<'a, M: Clone + 'a>(placeholder: &str, text: &str) -> TextInput<'a, Action<M>> {
    text_input(placeholder, text)
        .size(TEXT_SIZE)
        .padding(padding::vertical(6).horizontal(8))
        .style(|_, status| text_input::Style {
            background: COLOURS.card.into(),
            border: frame(matches!(status, text_input::Status::Focused { .. })),
            icon: COLOURS.ink,
            placeholder: COLOURS.line,
            value: COLOURS.ink,
            selection: COLOURS.accent.scale_alpha(0.3),
        })
}

fn frame(is_focused: bool) -> Border {
    if is_focused {
        outline(COLOURS.accent, 2.0)
    } else {
        outline(COLOURS.line, 1.0)
    }
}
