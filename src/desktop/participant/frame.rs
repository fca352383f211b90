//! What lies over every page of a session.

use iced::alignment::{Horizontal, Vertical};
use iced::widget::{column, container, row, space, stack, text};
use iced::{Color, Fill, Length};

use crate::desktop::widgets::{Element, Kit};
use crate::engine::plan::Corner;
use crate::engine::session::Session;
use crate::engine::session::event::Origin;

/// The side of the photodiode's patch, in units.
const PATCH: f32 = 56.0;

/// The thickness of a probe's flash, in units. It stays within the margins of the board's screen.
const FLASH: f32 = 18.0;

/// A pilot's banner, a button in the far corner, a probe's flash, and a photodiode's patch.
pub struct Frame<'a, M> {
    /// Only a pilot has one.
    banner: Option<String>,
    patch: Option<Corner>,
    pub is_patch_lit: bool,
    pub corner: Option<Element<'a, M>>,
    /// Whether the flash of a probe is showing. `None` where there can be none.
    pub flash: Option<bool>,
}

impl<'a, M: Clone + 'static> Frame<'a, M> {
    /// For the pages before a session exists.
    pub fn new(origin: Origin) -> Frame<'a, M> {
        Frame {
            banner: pilot_banner(origin, ""),
            patch: None,
            is_patch_lit: false,
            corner: None,
            flash: None,
        }
    }

    pub fn of(session: &Session) -> Frame<'a, M> {
        let header = session.header();
        Frame {
            patch: session.plan().setup.markers.photodiode,
            banner: pilot_banner(header.origin, &header.group),
            ..Frame::new(header.origin)
        }
    }

    /// How many units at each side must stay free for the patch.
    pub fn inset(&self) -> f32 {
        if self.patch.is_some() { PATCH } else { 0.0 }
    }

    pub fn around(self, kit: &Kit<'a, M>, page: Element<'a, M>) -> Element<'a, M> {
        let margins = kit.corner_margins(self.inset());
        let corner = self
            .corner
            .map(|button| kit.row([kit.gap(), button]).padding(margins));
        let banner = self.banner.map(|words| banner(kit, &words));
        let patch = self
            .patch
            .map(|corner| patch(kit, corner, self.is_patch_lit));
        let flash = self.flash.map(|is_showing| flash(kit, is_showing));
        stack![page, corner, flash, banner, patch].into()
    }
}

fn pilot_banner(origin: Origin, group: &str) -> Option<String> {
    (origin == Origin::Pilot).then(|| match group {
        "" => "PILOT: this session does not count".to_owned(),
        _ => format!("PILOT, group {group}: this session does not count"),
    })
}

/// A line for the researcher along the window's top.
pub fn banner<'a, M: Clone + 'static>(kit: &Kit<'a, M>, words: &str) -> Element<'a, M> {
    let palette = kit.look.palette;
    let words = text(words.to_owned())
        .size(kit.px(14.0))
        .color(palette.background);
    container(words)
        .center_x(Fill)
        .center_y(kit.px(20.0))
        .style(move |_| container::background(palette.alert))
        .into()
}

/// It is four bars, which are there unseen between flashes, so that only they are painted anew.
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
        .center(kit.px(PATCH))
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
