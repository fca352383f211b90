//! The picture of one move, for a page of instructions.

use super::{BoardLayout, Drawing, Mark, Primitive, Scene};
use crate::engine::tower::Peg;
use crate::player::Styling;
use crate::player::geometry::{Point, Rectangle, Size};

/// The share of the picture's height that the board takes. The move's path needs the rest.
const BOARD_SHARE: f32 = 0.72;
const DOTS_IN_A_PATH: u8 = 13;

/// Draws the top piece of `from` where it has been put on `to`, with the path that it took, and a
/// tick or a cross for whether the rules allow that. `before` is the board before the move.
pub fn illustrate_move(
    before: &Scene,
    [from, to]: [Peg; 2],
    bounds: Rectangle,
    styling: &Styling,
) -> Vec<Primitive> {
    let state = before.state;
    let Some(moved) = state.top(from) else {
        return vec![];
    };
    let palette = styling.palette();
    let headroom = bounds.height * (1.0 - BOARD_SHARE);
    let board = Rectangle {
        y: bounds.y + headroom,
        height: bounds.height - headroom,
        ..bounds
    };
    let layout = BoardLayout::picture(board, before.shape(styling));
    let thickness = layout.thickness();
    let origin = layout.resting(state, moved);
    let destination = layout.landing(state, moved, to);
    let mut drawing = Drawing::of(before, layout, styling, |piece| {
        if piece == moved {
            destination
        } else {
            layout.resting(state, piece)
        }
    });
    drawing.outline(moved, origin, None, Some(palette.line), thickness / 2.5);
    let mut primitives = drawing.primitives;

    let highest = layout.pole_or_plate(from).y.min(layout.pole_or_plate(to).y);
    let tip = highest - thickness * 1.5;
    let rise = tip - bounds.y - thickness;
    for dot in 0..=DOTS_IN_A_PATH {
        let share = f32::from(dot) / f32::from(DOTS_IN_A_PATH);
        let x = origin.x + share * (destination.x - origin.x);
        let y = tip - rise * 4.0 * share * (1.0 - share);
        primitives.push(Primitive::Dot {
            centre: Point::new(x, y),
            // The dots grow along the path, which shows its direction.
            width: thickness * (0.7 + 1.1 * share),
            colour: palette.quiet_ink,
        });
    }

    let (verdict, colour) = match before.rules.judge(state, from, to) {
        Ok(_) => (Mark::TICK, palette.accent),
        Err(_) => (Mark::CROSS, palette.alert),
    };
    let beyond = (destination.x - origin.x).signum() * headroom;
    let centre = Point::new(destination.x + beyond, bounds.y + headroom * 0.7);
    let room = Rectangle::around(centre, Size::new(headroom, headroom));
    primitives.extend(verdict.drawn_in(room, colour));
    primitives
}
