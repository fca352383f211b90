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
mod typeset;

pub use board::{
    BelowBoard, BoardView, CountPrompt, CountView, Counter, Goals, TextAboveBoard,
    region_of_picture,
};
pub use button::{Button, ButtonAction, ButtonStyle, Emphasis, LINE_HEIGHT};
pub use columns::Columns;
pub use field::{Edit, Field};
pub use keyboard::KeySet;
pub use part::{
    ItemRow, OptionLabel, Options, PICTURE_ON_A_PAGE, PagePart, SliderView, TickBox, slider_step,
};
pub use screen::{Content, FIXATION, FLASH, Overlay, PATCH_SIDE, View};
pub use text::{Text, TextKind, TextTone};
pub use typeset::{FIGURE_MARGIN, GAP_IN_A_LINE, Piece, Typeset, TypesetLine};
