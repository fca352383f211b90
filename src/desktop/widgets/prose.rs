//! Draws Markdown that has been laid out: a page, or a prompt or a label.

use iced::alignment::Horizontal;
use iced::widget::container;
use iced::{Center, Color, Fill, Top};

use super::{Element, Kit};
use crate::engine::plan::Figure;
use crate::player::geometry::Size;
use crate::player::view::{GAP_IN_A_LINE, Piece, Typeset, TypesetLine};

/// Draws a figure at a size in units. If it returns `None`, the figure's description is shown.
pub type DrawFigure<'a, M> = fn(&Kit<'a, M>, &Figure, Size) -> Option<Element<'a, M>>;

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// Draws a page's text across the whole width.
    pub fn prose(&self, text: &Typeset, draw_figure: DrawFigure<'a, M>) -> Element<'a, M> {
        let draw = |line: &TypesetLine| {
            let drawn = self.paragraph(line, text.has_centred_words, draw_figure);
            let side = self.side(line.is_centred);
            container(drawn).width(Fill).align_x(side).into()
        };
        let drawn = text.lines.iter().map(draw);
        self.column(text.gap, drawn)
            .max_width(self.px(800.0))
            .into()
    }

    /// Draws a prompt or a label, only as wide as its text needs.
    pub fn label(&self, text: &Typeset, draw_figure: DrawFigure<'a, M>) -> Element<'a, M> {
        let draw = |line| self.paragraph(line, text.has_centred_words, draw_figure);
        let side = self.side(text.has_centred_words);
        let drawn = text.lines.iter().map(draw);
        self.column(text.gap, drawn).align_x(side).into()
    }

    /// Draws a phrase of the participant's language, which a study may have reworded in Markdown.
    pub fn line(&self, size: f32, text: impl AsRef<str>) -> Element<'a, M> {
        let text = Typeset::phrase(text.as_ref(), size, &self.look.styling);
        self.label(&text, Kit::picture)
    }

    pub fn quiet_line(&self, size: f32, text: impl AsRef<str>) -> Element<'a, M> {
        self.in_colour(self.look.palette.quiet_ink, self.line(size, text))
    }

    /// Gives this colour to any text within `content`.
    pub fn in_colour(&self, colour: Color, content: Element<'a, M>) -> Element<'a, M> {
        let style = container::Style::default().color(colour);
        container(content).style(move |_| style).into()
    }

    fn side(&self, is_centred: bool) -> Horizontal {
        if is_centred {
            Horizontal::Center
        } else {
            self.near_side()
        }
    }

    fn paragraph(
        &self,
        line: &TypesetLine,
        has_centred_words: bool,
        draw_figure: DrawFigure<'a, M>,
    ) -> Element<'a, M> {
        let mut parts = Vec::new();
        if let Some(bullet) = &line.bullet {
            parts.push(self.text(line.size, bullet).into());
        }
        if let [Piece::Words { runs, .. }] = &line.pieces[..] {
            parts.push(self.stressed(line.size, runs, has_centred_words));
            return self.row(parts).align_y(Top).into();
        }
        for piece in &line.pieces {
            parts.push(match piece {
                Piece::Words { runs, fills_line } if *fills_line => {
                    let words = container(self.stressed(line.size, runs, false));
                    words.width(Fill).align_x(self.near_side()).into()
                }
                Piece::Words { runs, .. } => self.stressed(line.size, runs, false),
                Piece::Figure {
                    figure,
                    size,
                    description,
                } => draw_figure(self, figure, *size)
                    .unwrap_or_else(|| self.text(line.size, description).into()),
            });
        }
        let row = self.row(parts).spacing(self.px(GAP_IN_A_LINE));
        row.align_y(Center).into()
    }
}
