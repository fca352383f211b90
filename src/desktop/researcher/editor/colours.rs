//! The swatches with which each piece is given a colour.

use iced::Color;

use super::Message;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Press, quiet};
use crate::engine::plan::{Colour, NAMED_COLOURS};
use crate::engine::tower::{BALLS, MAX_DISKS};
use crate::study::draft::{DraftChange, FormField};

const USUAL_PIECES: usize = 3;

pub fn view<'a>(field: &FormField) -> Element<'a, Message> {
    // Only the colours of disks can also be given by a keyword.
    let is_of_disks = !field.choices.is_empty();
    let (noun, most) = if is_of_disks {
        ("Disk", MAX_DISKS)
    } else {
        ("Ball", *BALLS.end())
    };
    let usual = |index: usize| NAMED_COLOURS[index % NAMED_COLOURS.len()].colour;
    let mut own: Vec<Colour> = field
        .items()
        .iter()
        .filter_map(|item| item.parse().ok())
        .collect();
    let giving = |colours: &[Colour]| {
        let names = Vec::from_iter(colours.iter().map(Colour::to_string));
        Message::Change(DraftChange::Choose(field.address.clone(), names.join("\n")))
    };
    if own.is_empty() {
        own = (0..USUAL_PIECES).map(usual).collect();
        if is_of_disks {
            return Press::labelled("Choose each colour", giving(&own)).into();
        }
    }
    let row = |index: usize| {
        let mut offered = Vec::from_iter(NAMED_COLOURS.iter().map(|named| named.colour));
        offered.extend(own[index].named().is_none().then_some(own[index]));
        let swatch = |colour: Colour| {
            // A piece that has this colour already takes the other's, so that no two look alike.
            let swapped = |&other| if other == colour { own[index] } else { other };
            let mut colours = Vec::from_iter(own.iter().map(swapped));
            colours[index] = colour;
            let Colour([red, green, blue]) = colour;
            Press::swatch(
                Color::from_rgb8(red, green, blue),
                colour == own[index],
                giving(&colours),
            )
            .into()
        };
        let name = quiet(format!("{noun} {}", index + 1)).width(46).into();
        let parts = [name].into_iter().chain(offered.into_iter().map(swatch));
        desk::row(parts.chain([quiet(own[index]).into()]))
            .spacing(3)
            .into()
    };
    let mut rows = Vec::from_iter((0..own.len()).map(row));
    if own.len() < most.into() {
        let unused = (0..NAMED_COLOURS.len())
            .map(usual)
            .find(|colour| !own.contains(colour));
        let longer = [&own[..], &[unused.unwrap_or(own[0])]].concat();
        rows.push(
            Press::link(
                format!("Add a colour for {} {}", noun.to_lowercase(), longer.len()),
                giving(&longer),
            )
            .into(),
        );
    }
    desk::column(2, rows).into()
}
