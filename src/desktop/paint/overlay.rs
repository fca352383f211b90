//! Paints what lies on top of a screen: a banner, a corner button, a flash and a photodiode's
//! patch.

use iced::alignment::{Horizontal, Vertical};
use iced::widget::{column, container, row, space, stack, text};
use iced::{Color, Fill, Length};

use crate::desktop::widgets::{Element, Kit};
use crate::engine::plan::Corner;
use crate::player::view::{FLASH, Overlay, PATCH_SIDE};

pub fn on_top_of<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    content: Element<'a, M>,
    overlay: Overlay<M>,
) -> Element<'a, M> {
    let margins = kit.corner_margins(overlay.inset());
    let corner = overlay
        .corner_button
        .map(|button| kit.row([kit.gap(), kit.button(button)]).padding(margins));
    let flash = overlay.flash.map(|is_showing| flash(kit, is_showing));
    let banner = overlay.banner.map(|words| banner(kit, words));
    let patch = overlay
        .patch
        .map(|corner| patch(kit, corner, overlay.is_patch_lit));
    stack![content, corner, flash, banner, patch].into()
}

fn banner<'a, M: Clone + 'static>(kit: &Kit<'a, M>, words: String) -> Element<'a, M> {
    let palette = kit.look.palette;
    let words = text(words).size(kit.px(14.0)).color(palette.background);
    container(words)
        .center_x(Fill)
        .center_y(kit.px(20.0))
        .style(move |_| container::background(palette.alert))
        .into()
}

/// A flash is four bars along the window's edges. Between flashes they are there but transparent,
/// so that a flash repaints only them.
fn flash<'a, M: Clone + 'static>(kit: &Kit<'a, M>, is_showing: bool) -> Element<'a, M> {
    let colour = if is_showing {
        kit.look.palette.ink
    } else {
        Color::TRANSPARENT
    };
    let thickness = Length::from(kit.px(FLASH));
    let bar = |width: Length, height: Length| {
        container(space().width(width).height(height)).style(move |_| container::background(colour))
    };
    let sides = row![
        bar(thickness, Fill),
        space().width(Fill),
        bar(thickness, Fill)
    ];
    column![bar(Fill, thickness), sides, bar(Fill, thickness)].into()
}

fn patch<'a, M: Clone + 'static>(kit: &Kit<'a, M>, corner: Corner, is_lit: bool) -> Element<'a, M> {
    let colour = if is_lit { Color::WHITE } else { Color::BLACK };
    let square = container(space())
        .center(kit.px(PATCH_SIDE))
        .style(move |_| container::background(colour));
    let (across, down) = match corner {
        Corner::TopLeft => (Horizontal::Left, Vertical::Top),
        Corner::TopRight => (Horizontal::Right, Vertical::Top),
        Corner::BottomLeft => (Horizontal::Left, Vertical::Bottom),
        Corner::BottomRight => (Horizontal::Right, Vertical::Bottom),
    };
    container(square)
        .width(Fill)
        .height(Fill)
        .align_x(across)
        .align_y(down)
        .into()
}
