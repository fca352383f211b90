//! The pictures, boards and moves that a study's Markdown puts in a text.

use super::pictures::picture;
use crate::desktop::widgets::{Element, Kit, still_drawing};
use crate::engine::plan::Figure;
use crate::player::board::{Scene, illustrate_move};
use crate::player::geometry::Size;
use crate::player::view::FIGURE_MARGIN;

/// Draws any figure at a size in units. Returns `None` for a file that is missing.
pub fn figure<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    figure: &Figure,
    size: Size,
) -> Option<Element<'a, M>> {
    let usual_rules = kit.look.styling.style.rules;
    let drawing = match *figure {
        Figure::File(_) => return kit.picture(figure, size),
        Figure::Board(board) => {
            let Size { width, height } = size;
            picture(kit, board.rules(usual_rules), board.state, width, height)
        }
        Figure::Move { board, from, to } => {
            let Size { width, height } = size * kit.px(1.0);
            let before = Scene::of(board.rules(usual_rules), board.state);
            let brush = kit.brush();
            still_drawing(width, height, move |renderer, bounds| {
                let drawing =
                    illustrate_move(&before, [from, to], bounds.into(), &brush.look.styling);
                brush.draw(renderer, drawing, bounds);
            })
        }
    };
    // Without frames, two boards side by side would look like one board of six pegs.
    Some(kit.card(drawing).padding(kit.px(FIGURE_MARGIN)).into())
}
