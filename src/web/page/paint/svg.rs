//! Paints the player's primitives as SVG.

use maud::{Markup, html};

use super::Surface;
use crate::player::board::Primitive;
use crate::player::geometry::{Rectangle, Size, unit};
use crate::player::palette::Rgb;

/// A drawing of a size in units, which shrinks if its room is narrower. `draw` is given its bounds
/// in pixels, because the drawing leaves out whatever would be too small to see.
pub fn picture(
    size: Size,
    words: &str,
    surface: Surface,
    draw: impl FnOnce(Rectangle) -> Vec<Primitive>,
) -> Markup {
    let Size { width, height } = size * unit(surface.window);
    let bounds = Rectangle {
        width,
        height,
        ..Rectangle::default()
    };
    html! {
        svg .picture role="img" aria-label=(words) style={ "--width:" (size.width) }
            viewBox={ "0 0 " (rounded(width)) " " (rounded(height)) } {
            (shapes(&draw(bounds), surface))
        }
    }
}

/// Paints every primitive, even an invisible one, so that the browser changes only what has moved.
pub fn shapes(primitives: &[Primitive], surface: Surface) -> Markup {
    html! { @for primitive in primitives { (shape(primitive, surface)) } }
}

fn shape(primitive: &Primitive, surface: Surface) -> Markup {
    match primitive {
        &Primitive::Box {
            bounds,
            radius,
            fill,
            border,
            border_width,
        } => {
            // A border lies inside its box, but SVG centres a stroke on the outline.
            let outline = bounds.with_margin(-border_width / 2.0);
            html! {
                rect x=(rounded(outline.x)) y=(rounded(outline.y))
                    width=(rounded(outline.width.max(0.0))) height=(rounded(outline.height.max(0.0)))
                    rx=(rounded((radius - border_width / 2.0).max(0.0)))
                    fill=(paint(fill)) stroke=(paint(border)) stroke-width=(rounded(border_width)) {}
            }
        }
        &Primitive::Dot {
            centre,
            width,
            colour,
        } => html! {
            circle cx=(rounded(centre.x)) cy=(rounded(centre.y)) r=(rounded(width / 2.0))
                fill=(colour) {}
        },
        Primitive::Label {
            text,
            centre,
            size,
            colour,
        } => html! {
            text x=(rounded(centre.x)) y=(rounded(centre.y)) font-size=(rounded(*size))
                fill=(paint(*colour)) { (text) }
        },
        Primitive::Picture {
            name,
            bounds,
            is_visible,
        } => html! {
            image href=[surface.library.url_of(name)] x=(rounded(bounds.x)) y=(rounded(bounds.y))
                width=(rounded(bounds.width)) height=(rounded(bounds.height))
                preserveAspectRatio="none" opacity=(u8::from(*is_visible)) {}
        },
        Primitive::OnTop(on_top) => html! { g { (shapes(on_top, surface)) } },
    }
}

fn paint(colour: Option<Rgb>) -> String {
    colour.map_or("none".into(), |colour| colour.to_string())
}

fn rounded(pixels: f32) -> f32 {
    (pixels * 10.0).round() / 10.0
}
