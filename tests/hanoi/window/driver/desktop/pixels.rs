//! Reading the screen's pixels.

use std::ops::Range;

use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat};

use super::Desktop;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// A rectangle of the screen, in pixels from its top left corner.
#[derive(Clone, Copy)]
pub struct Area {
    x: i16,
    y: i16,
    width: u16,
    height: u16,
}

impl Area {
    pub const fn pixel(x: i16, y: i16) -> Area {
        Area::column(x, y..y + 1)
    }

    /// An upright line, one pixel wide.
    pub const fn column(x: i16, y: Range<i16>) -> Area {
        Area {
            x,
            ..Area::rows(y, 1)
        }
    }

    /// A band that starts at the left edge.
    pub const fn rows(y: Range<i16>, width: i16) -> Area {
        Area {
            x: 0,
            y: y.start,
            width: width as u16,
            height: (y.end - y.start) as u16,
        }
    }
}

impl Desktop {
    /// The colour of each pixel in an area, row by row.
    pub fn pixels(&self, area: Area) -> Vec<Colour> {
        const ALL_PLANES: u32 = !0;
        let request = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.root,
            area.x,
            area.y,
            area.width,
            area.height,
            ALL_PLANES,
        );
        let image = request.unwrap().reply().unwrap();
        // The server sends blue, green, red and a spare byte.
        let pixels = image.data.chunks(4);
        pixels.map(|bytes| [bytes[2], bytes[1], bytes[0]]).collect()
    }

    /// Whether any pixel of the area has this colour.
    pub fn shows(&self, colour: Colour, area: Area) -> bool {
        self.pixels(area).contains(&colour)
    }
}
