//! Paints the parts of a page's body, most of which are the controls of a question.

use iced::alignment::Horizontal;
use iced::widget::container;
use iced::widget::text::Wrapping;
use iced::{Center, Color, Fill, FillPortion, Pixels, Top, border};

use super::text::{self, text};
use crate::desktop::board;
use crate::desktop::widgets::{Element, Kit};
use crate::player::view::{
    ItemRow, KeySet, LINE_HEIGHT, OptionLabel, Options, PICTURE_ON_A_PAGE, PagePart, SliderView,
    Text, TickBox,
};

/// The number of a scale's point always has a line as high as text of this size would, so that its
/// button is high enough for a finger.
const LINE_OF_A_POINT: f32 = 21.0;

/// Returns one element for most parts, and several for a text field.
pub fn part<'a, M: Clone + 'static>(kit: &Kit<'a, M>, part: PagePart<M>) -> Vec<Element<'a, M>> {
    vec![match part {
        PagePart::Text(words) => text(kit, &words),
        PagePart::Prose(page) => text::page(kit, &page),
        PagePart::Picture(rules, state) => {
            let size = PICTURE_ON_A_PAGE;
            board::picture(kit, rules, state, size.width, size.height)
        }
        PagePart::Field(field) => return kit.field(&field),
        PagePart::Keypad(field) => {
            let input = container(kit.input(&field)).width(kit.px(260.0));
            let parts = [input.into(), kit.keys(KeySet::Digits, &field)];
            kit.column(18.0, parts).align_x(Center).into()
        }
        PagePart::Complaint(complaint) => kit.complaint(&complaint),
        PagePart::Options(grid) => options(kit, grid),
        PagePart::Scale(points, labels) => {
            let parts = [options(kit, points), spread(kit, &labels)];
            kit.column(6.0, parts).into()
        }
        PagePart::Slider(view) => slider(kit, view),
        PagePart::Ticks {
            advice,
            boxes,
            columns,
            revealed,
        } => {
            let cells = boxes.into_iter().map(|cell| tick_box(kit, cell)).collect();
            let grid = kit.even_grid(cells, columns.0, columns.gap(), revealed);
            let parts = [text(kit, &advice), grid];
            kit.column(8.0, parts).align_x(Center).into()
        }
        PagePart::Statements { advice, boxes } => {
            let mut parts = vec![text(kit, &advice)];
            for statement in boxes {
                let has_focus = kit.has_focus_on(&statement.button);
                parts.push(kit.revealed(tick_box(kit, statement), has_focus));
            }
            let list = kit.column(6.0, parts).align_x(kit.near_side());
            list.max_width(kit.px(800.0)).into()
        }
        PagePart::Items(rows) => {
            let rows = rows.into_iter().map(|row| item(kit, row));
            kit.column(1.0, rows).into()
        }
    }]
}

fn options<'a, M: Clone + 'static>(kit: &Kit<'a, M>, options: Options<M>) -> Element<'a, M> {
    let cell = |(label, button)| kit.button_showing(option_label(kit, label), button);
    let cells = options.cells.into_iter().map(cell).collect();
    let columns = options.columns;
    kit.even_grid(cells, columns.0, columns.gap(), options.revealed)
}

fn option_label<'a, M: Clone + 'static>(kit: &Kit<'a, M>, label: OptionLabel) -> Element<'a, M> {
    match label {
        OptionLabel::Words(words) => text(kit, &words),
        OptionLabel::Point {
            number,
            size,
            label,
        } => {
            let number = kit
                .centred(size, number)
                .wrapping(Wrapping::None)
                .line_height(Pixels(LINE_HEIGHT * kit.font_px(LINE_OF_A_POINT)));
            let Some(label) = label else {
                return number.into();
            };
            let parts = [number.into(), text(kit, &label)];
            kit.column(0.0, parts).align_x(Center).into()
        }
        OptionLabel::Listed { number, label } => {
            let number = container(text(kit, &number)).center_x(kit.font_px(48.0));
            let label = container(text(kit, &label))
                .width(Fill)
                .align_x(kit.near_side());
            kit.row([number.into(), label.into()]).into()
        }
    }
}

fn tick_box<'a, M: Clone + 'static>(kit: &Kit<'a, M>, tick_box: TickBox<M>) -> Element<'a, M> {
    let label = text(kit, &tick_box.label);
    kit.tick_box(label, tick_box.is_ticked, tick_box.button)
}

fn slider<'a, M: Clone + 'static>(kit: &Kit<'a, M>, slider: SliderView<M>) -> Element<'a, M> {
    let mut parts = Vec::from_iter(slider.value.map(|value| text(kit, &value)));
    let notches = slider.labels.len();
    parts.push(kit.slider(slider.steps, slider.marked, notches, slider.on_mark));
    parts.push(spread(kit, &slider.labels));
    let whole = kit.column(0.0, parts).align_x(Center);
    kit.revealed(whole.into(), slider.is_revealed)
}

/// Spreads a scale's labels from end to end. Each has its own share of the width, however long its
/// neighbours are.
fn spread<'a, M: Clone + 'static>(kit: &Kit<'a, M>, labels: &[Text]) -> Element<'a, M> {
    let last = labels.len().saturating_sub(1);
    let place = |(index, label)| {
        let (portion, side) = match index {
            0 => (1, kit.near_side()),
            _ if index == last => (1, kit.far_side()),
            _ => (2, Horizontal::Center),
        };
        container(text(kit, label))
            .width(FillPortion(portion))
            .align_x(side)
            .into()
    };
    let gap = if last == 1 { 120.0 } else { 6.0 };
    let line = kit.row(labels.iter().enumerate().map(place));
    line.spacing(kit.px(gap)).align_y(Top).into()
}

fn item<'a, M: Clone + 'static>(kit: &Kit<'a, M>, row: ItemRow<M>) -> Element<'a, M> {
    let mut parts = vec![text(kit, &row.statement)];
    parts.extend(part(kit, row.answers));
    parts.extend(row.complaint.map(|complaint| text(kit, &complaint)));
    let colour = if row.is_outlined {
        kit.look.palette.ink
    } else {
        Color::TRANSPARENT
    };
    let outline = border::rounded(kit.px(10.0))
        .color(colour)
        .width(kit.px(2.0));
    let framed = container(kit.column(6.0, parts).width(Fill).align_x(kit.near_side()))
        .padding([kit.px(5.0), kit.px(7.0)])
        .style(move |_| container::Style::default().border(outline));
    // An outline at the very edge of the part that scrolls would leave traces on the screen.
    let framed = container(framed).padding(kit.px(1.0).ceil());
    kit.revealed(framed.into(), row.has_cursor)
}
