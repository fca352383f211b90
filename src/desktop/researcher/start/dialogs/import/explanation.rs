//! Shows by an example what a table of moves must hold.

use super::Message;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, quiet, text};

const ABOUT: &str = "Score moves that were recorded elsewhere, such as on a wooden tower or by PEBL. Your \
                     own table, in Excel or CSV, needs one row for each move, like this:";
const EXAMPLE: [[&str; 8]; 4] = [
    [
        "ID", "Age", "Trial", "Start", "Goal", "From", "To", "Seconds",
    ],
    ["P01", "71", "1", "AA", "BB", "A", "C", "2.1"],
    ["P01", "", "1", "", "", "A", "B", "3.4"],
    ["P01", "", "1", "", "", "C", "B", "4.3"],
];
const ABOUT_EXAMPLE: &str = "A board gives each disk's peg, smallest disk first. Include the moves that broke a \
                             rule. Times and ages are optional, and the columns may have any titles.";

pub fn explanation<'a>() -> Element<'a, Message> {
    let line =
        |cells: [&str; 8]| desk::row(cells.map(|cell| text(cell).size(14).width(54).into())).into();
    let table = desk::card(desk::column(2, EXAMPLE.map(line))).padding(8);
    desk::column(
        8,
        [
            text(ABOUT).into(),
            table.into(),
            quiet(ABOUT_EXAMPLE).into(),
        ],
    )
    .into()
}
