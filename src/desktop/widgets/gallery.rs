//! A study's pictures, each at the size at which it is drawn.

use std::cell::RefCell;
use std::collections::VecDeque;

use iced::advanced::image::{Image, Renderer as _};
use iced::widget::image::{FilterMethod, Handle};
use iced::{Point, Rectangle, Size};

use super::Viewport;
use super::tiles::{self, Tile};
use crate::desktop::renderer::Renderer;
use crate::player::geometry;
use crate::study::Assets;

/// How many scaled pictures are kept. No page has more, so none is scaled again while it shows.
const MAX_KEPT: usize = 200;

/// Scales each picture once, and keeps the result. The renderer's own scaling is rough, and would
/// be repeated in every frame.
pub struct Gallery {
    assets: Assets,
    /// The size of the window, and the pictures that have been scaled for it, oldest first.
    scaled: RefCell<(geometry::Size, VecDeque<Scaled>)>,
    /// The name of the latest background picture, the size in pixels that it fills, and its tiles.
    covering: RefCell<(String, [u32; 2], Vec<Tile>)>,
}

struct Scaled {
    name: String,
    pixels: [u32; 2],
    handle: Handle,
}

impl Gallery {
    pub fn new(assets: Assets) -> Gallery {
        Gallery {
            assets,
            scaled: RefCell::default(),
            covering: RefCell::default(),
        }
    }

    /// Stretches a picture to the bounds.
    pub fn draw(
        &self,
        renderer: &mut Renderer,
        viewport: &Viewport,
        name: &str,
        bounds: Rectangle,
        opacity: f32,
    ) {
        let (corner, pixels) = in_pixels(bounds, viewport.scale);
        let Some(handle) = self.handle(name, pixels, viewport) else {
            return;
        };
        let image = Image::new(handle).opacity(opacity);
        draw_at(renderer, image, corner, pixels, viewport.scale);
    }

    /// Fills the bounds with a picture, and cuts off what overhangs.
    pub fn cover(
        &self,
        renderer: &mut Renderer,
        viewport: &Viewport,
        name: &str,
        bounds: Rectangle,
    ) {
        let Some(picture) = self.assets.picture(name) else {
            return;
        };
        let (corner, pixels) = in_pixels(bounds, viewport.scale);
        let (kept_name, kept_pixels, tiles) = &mut *self.covering.borrow_mut();
        if kept_name != name || *kept_pixels != pixels {
            name.clone_into(kept_name);
            *kept_pixels = pixels;
            *tiles = tiles::covering(picture, pixels);
        }
        for tile in tiles {
            let [x, y] = tile.corner.map(|pixels| pixels as f32);
            let own_corner = Point::new(corner.x + x, corner.y + y);
            let image = Image::new(tile.handle.clone());
            draw_at(renderer, image, own_corner, tile.size, viewport.scale);
        }
    }

    /// The picture at this size in pixels, or `None` if its file is missing.
    pub fn handle(&self, name: &str, pixels: [u32; 2], viewport: &Viewport) -> Option<Handle> {
        let picture = self.assets.picture(name)?;
        let window = viewport.size;
        let (for_window, kept) = &mut *self.scaled.borrow_mut();
        if *for_window != window {
            *for_window = window;
            kept.clear();
        }
        if let Some(found) = kept
            .iter()
            .find(|kept| kept.name == name && kept.pixels == pixels)
        {
            return Some(found.handle.clone());
        }
        let [width, height] = pixels;
        let handle = Handle::from_rgba(width, height, picture.pixels(width, height));
        if kept.len() == MAX_KEPT {
            kept.pop_front();
        }
        kept.push_back(Scaled {
            name: name.to_owned(),
            pixels,
            handle: handle.clone(),
        });
        Some(handle)
    }
}

/// Returns the corner and the size of a rectangle, in whole pixels of the display.
fn in_pixels(bounds: Rectangle, scale: f32) -> (Point, [u32; 2]) {
    let corner = Point::new((bounds.x * scale).round(), (bounds.y * scale).round());
    let size = [bounds.width, bounds.height].map(|side| (side * scale).round().max(1.0) as u32);
    (corner, size)
}

fn draw_at(renderer: &mut Renderer, image: Image, corner: Point, pixels: [u32; 2], scale: f32) {
    // The renderer rounds the corner down, so a position just under a whole pixel would leave a
    // seam.
    let corner = Point::new(corner.x + 0.25, corner.y + 0.25);
    let size = Size::new(pixels[0] as f32, pixels[1] as f32);
    let bounds = Rectangle::new(corner, size) * (1.0 / scale);
    let image = image.filter_method(FilterMethod::Nearest);
    renderer.draw_image(image, bounds, bounds.expand(1.0));
}
