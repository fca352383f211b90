//! Draws a counting trial: the start beside the goal, and the question how many moves lie between.

use iced::widget::{container, stack};
use iced::{Center, Fill, Size};

use super::pages::Buttons;
use super::{Message, offers, trial, trial_text};
use crate::base::time::Micros;
use crate::desktop::board;
use crate::desktop::widgets::{Button, Element, Field, KeySet, Kit};
use crate::engine::language::{Phrase, Words};
use crate::engine::plan::Offer;
use crate::engine::session::Trial;

/// Of each board, in units.
const PICTURE: Size = Size::new(390.0, 150.0);

/// Of all that stands under the boards, in units. It is fixed, so that they never move.
const ANSWER_HEIGHT: f32 = 200.0;

/// `after_result` follow the trial's result.
pub fn view<'a>(
    kit: &Kit<'a, Message>,
    trial: &Trial,
    now: Micros,
    field: &Field,
    after_result: Buttons,
) -> Element<'a, Message> {
    let problem = trial.shown.problem;
    let goal = trial.goal.is_shown.then_some(problem.goal());
    let boards = kit.row([
        board::framed(
            kit,
            Phrase::StartBoard,
            problem.rules(),
            Some(problem.start()),
            PICTURE,
        ),
        board::framed(kit, Phrase::Goal, problem.rules(), goal, PICTURE),
    ]);
    let (below, mut buttons) = match trial_text::result(trial, &kit.look.words) {
        Some(result) => (kit.line(21.0, result), after_result),
        None => {
            let mut buttons = vec![submit_button(trial, now, &kit.look.words)];
            buttons.extend(offers::button(Offer::GiveUp, trial, kit.look));
            (question(kit, trial, now, field), buttons)
        }
    };
    // The page would close up over an empty row of buttons, and move the boards.
    if buttons.is_empty() {
        buttons.push(submit_button(trial, now, &kit.look.words));
    }
    let below = container(below).center_y(kit.px(ANSWER_HEIGHT));
    let page = kit.page([boards.into(), below.into()], buttons);
    let counters = trial::counters(trial, now, &kit.look.words).into_iter();
    let counters = counters.map(|counter| board::counters(kit, vec![counter]));
    let counters = container(kit.row(counters).spacing(kit.px(40.0)));
    stack![page, counters.center_x(Fill).padding(kit.px(28.0))].into()
}

/// A button box has to reach the keys on the screen too.
pub fn reachable_buttons(trial: &Trial, now: Micros, field: &Field, words: &Words) -> Buttons {
    let mut buttons = vec![submit_button(trial, now, words)];
    if !field.takes_keys() {
        buttons.extend(KeySet::WholeNumber.rows(field, words).into_iter().flatten());
    }
    buttons
}

fn submit_button(trial: &Trial, now: Micros, words: &Words) -> Button<Message> {
    let button = Button::saying(words, Phrase::Continue, Message::Submit);
    button
        .main()
        .enabled(trial.outcome.is_none() && !trial.is_locked(now))
}

fn question<'a>(
    kit: &Kit<'a, Message>,
    trial: &Trial,
    now: Micros,
    field: &Field,
) -> Element<'a, Message> {
    let prompt = kit.complaint(field).unwrap_or_else(|| {
        let mut prompt = kit.say(Phrase::CountQuestion);
        if trial.is_locked(now) {
            prompt = format!("{prompt} {}", kit.say(Phrase::Wait));
        }
        kit.line(21.0, prompt)
    });
    let parts = [
        container(prompt).center_y(kit.px(72.0)).into(),
        container(kit.input(field)).width(kit.px(160.0)).into(),
        kit.keys(KeySet::WholeNumber, field),
    ];
    kit.column(8.0, parts).align_x(Center).into()
}
