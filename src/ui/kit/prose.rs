//! Draws a page of Markdown.

use iced::widget::text::{Span, Wrapping};
use iced::widget::{container, rich_text, span};
use iced::{Fill, Top};

use super::{Kit, has_right_to_left};
use crate::language::markdown::{self, Stress};
use crate::ui::app::Element;

impl<'a> Kit<'a> {
    pub fn prose(&self, text: &str) -> Element<'a> {
        let paragraphs = markdown::parse(text).paragraphs;
        let is_one_line = matches!(&paragraphs[..], [only] if only.bullet.is_none());
        let drawn = paragraphs.into_iter().map(|paragraph| {
            let size = if paragraph.is_heading { 34.0 } else { 23.0 };
            let is_right_to_left = paragraph
                .runs
                .iter()
                .any(|(text, _)| has_right_to_left(text));
            let mark = (is_right_to_left && self.look.is_right_to_left).then(|| span("\u{200f}"));
            let spans = Vec::from_iter(
                mark.into_iter().chain(
                    paragraph
                        .runs
                        .into_iter()
                        .map(|(text, stress)| self.run(text, stress, is_right_to_left)),
                ),
            );
            let text = rich_text(spans)
                .size(self.font_px(size))
                .font(self.look.font)
                .wrapping(Wrapping::WordOrGlyph);
            let line = self.row(
                paragraph
                    .bullet
                    .map(|bullet| self.text(size, bullet).into())
                    .into_iter()
                    .chain([text.into()]),
            );
            container(line.align_y(Top))
                .width(Fill)
                .align_x(if is_one_line {
                    iced::Center.into()
                } else {
                    self.near_side()
                })
                .into()
        });
        self.column(16.0, drawn).max_width(self.px(800.0)).into()
    }

    /// Few scripts have a bold or an italic that every machine can draw, so stress is a highlight or an underline.
    fn run(&self, text: String, stress: Stress, is_right_to_left: bool) -> Span<'a, ()> {
        let palette = self.look.palette;
        if is_right_to_left {
            // iced draws both in the wrong place there, so colour has to do.
            return span(text).color_maybe((stress != Stress::default()).then_some(palette.accent));
        }
        let run = span(text).underline(stress.is_emphasised);
        if stress.is_strong {
            run.color(palette.accent)
                .background(palette.highlight)
                .border(iced::border::rounded(self.px(4.0)))
        } else {
            run
        }
    }
}
