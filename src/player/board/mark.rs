//! A tick and a cross. They are drawn as strokes of dots, because no font is sure to have them.

use super::Primitive;
use crate::player::geometry::{Point, Rectangle};
use crate::player::palette::Rgb;

const DOTS_IN_A_STROKE: u8 = 20;

/// The thickness of a stroke, as a share of the mark's width.
const THICKNESS: f32 = 0.17;

/// Two straight strokes. Their ends are given as shares of the mark's size.
#[derive(Clone, Copy)]
pub struct Mark([[Point; 2]; 2]);

impl Mark {
    pub const TICK: Mark = Mark([
        [Point::new(0.12, 0.55), Point::new(0.38, 0.82)],
        [Point::new(0.38, 0.82), Point::new(0.88, 0.2)],
    ]);

    pub const CROSS: Mark = Mark([
        [Point::new(0.17, 0.17), Point::new(0.83, 0.83)],
        [Point::new(0.83, 0.17), Point::new(0.17, 0.83)],
    ]);

    pub fn drawn_in(self, bounds: Rectangle, colour: Rgb) -> Vec<Primitive> {
        let mut dots = Vec::new();
        for [from, to] in self.0 {
            for step in 0..=DOTS_IN_A_STROKE {
                let share = from + (to - from) * (f32::from(step) / f32::from(DOTS_IN_A_STROKE));
                let centre = Point::new(
                    bounds.x + share.x * bounds.width,
                    bounds.y + share.y * bounds.height,
                );
                dots.push(Primitive::Dot {
                    centre,
                    width: THICKNESS * bounds.width,
                    colour,
                });
            }
        }
        dots
    }
}
