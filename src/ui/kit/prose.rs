//! Instructions with light formatting: headings, lists, strong and emphasised words.

use iced::widget::text::{Span, Wrapping};
use iced::widget::{container, rich_text, span};
use iced::{Fill, Top};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::{Kit, has_right_to_left};
use crate::ui::app::Element;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Stress {
    is_strong: bool,
    is_emphasised: bool,
}

#[derive(Debug, Default, PartialEq)]
struct Paragraph {
    is_heading: bool,
    bullet: Option<String>,
    runs: Vec<(String, Stress)>,
}

fn paragraphs(markdown: &str) -> Vec<Paragraph> {
    let (mut done, mut open) = (Vec::new(), Paragraph::default());
    let (mut stress, mut lists, mut link) = (Stress::default(), Vec::new(), String::new());
    for event in Parser::new(markdown) {
        let is_a_break = matches!(
            event,
            Event::Start(Tag::List(_))
                | Event::End(
                    TagEnd::Paragraph
                        | TagEnd::Heading(_)
                        | TagEnd::Item
                        | TagEnd::CodeBlock
                        | TagEnd::HtmlBlock
                )
        );
        if is_a_break && !open.runs.is_empty() {
            done.push(std::mem::take(&mut open));
        }
        match event {
            Event::Start(Tag::Heading { .. }) => open.is_heading = true,
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::End(TagEnd::List(_)) => _ = lists.pop(),
            Event::Start(Tag::Item) => {
                let number =
                    lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                open.bullet = Some(number.map_or("•".into(), |number| format!("{number}.")));
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => stress.is_strong ^= true,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => stress.is_emphasised ^= true,
            // Nothing can be opened from a session, so an address is spelled out.
            Event::Start(Tag::Link { dest_url, .. }) => link = dest_url.to_string(),
            Event::End(TagEnd::Link) if open.runs.last().is_none_or(|(text, _)| *text != link) => {
                open.runs.push((format!(" ({link})"), stress))
            }
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                open.runs.push((text.to_string(), stress))
            }
            // A line that the researcher broke stays broken.
            Event::SoftBreak | Event::HardBreak => open.runs.push(("\n".into(), stress)),
            _ => {}
        }
    }
    done
}

impl<'a> Kit<'a> {
    pub fn prose(&self, markdown: &str) -> Element<'a> {
        self.targets.borrow_mut().has_prose = true;
        let paragraphs = paragraphs(markdown);
        let is_one_line = matches!(&paragraphs[..], [only] if only.bullet.is_none());
        let drawn = paragraphs.into_iter().map(|paragraph| {
            let size = if paragraph.is_heading { 34.0 } else { 23.0 };
            let is_right_to_left = paragraph.runs.iter().any(|(text, _)| has_right_to_left(text));
            let mark = (is_right_to_left && self.look.is_right_to_left).then(|| span("\u{200f}"));
            let spans = Vec::from_iter(mark.into_iter().chain(
                paragraph.runs.into_iter().map(|(text, stress)| self.run(text, stress, is_right_to_left)),
            ));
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
                .align_x(if is_one_line { iced::Center.into() } else { self.near_side() })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_of_the_researchers_is_lost() {
        let markdown = "# Title\n\n3. **a** <b>\n4. [c](https://example.org)\n   - d\n\n<p>e</p>\n\n    f";
        let flat = |paragraph: &Paragraph| {
            paragraph
                .bullet
                .iter()
                .chain(paragraph.runs.iter().map(|(text, _)| text))
                .map(|text| text.trim_end_matches('\n'))
                .collect::<String>()
        };
        let lines: Vec<String> = paragraphs(markdown).iter().map(flat).collect();
        assert_eq!(lines, ["Title", "3.a <b>", "4.c (https://example.org)", "•d", "<p>e</p>", "f"]);
    }
}
