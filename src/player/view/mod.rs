//! A description of what a screen shows: its texts, buttons and boards. A painter only lays this
//! out and draws it. Every size of text is in units, before the study's `text_size` is applied.

mod board;
mod button;
mod columns;
mod field;
mod keyboard;
mod part;
mod screen;
mod text;

pub use board::{BelowBoard, BoardView, CountPrompt, CountView, Counter, Goals};
pub use button::{Button, ButtonAction, ButtonStyle, Emphasis};
pub use columns::Columns;
pub use field::{Edit, Field};
pub use keyboard::KeySet;
pub use part::{ItemRow, OptionLabel, Options, PagePart, SliderView, TickBox};
pub use screen::{Content, Overlay, PATCH_SIDE, View};
pub use text::{Text, TextKind, TextTone};
