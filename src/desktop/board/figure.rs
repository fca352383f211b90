//! The pictures, boards and moves that a study's Markdown puts in a text.

use super::pictures::picture;
use crate::desktop::widgets::{Element, Kit, still_drawing};
use crate::engine::plan::Figure;
use crate::player::board::{Scene, illustrate_move};
use crate::player::geometry::Size;

/// The size of a board in a text, in units, if there is room for it.
const BOARD: Size = Size::new(440.0, 110.0);
/// The size of the picture of a move, which needs room for the move's path above the pegs.
const MOVE: Size = Size::new(390.0, 135.0);

const MARGIN: f32 = 8.0;

/// Draws any figure within `room`, which is in units. Returns `None` for a file that is missing.
pub fn figure<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    figure: &Figure,
    room: Size,
) -> Option<Element<'a, M>> {
    let [width, height] = [room.width, room.height].map(|side| (side - 2.0 * MARGIN).max(1.0));
    let inside_card = Size::new(width, height);
    let usual_rules = kit.look.styling.style.rules;
    let drawing = match *figure {
        Figure::File(_) => return kit.picture(figure, room),
        Figure::Board(board) => {
            let Size { width, height } = BOARD.fitted_in(inside_card);
            picture(kit, board.rules(usual_rules), board.state, width, height)
        }
        Figure::Move { board, from, to } => {
            let Size { width, height } = MOVE.fitted_in(inside_card) * kit.px(1.0);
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
    Some(kit.card(drawing).padding(kit.px(MARGIN)).into())
}
