//! The parts that the body of a page is made of.

use super::{Button, Columns, Field, Text};
use crate::engine::plan::Page;
use crate::engine::tower::{Rules, State};
use crate::player::geometry::Size;

/// The size of a `PagePart::Picture`, in units.
pub const PICTURE_ON_A_PAGE: Size = Size::new(560.0, 190.0);

/// One part of a page. The parts stand one below the other.
pub enum PagePart<M> {
    Text(Text),
    /// A page of a study's own Markdown, such as its instructions.
    Prose(Page),
    /// A small picture of a board.
    Picture(Rules, State),
    /// A text field with its complaint, and with the keys on the screen if they are showing.
    Field(Field),
    /// A short field for a number, above a keypad.
    Keypad(Field),
    /// Says why an answer was not accepted, in Markdown. It is scrolled into view.
    Complaint(String),
    Options(Options<M>),
    /// The numbered points of a scale, above labels that are spread from one end to the other.
    Scale(Options<M>, Vec<Text>),
    Slider(SliderView<M>),
    /// The choices of a question that takes several answers, in a grid below a line of advice.
    Ticks {
        advice: Text,
        boxes: Vec<TickBox<M>>,
        columns: Columns,
        /// The index of the choice that is scrolled into view.
        revealed: Option<usize>,
    },
    /// The statements of consent, in a list below a line of advice.
    Statements {
        advice: Text,
        boxes: Vec<TickBox<M>>,
    },
    /// The items of a questionnaire.
    Items(Vec<ItemRow<M>>),
}

/// A grid of buttons that all have the same size, so that no option stands out.
pub struct Options<M> {
    pub cells: Vec<(OptionLabel, Button<M>)>,
    pub columns: Columns,
    /// The index of the option that is scrolled into view.
    pub revealed: Option<usize>,
}

/// What the button of one option shows.
pub enum OptionLabel {
    Words(Text),
    /// A number on one line, above its label if it has one.
    Point {
        number: String,
        size: f32,
        label: Option<Text>,
    },
    /// A number beside its label, in a scale that is shown as a list.
    Listed {
        number: Text,
        label: Text,
    },
}

/// A line to put a mark on. It has no handle until it is pressed, because one would bias answers.
pub struct SliderView<M> {
    /// The marked value, shown above the line. A visual analogue scale shows none.
    pub value: Option<Text>,
    pub steps: usize,
    /// The marked step, from 0 to `steps`.
    pub marked: Option<usize>,
    /// The labels below the line, from one end to the other. Each has a notch on the line.
    pub labels: Vec<Text>,
    /// Makes the message that marks a step.
    pub on_mark: Box<dyn Fn(usize) -> M>,
    pub is_revealed: bool,
}

/// A wide button with a box before its label.
pub struct TickBox<M> {
    pub label: Text,
    pub is_ticked: bool,
    pub button: Button<M>,
}

/// One item of a questionnaire. It has its own copy of the scale, so that no label of the scale is
/// ever scrolled out of sight.
pub struct ItemRow<M> {
    pub statement: Text,
    pub answers: PagePart<M>,
    pub complaint: Option<Text>,
    /// The participant is at this item, so it is scrolled into view.
    pub has_cursor: bool,
    /// An outline shows that keys now answer this item.
    pub is_outlined: bool,
}

/// The step of a slider at this share of the way along its line, in reading order.
pub fn slider_step(steps: usize, share: f32) -> usize {
    (share.clamp(0.0, 1.0) * steps as f32).round() as usize
}

impl<M> From<Text> for PagePart<M> {
    fn from(text: Text) -> PagePart<M> {
        PagePart::Text(text)
    }
}
