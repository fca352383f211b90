//! iced's types, for this renderer.

use iced::advanced::text::highlighter::PlainText;
use iced::{Theme, widget};

use super::Renderer;

/// Any part of the window, whose messages are `M`.
pub type Element<'a, M> = iced::Element<'a, M, Theme, Renderer>;
/// Parts beneath one another.
pub type Column<'a, M> = widget::Column<'a, M, Theme, Renderer>;
/// Parts beside one another.
pub type Row<'a, M> = widget::Row<'a, M, Theme, Renderer>;
/// A box around one part.
pub type Container<'a, M> = widget::Container<'a, M, Theme, Renderer>;
/// A part that scrolls.
pub type Scrollable<'a, M> = widget::Scrollable<'a, M, Theme, Renderer>;
/// Plain text.
pub type Text<'a> = widget::Text<'a, Theme, Renderer>;
/// A box for one line of text.
pub type TextInput<'a, M> = widget::TextInput<'a, M, Theme, Renderer>;
/// A box for many lines.
pub type TextEditor<'a, M> = widget::TextEditor<'a, PlainText, M, Theme, Renderer>;
/// What a box for many lines holds.
pub type Content = widget::text_editor::Content<Renderer>;
