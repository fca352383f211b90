//! The view of a question, and of the choice of how many disks to play with.

mod options;
mod scale;

use options::AnswerRow;

use super::answer::{self, AnswerDraft};
use super::{Message, pages};
use crate::engine::language::{Phrase, Words};
use crate::engine::plan::{Form, Item, Question};
use crate::engine::session::Input;
use crate::engine::tower::{Peg, State};
use crate::player::Styling;
use crate::player::view::{Button, ItemRow, KeySet, PagePart, Text, View};

pub fn view(question: &Question, answer: &AnswerDraft, styling: &Styling) -> View<Message> {
    let form = &question.form;
    let has_items = !question.items.is_empty();
    let mut body = Vec::new();
    if !question.prompt.is_empty() {
        let size = if has_items { 23.0 } else { 27.0 };
        body.push(Text::prompt(size, &question.prompt).into());
    }
    if has_items {
        let items = question.items.iter().enumerate();
        let rows = items.map(|(index, item)| item_row(item, index, form, answer, styling));
        body.push(PagePart::Items(rows.collect()));
    } else {
        body.push(answers(form, answer, AnswerRow::only(answer), styling));
        // A text field shows its complaint itself, above the keys on the screen.
        if !matches!(form, Form::Text { .. }) {
            body.extend(answer.field.complaint.clone().map(PagePart::Complaint));
        }
    }
    let mut view = View::page(body, buttons(question, answer, &styling.words));
    adapt_to_keys(&mut view.tab_order, question, answer, &styling.words);
    view
}

pub fn choose_disks(least: u8, most: u8, answer: &AnswerDraft, styling: &Styling) -> View<Message> {
    let tower = State::tower(answer.disks(least), Peg::A);
    let counts = answer::disk_counts(least, most);
    let body = [
        pages::title(Phrase::ChooseDisks, styling),
        PagePart::Picture(styling.style.rules, tower),
        PagePart::Options(AnswerRow::only(answer).points(&counts, None, styling)),
    ];
    let start = Button::saying(&styling.words, Phrase::Start, Message::Submit);
    View::page(body, vec![start.main()])
}

/// The buttons under a question. Continue is always the first.
fn buttons(question: &Question, answer: &AnswerDraft, words: &Words) -> Vec<Button<Message>> {
    let mut go_on = Button::saying(words, Phrase::Continue, Message::Submit);
    // In a field of several lines, Enter starts a new line and must not submit the answer.
    let types_lines = answer.field.has_several_lines() && answer.field.takes_keys();
    if !types_lines {
        go_on = go_on.main();
    }
    // The participant must have been shown every option before they can submit one.
    if !question.form.is_typed() {
        go_on = go_on.after_reading();
    }
    let mut buttons = vec![go_on];
    if !question.required {
        // Somebody who pressed Skip to skip the last item would discard their other answers. So
        // Skip is disabled once there are any, and Continue leaves unanswered items out.
        let has_items_at_stake = !question.items.is_empty() && !answer.is_blank();
        let has_text_at_stake =
            answer.field.has_several_lines() && !answer.field.text.trim().is_empty();
        let skip = pages::giving(words, Phrase::Skip, Input::Answer(vec![]));
        buttons.push(skip.enabled(!has_items_at_stake && !has_text_at_stake));
    }
    if question.audio.is_some() {
        buttons.push(pages::giving(words, Phrase::ListenAgain, Input::Replay));
    }
    buttons
}

/// Changes a question's buttons into those that keys reach.
fn adapt_to_keys(
    buttons: &mut Vec<Button<Message>>,
    question: &Question,
    answer: &AnswerDraft,
    words: &Words,
) {
    // Enter goes from item to item. That scrolls each into view, so no arrow has to ask for it.
    if answer.uses_keys && !question.items.is_empty() {
        let message = if answer.has_next_item(question) {
            Message::NextItem
        } else {
            Message::Submit
        };
        buttons[0] = Button::saying(words, Phrase::Continue, message).main();
    }
    // A button box has to reach the keys on the screen too.
    if question.form.is_typed() && !answer.field.takes_keys() {
        let set = match question.form {
            Form::Number { .. } => KeySet::Digits,
            _ => KeySet::Letters,
        };
        buttons.extend(set.rows(&answer.field, words).concat());
    }
}

/// The controls with which one row of a question is answered.
fn answers(
    form: &Form,
    answer: &AnswerDraft,
    row: AnswerRow,
    styling: &Styling,
) -> PagePart<Message> {
    match form {
        Form::Text { .. } => PagePart::Field(answer.field.clone()),
        Form::Number { .. } => PagePart::Keypad(answer.field.clone()),
        Form::Choice { choices, .. } => PagePart::Options(row.choices(choices, styling)),
        Form::Rating { .. } => scale::rating(&form.options(), form.wording(), row, styling),
        Form::Slider(slider) => scale::slider(slider, row, styling),
        Form::Multiple { choices, .. } => options::ticks(choices, answer, styling),
    }
}

fn item_row(
    item: &Item,
    index: usize,
    form: &Form,
    answer: &AnswerDraft,
    styling: &Styling,
) -> ItemRow<Message> {
    let row = AnswerRow {
        index,
        marked: answer.mark_in(index),
        is_item: true,
    };
    let has_cursor = answer.cursor == Some(index);
    let complaint = answer.field.complaint.as_ref().filter(|_| has_cursor);
    ItemRow {
        statement: Text::statement(21.0, styling.page.width, &item.prompt),
        answers: answers(&item.form(form), answer, row, styling),
        complaint: complaint.map(|complaint| Text::phrase(18.0, complaint).alert()),
        has_cursor,
        is_outlined: has_cursor && answer.uses_keys,
    }
}
