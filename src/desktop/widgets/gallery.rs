//! A study's pictures, each at the size at which it is drawn.

use std::cell::RefCell;
use std::collections::VecDeque;

use iced::advanced::image::{Image, Renderer as _};
use iced::widget::image;
use iced::widget::image::{FilterMethod, Handle};
use iced::{Point, Rectangle, Size};

use super::tiles::{self, Tile};
use super::{Element, Kit, Viewport};
use crate::desktop::renderer::Renderer;
use crate::engine::plan::Figure;
use crate::files::media::Picture;
use crate::study::Assets;

/// No page has more pictures than this, so none is scaled again while it is showing.
const MAX_KEPT: usize = 200;

/// The renderer scales roughly, and again at each frame. So it is given pixels that fit.
pub struct Gallery {
    assets: Assets,
    /// Oldest first. Only those for one size of the window are kept.
    scaled: RefCell<(Size, VecDeque<Scaled>)>,
    /// The latest picture that covered a space, and the pixels of that.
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

    /// A picture's own size. `None` if it is missing.
    pub fn size_of(&self, name: &str) -> Option<Size> {
        Some(self.assets.picture(name)?.size().into())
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
        let Some(picture) = self.assets.picture(name) else {
            return;
        };
        let (corner, pixels) = in_pixels(bounds, viewport.scale);
        let handle = self.handle(name, picture, pixels, viewport.size);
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

    fn handle(&self, name: &str, picture: &Picture, pixels: [u32; 2], window: Size) -> Handle {
        let (for_window, kept) = &mut *self.scaled.borrow_mut();
        if *for_window != window {
            *for_window = window;
            kept.clear();
        }
        if let Some(found) = kept
            .iter()
            .find(|kept| kept.name == name && kept.pixels == pixels)
        {
            return found.handle.clone();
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
        handle
    }
}

/// The corner and the size of some bounds, in whole pixels of the display.
fn in_pixels(bounds: Rectangle, scale: f32) -> (Point, [u32; 2]) {
    let corner = Point::new((bounds.x * scale).round(), (bounds.y * scale).round());
    let size = [bounds.width, bounds.height].map(|side| (side * scale).round().max(1.0) as u32);
    (corner, size)
}

fn draw_at(renderer: &mut Renderer, image: Image, corner: Point, pixels: [u32; 2], scale: f32) {
    // The renderer rounds the corner down, and a hair less than a whole pixel would leave a seam.
    let corner = Point::new(corner.x + 0.25, corner.y + 0.25);
    let size = Size::new(pixels[0] as f32, pixels[1] as f32);
    let bounds = Rectangle::new(corner, size) * (1.0 / scale);
    let image = image.filter_method(FilterMethod::Nearest);
    renderer.draw_image(image, bounds, bounds.expand(1.0));
}

/// `size`, made smaller if that is needed to fit the `room`.
pub fn fitted(size: Size, room: Size) -> Size {
    size * (room.width / size.width)
        .min(room.height / size.height)
        .min(1.0)
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// A picture of the study's, with a unit for each of its pixels as far as the `room` allows.
    /// `None` for any other figure, and for a file that is missing.
    pub fn picture(&self, figure: &Figure, room: Size) -> Option<Element<'a, M>> {
        self.faded_picture(figure, room, 1.0)
    }

    pub(super) fn faded_picture(
        &self,
        figure: &Figure,
        room: Size,
        opacity: f32,
    ) -> Option<Element<'a, M>> {
        let Figure::File(name) = figure else {
            return None;
        };
        let gallery = self.look.gallery();
        let picture = gallery.assets.picture(name)?;
        let size = fitted(picture.size().into(), room);
        let scale = self.viewport.scale;
        let in_pixels = |units| (self.px(units) * scale).round().max(1.0);
        let [width, height] = [size.width, size.height].map(in_pixels);
        let pixels = [width as u32, height as u32];
        let drawn = image(gallery.handle(name, picture, pixels, self.viewport.size))
            .width(width / scale)
            .height(height / scale)
            .opacity(opacity)
            .filter_method(FilterMethod::Nearest);
        Some(drawn.into())
    }
}
