//! A tick and a cross. No font is sure to have them, so they are strokes of dots.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::{Color, Point, Rectangle, Size, border};

use super::around;
use crate::desktop::renderer::Renderer;

const DOTS_IN_A_STROKE: u8 = 20;

/// Of a stroke, as a share of the mark's width.
const THICKNESS: f32 = 0.17;

/// Straight strokes, whose ends are in shares of the mark's size.
#[derive(Clone, Copy)]
pub struct Mark([[Point; 2]; 2]);

pub const TICK: Mark = Mark([
    [Point::new(0.12, 0.55), Point::new(0.38, 0.82)],
    [Point::new(0.38, 0.82), Point::new(0.88, 0.2)],
]);

pub const CROSS: Mark = Mark([
    [Point::new(0.17, 0.17), Point::new(0.83, 0.83)],
    [Point::new(0.83, 0.17), Point::new(0.17, 0.83)],
]);

impl Mark {
    pub fn draw(self, renderer: &mut Renderer, bounds: Rectangle, colour: Color) {
        for [from, to] in self.0 {
            for step in 0..=DOTS_IN_A_STROKE {
                let share = from + (to - from) * (f32::from(step) / f32::from(DOTS_IN_A_STROKE));
                let centre = Point::new(
                    bounds.x + share.x * bounds.width,
                    bounds.y + share.y * bounds.height,
                );
                dot(renderer, centre, THICKNESS * bounds.width, colour);
            }
        }
    }
}

pub fn dot(renderer: &mut Renderer, centre: Point, width: f32, colour: Color) {
    let quad = Quad {
        bounds: around(centre, Size::new(width, width)),
        border: border::rounded(width / 2.0),
        snap: false,
        ..Quad::default()
    };
    renderer.fill_quad(quad, colour);
}
