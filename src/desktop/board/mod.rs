//! The widgets that show boards: the one that is played on, small pictures, and the editor's.

mod arrange;
mod figure;
mod pictures;
mod stage;
mod widget;

pub use arrange::arranged;
pub use figure::figure;
pub use pictures::{counters, framed, goals, in_place_of_goals, picture, picture_as_in};
pub use stage::{Surroundings, stage};
