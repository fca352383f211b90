//! Draws one of a study's pictures as a widget.

use iced::widget::image;
use iced::widget::image::FilterMethod;

use super::{Element, Kit};
use crate::engine::plan::Figure;
use crate::player::geometry::Size;

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// Draws a picture file at a size in units. Returns `None` for any other kind of figure, and for
    /// a file that is missing.
    pub fn picture(&self, figure: &Figure, size: Size) -> Option<Element<'a, M>> {
        self.faded_picture(figure, size, 1.0)
    }

    pub(super) fn faded_picture(
        &self,
        figure: &Figure,
        size: Size,
        opacity: f32,
    ) -> Option<Element<'a, M>> {
        let Figure::File(name) = figure else {
            return None;
        };
        let scale = self.viewport.scale;
        let in_pixels = |units| (self.px(units) * scale).round().max(1.0);
        let [width, height] = [size.width, size.height].map(in_pixels);
        let pixels = [width as u32, height as u32];
        let handle = self.look.gallery().handle(name, pixels, self.viewport)?;
        let drawn = image(handle)
            .width(width / scale)
            .height(height / scale)
            .opacity(opacity)
            .filter_method(FilterMethod::Nearest);
        Some(drawn.into())
    }
}
