//! The options of a question, as buttons that all have the same size.

use crate::engine::language::Phrase;
use crate::player::Styling;
use crate::player::screens::{AnswerDraft, Message};
use crate::player::view::{Button, Columns, OptionLabel, Options, PagePart, Text, TickBox};

/// The usual size of an option's text.
const USUAL_SIZE: f32 = 21.0;

/// Text is made no smaller than this in order to keep the options in one row.
const LEAST_SIZE: f32 = 16.0;

/// More choices than this never stand in a single row or a single column.
const MAX_IN_LINE: usize = 7;

/// One row of a question: one of its items, or the only answer of a question that has no items.
#[derive(Clone, Copy)]
pub struct AnswerRow {
    pub index: usize,
    /// The index of the option that is marked.
    pub marked: Option<usize>,
    /// An item has lower buttons, and is scrolled into view as a whole.
    pub is_item: bool,
}

impl AnswerRow {
    /// The one row of a question that has no items.
    pub fn only(answer: &AnswerDraft) -> AnswerRow {
        AnswerRow {
            index: 0,
            marked: answer.mark_in(0),
            is_item: false,
        }
    }

    /// Puts a button around each label.
    pub fn options(self, labels: Vec<OptionLabel>, columns: Columns) -> Options<Message> {
        let is_low = self.is_item || labels.len() > columns.0;
        let cell = |(option, label)| {
            let row = self.index;
            // Labels of different lengths would put the numbers above them at different heights.
            let is_labelled_point = matches!(label, OptionLabel::Point { label: Some(_), .. });
            let button = Button::new("", Message::Mark { row, option })
                .wide()
                .chosen(self.marked == Some(option))
                .label_at_top(is_labelled_point);
            (label, if is_low { button.small() } else { button })
        };
        Options {
            cells: labels.into_iter().enumerate().map(cell).collect(),
            columns,
            revealed: self.marked.filter(|_| !self.is_item),
        }
    }

    /// Lays choices out in a row if they fit, and otherwise in a list or a grid.
    pub fn choices(self, choices: &[String], styling: &Styling) -> Options<Message> {
        let in_a_row = Columns(choices.len());
        let size_in_a_row = in_a_row.largest_size(choices, 2.0, styling);
        let (columns, size) = if choices.len() > MAX_IN_LINE {
            (grid_for(choices, 4, styling), 19.0)
        } else if size_in_a_row >= LEAST_SIZE {
            (in_a_row, size_in_a_row.min(USUAL_SIZE))
        } else {
            (Columns(1), size_in_a_list(choices.len()))
        };
        let label = |choice| OptionLabel::Words(Text::option(size, columns.room(styling), choice));
        self.options(choices.iter().map(label).collect(), columns)
    }

    /// Lays numbers out in one row. `labels` gives a label for each number, and the labels' size.
    pub fn points(
        self,
        numbers: &[String],
        labels: Option<(&[String], f32)>,
        styling: &Styling,
    ) -> Options<Message> {
        let columns = Columns(numbers.len());
        let size = columns.largest_size(numbers, 1.0, styling).min(USUAL_SIZE);
        let point = |(index, number): (usize, &String)| OptionLabel::Point {
            number: number.clone(),
            size,
            label: labels
                .map(|(labels, size)| Text::option(size, columns.room(styling), &labels[index])),
        };
        self.options(numbers.iter().enumerate().map(point).collect(), columns)
    }
}

/// The size of text in a list of options, such that seven lines fit on a page at any `text_size`.
pub fn size_in_a_list(lines: usize) -> f32 {
    if lines < MAX_IN_LINE {
        19.0
    } else {
        LEAST_SIZE
    }
}

/// The choices of a question that takes several answers.
pub fn ticks(choices: &[String], answer: &AnswerDraft, styling: &Styling) -> PagePart<Message> {
    let columns = match choices.len() {
        ..=4 => Columns(1),
        5..=8 => grid_for(choices, 2, styling),
        _ => grid_for(choices, 3, styling),
    };
    let tick_box = |(index, choice)| {
        let has_cursor = answer.uses_keys && answer.cursor == Some(index);
        TickBox {
            label: Text::statement(19.0, columns.room(styling) - 60.0, choice),
            is_ticked: answer.ticks.has(index),
            button: Button::new("", Message::Tick(index)).ringed(has_cursor),
        }
    };
    PagePart::Ticks {
        advice: Text::phrase(17.0, styling.say(Phrase::ChooseAny)).quiet(),
        boxes: choices.iter().enumerate().map(tick_box).collect(),
        columns,
        revealed: answer.cursor,
    }
}

/// The greatest number of columns, up to `most`, at which no choice needs more than two lines.
fn grid_for(choices: &[String], most: usize, styling: &Styling) -> Columns {
    let fits = |columns: &Columns| columns.largest_size(choices, 2.0, styling) >= 25.0;
    (2..=most)
        .rev()
        .map(Columns)
        .find(fits)
        .unwrap_or(Columns(1))
}
