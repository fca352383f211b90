//! The parts that screens are built of. They are generic over their message, and know no screen.

mod button;
mod field;
pub mod fonts;
mod kit;
mod layout;
mod look;
mod pager;
pub mod palette;
mod prose;
mod text;

pub use button::Button;
pub use field::{Edit, Field};
pub use kit::{Kit, Viewport, unit};
pub use layout::{REVEALED, SCROLLED};
pub use look::Look;
pub use pager::Paged;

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
pub type Element<'a, M> = iced::Element<'a, Action<M>>;

impl<M> Action<M> {
    pub fn map<N>(self, wrap: impl FnOnce(M) -> N) -> Action<N> {
        match self {
            Action::Screen(message) => Action::Screen(wrap(message)),
            Action::Edit(edit) => Action::Edit(edit),
            Action::ReadOn => Action::ReadOn,
        }
    }
}
