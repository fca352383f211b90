//! Draws a link as a QR code.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::{Color, Rectangle};
use qrcode::QrCode;

use crate::desktop::widgets::{Element, still_drawing};

/// A reader needs so many light modules around the code.
const MARGIN: usize = 4;

/// Draws the code as large as fits in `room` pixels, with a whole number of them for each module.
pub fn qr_code<'a, M>(link: &str, room: f32) -> Option<Element<'a, M>> {
    let code = QrCode::new(link).ok()?;
    let width = code.width();
    let module = (room / (width + 2 * MARGIN) as f32).floor();
    let side = module * (width + 2 * MARGIN) as f32;
    Some(still_drawing(side, side, move |renderer, bounds| {
        let square = |bounds| Quad {
            bounds,
            snap: true,
            ..Quad::default()
        };
        renderer.fill_quad(square(bounds), Color::WHITE);
        let is_dark = |x, y| x < width && y < width && code[(x, y)] == qrcode::Color::Dark;
        // Dark neighbours overlap by a pixel, because a seam between them can defeat a reader.
        let reach = |is_joined| if is_joined { module + 1.0 } else { module };
        for (x, y) in (0..width * width).map(|index| (index % width, index / width)) {
            if is_dark(x, y) {
                let dark = Rectangle {
                    x: bounds.x.round() + module * (MARGIN + x) as f32,
                    y: bounds.y.round() + module * (MARGIN + y) as f32,
                    width: reach(is_dark(x + 1, y)),
                    height: reach(is_dark(x, y + 1)),
                };
                renderer.fill_quad(square(dark), Color::BLACK);
            }
        }
    }))
}
