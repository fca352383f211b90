//! Rating scales and sliders, with their labels.

use super::options::{self, AnswerRow};
use crate::engine::plan::Slider;
use crate::player::Styling;
use crate::player::screens::Message;
use crate::player::view::{Columns, OptionLabel, PagePart, SliderView, Text};

/// The usual size of the label of a scale's point.
const LABEL_SIZE: f32 = 16.0;

/// The least width of a point in a row with its gap, in units. A narrower one is hard to press.
const LEAST_POINT_WIDTH: f32 = 33.0;

/// Lays a scale out in a row, or as a list if its points or its labels would be too small.
pub fn rating(
    numbers: &[String],
    labels: &[String],
    row: AnswerRow,
    styling: &Styling,
) -> PagePart<Message> {
    let has_room = styling.page.width / numbers.len() as f32 >= LEAST_POINT_WIDTH;
    if has_room && labels.len() != numbers.len() {
        let points = row.points(numbers, None, styling);
        return PagePart::Scale(points, spread_labels(labels, row, styling));
    }
    let size = Columns(numbers.len()).largest_size(labels, 4.0, styling);
    if has_room && size >= styling.page.least_text {
        let labels = Some((labels, size.min(LABEL_SIZE)));
        return PagePart::Options(row.points(numbers, labels, styling));
    }
    let size = options::size_in_a_list(numbers.len());
    let listed = |(number, label)| OptionLabel::Listed {
        number: Text::plain(size, number),
        label: Text::statement(size, styling.page.width / 2.0, label),
    };
    let lines = numbers.iter().zip(beside_points(labels, numbers.len()));
    PagePart::Options(row.options(lines.map(listed).collect(), Columns(1)))
}

/// Gives each label to the point that it would stand nearest to, if they were spread along a row.
fn beside_points(labels: &[String], points: usize) -> Vec<String> {
    let mut beside = vec![String::new(); points];
    let last_label = labels.len().saturating_sub(1).max(1);
    for (index, label) in labels.iter().enumerate() {
        let point = (index * (points - 1) + last_label / 2) / last_label;
        beside[point].clone_from(label);
    }
    beside
}

/// A slider that has labels is a visual analogue scale, and so shows no number.
pub fn slider(slider: &Slider, row: AnswerRow, styling: &Styling) -> PagePart<Message> {
    let words = &styling.words;
    let ends = [slider.min, slider.max].map(|end| words.number(end));
    // A space keeps the line of the value open until there is one.
    let value = row.marked.map(|step| words.number(slider.value_at(step)));
    let value = Text::plain(23.0, value.unwrap_or(" ".into()));
    PagePart::Slider(SliderView {
        value: slider.labels.is_none().then_some(value),
        steps: slider.steps(),
        marked: row.marked,
        labels: spread_labels(slider.labels.as_deref().unwrap_or(&ends), row, styling),
        on_mark: Box::new(move |option| Message::Mark {
            row: row.index,
            option,
        }),
        is_revealed: row.marked.is_some() && !row.is_item,
    })
}

/// The labels that are spread along a scale from end to end, at the largest size at which each
/// fits in its share of the width.
fn spread_labels(labels: &[String], row: AnswerRow, styling: &Styling) -> Vec<Text> {
    let last = labels.len().saturating_sub(1);
    // An inner label is centred on its point. A label at an end has only half of that room.
    let halves = Columns(2 * last.max(1));
    let usual_size = if row.is_item { LABEL_SIZE } else { 19.0 };
    let size_of = |(index, label): (usize, &String)| {
        let is_an_end = index == 0 || index == last;
        let columns = if is_an_end { halves } else { Columns(last) };
        columns.largest_size(std::slice::from_ref(label), 6.0, styling)
    };
    let sizes = labels.iter().enumerate().map(size_of);
    let size = sizes
        .fold(usual_size, f32::min)
        .max(styling.page.least_text);
    let text = |(index, label)| match index {
        0 => Text::statement(size, halves.room(styling), label).quiet(),
        _ => Text::option(size, halves.room(styling), label).quiet(),
    };
    labels.iter().enumerate().map(text).collect()
}
