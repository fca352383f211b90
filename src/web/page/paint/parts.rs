//! Paints the parts of a page's body, most of which are the controls of a question.

use maud::{Markup, html};

use super::controls::Choice;
use super::text::words_of;
use super::{Control, Painter};
use crate::player::view::{
    Columns, Emphasis, ItemRow, KeySet, OptionLabel, Options, PICTURE_ON_A_PAGE, PagePart,
    SliderView, Text, TickBox, Typeset,
};

impl<M: Clone + PartialEq> Painter<'_, M> {
    pub(super) fn part(&mut self, part: PagePart<M>) -> Markup {
        match part {
            PagePart::Text(text) => self.prompt(&text),
            PagePart::Prose(page) => {
                html! { .prose { (self.typeset(&Typeset::page(&page, self.surface.styling))) } }
            }
            PagePart::Picture(rules, state) => self.picture(rules, state, PICTURE_ON_A_PAGE),
            PagePart::Field(field) => html! {
                .long { (self.input(&field, field.shows_keys)) }
                @if let Some(complaint) = &field.complaint { (self.complaint(complaint)) }
                @if field.shows_keys { (self.keys(KeySet::Letters, &field)) }
            },
            PagePart::Keypad(field) => html! {
                .short { (self.input(&field, true)) }
                (self.keys(KeySet::Digits, &field))
            },
            PagePart::Complaint(complaint) => self.complaint(&complaint),
            PagePart::Options(options) => self.options(options, &[]),
            PagePart::Scale(points, labels) => html! {
                .scale { (self.options(points, &labels)) (self.spread(&labels)) }
            },
            PagePart::Slider(slider) => self.slider(slider),
            PagePart::Ticks {
                advice,
                boxes,
                columns,
                revealed,
            } => html! {
                (self.text(&advice))
                .grid role="group" aria-label=(self.prompt) style=(grid_style(columns)) {
                    @for (index, tick_box) in boxes.into_iter().enumerate() {
                        (self.tick_box(tick_box, Some(index), revealed == Some(index)))
                    }
                }
            },
            PagePart::Statements { advice, boxes } => html! {
                .statements {
                    (self.text(&advice))
                    @for tick_box in boxes { (self.tick_box(tick_box, None, false)) }
                }
            },
            PagePart::Items(rows) => html! {
                .items { @for (index, row) in rows.into_iter().enumerate() { (self.item(index, row)) } }
            },
        }
    }

    /// Paints a text that names the controls below it.
    pub(super) fn prompt(&mut self, text: &Text) -> Markup {
        self.prompt = words_of(text);
        self.text(text)
    }

    pub(super) fn complaint(&mut self, complaint: &str) -> Markup {
        html! { div data-reveal { (self.text(&Text::phrase(18.0, complaint).alert())) } }
    }

    /// `ends` are the labels that are spread below a scale. A screen reader says them with its name.
    fn options(&mut self, options: Options<M>, ends: &[Text]) -> Markup {
        let group = self.painted.controls.len();
        html! {
            .grid role="radiogroup" aria-label=(self.name_with(ends))
                style=(grid_style(options.columns)) {
                @for (index, (label, button)) in options.cells.into_iter().enumerate() {
                    @let choice = Choice {
                        name: match &label {
                            OptionLabel::Words(text) => number_if_wordless(text, index),
                            OptionLabel::Point { .. } | OptionLabel::Listed { .. } => None,
                        },
                        label: self.option_label(label),
                        group: Some(group),
                        is_checked: button.style.emphasis == Emphasis::Chosen,
                        is_revealed: options.revealed == Some(index),
                        place: self.item.map(|(row, _)| row),
                        button,
                    };
                    (self.choice(choice))
                }
            }
        }
    }

    fn name_with(&self, ends: &[Text]) -> String {
        let ends = Vec::from_iter(ends.iter().map(words_of)).join(" – ");
        format!("{} {ends}", self.prompt).trim().to_owned()
    }

    fn option_label(&mut self, label: OptionLabel) -> Markup {
        match label {
            OptionLabel::Words(words) => self.text(&words),
            OptionLabel::Point {
                number,
                size,
                label,
            } => html! {
                span .point {
                    bdi .words .number style={ "--size:" (size) } { (number) }
                    @if let Some(label) = label { (self.text(&label)) }
                }
            },
            OptionLabel::Listed { number, label } => html! {
                span .listed { (self.text(&number)) (self.text(&label)) }
            },
        }
    }

    fn tick_box(
        &mut self,
        tick_box: TickBox<M>,
        place: Option<usize>,
        is_revealed: bool,
    ) -> Markup {
        let choice = Choice {
            name: number_if_wordless(&tick_box.label, place.unwrap_or(0)),
            label: self.text(&tick_box.label),
            button: tick_box.button.small(),
            group: None,
            is_checked: tick_box.is_ticked,
            is_revealed,
            place,
        };
        self.choice(choice)
    }

    /// The browser's own slider takes keys and a screen reader's commands, but is not seen: it always
    /// has a handle, which would bias the answer.
    fn slider(&mut self, slider: SliderView<M>) -> Markup {
        let SliderView { steps, marked, .. } = slider;
        let control = self.add(Control::Slider {
            steps,
            on_mark: slider.on_mark,
            place: self.item.map(|(row, _)| row),
        });
        if slider.is_revealed || self.item.is_some_and(|(_, has_cursor)| has_cursor) {
            self.painted.current = Some(control);
        }
        let share = marked.map(|step| step as f32 / steps as f32);
        let spoken = match (share, &slider.value) {
            (None, _) => "–".to_owned(),
            (Some(_), Some(value)) => value.words.clone(),
            (Some(share), None) => format!("{:.0}%", 100.0 * share),
        };
        html! {
            .scale data-reveal[slider.is_revealed] {
                @if let Some(value) = &slider.value { (self.text(value)) }
                .slider {
                    input type="range" min="0" max=(steps) data-text=(marked.unwrap_or(steps / 2))
                        aria-label=(self.name_with(&slider.labels)) aria-valuetext=(spoken)
                        data-control=(control);
                    .track {
                        @for _ in &slider.labels { .notch {} }
                        @if let Some(share) = share { .handle style={ "--share:" (share) } {} }
                    }
                }
                (self.spread(&slider.labels))
            }
        }
    }

    /// Spreads a scale's labels from end to end.
    fn spread(&mut self, labels: &[Text]) -> Markup {
        html! { .spread { @for label in labels { (self.text(label)) } } }
    }

    fn item(&mut self, index: usize, row: ItemRow<M>) -> Markup {
        self.item = Some((index, row.has_cursor));
        html! {
            .item .outlined[row.is_outlined] data-reveal[row.has_cursor] {
                (self.prompt(&row.statement))
                (self.part(row.answers))
                @if let Some(complaint) = &row.complaint { (self.text(complaint)) }
            }
        }
    }
}

fn grid_style(columns: Columns) -> String {
    format!("--columns:{};--gap:{}", columns.0, columns.gap())
}

/// An option that is only a picture with no description is named by its number.
fn number_if_wordless(label: &Text, index: usize) -> Option<String> {
    let is_undescribed = label.words.contains("![]") && words_of(label).trim().is_empty();
    is_undescribed.then(|| (index + 1).to_string())
}
