//! A study's pictures, each at the size at which it is drawn.

use std::cell::RefCell;
use std::collections::VecDeque;

use iced::Size;
use iced::widget::image;
use iced::widget::image::{FilterMethod, Handle};

use super::{Element, Kit};
use crate::media::Picture;
use crate::protocol::{Assets, Figure};

/// No page has more pictures than this, so none is scaled again while it is showing.
const MAX_KEPT: usize = 200;

/// The renderer scales roughly, and again at each frame. So it is given pixels that fit.
pub struct Gallery {
    assets: Assets,
    /// Oldest first. Only those for one size of the window are kept.
    scaled: RefCell<(Size, VecDeque<Scaled>)>,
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
