//! Paints the player's views as HTML and SVG. The style sheet in `assets` lays that out.

mod board;
mod controls;
mod parts;
mod svg;
mod text;

pub use board::{press_peg, stage};
pub use controls::Control;
use maud::{Markup, html};

use super::library::Library;
use crate::engine::tower::Peg;
use crate::player::board::Scene;
use crate::player::geometry::{Size, is_narrow, unit};
use crate::player::palette::Palette;
use crate::player::view::{Button, Content, FIXATION, FLASH, Overlay, View};
use crate::player::{PageRoom, Styling};

/// A page's unit is never smaller than this, so that its text can be read on a phone.
const LEAST_PAGE_UNIT: f32 = 0.8;

/// The width of a page's margins and its scroll bar, in units.
const PAGE_MARGINS: f32 = 44.0;

/// What a view is painted on.
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    pub styling: &'a Styling,
    pub library: &'a Library,
    pub window: Size,
    pub has_shown_end: bool,
    pub hides_pointer: bool,
}

/// A view as the browser is given it.
pub struct Painted<M> {
    pub html: String,
    /// What each control does, by the number that it has in the HTML.
    pub controls: Vec<Control<M>>,
    /// The control that keys have marked, or are pointing at.
    pub current: Option<usize>,
    /// The board that is played on. It moves, so it is painted apart from the HTML.
    pub scene: Option<Scene>,
    /// What a screen reader should say whenever it changes.
    pub news: String,
}

/// The state of the painting of one view.
struct Painter<'a, M> {
    surface: Surface<'a>,
    painted: Painted<M>,
    /// Makes the message of the button that stands for a peg, if the pegs can be pressed.
    press_peg: Option<fn(Peg) -> M>,
    /// The words of the latest prompt, which name the controls below it.
    prompt: String,
    /// The questionnaire's item that is being painted, and whether the participant is at it.
    item: Option<(usize, bool)>,
}

impl<M> Default for Painted<M> {
    fn default() -> Painted<M> {
        Painted {
            html: String::new(),
            controls: vec![],
            current: None,
            scene: None,
            news: String::new(),
        }
    }
}

impl<M: 'static> Painted<M> {
    pub fn embed<N: 'static>(self, wrap: fn(M) -> N) -> Painted<N> {
        let controls = self.controls.into_iter();
        Painted {
            html: self.html,
            controls: controls.map(|control| control.embed(wrap)).collect(),
            current: self.current,
            scene: self.scene,
            news: self.news,
        }
    }
}

/// How many pixels a unit has on a page that scrolls. It grows more slowly than the window does, so
/// that the browser's zoom, which makes the window smaller in its own pixels, enlarges the text.
pub fn page_unit(window: Size) -> f32 {
    if is_narrow(window) {
        return LEAST_PAGE_UNIT;
    }
    f32::midpoint(1.0, unit(window)).max(LEAST_PAGE_UNIT)
}

pub fn page_room(window: Size) -> PageRoom {
    let unit = page_unit(window);
    let usual = PageRoom::USUAL;
    PageRoom {
        width: (window.width / unit - PAGE_MARGINS).clamp(PAGE_MARGINS, usual.width),
        least_text: usual.least_text / unit.min(1.0),
    }
}

pub fn view<M: Clone + PartialEq>(
    view: View<M>,
    surface: Surface,
    press_peg: Option<fn(Peg) -> M>,
) -> Painted<M> {
    let mut painter = Painter {
        surface,
        painted: Painted::default(),
        press_peg,
        prompt: String::new(),
        item: None,
    };
    let unit = match view.content {
        Content::Page { .. } => page_unit(surface.window),
        _ => unit(surface.window),
    };
    let html = html! {
        .screen .narrow[is_narrow(surface.window)] .no-pointer[surface.hides_pointer]
            style=(variables(surface, unit))
            dir=(if surface.styling.is_right_to_left { "rtl" } else { "ltr" }) {
            (painter.content(view.content))
            (painter.overlay(view.overlay))
        }
    };
    Painted {
        html: html.into_string(),
        ..painter.painted
    }
}

/// The colours, the sizes and the font that the style sheet uses.
fn variables(surface: Surface, unit: f32) -> String {
    let appearance = &surface.styling.appearance;
    let Palette {
        background,
        card,
        ink,
        quiet_ink,
        line,
        accent,
        alert,
        highlight,
    } = surface.styling.palette();
    let text = unit * appearance.text_size;
    let own_font = appearance.font.as_ref();
    let font = own_font.and_then(|name| surface.library.hash_of(name));
    let font = font.map_or(String::new(), |hash| format!("--font:f{hash}"));
    format!(
        "--unit:{unit:.3}px;--text:{text:.3}px;--background:{background};--card:{card};--ink:{ink};\
         --quiet:{quiet_ink};--line:{line};--accent:{accent};--alert:{alert};\
         --highlight:{highlight};{font}"
    )
}

impl<M: Clone + PartialEq> Painter<'_, M> {
    fn content(&mut self, content: Content<M>) -> Markup {
        let [length, thickness] = FIXATION;
        match content {
            Content::Page { body, buttons } => {
                let body = html! { @for part in body { (self.part(part)) } };
                self.page(body, buttons)
            }
            Content::Board(view) => self.board(*view),
            Content::Count(view) => self.count(*view),
            Content::Fixation => html! {
                .fixation style={ "--length:" (length) ";--thickness:" (thickness) } {}
            },
            Content::Blank => html! {},
        }
    }

    /// A body that scrolls, above buttons that are always in view.
    fn page(&mut self, body: Markup, buttons: Vec<Button<M>>) -> Markup {
        let (buttons, gap) = Button::under_page(buttons);
        html! {
            .page {
                #scrolled tabindex="0" { .body { (body) } }
                .buttons style={ "--gap:" (gap) } { (self.buttons(buttons)) }
            }
        }
    }

    fn overlay(&mut self, overlay: Overlay<M>) -> Markup {
        html! {
            @if let Some(button) = overlay.corner_button { .corner { (self.button(button)) } }
            @if overlay.flash == Some(true) { .flash style={ "--thickness:" (FLASH) } {} }
            @if let Some(banner) = overlay.banner { p .banner lang="en" dir="ltr" { (banner) } }
        }
    }

    fn tell(&mut self, news: &str) {
        let all = &mut self.painted.news;
        all.push_str(if all.is_empty() { "" } else { " " });
        all.push_str(news);
    }
}
