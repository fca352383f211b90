//! Lists a table's columns, and lets the researcher say what each holds.

use iced::widget::container;
use iced::{Fill, FillPortion};

use super::{Importing, MAX_LINES, Message, meanings};
use crate::base::english::shortened;
use crate::data::import::ColumnPreview;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, COLOURS, Press, quiet, text};
use crate::files::table::Meaning;

impl Importing {
    pub(super) fn column_list<'a>(&self) -> Vec<Element<'a, Message>> {
        let line = |(index, column): (usize, &ColumnPreview)| {
            let meaning = match column.meaning {
                Some(Meaning::LeftOut) => quiet("This column is not used").color(COLOURS.alert),
                Some(meaning) => quiet(meanings::label(meaning)).color(COLOURS.accent),
                None => quiet("A factor of your own"),
            };
            let title = desk::one_line(text(shortened(&column.title, 16))).width(FillPortion(2));
            let cells = [
                title.into(),
                desk::one_line(meaning).width(FillPortion(3)).into(),
                quiet("›").into(),
            ];
            let choose = Message::ChooseColumn(Some(index));
            Press::row(
                desk::row(cells).padding([3, 4]),
                self.choosing == Some(index),
                choose,
            )
            .into()
        };
        let heading = text("Your columns. Press one to say what it holds.").size(14);
        let mut lines = vec![container(heading).padding([2, 4]).into()];
        let columns = self.own_columns().iter().enumerate();
        lines.extend(columns.take(MAX_LINES).map(line));
        lines
    }
}

pub fn choice_of_meaning<'a>(column: &ColumnPreview) -> Vec<Element<'a, Message>> {
    let title = format!(
        "What does the column “{}” hold?",
        shortened(&column.title, 30)
    );
    let option = |(meaning, label)| {
        let option = Press::option(
            label,
            column.meaning == Some(meaning),
            Message::Mean(meaning),
        );
        container(option).width(258).into()
    };
    vec![
        desk::row([
            text(title).width(Fill).into(),
            Press::link("Close", Message::ChooseColumn(None)).into(),
        ])
        .into(),
        quiet(format!(
            "It has values such as {}",
            shortened(&column.examples.join("  ·  "), 70)
        ))
        .into(),
        desk::row(meanings::ALL.map(option))
            .spacing(0)
            .wrap()
            .into(),
    ]
}
