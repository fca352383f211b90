//! Aliases of iced's widget types that use this program's renderer.

use iced::advanced::text::highlighter::PlainText;
use iced::{Theme, widget};

use super::Renderer;

/// Any part of the window, whose messages are `M`.
pub type Element<'a, M> = iced::Element<'a, M, Theme, Renderer>;
/// A widget that lays out its children from top to bottom.
pub type Column<'a, M> = widget::Column<'a, M, Theme, Renderer>;
/// A widget that lays out its children side by side.
pub type Row<'a, M> = widget::Row<'a, M, Theme, Renderer>;
/// A widget that pads, aligns or fills the space around one child.
pub type Container<'a, M> = widget::Container<'a, M, Theme, Renderer>;
/// A widget whose content scrolls.
pub type Scrollable<'a, M> = widget::Scrollable<'a, M, Theme, Renderer>;
/// A widget that shows plain text.
pub type Text<'a> = widget::Text<'a, Theme, Renderer>;
/// A box for typing one line of text.
pub type TextInput<'a, M> = widget::TextInput<'a, M, Theme, Renderer>;
/// A box for typing several lines of text.
pub type TextEditor<'a, M> = widget::TextEditor<'a, PlainText, M, Theme, Renderer>;
/// The text and cursor of a box with several lines.
pub type Content = widget::text_editor::Content<Renderer>;
