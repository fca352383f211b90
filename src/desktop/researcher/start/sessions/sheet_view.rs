//! Draws the selected session's sheet, beside the table of sessions.

use iced::{Fill, Top, padding};

use super::{Message, SessionAction};
use crate::base::english::sentence;
use crate::desktop::board;
use crate::desktop::widgets::desk::{self, Notice, Press, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::player::geometry::Size;
use crate::results::analysis::sheet::{Sheet, TextTable, TrialLine};

/// Only so many trials are laid out, because thousands would stall the window.
const MAX_TRIALS: usize = 100;
const TEXT_SIZE: f32 = 13.0;

// The sizes below are in pixels.
const BOARD_WIDTH: f32 = 62.0;
const BOARD_HEIGHT: f32 = 28.0;
const BOARDS_WIDTH: f32 = 2.0 * BOARD_WIDTH + 24.0;
/// The width of the titles in the tables of totals and places.
const FIRST_COLUMN_WIDTH: f32 = 176.0;

pub fn view<'a>(kit: &Kit<'a, Message>, sheet: Result<&Sheet, &str>) -> Element<'a, Message> {
    let title = sheet.map_or("", |sheet| &sheet.title);
    let top = desk::row([
        desk::one_line(desk::heading(title)).into(),
        Press::labelled("Print…", Message::Do(SessionAction::PrintSheet))
            .enabled(sheet.is_ok())
            .into(),
        Press::labelled("Close", Message::Deselect).into(),
    ]);
    let body = match sheet {
        Ok(sheet) => desk::column(10, parts(kit, sheet))
            .padding(padding::right(12))
            .into(),
        Err(words) => Element::from(quiet(sentence(words))),
    };
    let content = desk::column(
        6,
        [
            top.into(),
            desk::scrolled(body).width(Fill).height(Fill).into(),
        ],
    );
    desk::card(content)
        .padding(10)
        .width(Fill)
        .height(Fill)
        .into()
}

fn parts<'a>(kit: &Kit<'a, Message>, sheet: &Sheet) -> Vec<Element<'a, Message>> {
    let mut parts = Vec::from_iter(
        sheet
            .warnings
            .iter()
            .map(|warning| Notice::Warning(warning.clone()).view()),
    );
    parts.push(quiet(&sheet.about).into());
    parts.push(text_table(&sheet.totals));
    parts.push(trials(kit, sheet));
    parts.extend(sheet.places.iter().map(text_table));
    parts.push(quiet(&sheet.note_on_places).into());
    parts.push(quiet(&sheet.explanation).into());
    parts
}

fn text_table<'a>(rows: &TextTable) -> Element<'a, Message> {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let cell = |words: &String| {
            if index == 0 {
                quiet(words)
            } else {
                text(words).size(TEXT_SIZE)
            }
        };
        let title = cell(&cells[0]).width(FIRST_COLUMN_WIDTH).into();
        let values = cells[1..]
            .iter()
            .map(|words| cell(words).width(Fill).into());
        desk::row([title].into_iter().chain(values))
            .align_y(Top)
            .into()
    };
    desk::column(2, rows.iter().enumerate().map(row)).into()
}

fn trials<'a>(kit: &Kit<'a, Message>, sheet: &Sheet) -> Element<'a, Message> {
    let lines = &sheet.trials;
    let titles = sheet
        .trial_header
        .iter()
        .map(|title| quiet(title).size(11).width(Fill).into());
    let first_title = quiet("Start and goal").size(11).width(BOARDS_WIDTH).into();
    let mut rows = vec![
        desk::row([first_title].into_iter().chain(titles))
            .spacing(2)
            .into(),
    ];
    let shown = &lines[..lines.len().min(MAX_TRIALS)];
    for block in shown.chunk_by(|one, next| one.block == next.block) {
        rows.push(quiet(&block[0].block).into());
        rows.extend(block.iter().map(|line| trial(kit, line)));
    }
    if shown.len() < lines.len() {
        rows.push(quiet(format!("The printed sheet has all {} trials.", lines.len())).into());
    }
    desk::column(2, rows).into()
}

fn trial<'a>(kit: &Kit<'a, Message>, line: &TrialLine) -> Element<'a, Message> {
    let problem = line.problem;
    let [width, height] = [BOARD_WIDTH, BOARD_HEIGHT].map(|pixels| pixels / kit.px(1.0));
    let own_balls = line.own_balls.as_deref();
    let picture = |state| {
        board::picture_as_in(
            kit,
            own_balls,
            (problem.rules(), state),
            Size::new(width, height),
        )
    };
    let boards = desk::row([
        picture(problem.start()),
        quiet("→").into(),
        picture(problem.goal()),
    ]);
    let cells = line
        .cells
        .iter()
        .map(|cell| text(cell).size(TEXT_SIZE).width(Fill).into());
    desk::row(
        [boards.spacing(2).width(BOARDS_WIDTH).into()]
            .into_iter()
            .chain(cells),
    )
    .spacing(2)
    .into()
}
