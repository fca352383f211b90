//! Draws the Sessions tab: the progress, the table, and the selected session.

use iced::widget::container;
use iced::{Fill, Length, padding};

use super::{Column, ListedSession, Message, Progress, SessionAction, SessionsTab, sheet_view};
use crate::base::english::{counted, sentence, shortened};
use crate::desktop::researcher::start::study::Study;
use crate::desktop::widgets::desk::{self, FIRST, Press, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::engine::session::event::Delivery;

const CELL_TEXT_SIZE: f32 = 14.0;
/// A generous estimate of a character's width in pixels, used to shorten texts to fit their cells.
/// A text that the cell itself cuts off is slow to draw, and does not show that it goes on.
const CHARACTER_WIDTH: f32 = 8.0;
const MAX_PROGRESS_CARDS: usize = 200;
/// The height of the selected session's details. It is fixed, so that selecting a row does not move
/// the rows under the pointer.
const DETAILS_HEIGHT: f32 = 92.0;
/// The selected session's sheet covers the table's last columns, so the rows stay where they are.
const MIN_SHEET_WIDTH: f32 = 510.0;
const SHEET_SHARE: f32 = 0.38;
const SCROLL_BAR_WIDTH: f32 = 12.0;

const HOW_TO_SELECT: &str =
    "Select a session to see its results, or to resume, replay, correct, exclude or withdraw it.";

impl SessionsTab {
    pub fn view<'a>(&self, kit: &Kit<'a, Message>, study: &Study) -> Element<'a, Message> {
        let mut count = counted(self.all.len(), "session");
        if self.found.len() < self.all.len() {
            count = format!("{} of {count}", self.found.len());
        }
        let search = desk::line_box(
            "Search by ID, group, date, status, flag or note",
            &self.search,
            Message::Search,
        );
        let window = kit.viewport.size;
        let selected = self.selected_row();
        let sheet = self
            .selected_id()
            .map(|session| sheet_view::view(kit, self.sheets.of(session)));
        let columns = Column::that_fit(
            window.width,
            sheet
                .as_ref()
                .map_or(0.0, |_| MIN_SHEET_WIDTH.max(SHEET_SHARE * window.width)),
        );
        let row = |row| table_row(self.at_row(row), Some(row) == selected, &columns);
        let rows = self
            .rows
            .view(self.found.len(), window.height, Message::Scrolled, row);
        let table_width = match sheet {
            Some(_) => Length::Fixed(
                columns.iter().map(|(_, width)| width).sum::<f32>() + SCROLL_BAR_WIDTH,
            ),
            None => Fill,
        };
        let table = container(desk::table(self.header(&columns), rows)).width(table_width);
        let details = match self.selected() {
            Some(listed) => details(
                listed,
                study.protocol.visits > Some(1) && study.protocol.parts_for_the_lab().is_empty(),
            ),
            None if self.all.is_empty() => quiet("Nobody has been run in this study yet.").into(),
            None => quiet(HOW_TO_SELECT).into(),
        };
        let parts = [
            progress(&study.progress),
            desk::row([search.id(FIRST).width(380).into(), quiet(count).into()]).into(),
            desk::row([table.into()].into_iter().chain(sheet)).into(),
            container(details).height(DETAILS_HEIGHT).into(),
        ];
        desk::column(8, parts).into()
    }

    fn header<'a>(&self, columns: &[(Column, f32)]) -> Element<'a, Message> {
        let title = |&(column, width): &(Column, f32)| {
            let arrow = match (column == self.column, self.is_descending) {
                (false, _) => "",
                (true, false) => " ↑",
                (true, true) => " ↓",
            };
            let cell = desk::cell(quiet(format!("{column}{arrow}")), width.into());
            Press::row(cell, false, Message::Sort(column)).into()
        };
        desk::header(columns.iter().map(title))
    }
}

fn progress<'a>(cells: &[Progress]) -> Element<'a, Message> {
    let card = |cell: &Progress| {
        let lines = [
            quiet(&cell.who).into(),
            text(cell.in_words()).size(CELL_TEXT_SIZE).into(),
        ];
        desk::card(desk::column(0, lines)).padding([4, 10]).into()
    };
    let cards = desk::row(cells.iter().take(MAX_PROGRESS_CARDS).map(card))
        .width(Fill)
        .wrap();
    container(desk::scrolled(cards)).max_height(96).into()
}

fn table_row<'a>(
    listed: &ListedSession,
    is_selected: bool,
    columns: &[(Column, f32)],
) -> Element<'a, Message> {
    let cell = |&(column, width): &(Column, f32)| {
        let words = shortened(&listed.cell(column), (width / CHARACTER_WIDTH) as usize);
        desk::cell(text(words).size(CELL_TEXT_SIZE), width.into())
    };
    let cells = desk::row(columns.iter().map(cell)).spacing(0);
    // Tab skips the rows, because the arrow keys move the selection.
    Press::row(
        cells,
        is_selected,
        Message::Select(listed.entry.folder.clone()),
    )
    .without_focus()
    .into()
}

/// `has_visits` says that a later visit may be made in a browser, which needs a release too.
fn details<'a>(listed: &ListedSession, has_visits: bool) -> Element<'a, Message> {
    let header = &listed.entry.header;
    let mut facts = vec![format!("{}: {}", header.title(), listed.standing)];
    facts.extend(
        header
            .experimenter
            .iter()
            .map(|name| format!("run by {name}")),
    );
    facts.extend(
        listed
            .entry
            .amendments
            .recorded_id()
            .map(|id| format!("recorded as {id}")),
    );
    let mut lines = vec![text(facts.join(", ")).size(CELL_TEXT_SIZE).into()];
    lines.push(match listed.cell(Column::Flags).as_str() {
        "" => quiet("No quality flags.").into(),
        flags => quiet(sentence(flags)).into(),
    });
    let press = |label: &str, action| Press::labelled(label, Message::Do(action));
    let exclusion = if listed.entry.is_excluded() {
        press("Include", SessionAction::Include)
    } else {
        press("Exclude…", SessionAction::Exclude)
    };
    let mut buttons = vec![
        press("Resume", SessionAction::Resume)
            .enabled(listed.entry.can_be_resumed(listed.standing))
            .into(),
        press("Replay", SessionAction::Replay).into(),
        press("Correct…", SessionAction::Correct).into(),
        exclusion.into(),
        press("Add note…", SessionAction::AddNote).into(),
        press("Folder", SessionAction::OpenFolder).into(),
    ];
    if header.delivery == Some(Delivery::Serve) || has_visits {
        buttons.push(press("New link", SessionAction::Release).into());
    }
    buttons.extend([
        desk::gap(),
        press("Withdraw…", SessionAction::Withdraw).into(),
    ]);
    let lines = desk::column(0, lines).width(Fill).padding(padding::left(2));
    desk::column(
        4,
        [
            desk::scrolled(lines).height(Fill).into(),
            desk::row(buttons).spacing(4).into(),
        ],
    )
    .into()
}
