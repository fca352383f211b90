//! Words that are strong or emphasised.

use iced::widget::text::{Alignment, Span, Wrapping};
use iced::widget::{container, rich_text, span, stack};
use iced::{Color, padding};

use super::text::{RIGHT_TO_LEFT_MARK, has_right_to_left};
use super::{Element, Kit};
use crate::engine::language::markdown::{Runs, Stress, without_stress};

/// How much thicker a bold stroke is, as a share of the font's size.
const BOLDNESS: f32 = 0.055;

/// Spare width, in pixels, so that rounding cannot wrap the two copies of a text differently.
const SLACK: f32 = 0.5;

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// Few scripts, and few studies' own fonts, have a bold face on every machine. So strong words
    /// are drawn a second time, a little to the side.
    pub(super) fn stressed(&self, size: f32, runs: &Runs, is_centred: bool) -> Element<'a, M> {
        let plain = without_stress(runs);
        if runs.iter().all(|(_, stress)| *stress == Stress::default()) {
            return if is_centred {
                self.centred(size, plain).into()
            } else {
                self.text(size, plain).into()
            };
        }
        let is_right_to_left = has_right_to_left(&plain);
        // iced misplaces a centred line of right-to-left text.
        let alignment = if is_centred && !is_right_to_left {
            Alignment::Center
        } else {
            Alignment::Default
        };
        let copy = |only_strong: bool| {
            let text = rich_text(self.spans(runs, is_right_to_left, only_strong))
                .size(self.font_px(size))
                .font(self.look.font)
                .align_x(alignment)
                .wrapping(Wrapping::WordOrGlyph);
            container(text)
        };
        let shift = BOLDNESS * self.font_px(size);
        let all_words = copy(false).padding(padding::right(shift + SLACK));
        let strong_words = copy(true).padding(padding::left(shift));
        stack![all_words, strong_words].into()
    }

    fn spans(&self, runs: &Runs, is_right_to_left: bool, only_strong: bool) -> Vec<Span<'a, ()>> {
        let needs_marks = is_right_to_left && self.look.styling.is_right_to_left;
        let mark = if needs_marks { RIGHT_TO_LEFT_MARK } else { "" };
        let mut spans = vec![span(mark)];
        for (text, stress) in runs {
            let words = span(text.replace('\n', &format!("\n{mark}")));
            spans.push(if only_strong && !stress.is_strong {
                words.color(Color::TRANSPARENT)
            } else if is_right_to_left {
                // iced draws an underline in the wrong place there, so colour has to do.
                words.color_maybe(stress.is_emphasised.then_some(self.look.palette.accent))
            } else {
                words.underline(stress.is_emphasised && !only_strong)
            });
        }
        spans
    }
}
