//! The outline at the editor's side.

use iced::widget::container;
use iced::{Fill, Task, padding};

use super::Message;
use crate::base::english::shortened;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, COLOURS, Press, ROW_HEIGHT, Rows, quiet, text};
use crate::study::draft::{self, Address, CheckMessage, Document, DraftChange, OutlineRow, words};

const INDENT: f32 = 13.0;
/// About how wide a character of a title is, in pixels.
const CHARACTER_WIDTH: f32 = 9.2;
/// How many characters of a title make way for the Add button of a list.
const ADD_BUTTON_LENGTH: usize = 7;

/// The outline's rows as of the latest change, and its scroll position.
pub struct Outline {
    lines: Vec<OutlineRow>,
    pub rows: Rows,
}

impl Default for Outline {
    fn default() -> Outline {
        Outline {
            lines: vec![],
            rows: Rows::new("outline", ROW_HEIGHT),
        }
    }
}

impl Outline {
    pub fn refresh(&mut self, document: &Document, selected: &Address) {
        self.lines = draft::outline(document, selected);
    }

    pub fn reveal(&mut self, part: &Address, room: f32) -> Task<Message> {
        let place = self.lines.iter().position(|line| line.address == *part);
        self.rows.reveal(place.unwrap_or(0), room)
    }

    pub fn view<'a>(
        &self,
        document: &Document,
        selected: &Address,
        messages: &[CheckMessage],
        (width, room): (f32, f32),
    ) -> Element<'a, Message> {
        // A fault marks the row of its own part, or else the row of the folded part that hides it.
        let is_listed = |address: &Address| self.lines.iter().any(|line| line.address == *address);
        let faults = messages.iter().filter(|message| message.is_fault);
        let marked: Vec<Address> = faults
            .filter_map(|fault| fault.address.ancestors().find(is_listed))
            .collect();
        let row = |index: usize| {
            let line = &self.lines[index];
            line_view(
                line,
                &words::title(document, &line.address),
                (width / CHARACTER_WIDTH) as usize,
                line.address == *selected,
                marked.contains(&line.address),
            )
        };
        self.rows
            .view(self.lines.len(), room, Message::OutlineScrolled, row)
    }
}

/// `length` is how many characters fit in a row that is not indented.
fn line_view<'a>(
    line: &OutlineRow,
    title: &str,
    length: usize,
    is_selected: bool,
    has_fault: bool,
) -> Element<'a, Message> {
    let is_part_of_list = line.address.index().is_some();
    let taken = 1 + 3 * line.depth / 2 + if line.is_list { ADD_BUTTON_LENGTH } else { 0 };
    let title = shortened(title, length.saturating_sub(taken));
    let title = text(title).color(if is_part_of_list {
        COLOURS.accent
    } else {
        COLOURS.ink
    });
    let mut cells = vec![desk::one_line(title).into()];
    cells.extend(has_fault.then(|| quiet("fault").color(COLOURS.alert).into()));
    let indent = padding::left(8.0 + INDENT * line.depth as f32).right(6);
    let words = container(desk::row(cells)).center_y(Fill).padding(indent);
    let mut parts =
        vec![Press::row(words, is_selected, Message::Select(line.address.clone())).into()];
    if line.is_list {
        let label = container(quiet("+ Add").color(COLOURS.accent))
            .center_y(Fill)
            .padding([0, 6]);
        parts.push(
            Press::row(
                label,
                false,
                Message::Change(DraftChange::Add(line.address.clone())),
            )
            .into(),
        );
    }
    desk::row(parts).spacing(0).into()
}
