//! Draws Markdown: a page, or a prompt or a label.

use iced::alignment::Horizontal;
use iced::widget::container;
use iced::{Center, Color, Fill, Top};

use super::{Element, Kit};
use crate::engine::language::markdown::{self, Document, Inline, Paragraph, without_stress};
use crate::engine::plan::Figure;
use crate::player::geometry::Size;

/// How much larger a heading is than the text around it.
const HEADING: f32 = 1.48;

/// Words beside a picture that have more characters than this take the room of two pictures, and
/// wrap.
const MAX_CAPTION: usize = 20;

/// The room for a picture in a line of the program's own wording, in units.
const ROOM_IN_A_LINE: Size = Size::new(200.0, 56.0);

/// Draws a figure within a size in units. If it returns `None`, the figure's description is shown.
type DrawFigure<'a, M> = fn(&Kit<'a, M>, &Figure, Size) -> Option<Element<'a, M>>;

/// How a Markdown text is laid out.
pub struct Typesetting<'a, 't, M> {
    pub size: f32,
    /// Whether lines are centred. Otherwise they start at the side where reading starts.
    pub is_centred: bool,
    /// The space that the pictures of one line share, in units.
    pub room: Size,
    /// The folder that the addresses of the text's pictures start from.
    pub folder: &'t str,
    pub draw_figure: DrawFigure<'a, M>,
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// Draws a page's text across the whole width. A single paragraph is centred, and so is a line
    /// of pictures.
    pub fn prose(&self, text: &str, setting: &Typesetting<'a, '_, M>) -> Element<'a, M> {
        let paragraphs = markdown::parse(text).paragraphs;
        let of_words: Vec<&Paragraph> = paragraphs.iter().filter(|one| !is_figure(one)).collect();
        let is_lone = matches!(of_words[..], [only] if only.bullet.is_none());
        let draw = |paragraph: &Paragraph| {
            let side = if is_lone || is_figure(paragraph) {
                Horizontal::Center
            } else {
                self.near_side()
            };
            let line = self.paragraph(paragraph, setting);
            container(line).width(Fill).align_x(side).into()
        };
        let drawn = paragraphs.iter().map(draw);
        self.column(16.0, drawn).max_width(self.px(800.0)).into()
    }

    /// Draws a prompt or a label, only as wide as its text needs.
    pub fn label(&self, text: &str, setting: &Typesetting<'a, '_, M>) -> Element<'a, M> {
        let Document { paragraphs, .. } = markdown::parse_label(text);
        let has_list = paragraphs.iter().any(|one| one.bullet.is_some());
        let setting = Typesetting {
            is_centred: setting.is_centred && !has_list,
            ..*setting
        };
        let side = if setting.is_centred {
            Horizontal::Center
        } else {
            self.near_side()
        };
        let drawn = paragraphs.iter().map(|one| self.paragraph(one, &setting));
        self.column(setting.size / 3.0, drawn).align_x(side).into()
    }

    /// Draws a phrase of the participant's language, which a study may have reworded in Markdown.
    pub fn line(&self, size: f32, text: impl AsRef<str>) -> Element<'a, M> {
        let setting = Typesetting {
            size,
            is_centred: true,
            room: ROOM_IN_A_LINE,
            folder: "",
            draw_figure: Kit::picture,
        };
        self.label(text.as_ref(), &setting)
    }

    pub fn quiet_line(&self, size: f32, text: impl AsRef<str>) -> Element<'a, M> {
        self.in_colour(self.look.palette.quiet_ink, self.line(size, text))
    }

    /// Gives this colour to any text within `content`.
    pub fn in_colour(&self, colour: Color, content: Element<'a, M>) -> Element<'a, M> {
        let style = container::Style::default().color(colour);
        container(content).style(move |_| style).into()
    }

    fn paragraph(&self, paragraph: &Paragraph, setting: &Typesetting<'a, '_, M>) -> Element<'a, M> {
        let size = setting.size * if paragraph.is_heading { HEADING } else { 1.0 };
        let mut parts = Vec::new();
        if let Some(bullet) = &paragraph.bullet {
            parts.push(self.text(size, bullet).into());
        }
        if let [Inline::Words(runs)] = &paragraph.inlines[..] {
            parts.push(self.stressed(size, runs, setting.is_centred));
            return self.row(parts).align_y(Top).into();
        }
        let shares: f32 = paragraph.inlines.iter().map(share_of_line).sum();
        let gap = 20.0;
        let gaps = gap * (paragraph.inlines.len() as f32 - 1.0);
        let share = (setting.room.width - gaps).max(gap) / shares;
        for inline in &paragraph.inlines {
            parts.push(match inline {
                Inline::Words(runs) if is_long(inline) => {
                    let words = container(self.stressed(size, runs, false));
                    words.width(Fill).align_x(self.near_side()).into()
                }
                Inline::Words(runs) => self.stressed(size, runs, false),
                Inline::Picture {
                    address,
                    description,
                } => self
                    .figure(address, Size::new(share, setting.room.height), setting)
                    .unwrap_or_else(|| self.text(size, description).into()),
            });
        }
        self.row(parts).spacing(self.px(gap)).align_y(Center).into()
    }

    fn figure(
        &self,
        address: &str,
        room: Size,
        setting: &Typesetting<'a, '_, M>,
    ) -> Option<Element<'a, M>> {
        let draw_from = |folder| {
            // An address that cannot be parsed was reported when the session file was read.
            let figure = Figure::parse(address, folder).ok()?;
            (setting.draw_figure)(self, &figure, room)
        };
        // The pictures that come with `{rules}` lie beside the session file.
        draw_from(setting.folder).or_else(|| draw_from(""))
    }
}

/// Whether a paragraph has pictures, and few words or none.
fn is_figure(paragraph: &Paragraph) -> bool {
    let has_long_words = paragraph.inlines.iter().any(is_long);
    paragraph.bullet.is_none() && paragraph.has_picture() && !has_long_words
}

fn is_long(inline: &Inline) -> bool {
    matches!(inline, Inline::Words(runs) if without_stress(runs).chars().count() > MAX_CAPTION)
}

fn share_of_line(inline: &Inline) -> f32 {
    match inline {
        Inline::Picture { .. } => 1.0,
        Inline::Words(_) if is_long(inline) => 2.0,
        Inline::Words(runs) => without_stress(runs).chars().count() as f32 / MAX_CAPTION as f32,
    }
}
