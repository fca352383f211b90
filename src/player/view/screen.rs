//! The description of one whole screen.

use super::{BoardView, Button, CountView, PagePart};
use crate::engine::plan::Corner;

/// The side of the photodiode's patch, in units.
pub const PATCH_SIDE: f32 = 56.0;

/// The thickness of a probe's flash, in units. It stays within the margins around the board.
pub const FLASH: f32 = 18.0;

/// The length and the thickness of the bars of the fixation cross, in units.
pub const FIXATION: [f32; 2] = [40.0, 4.0];

/// All that a screen shows at one moment. Its buttons send messages of the type `M`.
pub struct View<M> {
    pub content: Content<M>,
    pub overlay: Overlay<M>,
    /// The buttons that Tab and Enter reach, in order. The others have keys of their own.
    pub tab_order: Vec<Button<M>>,
}

/// The kinds of screen, each of which has a layout of its own.
pub enum Content<M> {
    /// Parts that scroll, above a row of buttons that is always in view.
    Page {
        body: Vec<PagePart<M>>,
        buttons: Vec<Button<M>>,
    },
    Board(Box<BoardView<M>>),
    Count(Box<CountView<M>>),
    /// A cross in the middle of an empty screen.
    Fixation,
    Blank,
}

/// What lies on top of a screen's content.
pub struct Overlay<M> {
    /// A line for the researcher along the top, which marks a pilot or a preview.
    pub banner: Option<String>,
    /// A small button in the top corner on the side where lines of text end.
    pub corner_button: Option<Button<M>>,
    /// Whether a probe's flash is showing around the edge. It is `None` where there can be none.
    pub flash: Option<bool>,
    /// The corner that has the photodiode's patch.
    pub patch: Option<Corner>,
    pub is_patch_lit: bool,
}

impl<M: Clone> View<M> {
    /// A screen with no overlay, and no button that Tab reaches.
    pub fn of(content: Content<M>) -> View<M> {
        let overlay = Overlay {
            banner: None,
            corner_button: None,
            flash: None,
            patch: None,
            is_patch_lit: false,
        };
        View {
            content,
            overlay,
            tab_order: vec![],
        }
    }

    /// A page whose buttons Tab reaches in the order in which they stand.
    pub fn page(body: impl IntoIterator<Item = PagePart<M>>, buttons: Vec<Button<M>>) -> View<M> {
        let body = body.into_iter().collect();
        View {
            tab_order: buttons.clone(),
            ..View::of(Content::Page { body, buttons })
        }
    }

    pub fn with_banner(mut self, banner: Option<String>) -> View<M> {
        self.overlay.banner = banner;
        self
    }
}

impl<M> Overlay<M> {
    /// How many units at each side of the screen must stay free for the photodiode's patch.
    pub fn inset(&self) -> f32 {
        self.patch.map_or(0.0, |_| PATCH_SIDE)
    }
}
