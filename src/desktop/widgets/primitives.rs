//! Puts the player's primitives on the renderer. They are plain quads, which the software renderer
//! repaints only where they change.

use iced::advanced::renderer::Quad;
use iced::advanced::text::{self, Renderer as _};
use iced::advanced::{Renderer as _, Text};
use iced::{Border, Color, alignment, border};

use super::convert::colour;
use super::{Look, Viewport, fonts};
use crate::desktop::renderer::Renderer;
use crate::player::board::Primitive;
use crate::player::geometry::{Point, Rectangle, Size};
use crate::player::palette::Rgb;

/// What is needed, besides the renderer, in order to draw primitives.
#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub look: &'a Look,
    pub viewport: &'a Viewport,
}

impl Brush<'_> {
    /// Draws the primitives in order. They must all lie within `clip`.
    pub fn draw(self, renderer: &mut Renderer, primitives: Vec<Primitive>, clip: iced::Rectangle) {
        for primitive in primitives {
            match primitive {
                Primitive::Box {
                    bounds,
                    radius,
                    fill,
                    border,
                    border_width,
                } => {
                    let quad = Quad {
                        bounds: bounds.into(),
                        border: Border {
                            color: or_transparent(border),
                            width: border_width,
                            radius: radius.into(),
                        },
                        snap: true,
                        ..Quad::default()
                    };
                    renderer.fill_quad(quad, or_transparent(fill));
                }
                Primitive::Dot {
                    centre,
                    width,
                    colour: fill,
                } => dot(renderer, centre, width, colour(fill)),
                Primitive::Label {
                    text,
                    centre,
                    size,
                    colour,
                } => label(renderer, text, centre, size, or_transparent(colour)),
                Primitive::Picture {
                    name,
                    bounds,
                    is_visible,
                } => {
                    let gallery = self.look.gallery();
                    let opacity = f32::from(is_visible);
                    gallery.draw(renderer, self.viewport, &name, bounds.into(), opacity);
                }
                // iced draws the text of a layer above all of its quads, so these need a new layer.
                Primitive::OnTop(on_top) => {
                    renderer.with_layer(clip, |renderer| self.draw(renderer, on_top, clip));
                }
            }
        }
    }
}

pub fn dot(renderer: &mut Renderer, centre: Point, width: f32, colour: Color) {
    let quad = Quad {
        bounds: Rectangle::around(centre, Size::new(width, width)).into(),
        border: border::rounded(width / 2.0),
        snap: false,
        ..Quad::default()
    };
    renderer.fill_quad(quad, colour);
}

fn label(renderer: &mut Renderer, content: String, centre: Point, size: f32, colour: Color) {
    let clip = Rectangle::around(centre, Size::new(2.0 * size, 1.4 * size));
    let text = Text {
        content,
        bounds: clip.size().into(),
        size: size.max(1.0).into(),
        line_height: text::LineHeight::default(),
        font: fonts::USUAL,
        align_x: text::Alignment::Center,
        align_y: alignment::Vertical::Center,
        shaping: text::Shaping::Basic,
        wrapping: text::Wrapping::None,
    };
    renderer.fill_text(text, centre.into(), colour, clip.into());
}

fn or_transparent(rgb: Option<Rgb>) -> Color {
    rgb.map_or(Color::TRANSPARENT, colour)
}
