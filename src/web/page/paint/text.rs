//! Paints texts, with any pictures and boards that stand in them.

use maud::{Markup, html};

use super::{Painter, svg};
use crate::engine::language::markdown::{self, Runs};
use crate::engine::plan::Figure;
use crate::player::board::{Scene, illustrate_move};
use crate::player::geometry::Size;
use crate::player::view::{
    FIGURE_MARGIN, GAP_IN_A_LINE, Piece, Text, TextKind, TextTone, Typeset, TypesetLine,
};

/// The words of a text, without its formatting and its pictures.
pub fn words_of(text: &Text) -> String {
    match text.kind {
        TextKind::Plain { .. } => text.words.clone(),
        TextKind::Phrase | TextKind::Markdown { .. } => markdown::parse_label(&text.words).words(),
    }
}

impl<M: Clone + PartialEq> Painter<'_, M> {
    pub(super) fn text(&mut self, text: &Text) -> Markup {
        if text.tone == TextTone::Alert {
            self.tell(&words_of(text));
        }
        let is_centred = matches!(text.kind, TextKind::Plain { is_centred: true });
        html! {
            span .text .quiet[text.tone == TextTone::Quiet] .boxed[text.tone == TextTone::Boxed]
                .alert[text.tone == TextTone::Alert] {
                @match Typeset::of(text, self.surface.styling) {
                    Some(typeset) => (self.typeset(&typeset)),
                    None => bdi .words .centred[is_centred] style={ "--size:" (text.size) } {
                        (text.words)
                    },
                }
            }
        }
    }

    /// Paints with elements that may stand inside a button or a label.
    pub(super) fn typeset(&self, text: &Typeset) -> Markup {
        html! {
            span .typeset .centred[text.has_centred_words] style={ "--gap:" (text.gap) } {
                @for line in &text.lines { (self.line(line)) }
            }
        }
    }

    fn line(&self, line: &TypesetLine) -> Markup {
        let has_pictures = line.pieces.len() > 1;
        html! {
            span .line .middle[line.is_centred] .pictures[has_pictures]
                role=[line.is_heading.then_some("heading")] aria-level=[line.is_heading.then_some(2)]
                style={ "--size:" (line.size) ";--gap:" (GAP_IN_A_LINE) } {
                @if let Some(bullet) = &line.bullet { span .words .bullet { (bullet) } }
                @for piece in &line.pieces {
                    @match piece {
                        Piece::Words { runs, fills_line } => {
                            span .words .fills[*fills_line] { (stressed(runs)) }
                        }
                        Piece::Figure { figure, size, description } => {
                            (self.figure(figure, *size, description))
                        }
                    }
                }
            }
        }
    }

    fn figure(&self, figure: &Figure, size: Size, description: &str) -> Markup {
        let styling = self.surface.styling;
        let usual_rules = styling.style.rules;
        let drawing = match figure {
            Figure::File(name) => {
                let Size { width, height } = size;
                return html! {
                    img .picture src=[self.surface.library.url_of(name)] alt=(description)
                        draggable="false"
                        style={ "--width:" (width) ";aspect-ratio:" (width) "/" (height) };
                };
            }
            Figure::Board(board) => self.picture(board.rules(usual_rules), board.state, size),
            &Figure::Move { board, from, to } => {
                let before = Scene::of(board.rules(usual_rules), board.state);
                let words = before.move_in_words([from, to], styling);
                svg::picture(size, &words, self.surface, |bounds| {
                    illustrate_move(&before, [from, to], bounds, styling)
                })
            }
        };
        html! { span .card style={ "--margin:" (FIGURE_MARGIN) } { (drawing) } }
    }
}

fn stressed(runs: &Runs) -> Markup {
    html! {
        @for (words, stress) in runs {
            @match (stress.is_strong, stress.is_emphasised) {
                (true, true) => strong { em { (words) } },
                (true, false) => strong { (words) },
                (false, true) => em { (words) },
                (false, false) => (words),
            }
        }
    }
}
