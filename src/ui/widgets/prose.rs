//! Draws a page of Markdown.

use iced::alignment::Horizontal;
use iced::widget::text::{Span, Wrapping};
use iced::widget::{container, rich_text, span};
use iced::{Fill, Top, border};

use super::text::{RIGHT_TO_LEFT_MARK, has_right_to_left};
use super::{Element, Kit};
use crate::language::markdown::{self, Paragraph, Stress};

impl<'a, M: Clone + 'static> Kit<'a, M> {
    pub fn prose(&self, text: &str) -> Element<'a, M> {
        let paragraphs = markdown::parse(text).paragraphs;
        let side = match &paragraphs[..] {
            [only] if only.bullet.is_none() => Horizontal::Center,
            _ => self.near_side(),
        };
        let drawn = paragraphs
            .into_iter()
            .map(|paragraph| self.paragraph(paragraph, side));
        self.column(16.0, drawn).max_width(self.px(800.0)).into()
    }

    fn paragraph(&self, paragraph: Paragraph, side: Horizontal) -> Element<'a, M> {
        let size = if paragraph.is_heading { 34.0 } else { 23.0 };
        let mut parts = Vec::new();
        if let Some(bullet) = paragraph.bullet {
            parts.push(self.text(size, bullet).into());
        }
        let text = rich_text(self.spans(paragraph.runs))
            .size(self.font_px(size))
            .font(self.look.font)
            .wrapping(Wrapping::WordOrGlyph);
        parts.push(text.into());
        let line = self.row(parts).align_y(Top);
        container(line).width(Fill).align_x(side).into()
    }

    fn spans(&self, runs: Vec<(String, Stress)>) -> Vec<Span<'a, ()>> {
        let is_right_to_left = runs.iter().any(|(text, _)| has_right_to_left(text));
        let mut spans = Vec::new();
        if is_right_to_left && self.look.is_right_to_left {
            spans.push(span(RIGHT_TO_LEFT_MARK));
        }
        for (text, stress) in runs {
            spans.push(self.span(text, stress, is_right_to_left));
        }
        spans
    }

    /// Few scripts have a bold or an italic that every machine can draw, so stress is a highlight
    /// or an underline.
    fn span(&self, text: String, stress: Stress, is_right_to_left: bool) -> Span<'a, ()> {
        let palette = self.look.palette;
        if is_right_to_left {
            // iced draws both in the wrong place there, so colour has to do.
            let is_stressed = stress != Stress::default();
            return span(text).color_maybe(is_stressed.then_some(palette.accent));
        }
        let plain = span(text).underline(stress.is_emphasised);
        if !stress.is_strong {
            return plain;
        }
        plain
            .color(palette.accent)
            .background(palette.highlight)
            .border(border::rounded(self.px(4.0)))
    }
}
