//! Draws the control with which a field's value is given.

use iced::Fill;

use super::form::FieldState;
use super::{Message, colours};
use crate::base::english::counted;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, FIRST, Press, quiet, text};
use crate::study::draft::{Address, Control, Document, DraftChange, FormField, Offer, words};
use crate::study::sections::{block, page};

const SHORT_WIDTH: f32 = 170.0;
const LINES_HEIGHT: f32 = 44.0;
const PAGE_HEIGHT: f32 = 170.0;
/// How many parts of a list the form links to. The outline has them all.
const PARTS_LINKED: usize = 6;

pub fn view<'a>(
    state: &'a FieldState,
    document: &Document,
    selected: &Address,
    is_first: bool,
) -> Element<'a, Message> {
    let field = &state.field;
    let key = &field.address;
    let id = if is_first { FIRST } else { "" };
    // An inherited value shows in the empty box, unless an option beside the box stands for it.
    let is_offered = field
        .choices
        .iter()
        .any(|(_, label)| *label == field.in_words(&field.fallback.text));
    let placeholder = if is_offered {
        String::new()
    } else {
        field.in_words(&field.fallback.text)
    };
    let line = || {
        let on_input = |text| Message::Change(DraftChange::Type(key.clone(), text));
        desk::line_box(&placeholder, &state.typed, on_input).id(id)
    };
    let browse = |label| Press::labelled(label, Message::Browse(key.clone())).into();
    match &field.control {
        Control::Part => part(field, document, selected),
        Control::TickBox { is_ticked, change } => {
            Press::tick_box(&field.label, *is_ticked, Message::Change(change.clone())).into()
        }
        Control::Options(offers) => wrapped(offers.iter().map(option)),
        Control::TickBoxes(offers) => wrapped(offers.iter().map(tick_box)),
        Control::Ordered(rows) => desk::column(0, rows.iter().map(ordered_row)).into(),
        Control::Colours(offers) => after(offers, colours::view(field)),
        Control::Files(files) => {
            let rows = files.iter().map(|(name, remove)| {
                let remove = Press::link("Remove", Message::Change(remove.clone()));
                desk::row([desk::one_line(text(name)).into(), remove.into()]).into()
            });
            desk::column(2, rows.chain([browse("Add a file…")])).into()
        }
        Control::Path(offers) => {
            after(offers, desk::row([line().into(), browse("Browse…")]).into())
        }
        Control::Short(offers) => after(offers, line().width(SHORT_WIDTH).into()),
        Control::Line => line().into(),
        Control::Lines(offers) => {
            let Some(lines) = &state.lines else {
                return desk::gap();
            };
            let is_page = key.parent().table_kind() == Some(&page::KIND);
            let input = desk::lines_box(lines, |action| Message::EditLines(key.clone(), action));
            let input = input.id(id).placeholder(placeholder);
            let input = input.min_height(if is_page { PAGE_HEIGHT } else { LINES_HEIGHT });
            let picture = is_page.then(|| {
                Press::link("Add a picture…", Message::AddPicture(key.clone()))
                    .without_focus()
                    .into()
            });
            after(
                offers,
                desk::column(2, [input.into()].into_iter().chain(picture)).into(),
            )
        }
    }
}

fn option<'a>(offer: &Offer) -> Element<'a, Message> {
    Press::option(
        &offer.label,
        offer.is_chosen,
        Message::Change(offer.change.clone()),
    )
    .into()
}

fn tick_box<'a>(offer: &Offer) -> Element<'a, Message> {
    Press::tick_box(
        &offer.label,
        offer.is_chosen,
        Message::Change(offer.change.clone()),
    )
    .into()
}

fn wrapped<'a>(parts: impl IntoIterator<Item = Element<'a, Message>>) -> Element<'a, Message> {
    desk::row(parts)
        .spacing(4)
        .wrap()
        .vertical_spacing(2)
        .into()
}

/// Puts a control below the options that can stand in its place.
fn after<'a>(offers: &[Offer], control: Element<'a, Message>) -> Element<'a, Message> {
    let options = (!offers.is_empty()).then(|| wrapped(offers.iter().map(option)));
    desk::column(3, options.into_iter().chain([control])).into()
}

fn ordered_row<'a>((offer, up): &(Offer, Option<DraftChange>)) -> Element<'a, Message> {
    let up = up
        .clone()
        .map(|change| Press::link("↑ Earlier", Message::Change(change)).into());
    desk::row([tick_box(offer)].into_iter().chain(up)).into()
}

/// Draws the buttons of a table or a list, with links to the list's first parts.
fn part<'a>(field: &FormField, document: &Document, selected: &Address) -> Element<'a, Message> {
    let key = &field.address;
    let Some(kind) = key.list_kind() else {
        let label = if key.name() == Some(block::GENERATE.name) {
            "More choices…"
        } else {
            "Open…"
        };
        return Press::labelled(label, Message::Select(key.clone()))
            .enabled(key != selected)
            .into();
    };
    let noun = words::noun(kind);
    let parts = document.parts(key);
    let link = |part: &Address| {
        Press::link(words::title(document, part), Message::Select(part.clone()))
            .without_focus()
            .into()
    };
    let mut links = Vec::from_iter(parts.iter().take(PARTS_LINKED).map(link));
    if parts.len() > PARTS_LINKED {
        links.push(quiet(format!("{} in all", counted(parts.len(), noun))).into());
    }
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
        "an"
    } else {
        "a"
    };
    let change = |label: &str, change: fn(Address) -> DraftChange| {
        Press::labelled(label, Message::Change(change(key.clone()))).into()
    };
    let mut buttons = vec![change(&format!("Add {article} {noun}"), DraftChange::Add)];
    if parts.is_empty() && field.written.is_none() && field.fallback.from.is_some() {
        buttons.push(change("Have none here", DraftChange::Empty));
    }
    desk::column(3, [wrapped(links), desk::row(buttons).into()])
        .width(Fill)
        .into()
}
