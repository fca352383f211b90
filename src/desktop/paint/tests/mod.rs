//! Tests of how the player's views are laid out, through iced's real widgets with no display.

mod drawn;
mod layout;
mod options;
mod right_to_left;
