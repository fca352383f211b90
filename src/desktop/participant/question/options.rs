//! The options of one row, as buttons that all have the same size.

use iced::widget::text::Wrapping;
use iced::{Center, Pixels};

use super::fit::Columns;
use crate::desktop::participant::answer::AnswerDraft;
use crate::desktop::participant::{Message, prose};
use crate::desktop::widgets::{Button, Element, Kit, LINE_HEIGHT};

/// Sizes of text: the usual one, and the least that it is made to stay in one row.
pub const USUAL_SIZE: f32 = 21.0;
const LEAST_SIZE: f32 = 16.0;

/// More choices than this never stand in a single row or a single column.
const MAX_IN_LINE: usize = 7;

/// One row of a question: an item, or else its only answer.
#[derive(Clone, Copy)]
pub struct Row {
    pub index: usize,
    pub marked: Option<usize>,
    /// Among items, buttons are lower, and a whole row is scrolled into view.
    pub is_item: bool,
    /// Its labels start level with each other, and are not each in the middle of its button.
    pub is_from_top: bool,
}

impl Row {
    pub fn only(answer: &AnswerDraft) -> Row {
        Row {
            index: 0,
            marked: answer.mark_in(0),
            is_item: false,
            is_from_top: false,
        }
    }

    /// A button around each label.
    pub fn buttons<'a>(
        self,
        kit: &Kit<'a, Message>,
        labels: Vec<Element<'a, Message>>,
        columns: Columns,
    ) -> Element<'a, Message> {
        let is_low = self.is_item || labels.len() > columns.0;
        let draw = |(option, label)| {
            let row = self.index;
            let button = Button::new("", Message::Mark { row, option });
            let button = button.wide().chosen(self.marked == Some(option));
            let button = button.topped(self.is_from_top);
            kit.button_showing(label, if is_low { button.small() } else { button })
        };
        let cells = labels.into_iter().enumerate().map(draw).collect();
        let revealed = self.marked.filter(|_| !self.is_item);
        kit.even_grid(cells, columns.0, columns.gap(), revealed)
    }
}

pub fn choices<'a>(kit: &Kit<'a, Message>, choices: &[String], row: Row) -> Element<'a, Message> {
    let in_a_row = Columns(choices.len());
    let size_in_a_row = in_a_row.largest_size(choices, 2.0, kit.look);
    let (columns, size) = if choices.len() > MAX_IN_LINE {
        (grid_for(choices, 4, kit), 19.0)
    } else if size_in_a_row >= LEAST_SIZE {
        (in_a_row, size_in_a_row.min(USUAL_SIZE))
    } else {
        (Columns(1), size_in_a_list(choices.len()))
    };
    let label = |choice: &String| prose::option(kit, size, columns.room(), choice);
    row.buttons(kit, choices.iter().map(label).collect(), columns)
}

/// Seven lines still fit on a page at the largest size of text.
pub fn size_in_a_list(lines: usize) -> f32 {
    if lines < MAX_IN_LINE {
        19.0
    } else {
        LEAST_SIZE
    }
}

/// The choices of a `multiple`.
pub fn ticks<'a>(
    kit: &Kit<'a, Message>,
    choices: &[String],
    answer: &AnswerDraft,
) -> Element<'a, Message> {
    let columns = match choices.len() {
        ..=4 => Columns(1),
        5..=8 => grid_for(choices, 2, kit),
        _ => grid_for(choices, 3, kit),
    };
    let draw = |(index, choice): (usize, &String)| {
        let label = prose::statement(kit, 19.0, columns.room() - 60.0, choice);
        let has_cursor = answer.uses_keys && answer.cursor == Some(index);
        let button = Button::new("", Message::Tick(index)).ringed(has_cursor);
        kit.tick_box(label, answer.ticks.has(index), button)
    };
    let cells = choices.iter().enumerate().map(draw).collect();
    kit.even_grid(cells, columns.0, columns.gap(), answer.cursor)
}

/// Numbers in one row, each above its label if it has one.
pub fn points<'a>(
    kit: &Kit<'a, Message>,
    numbers: &[String],
    labels: Option<(&[String], f32)>,
    row: Row,
) -> Element<'a, Message> {
    let columns = Columns(numbers.len());
    let size = columns.largest_size(numbers, 1.0, kit.look).min(USUAL_SIZE);
    let draw = |(index, number): (usize, &String)| {
        let number = kit.centred(size, number).wrapping(Wrapping::None);
        // Small numbers leave their buttons high enough for a finger.
        let number = number.line_height(Pixels(LINE_HEIGHT * kit.font_px(USUAL_SIZE)));
        let Some((labels, label_size)) = labels else {
            return number.into();
        };
        let label = prose::option(kit, label_size, columns.room(), &labels[index]);
        kit.column(0.0, [number.into(), label])
            .align_x(Center)
            .into()
    };
    let row = Row {
        is_from_top: labels.is_some(),
        ..row
    };
    row.buttons(kit, numbers.iter().enumerate().map(draw).collect(), columns)
}

/// The most columns, up to `most`, at which no choice needs more than two lines.
fn grid_for(choices: &[String], most: usize, kit: &Kit<Message>) -> Columns {
    let fits = |columns: &Columns| columns.largest_size(choices, 2.0, kit.look) >= 25.0;
    (2..=most)
        .rev()
        .map(Columns)
        .find(fits)
        .unwrap_or(Columns(1))
}
