//! A button that is ticked or not.

use iced::advanced::renderer::{self, Quad};
use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Renderer as _, Widget, layout};
use iced::widget::container;
use iced::{Fill, Length, Rectangle, Size, Theme, border, mouse, padding};

use super::palette::Palette;
use super::{Button, Element, Kit, mark};
use crate::desktop::renderer::Renderer;

/// The box alone. It only draws.
struct TickBox {
    side: f32,
    is_ticked: bool,
    palette: Palette,
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// A wide button with a box before its label.
    pub fn tick_box(
        &self,
        label: Element<'a, M>,
        is_ticked: bool,
        button: Button<M>,
    ) -> Element<'a, M> {
        let tick_box = TickBox {
            side: self.font_px(22.0).round(),
            is_ticked,
            palette: self.look.palette,
        };
        let label = container(label).width(Fill).align_x(self.near_side());
        let content = self
            .row([Element::new(tick_box), label.into()])
            .padding(padding::horizontal(self.px(10.0)));
        self.button_showing(content.into(), button.wide().small().chosen(is_ticked))
    }
}

impl<M> Widget<M, Theme, Renderer> for TickBox {
    fn size(&self) -> Size<Length> {
        Size::new(self.side.into(), self.side.into())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, self.side, self.side)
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
        let outline = border::rounded(self.side / 6.0)
            .color(self.palette.ink)
            .width((self.side / 14.0).round());
        let quad = Quad {
            bounds: layout.bounds(),
            border: outline,
            snap: true,
            ..Quad::default()
        };
        renderer.fill_quad(quad, self.palette.card);
        if self.is_ticked {
            let inside = layout.bounds().shrink(self.side / 7.0);
            mark::TICK.draw(renderer, inside, self.palette.accent);
        }
    }
}
