//! Ratings and sliders, with their labels.

use iced::alignment::Horizontal;
use iced::widget::container;
use iced::{Center, Fill, FillPortion, Top};

use super::fit::{Columns, WIDTH};
use super::options::{self, Row};
use crate::desktop::participant::{Message, prose};
use crate::desktop::widgets::{Element, Kit};
use crate::engine::plan::Slider;

/// Sizes of a point's label: the usual one, and the least before the scale becomes a list.
const LABEL_SIZE: f32 = 16.0;
const LEAST_LABEL_SIZE: f32 = 12.0;

pub fn rating<'a>(
    kit: &Kit<'a, Message>,
    numbers: &[String],
    labels: &[String],
    row: Row,
) -> Element<'a, Message> {
    if labels.len() != numbers.len() {
        let points = options::points(kit, numbers, None, row);
        return kit.column(6.0, [points, along(kit, labels, row)]).into();
    }
    let size = Columns(numbers.len()).largest_size(labels, 4.0, kit.look);
    if size >= LEAST_LABEL_SIZE {
        return options::points(kit, numbers, Some((labels, size.min(LABEL_SIZE))), row);
    }
    let size = options::size_in_a_list(labels.len());
    let draw = |(number, label): (&String, &String)| {
        let number = container(kit.text(size, number)).center_x(kit.font_px(48.0));
        let label = container(prose::statement(kit, size, WIDTH / 2.0, label));
        let label = label.width(Fill).align_x(kit.near_side());
        kit.row([number.into(), label.into()]).into()
    };
    row.buttons(
        kit,
        numbers.iter().zip(labels).map(draw).collect(),
        Columns(1),
    )
}

/// One with labels is a visual analogue scale, and so shows no number.
pub fn slider<'a>(kit: &Kit<'a, Message>, slider: &Slider, row: Row) -> Element<'a, Message> {
    let words = &kit.look.words;
    let ends = [slider.min, slider.max].map(|end| words.number(end));
    let labels = slider.labels.as_deref().unwrap_or(&ends);
    let mut parts = Vec::new();
    if slider.labels.is_none() {
        let value = row.marked.map(|step| words.number(slider.value_at(step)));
        parts.push(kit.text(23.0, value.unwrap_or(" ".into())).into());
    }
    let on_mark = move |option| Message::Mark {
        row: row.index,
        option,
    };
    parts.push(kit.slider(slider.steps(), row.marked, labels.len(), on_mark));
    parts.push(along(kit, labels, row));
    let whole = kit.column(0.0, parts).align_x(Center);
    kit.revealed(whole.into(), row.marked.is_some() && !row.is_item)
}

/// Labels from end to end. Each has its own share of the width, however long its neighbours are.
fn along<'a>(kit: &Kit<'a, Message>, labels: &[String], row: Row) -> Element<'a, Message> {
    let last = labels.len().saturating_sub(1);
    // Those at the ends have half as much room as the others, which stand around their places.
    let halves = Columns(2 * last.max(1));
    let usual_size = if row.is_item { LABEL_SIZE } else { 19.0 };
    let size_of = |(index, label): (usize, &String)| {
        let is_an_end = index == 0 || index == last;
        let columns = if is_an_end { halves } else { Columns(last) };
        columns.largest_size(std::slice::from_ref(label), 6.0, kit.look)
    };
    let sizes = labels.iter().enumerate().map(size_of);
    let size = sizes.fold(usual_size, f32::min).max(LEAST_LABEL_SIZE);
    let draw = |(index, label): (usize, &String)| {
        let (portion, side) = match index {
            0 => (1, kit.near_side()),
            _ if index == last => (1, kit.far_side()),
            _ => (2, Horizontal::Center),
        };
        let label = match index {
            0 => prose::statement(kit, size, halves.room(), label),
            _ => prose::option(kit, size, halves.room(), label),
        };
        container(label)
            .width(FillPortion(portion))
            .align_x(side)
            .into()
    };
    let gap = if last == 1 { 120.0 } else { 6.0 };
    let line = kit.row(labels.iter().enumerate().map(draw));
    let line = line.spacing(kit.px(gap)).align_y(Top);
    kit.in_colour(kit.look.palette.quiet_ink, line.into())
}
