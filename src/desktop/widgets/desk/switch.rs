//! Switches. A button has a frame and does something. A switch has a mark beside its label, and only
//! changes a setting.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::widget::text::Wrapping;
use iced::{Color, Rectangle, border, padding};

use super::{COLOURS, Press, row, text};
use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::primitives::dot;
use crate::desktop::widgets::{Element, still_drawing};
use crate::player::board::{Mark, Primitive};
use crate::player::palette::Rgb;

const SIDE: f32 = 16.0;

impl<'a, M: Clone + 'a> Press<'a, M> {
    /// One of several options, of which only one can be chosen.
    pub fn option(label: impl ToString, is_chosen: bool, message: M) -> Press<'a, M> {
        let mark = still_drawing(SIDE, SIDE, move |renderer, bounds| {
            frame(renderer, bounds, SIDE / 2.0, COLOURS.card, is_chosen);
            if is_chosen {
                dot(renderer, bounds.center().into(), SIDE / 2.0, COLOURS.accent);
            }
        });
        Press::switch(mark, text(label).wrapping(Wrapping::None).into(), message)
    }

    /// A box that is ticked or not.
    pub fn tick_box(label: impl ToString, is_ticked: bool, message: M) -> Press<'a, M> {
        let mark = still_drawing(SIDE, SIDE, move |renderer, bounds| {
            let fill = if is_ticked {
                COLOURS.accent
            } else {
                COLOURS.card
            };
            frame(renderer, bounds, 3.0, fill, is_ticked);
            let tick = Mark::TICK.drawn_in(bounds.shrink(2.5).into(), Rgb::hex(0xFFFFFF));
            for primitive in tick.into_iter().filter(|_| is_ticked) {
                if let Primitive::Dot { centre, width, .. } = primitive {
                    dot(renderer, centre, width, COLOURS.card);
                }
            }
        });
        Press::switch(mark, text(label).into(), message)
    }

    /// A patch of colour, which has a ring if it is the chosen one.
    pub fn swatch(colour: Color, is_chosen: bool, message: M) -> Press<'a, M> {
        let patch = still_drawing(24.0, 24.0, move |renderer, bounds| {
            if is_chosen {
                frame(renderer, bounds, 12.0, COLOURS.card, true);
            }
            frame(renderer, bounds.shrink(4.0), 8.0, colour, false);
        });
        Press::row(patch, false, message)
    }

    fn switch(mark: Element<'a, M>, label: Element<'a, M>, message: M) -> Press<'a, M> {
        let content = row([mark, label]).spacing(6);
        Press::row(
            content.padding(padding::vertical(4).left(2).right(8)),
            false,
            message,
        )
    }
}

fn frame(renderer: &mut Renderer, bounds: Rectangle, radius: f32, fill: Color, is_on: bool) {
    let (colour, width) = if is_on {
        (COLOURS.accent, 2.0)
    } else {
        (COLOURS.line, 1.0)
    };
    let quad = Quad {
        bounds,
        border: border::rounded(radius).color(colour).width(width),
        snap: true,
        ..Quad::default()
    };
    renderer.fill_quad(quad, fill);
}
