//! The two boards in a trial's form, on which the researcher drags the start and the goal into
//! place.

use iced::Fill;

use super::Message;
use crate::base::english::{counted, sentence};
use crate::desktop::board;
use crate::desktop::widgets::desk::{self, COLOURS, Press, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::engine::tower::State;
use crate::player::board::Shape;
use crate::study::draft::{Address, Boards, Document, DraftChange};

const BOARD_HEIGHT: f32 = 106.0;

pub fn view<'a>(
    kit: &Kit<'a, Message>,
    document: &Document,
    trial: &Address,
) -> Element<'a, Message> {
    let Some(boards) = Boards::of(document, trial) else {
        return without_boards(document, trial);
    };
    let shape = Shape::new(
        boards.rules,
        boards.start.pieces(),
        Boards::skin(document, trial),
    );
    let side = |title: &str, state: State, put: fn(Boards, State) -> Boards| {
        let trial = trial.clone();
        let on_change = move |state| set(&trial, put(boards, state));
        let board = board::arranged(kit, shape, state, BOARD_HEIGHT, on_change);
        let letter = |peg| quiet(peg).width(Fill).center().into();
        let letters = desk::row(boards.rules.pegs().iter().map(letter)).spacing(0);
        desk::card(desk::column(0, [text(title).into(), board, letters.into()]))
            .padding(10)
            .width(Fill)
            .into()
    };
    let sides = [
        side("Start", boards.start, |boards, start| Boards {
            start,
            ..boards
        }),
        side("Goal", boards.goal, |boards, goal| Boards {
            goal,
            ..boards
        }),
    ];
    let rows = [desk::row(sides).into(), below(trial, boards)];
    desk::column(8, rows).into()
}

fn set(trial: &Address, boards: Boards) -> Message {
    Message::Change(DraftChange::SetBoards(trial.clone(), boards))
}

/// Shown in place of the boards while a trial's keys do not make a problem, as when the trial has
/// just been changed from Hanoi to London.
fn without_boards<'a>(document: &Document, trial: &Address) -> Element<'a, Message> {
    let words = quiet("The boards appear here when the fields below describe one valid problem.");
    let mut parts = vec![words.into()];
    if let Some(example) = Boards::example(document, trial) {
        parts.push(Press::labelled("Start from an example", set(trial, example)).into());
    }
    desk::row(parts).into()
}

fn below<'a>(trial: &Address, boards: Boards) -> Element<'a, Message> {
    let noun = boards.rules.puzzle().noun();
    let resize = |sign: &str, count: u8| {
        let resized = boards.with_pieces(count);
        let label = format!("{sign} {}", sentence(noun));
        Press::labelled(&label, set(trial, resized.unwrap_or(boards)))
            .enabled(resized.is_some())
            .into()
    };
    let minimum = match boards.minimum() {
        Some(0) => text("The start is the goal").color(COLOURS.alert),
        Some(moves) => text(format!("Minimum: {}", counted(moves as usize, "move"))),
        None => text("The goal cannot be reached").color(COLOURS.alert),
    };
    let pieces = boards.start.pieces();
    let advice = quiet(format!("Drag any {noun} to another peg."));
    let prediction = boards.predicted_optimal().map(|share| {
        let percentage = 100.0 * share;
        quiet(format!(
            "With no time limit, {percentage:.0}% of adults are expected to take the fewest moves."
        ))
        .into()
    });
    let controls = desk::row([
        resize("−", pieces - 1),
        resize("+", pieces + 1),
        desk::gap(),
        minimum.into(),
    ]);
    desk::column(
        4,
        [advice.into(), controls.into()]
            .into_iter()
            .chain(prediction),
    )
    .into()
}
