//! The few simple things that a painter must be able to draw in order to draw any board.

use crate::player::geometry::{Point, Rectangle};
use crate::player::palette::Rgb;

/// One item of a drawing. A colour that is `None` is transparent. An invisible item is still
/// listed, so that a painter can compare one frame with the next item by item.
#[derive(Clone, Debug, PartialEq)]
pub enum Primitive {
    /// A rectangle with rounded corners, whose edges lie on whole pixels.
    Box {
        bounds: Rectangle,
        radius: f32,
        fill: Option<Rgb>,
        border: Option<Rgb>,
        border_width: f32,
    },
    /// A filled circle, which is not moved to whole pixels.
    Dot {
        centre: Point,
        width: f32,
        colour: Rgb,
    },
    /// A letter or a number in the built-in font.
    Label {
        text: String,
        centre: Point,
        size: f32,
        colour: Option<Rgb>,
    },
    /// One of the study's pictures, stretched to its bounds.
    Picture {
        name: String,
        bounds: Rectangle,
        is_visible: bool,
    },
    /// Items that must cover everything before them, labels included.
    OnTop(Vec<Primitive>),
}
