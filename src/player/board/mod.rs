//! The pegs and pieces: where they are, what a press on them means, and how they are drawn.

mod drawing;
mod illustration;
mod layout;
mod mark;
mod motion;
mod primitive;
mod regions;
mod scene;
mod shape;
mod spoken;

pub use drawing::Drawing;
pub use illustration::illustrate_move;
pub use layout::{BoardLayout, behind_stage};
pub use mark::Mark;
pub use motion::Motion;
pub use primitive::Primitive;
pub use scene::Scene;
pub use shape::Shape;
