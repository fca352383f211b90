//! The study's own picture behind the pegs.

use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Widget, layout, renderer};
use iced::{Fill, Length, Rectangle, Size, Theme, mouse};

use super::geometry::behind_stage;
use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::{Element, Kit, Look, Viewport};

struct Backdrop<'a> {
    name: &'a str,
    look: &'a Look,
    viewport: &'a Viewport,
}

/// It stays clear of all the words, which so keep their contrast. `None` if the study has none.
pub fn backdrop<'a, M>(kit: &Kit<'a, M>) -> Option<Element<'a, M>> {
    Some(Element::new(Backdrop {
        name: kit.look.appearance.background.as_ref()?,
        look: kit.look,
        viewport: kit.viewport,
    }))
}

impl<M> Widget<M, Theme, Renderer> for Backdrop<'_> {
    fn size(&self) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, Fill)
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
        let bounds = behind_stage(layout.bounds().size());
        let gallery = self.look.gallery();
        gallery.cover(renderer, self.viewport, self.name, bounds);
    }
}
