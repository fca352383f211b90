//! Draws the recorded pointer over the replay's board, with a tail that shows where it has just been.

use iced::Fill;

use super::playhead::Playhead;
use crate::base::time::Micros;
use crate::desktop::widgets::{Element, Kit, still_drawing};
use crate::engine::measure::BoardFrame;
use crate::engine::tower::Peg;
use crate::player::board::{BoardLayout, Primitive};
use crate::player::geometry::{Point, Rectangle, Size};

/// The tail has a dot for each of so many earlier moments, which lie `TAIL_STEP` apart.
const TAIL_DOTS: i64 = 40;
const TAIL_STEP: Micros = Micros::ms(20);

/// The widths of the pointer and of a dot of its tail, in units.
const POINTER_WIDTH: f32 = 18.0;
const DOT_WIDTH: f32 = 6.0;

/// The pointer at one moment, measured against the board.
#[derive(Debug, PartialEq)]
struct Mark {
    on_board: [f32; 2],
    is_pressed: bool,
}

/// The pointer is filled while it is pressed, and hollow otherwise.
pub fn overlay<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    playhead: &Playhead,
) -> Option<Element<'a, M>> {
    let marks = marks(playhead)?;
    let brush = kit.brush();
    let shape = playhead.scene().shape(&kit.look.styling);
    let palette = kit.look.styling.palette();
    let unit = kit.px(1.0);
    Some(still_drawing(Fill, Fill, move |renderer, window| {
        let layout = BoardLayout::stage(window.size().into(), shape);
        let [first, second] = [Peg::A, Peg::B].map(|peg| {
            let Rectangle {
                x,
                y,
                width,
                height,
            } = layout.region_of(peg);
            [x, y, width, height]
        });
        let Some(board) = BoardFrame::of(first, second) else {
            return;
        };
        let dots = marks.iter().enumerate().map(|(index, mark)| {
            let is_latest = index + 1 == marks.len();
            let width = unit * if is_latest { POINTER_WIDTH } else { DOT_WIDTH };
            let [x, y] = board.in_window(mark.on_board);
            Primitive::Box {
                bounds: Rectangle::around(Point::new(x, y), Size::new(width, width)),
                radius: width / 2.0,
                fill: Some(if mark.is_pressed {
                    palette.alert
                } else {
                    palette.card
                }),
                border: Some(palette.ink),
                border_width: width / 8.0,
            }
        });
        brush.draw(renderer, vec![Primitive::OnTop(dots.collect())], window);
    }))
}

/// The tail, oldest first, and then the pointer. Returns `None` if the trial has no traced board.
fn marks(playhead: &Playhead) -> Option<Vec<Mark>> {
    let trace = &playhead.trial().trace;
    let board = trace.board_at(playhead.time)?;
    let moment = |steps_back: i64| playhead.time - Micros(TAIL_STEP.0 * steps_back);
    let samples = trace.samples_during(moment(TAIL_DOTS), playhead.time);
    let mark_at = |time| {
        let passed = samples.partition_point(|(sample, _)| sample.time <= time);
        let &(sample, is_pressed) = samples[..passed].last()?;
        let on_board = board.on_board(sample.at.as_pair());
        Some(Mark {
            on_board,
            is_pressed,
        })
    };
    Some(
        (0..=TAIL_DOTS)
            .rev()
            .map(moment)
            .filter_map(mark_at)
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::simulate;
    use crate::testing::Script;

    #[test]
    fn at_each_drop_the_pointer_has_been_dragged_to_that_peg() {
        let mut script = Script::block("record_pointer = true\n trials = { disks = 3 }");
        simulate::play(&mut script.session);
        let mut playhead = Playhead::new(script.scores().trials).unwrap();
        for scored in playhead.trial().attempts.clone() {
            playhead.step_forwards();
            let Some(to) = scored.attempt.to else {
                continue;
            };
            let marks = marks(&playhead).unwrap();
            let [.., before, last] = &marks[..] else {
                panic!("{marks:?}")
            };
            assert!(before.is_pressed && !last.is_pressed);
            assert_eq!(last.on_board[0].round(), to.index() as f32);
        }
        assert!(playhead.attempts_made >= 7);
    }
}
