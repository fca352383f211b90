//! Draws a question, and the choice of disks.

mod fit;
mod options;
mod scale;

use iced::widget::container;
use iced::{Center, Color, Fill, border};
use options::Row;

use super::answer::{self, AnswerDraft};
use super::pages::{self, Buttons, giving};
use super::{Message, prose};
use crate::desktop::board;
use crate::desktop::widgets::{Button, Element, KeySet, Kit};
use crate::engine::language::{Phrase, Words};
use crate::engine::plan::{Form, Item, Question};
use crate::engine::session::Input;
use crate::engine::tower::{Peg, State};

pub fn view<'a>(
    kit: &Kit<'a, Message>,
    question: &Question,
    answer: &'a AnswerDraft,
) -> Element<'a, Message> {
    let form = &question.form;
    let mut body = Vec::new();
    if !question.prompt.is_empty() {
        let size = if question.items.is_empty() {
            27.0
        } else {
            23.0
        };
        body.push(prose::prompt(kit, size, &question.prompt));
    }
    if let Form::Text { .. } = form {
        body.extend(kit.field(&answer.field));
    } else if question.items.is_empty() {
        body.push(answers(kit, form, answer, Row::only(answer)));
        body.extend(kit.complaint(&answer.field));
    } else {
        let rows = question.items.iter().enumerate();
        let rows = rows.map(|(index, stated)| item(kit, stated, form, answer, index));
        body.push(kit.column(1.0, rows).into());
    }
    kit.page(body, buttons(question, answer, &kit.look.words))
}

/// Those under the question.
fn buttons(question: &Question, answer: &AnswerDraft, words: &Words) -> Buttons {
    let mut go_on = Button::saying(words, Phrase::Continue, Message::Submit);
    // There Enter starts a new line.
    let types_lines = answer.field.has_several_lines() && answer.field.takes_keys();
    if !types_lines {
        go_on = go_on.main();
    }
    // No option may stay unseen.
    if !question.form.is_typed() {
        go_on = go_on.after_reading();
    }
    let mut buttons = vec![go_on];
    if !question.required {
        // Meant for the last item, it would throw away all the others. Continue leaves items out.
        let has_items_at_stake = !question.items.is_empty() && !answer.is_blank();
        let has_text_at_stake =
            answer.field.has_several_lines() && !answer.field.text.trim().is_empty();
        let skip = giving(words, Phrase::Skip, Input::Answer(vec![]));
        buttons.push(skip.enabled(!has_items_at_stake && !has_text_at_stake));
    }
    if question.audio.is_some() {
        buttons.push(giving(words, Phrase::ListenAgain, Input::Replay));
    }
    buttons
}

/// Those that keys reach. A button box may have to reach the keys on the screen too.
pub fn reachable_buttons(question: &Question, answer: &AnswerDraft, words: &Words) -> Buttons {
    let mut buttons = buttons(question, answer, words);
    // Keys go from item to item, which brings each into view.
    if answer.uses_keys && !question.items.is_empty() {
        let message = if answer.has_next_item(question) {
            Message::NextItem
        } else {
            Message::Submit
        };
        buttons[0] = Button::saying(words, Phrase::Continue, message).main();
    }
    if question.form.is_typed() && !answer.field.takes_keys() {
        let set = match question.form {
            Form::Number { .. } => KeySet::Digits,
            _ => KeySet::Letters,
        };
        buttons.extend(set.rows(&answer.field, words).into_iter().flatten());
    }
    buttons
}

/// What one row is answered with.
fn answers<'a>(
    kit: &Kit<'a, Message>,
    form: &Form,
    answer: &AnswerDraft,
    row: Row,
) -> Element<'a, Message> {
    match form {
        Form::Text { .. } => kit.input(&answer.field),
        Form::Number { .. } => {
            let input = container(kit.input(&answer.field)).width(kit.px(260.0));
            let keypad = kit.keys(KeySet::Digits, &answer.field);
            kit.column(18.0, [input.into(), keypad])
                .align_x(Center)
                .into()
        }
        Form::Choice { choices, .. } => options::choices(kit, choices, row),
        Form::Rating { .. } => scale::rating(kit, &form.options(), form.wording(), row),
        Form::Slider(slider) => scale::slider(kit, slider, row),
        Form::Multiple { choices, .. } => {
            let advice = kit.quiet_line(17.0, kit.say(Phrase::ChooseAny));
            let ticks = options::ticks(kit, choices, answer);
            kit.column(8.0, [advice, ticks]).align_x(Center).into()
        }
    }
}

/// A statement above its own copy of the scale, so that no label is ever scrolled out of sight.
fn item<'a>(
    kit: &Kit<'a, Message>,
    item: &Item,
    form: &Form,
    answer: &AnswerDraft,
    index: usize,
) -> Element<'a, Message> {
    let row = Row {
        index,
        marked: answer.mark_in(index),
        is_item: true,
        is_from_top: false,
    };
    let mut parts = vec![
        prose::statement(kit, 21.0, fit::WIDTH, &item.prompt),
        answers(kit, &item.form(form), answer, row),
    ];
    let has_cursor = answer.cursor == Some(index);
    if let Some(complaint) = answer.field.complaint.as_ref().filter(|_| has_cursor) {
        parts.push(kit.alerting(kit.line(18.0, complaint)));
    }
    let outline = if has_cursor && answer.uses_keys {
        kit.look.palette.ink
    } else {
        Color::TRANSPARENT
    };
    let outline = border::rounded(kit.px(10.0))
        .color(outline)
        .width(kit.px(2.0));
    let framed = container(kit.column(6.0, parts).width(Fill).align_x(kit.near_side()))
        .padding([kit.px(5.0), kit.px(7.0)])
        .style(move |_| container::Style::default().border(outline));
    // A line at the very edge of what scrolls would leave traces.
    let framed = container(framed).padding(kit.px(1.0).ceil());
    kit.revealed(framed.into(), has_cursor)
}

pub fn choose_disks<'a>(
    kit: &Kit<'a, Message>,
    (least, most): (u8, u8),
    answer: &AnswerDraft,
) -> Element<'a, Message> {
    let tower = State::tower(answer.disks(least), Peg::A);
    let counts = answer::disk_counts(least, most);
    let body = [
        pages::title(kit, Phrase::ChooseDisks),
        board::picture(kit, kit.look.style.rules, tower, 560.0, 190.0),
        options::points(kit, &counts, None, Row::only(answer)),
    ];
    kit.page(body, choose_disks_buttons(&kit.look.words))
}

pub fn choose_disks_buttons(words: &Words) -> Buttons {
    vec![Button::saying(words, Phrase::Start, Message::Submit).main()]
}
