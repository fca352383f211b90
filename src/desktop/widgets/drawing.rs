//! A widget that only draws, and takes no input.

use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Widget, layout, renderer};
use iced::{Length, Rectangle, Size, Theme, mouse};

use super::Element;
use crate::desktop::renderer::Renderer;

struct StillDrawing<F> {
    size: Size<Length>,
    draw: F,
}

/// Makes a widget of this size, which `draw` paints within the bounds that it is given.
pub fn still_drawing<'a, M>(
    width: impl Into<Length>,
    height: impl Into<Length>,
    draw: impl Fn(&mut Renderer, Rectangle) + 'a,
) -> Element<'a, M> {
    let size = Size::new(width.into(), height.into());
    Element::new(StillDrawing { size, draw })
}

impl<M, F: Fn(&mut Renderer, Rectangle)> Widget<M, Theme, Renderer> for StillDrawing<F> {
    fn size(&self) -> Size<Length> {
        self.size
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, self.size.width, self.size.height)
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        (self.draw)(renderer, layout.bounds());
    }
}
