//! A button that is ticked or not.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::widget::container;
use iced::{Fill, border, padding};

use super::{Element, Kit, still_drawing};
use crate::player::board::Mark;
use crate::player::view::Button;

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// A wide button with a box before its label.
    pub fn tick_box(
        &self,
        label: Element<'a, M>,
        is_ticked: bool,
        button: Button<M>,
    ) -> Element<'a, M> {
        let label = container(label).width(Fill).align_x(self.near_side());
        let content = self
            .row([self.square(is_ticked), label.into()])
            .padding(padding::horizontal(self.px(10.0)));
        self.button_showing(content.into(), button.wide().small().chosen(is_ticked))
    }

    fn square(&self, is_ticked: bool) -> Element<'a, M> {
        let side = self.font_px(22.0).round();
        let brush = self.brush();
        let palette = self.look.palette;
        let accent = self.look.styling.palette().accent;
        still_drawing(side, side, move |renderer, bounds| {
            let outline = border::rounded(side / 6.0)
                .color(palette.ink)
                .width((side / 14.0).round());
            let quad = Quad {
                bounds,
                border: outline,
                snap: true,
                ..Quad::default()
            };
            renderer.fill_quad(quad, palette.card);
            if is_ticked {
                let inside = bounds.shrink(side / 7.0).into();
                brush.draw(renderer, Mark::TICK.drawn_in(inside, accent), bounds);
            }
        })
    }
}
