//! Paints the screens that show boards: a trial or the demo, and a counting trial.

use iced::widget::{container, stack};
use iced::{Center, Fill};

use super::text::text;
use crate::desktop::board::{self, Surroundings};
use crate::desktop::widgets::{Element, Kit};
use crate::player::view::{BelowBoard, BoardView, CountPrompt, CountView, Goals, KeySet};

/// The height of all that stands under a counting trial's boards, in units. It is fixed, so that the boards
/// never move.
const COUNT_PROMPT_HEIGHT: f32 = 200.0;

/// Paints a trial or the demo. `inset` is how many units at each side must stay free.
pub fn board<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    view: BoardView<M>,
    inset: f32,
) -> Element<'a, M> {
    let near = [
        board::counters(kit, view.counters),
        kit.button_row(view.near_buttons).into(),
    ];
    let far_row = |buttons| {
        kit.button_row(buttons)
            .wrap()
            .align_x(kit.far_side())
            .into()
    };
    let far = view.far_buttons.into_iter().map(far_row);
    let around = Surroundings {
        near: kit.column(8.0, near).align_x(kit.near_side()).into(),
        middle: goals(kit, view.goals),
        far: kit.column(8.0, far).align_x(kit.far_side()).into(),
        below: below_board(kit, view.below),
        inset,
    };
    board::stage(kit, view.scene, around)
}

fn goals<'a, M: Clone + 'static>(kit: &Kit<'a, M>, goals: Goals<M>) -> Element<'a, M> {
    let size = goals.size(&kit.look.styling);
    match goals.hidden_behind {
        Some(buttons) => {
            let buttons = kit.button_row(buttons).into();
            board::in_place_of_goals(kit, size, goals.pictures.len(), buttons)
        }
        None => board::goals(kit, &goals),
    }
}

fn below_board<'a, M: Clone + 'static>(kit: &Kit<'a, M>, below: BelowBoard<M>) -> Element<'a, M> {
    match below {
        BelowBoard::Line(line) => text(kit, &line),
        BelowBoard::Buttons { result, buttons } => {
            let result =
                result.map(|result| container(text(kit, &result)).max_width(kit.px(640.0)));
            let mut parts = Vec::from_iter(result.map(Element::from));
            parts.extend(buttons.into_iter().map(|button| kit.button(button)));
            kit.row(parts).spacing(kit.px(24.0)).into()
        }
        BelowBoard::Advice { near, lines, far } => {
            let lines = kit.column(2.0, lines.iter().map(|line| text(kit, line)));
            let lines = container(lines.align_x(Center)).center_x(Fill);
            let [near, far] = [near, far].map(|buttons| kit.button_row(buttons).into());
            kit.row([near, lines.into(), far]).into()
        }
    }
}

pub fn count<'a, M: Clone + 'static>(kit: &Kit<'a, M>, view: CountView<M>) -> Element<'a, M> {
    let framed =
        |label, state| board::framed(kit, label, view.rules, state, CountView::<M>::PICTURE);
    let [start, goal] = CountView::<M>::LABELS;
    let boards = kit.row([framed(start, Some(view.start)), framed(goal, view.goal)]);
    let below = container(count_prompt(kit, view.prompt)).center_y(kit.px(COUNT_PROMPT_HEIGHT));
    let page = kit.page([boards.into(), below.into()], view.buttons);
    let counters = view.counters.into_iter();
    let counters = counters.map(|counter| board::counters(kit, vec![counter]));
    let counters = container(kit.row(counters).spacing(kit.px(40.0)));
    stack![page, counters.center_x(Fill).padding(kit.px(28.0))].into()
}

fn count_prompt<'a, M: Clone + 'static>(kit: &Kit<'a, M>, prompt: CountPrompt) -> Element<'a, M> {
    let (question, field) = match prompt {
        CountPrompt::Question(question, field) => (question, field),
        CountPrompt::Result(result) => return text(kit, &result),
    };
    let question = match &field.complaint {
        Some(complaint) => kit.complaint(complaint),
        None => text(kit, &question),
    };
    let parts = [
        container(question).center_y(kit.px(72.0)).into(),
        container(kit.input(&field)).width(kit.px(160.0)).into(),
        kit.keys(KeySet::WholeNumber, &field),
    ];
    kit.column(8.0, parts).align_x(Center).into()
}
