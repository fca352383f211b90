//! Reads the screen's pixels.

use std::ops::Range;

use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat};

use super::Desktop;

/// A colour as its red, green and blue values.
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

    /// A vertical line, one pixel wide.
    pub const fn column(x: i16, y: Range<i16>) -> Area {
        Area {
            x,
            ..Area::rows(y, 1)
        }
    }

    pub const fn rectangle(x: Range<i16>, y: Range<i16>) -> Area {
        Area {
            x: x.start,
            ..Area::rows(y, x.end - x.start)
        }
    }

    /// A horizontal band that starts at the left edge of the screen.
    pub const fn rows(y: Range<i16>, width: i16) -> Area {
        Area {
            x: 0,
            y: y.start,
            width: width as u16,
            height: (y.end - y.start) as u16,
        }
    }
}

/// The pixels of an area as the X server sends them. Two of these are quick to compare, even in an
/// unoptimised build.
#[derive(PartialEq)]
pub struct Capture {
    bytes: Vec<u8>,
    width: usize,
}

impl Capture {
    /// Returns whether any pixel has a colour that passes the test.
    pub fn has_colour(&self, test: impl Fn(Colour) -> bool) -> bool {
        // Most rows of a screen are the same as the row above, and need no second look.
        let mut rows = Vec::from_iter(self.bytes.chunks(BYTES_PER_PIXEL * self.width));
        rows.dedup();
        rows.into_iter().flat_map(colours_of).any(test)
    }
}

/// The X server sends each pixel as blue, green, red and a spare byte.
const BYTES_PER_PIXEL: usize = 4;

fn colours_of(bytes: &[u8]) -> impl Iterator<Item = Colour> {
    let pixels = bytes.chunks(BYTES_PER_PIXEL);
    pixels.map(|pixel| [pixel[2], pixel[1], pixel[0]])
}

impl Desktop {
    /// The colour of each pixel in an area, row by row.
    pub fn pixels(&self, area: Area) -> Vec<Colour> {
        colours_of(&self.capture(area).bytes).collect()
    }

    pub fn capture(&self, area: Area) -> Capture {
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
        Capture {
            bytes: request.unwrap().reply().unwrap().data,
            width: area.width.into(),
        }
    }

    /// Returns whether any pixel of the area has this colour.
    pub fn shows(&self, colour: Colour, area: Area) -> bool {
        self.capture(area).has_colour(|own| own == colour)
    }
}
