//! An answer that has not been submitted yet: to a question, to a counting trial, or the number of
//! disks.

mod keys;
mod typed;

use std::collections::BTreeMap;

use typed::{Rejection, accept, typed_count};

use super::Message;
use crate::engine::language::Words;
use crate::engine::plan::{Bindings, Form, Question, Ticks};
use crate::engine::session::{Input, Screen};
use crate::player::view::Field;

const USUAL_DISKS: u8 = 3;

/// What has been typed or marked, and not yet submitted. No question has anything marked
/// beforehand, because that would bias the answer.
#[derive(Default)]
pub struct AnswerDraft {
    pub field: Field,
    /// The index of the marked option, for each row that has one. Each item is a row.
    marks: BTreeMap<usize, usize>,
    /// The choices that are ticked, in a question that takes several answers.
    pub ticks: Ticks,
    /// The row that the participant is at, or the choice in a question that takes several answers.
    pub cursor: Option<usize>,
    /// The latest change was made by a key, so the cursor is shown.
    pub uses_keys: bool,
    recent_keys: keys::RecentKeys,
}

/// The numbers of disks to choose from.
pub fn disk_counts(least: u8, most: u8) -> Vec<String> {
    (least..=most).map(|disks| disks.to_string()).collect()
}

impl AnswerDraft {
    pub fn for_screen(screen: &Screen, keys: &Bindings) -> AnswerDraft {
        let mut draft = AnswerDraft::default();
        if let Screen::Question(question) = screen {
            let lines = match question.form {
                Form::Text { lines } => lines,
                _ => 1,
            };
            draft.field = Field::with_lines(lines, keys.keyboard);
            if let Form::Multiple { exclusive, .. } = &question.form {
                draft.ticks = Ticks::new(exclusive);
            }
        }
        // A trial that is about to start may be a counting trial, whose answer is typed.
        if screen.is_trial() {
            draft.field = Field::with_lines(1, keys.keyboard);
        }
        if let Screen::Choose(least, most) = *screen {
            let usual = USUAL_DISKS.min(most).saturating_sub(least);
            draft.marks.insert(0, usual.into());
        }
        draft
    }

    pub fn mark_in(&self, row: usize) -> Option<usize> {
        self.marks.get(&row).copied()
    }

    /// Takes a message that marks, ticks or points at something. Any other changes nothing.
    pub fn change(&mut self, message: &Message) {
        match *message {
            Message::Mark { row, option } => self.mark(row, option),
            Message::Tick(choice) => self.toggle(choice),
            Message::NextItem => self.go_to_next_item(),
            Message::PointAt(place) => self.point_at(place),
            _ => {}
        }
    }

    fn mark(&mut self, row: usize, option: usize) {
        self.marks.insert(row, option);
        self.point_at(row);
    }

    fn toggle(&mut self, choice: usize) {
        self.ticks.toggle(choice);
        self.point_at(choice);
    }

    fn point_at(&mut self, place: usize) {
        self.cursor = Some(place);
        self.uses_keys = false;
        self.field.complaint = None;
    }

    /// The number of disks that is marked, where `least` is the first on offer.
    pub fn disks(&self, least: u8) -> u8 {
        least + self.mark_in(0).unwrap_or(0) as u8
    }

    /// Returns the input that submits the answer. If the answer cannot be accepted, it returns
    /// `None` and puts the reason in the field's complaint.
    pub fn submit(&mut self, screen: &Screen, words: &Words) -> Option<Input> {
        let question = match screen {
            Screen::Question(question) => question,
            Screen::Choose(least, _) => return Some(Input::Choose(self.disks(*least))),
            Screen::Count => return self.count(words),
            _ => return None,
        };
        self.recent_keys = keys::RecentKeys::default();
        match self.answers(question, words) {
            Ok(answers) => Some(Input::Answer(answers)),
            Err(rejection) => {
                // The cursor goes to the first unanswered item. If there are no items it is
                // removed, so that a button box's middle key can reach Skip.
                self.cursor = (0..question.items.len()).find(|row| !self.marks.contains_key(row));
                self.field.complaint = Some(rejection.explain(words));
                None
            }
        }
    }

    fn count(&mut self, words: &Words) -> Option<Input> {
        match typed_count(&self.field.text) {
            Ok(moves) => Some(Input::Count(moves)),
            Err(rejection) => {
                self.field.complaint = Some(rejection.explain(words));
                None
            }
        }
    }

    /// Whether Enter leads to the next item, and does not submit the page.
    pub fn has_next_item(&self, question: &Question) -> bool {
        let Some(row) = self.cursor.filter(|_| self.uses_keys) else {
            return false;
        };
        let may_pass = self.marks.contains_key(&row) || !question.required;
        may_pass && row + 1 < question.items.len()
    }

    fn go_to_next_item(&mut self) {
        self.recent_keys = keys::RecentKeys::default();
        self.cursor = self.cursor.map(|row| row + 1);
    }

    fn answers(&self, question: &Question, words: &Words) -> Result<Vec<String>, Rejection> {
        let form = &question.form;
        if form.is_typed() {
            return Ok(vec![accept(form, &self.field.text, words)?]);
        }
        // Even an optional question is skipped only by its Skip button, which a double press of
        // Continue cannot reach.
        if self.is_blank() {
            return Err(Rejection::Missing);
        }
        let options = form.options();
        if let Form::Multiple { .. } = form {
            return Ok(self.ticks.stored(options.len()));
        }
        let answer_in = |row| match self.mark_in(row).and_then(|index| options.get(index)) {
            Some(option) => Ok(option.clone()),
            None if question.required => Err(Rejection::Missing),
            None => Ok(String::new()),
        };
        (0..question.items.len().max(1)).map(answer_in).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.marks.is_empty() && self.ticks.is_empty()
    }
}
