//! The parts that screens are built of. They are generic over their message, and know no screen.

mod button;
pub mod desk;
mod editor;
mod even;
mod field;
pub mod fonts;
mod gallery;
mod keyboard;
mod kit;
mod layout;
mod look;
pub mod mark;
mod pager;
pub mod palette;
mod prose;
mod slider;
mod stress;
mod text;
mod tick_box;
mod tiles;

pub use button::Button;
pub use field::{Edit, Field};
pub use gallery::fitted;
pub use keyboard::KeySet;
pub use kit::{Kit, Viewport, unit};
pub use layout::{REVEALED, SCROLLED, around};
pub use look::Look;
pub use pager::Paged;
pub use prose::Typesetting;
pub use text::LINE_HEIGHT;

/// What pressing or typing asks for, on a screen whose own messages are `M`.
#[derive(Clone, Debug, PartialEq)]
pub enum Action<M> {
    Screen(M),
    /// Changes the screen's text field.
    Edit(Edit),
    /// Scrolls on through a long text.
    ReadOn,
}

/// A part of a screen whose own messages are `M`.
pub type Element<'a, M> = super::renderer::Element<'a, Action<M>>;

impl<M> Action<M> {
    pub fn map<N>(self, wrap: impl FnOnce(M) -> N) -> Action<N> {
        match self {
            Action::Screen(message) => Action::Screen(wrap(message)),
            Action::Edit(edit) => Action::Edit(edit),
            Action::ReadOn => Action::ReadOn,
        }
    }
}
