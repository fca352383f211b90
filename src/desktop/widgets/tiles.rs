//! Cuts a large picture into small squares. The renderer repaints the whole of any picture that a
//! moving piece touches, so it then has to repaint only a few squares.

use iced::widget::image::Handle;

use crate::files::media::Picture;

/// The side of a tile, in pixels.
const SIDE: u32 = 128;
/// A picture that would be more than so many times as long as its room is squeezed to that length,
/// which limits the memory that it takes.
const MAX_OVERHANG: f32 = 8.0;
const BYTES_PER_PIXEL: usize = 4;

/// One square of a picture, or the part of a square at the picture's edge. Its measures are in
/// pixels.
pub struct Tile {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub handle: Handle,
}

/// Fills an area of this size in pixels with the middle of a picture, which keeps its proportions.
pub fn covering(picture: &Picture, [width, height]: [u32; 2]) -> Vec<Tile> {
    let (own_width, own_height) = picture.size();
    let factor = (width as f32 / own_width).max(height as f32 / own_height);
    let scaled = |own: f32, room: u32| {
        let length = (own * factor).min(MAX_OVERHANG * room as f32);
        room.max(length as u32)
    };
    let whole_width = scaled(own_width, width);
    let whole_height = scaled(own_height, height);
    let pixels = picture.pixels(whole_width, whole_height);
    let cut_left = (whole_width - width) / 2;
    let cut_above = (whole_height - height) / 2;

    let mut tiles = Vec::new();
    for y in (0..height).step_by(SIDE as usize) {
        for x in (0..width).step_by(SIDE as usize) {
            let size = [SIDE.min(width - x), SIDE.min(height - y)];
            let bytes = part(&pixels, whole_width, [cut_left + x, cut_above + y], size);
            tiles.push(Tile {
                corner: [x, y],
                size,
                handle: Handle::from_rgba(size[0], size[1], bytes),
            });
        }
    }
    tiles
}

fn part(pixels: &[u8], whole_width: u32, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> Vec<u8> {
    let in_bytes = |pixels: u32| pixels as usize * BYTES_PER_PIXEL;
    let rows = pixels.chunks(in_bytes(whole_width)).skip(y as usize);
    let rows = rows.take(height as usize);
    rows.flat_map(|row| &row[in_bytes(x)..in_bytes(x + width)])
        .copied()
        .collect()
}
