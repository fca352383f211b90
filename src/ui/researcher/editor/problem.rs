//! A trial's start and goal, to arrange by hand.

use iced::Fill;

use super::Message;
use crate::draft::{Address, Boards, Change};
use crate::english::counted;
use crate::puzzle::{Peg, State};
use crate::ui::board;
use crate::ui::widgets::desk::{self, COLOURS, Press, quiet, text};
use crate::ui::widgets::{Element, Kit};

const BOARD_HEIGHT: f32 = 106.0;

pub fn view<'a>(
    kit: &Kit<'a, Message>,
    trial: &Address,
    boards: Option<Boards>,
) -> Element<'a, Message> {
    let Some(boards) = boards else {
        return quiet("The boards show here while the fields below make one problem.").into();
    };
    let set = {
        let trial = trial.clone();
        move |boards| Message::Change(Change::SetBoards(trial.clone(), boards))
    };
    let side = |title: &str, state: State, put: fn(Boards, State) -> Boards| {
        let set = set.clone();
        let board = board::arranged(kit.look, state, BOARD_HEIGHT, move |state| {
            set(put(boards, state))
        });
        let letters =
            desk::row(Peg::ALL.map(|peg| quiet(peg).width(Fill).center().into())).spacing(0);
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
    let resize = |label: &str, count: u8| {
        let resized = boards.with_disks(count);
        Press::labelled(label, set(resized.unwrap_or(boards)))
            .enabled(resized.is_some())
            .into()
    };
    let minimum = match boards.minimum() {
        Some(moves @ 1..) => text(format!("Minimum: {}", counted(moves as usize, "move"))),
        _ => text("Nothing to solve yet").color(COLOURS.alert),
    };
    let disks = boards.start.disks();
    let below = [
        resize("− Disk", disks - 1),
        resize("+ Disk", disks + 1),
        quiet("Drag any disk to another peg.").width(Fill).into(),
        minimum.size(18).into(),
    ];
    let rows = [
        desk::row(sides).into(),
        desk::row(below).into(),
        desk::rule(),
    ];
    desk::column(8, rows).into()
}
