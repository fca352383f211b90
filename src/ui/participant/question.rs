//! Draws a question, and the choice of disks.

use iced::Fill;
use iced::widget::container;

use super::Message;
use super::answer::{self, AnswerDraft};
use super::pages::{Buttons, giving};
use crate::language::{Phrase, Words};
use crate::protocol::{Form, Question};
use crate::puzzle::{MAX_DISKS, Peg, State};
use crate::session::{Input, Screen};
use crate::ui::board;
use crate::ui::widgets::{Button, Element, Kit};

/// A longer choice than this needs a wide button.
const MAX_SHORT_CHOICE: usize = 18;

pub fn view<'a>(
    kit: &Kit<'a, Message>,
    question: &Question,
    answer: &AnswerDraft,
    buttons: Buttons,
) -> Element<'a, Message> {
    let options = question.options();
    let mut body = vec![kit.centred(27.0, &question.prompt).into()];
    match &question.form {
        Form::Text => body.extend(kit.field(&answer.field)),
        Form::Number { .. } => {
            let input = container(kit.input(&answer.field, "")).width(kit.px(260.0));
            body.extend([input.into(), kit.keypad()]);
        }
        Form::Choice { .. } => {
            let per_row = choices_per_row(&options);
            body.push(option_grid(kit, &options, answer.selected, per_row));
        }
        Form::Rating { labels, .. } => {
            body.push(option_grid(kit, &options, answer.selected, 11));
            if let Some([low, high]) = labels {
                let ends = [
                    kit.quiet(19.0, low).into(),
                    kit.gap(),
                    kit.quiet(19.0, high).into(),
                ];
                body.push(kit.row(ends).width(Fill).into());
            }
        }
    }
    // A text field shows its own.
    if question.form != Form::Text {
        body.extend(kit.complaint(&answer.field));
    }
    kit.page(body, buttons)
}

pub fn buttons(question: &Question, words: &Words) -> Buttons {
    let mut buttons = vec![Button::new(words.get(Phrase::Continue), Message::Submit).main()];
    if !question.required {
        buttons.push(giving(words, Phrase::Skip, Input::Answer(String::new())));
    }
    buttons
}

pub fn choose_disks<'a>(
    kit: &Kit<'a, Message>,
    screen: &Screen,
    answer: &AnswerDraft,
    buttons: Buttons,
) -> Element<'a, Message> {
    let tower = State::tower(answer.disks(screen).unwrap_or(1), Peg::A);
    let options = answer::options(screen);
    let body = [
        kit.title(kit.say(Phrase::ChooseDisks)),
        board::picture(kit, tower, 560.0, 190.0),
        option_grid(kit, &options, answer.selection(screen), MAX_DISKS.into()),
    ];
    kit.page(body, buttons)
}

pub fn choose_disks_buttons(words: &Words) -> Buttons {
    vec![Button::new(words.get(Phrase::Start), Message::Submit).main()]
}

fn choices_per_row(choices: &[String]) -> usize {
    let is_long = |choice: &String| choice.chars().count() > MAX_SHORT_CHOICE;
    if !choices.iter().any(is_long) {
        choices.len().min(4)
    } else if choices.len() <= 6 {
        1
    } else {
        2
    }
}

fn option_grid<'a>(
    kit: &Kit<'a, Message>,
    options: &[String],
    selected: Option<usize>,
    per_row: usize,
) -> Element<'a, Message> {
    let option = |index: usize| {
        let is_chosen = selected == Some(index);
        let button = Button::new(&options[index], Message::Select(index));
        kit.revealed(kit.button(button.wide().chosen(is_chosen)), is_chosen)
    };
    let indices: Vec<usize> = (0..options.len()).collect();
    let row = |indices: &[usize]| kit.row(indices.iter().copied().map(option)).into();
    kit.column(10.0, indices.chunks(per_row).map(row)).into()
}
