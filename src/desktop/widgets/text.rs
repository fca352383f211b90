//! Lines of text, in either direction.

use iced::Border;
use iced::widget::text::{Alignment, Wrapping};
use iced::widget::{container, text};
use unicode_bidi::{BidiClass, bidi_class};

use super::{Element, Kit};
use crate::desktop::renderer::Text;

pub(super) const RIGHT_TO_LEFT_MARK: &str = "\u{200f}";

pub(super) fn has_right_to_left(words: &str) -> bool {
    let mut classes = words.chars().map(bidi_class);
    classes.any(|class| matches!(class, BidiClass::R | BidiClass::AL))
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    pub fn text(&self, size: f32, words: impl AsRef<str>) -> Text<'a> {
        text(self.with_direction(words.as_ref()))
            .size(self.font_px(size))
            .font(self.look.font)
            .wrapping(Wrapping::WordOrGlyph)
    }

    /// Draws a text in a weaker colour than usual.
    pub fn quiet(&self, size: f32, words: impl AsRef<str>) -> Text<'a> {
        self.text(size, words).color(self.look.palette.quiet_ink)
    }

    /// Draws centred lines. iced misplaces centred right-to-left text, so that is left for the
    /// container to centre.
    pub fn centred(&self, size: f32, words: impl AsRef<str>) -> Text<'a> {
        let alignment = if has_right_to_left(words.as_ref()) {
            Alignment::Default
        } else {
            Alignment::Center
        };
        self.text(size, words).align_x(alignment)
    }

    pub fn body(&self, words: impl AsRef<str>) -> Element<'a, M> {
        self.centred(21.0, words).into()
    }

    pub fn alert(&self, size: f32, words: impl AsRef<str>) -> Element<'a, M> {
        self.alerting(self.text(size, words).into())
    }

    /// Puts a warning in a box, so that it stands out by more than its colour.
    pub fn alerting(&self, content: Element<'a, M>) -> Element<'a, M> {
        let palette = self.look.palette;
        let border = Border {
            color: palette.alert,
            width: self.px(2.0),
            radius: self.px(8.0).into(),
        };
        container(content)
            .padding([self.px(5.0), self.px(14.0)])
            .style(move |_| {
                container::background(palette.card)
                    .border(border)
                    .color(palette.alert)
            })
            .into()
    }

    /// Marks each line of a right-to-left text as such. Its direction would otherwise be taken from
    /// its first letter, which may be Latin.
    fn with_direction(&self, words: &str) -> String {
        if !self.look.styling.is_right_to_left || !has_right_to_left(words) {
            return words.to_owned();
        }
        let marked_line_end = format!("\n{RIGHT_TO_LEFT_MARK}");
        format!(
            "{RIGHT_TO_LEFT_MARK}{}",
            words.replace('\n', &marked_line_end)
        )
    }
}
