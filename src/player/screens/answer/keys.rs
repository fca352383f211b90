//! Answering with a keyboard or a button box.

use super::{AnswerDraft, disk_counts};
use crate::engine::plan::{Form, Question};
use crate::engine::session::Screen;
use crate::player::Styling;
use crate::player::input::{Key, KeyName, Named};

/// Moving a slider from end to end takes at least this many presses, however long the strides grow.
const LEAST_PRESSES: usize = 10;

/// What has to be remembered of the latest keys, because it changes what the next key does.
#[derive(Default)]
pub struct RecentKeys {
    /// The number that is being typed.
    typed: String,
    /// How many presses in a row have gone the same way. Its sign is their direction.
    run: isize,
}

impl AnswerDraft {
    /// Returns whether the key has changed the answer or moved the cursor.
    pub fn press(&mut self, key: &Key, screen: &Screen, styling: &Styling) -> bool {
        let is_used = match screen {
            Screen::Choose(least, most) => {
                self.choose_disks(key, &disk_counts(*least, *most), styling)
            }
            Screen::Question(question) => match &question.form {
                Form::Text { .. } | Form::Number { .. } => false,
                Form::Multiple { choices, .. } => self.tick_by_key(key, choices.len(), styling),
                Form::Choice { .. } | Form::Rating { .. } | Form::Slider(_) => {
                    self.mark_by_key(key, question, styling)
                }
            },
            _ => false,
        };
        self.uses_keys |= is_used;
        is_used
    }

    /// Changes the number of disks. The up and down arrows add and remove a disk too.
    fn choose_disks(&mut self, key: &Key, counts: &[String], styling: &Styling) -> bool {
        if key.continues(&styling.keys) {
            return false;
        }
        let step = key.step(styling).or(vertical_step(key).map(|down| -down));
        let marked = match step {
            Some(step) => Some(stepped(self.mark_in(0), step as isize, counts.len())),
            None => self.recent_keys.option_typed(key, counts),
        };
        let Some(index) = marked else { return false };
        self.mark(0, index);
        true
    }

    fn tick_by_key(&mut self, key: &Key, count: usize, styling: &Styling) -> bool {
        let is_continue_of_box = styling.keys.go_on.is_some_and(|own| key.is_bound_to(own));
        let is_middle = key.is_middle_of_box(&styling.keys);
        if is_continue_of_box {
            return false;
        }
        if let Some(step) = key.step(styling).or(vertical_step(key)) {
            self.point_at(stepped(self.cursor, step as isize, count));
            return true;
        }
        let choice = if is_middle || key.is(Named::Space) {
            // After a choice was ticked with the mouse, Space continues, as it does elsewhere.
            self.cursor.filter(|_| self.uses_keys)
        } else {
            key.digit().and_then(|digit| counted_from_one(digit, count))
        };
        let Some(choice) = choice else { return false };
        self.toggle(choice);
        true
    }

    fn mark_by_key(&mut self, key: &Key, question: &Question, styling: &Styling) -> bool {
        if key.continues(&styling.keys) {
            return false;
        }
        if key.is_middle_of_box(&styling.keys) {
            return self.take_back(question);
        }
        if key.is(Named::Backspace) {
            self.recent_keys = RecentKeys::default();
            return self.unmark(question);
        }
        let rows = question.items.len();
        if let Some(step) = vertical_step(key).filter(|_| rows > 0 && key.step(styling).is_none()) {
            self.recent_keys = RecentKeys::default();
            self.point_at(stepped(self.cursor, step as isize, rows));
            return true;
        }
        let row = self.cursor.unwrap_or(0);
        let form = &question.form;
        let marked = match key.step(styling) {
            Some(step) => Some(self.recent_keys.option_reached(
                self.mark_in(row),
                step as isize,
                form,
            )),
            None => self.recent_keys.option_typed(key, &form.options()),
        };
        let Some(index) = marked else { return false };
        self.mark(row, index);
        true
    }

    /// Deals with the middle key of a button box, which unmarks an optional answer or else goes up
    /// a row. It moves the focus only while nothing is marked, so Skip never discards an answer.
    fn take_back(&mut self, question: &Question) -> bool {
        if self.is_blank() {
            return false;
        }
        if !self.unmark(question) {
            self.point_at(self.cursor.unwrap_or(0).saturating_sub(1));
        }
        self.recent_keys = RecentKeys::default();
        true
    }

    /// Returns whether the cursor's row had a mark that could be withdrawn.
    fn unmark(&mut self, question: &Question) -> bool {
        let row = self.cursor.unwrap_or(0);
        !question.required && self.marks.remove(&row).is_some()
    }
}

impl RecentKeys {
    /// The option that an arrow key leads to. A slider is first marked in its middle, and its
    /// strides then grow until the direction changes.
    fn option_reached(&mut self, marked: Option<usize>, step: isize, form: &Form) -> usize {
        let count = form.option_count();
        self.typed.clear();
        if !matches!(form, Form::Slider(_)) {
            return stepped(marked, step, count);
        }
        if marked.is_none() {
            return count / 2;
        }
        self.run = if self.run.signum() == step {
            self.run + step
        } else {
            step
        };
        // The first three presses are single steps, so that a small correction is possible.
        let stride = self.run.unsigned_abs().saturating_sub(2).pow(2);
        let longest = (count / LEAST_PRESSES).max(1);
        stepped(marked, step * stride.clamp(1, longest) as isize, count)
    }

    /// The option that a typed character chooses. If the options are numbers, the keys spell one of
    /// them, and 0 alone may stand for 10. If they are words, the digit 1 chooses the first.
    fn option_typed(&mut self, key: &Key, options: &[String]) -> Option<usize> {
        if options.iter().all(|option| option.parse::<f64>().is_err()) {
            return counted_from_one(key.digit()?, options.len());
        }
        let character = match key.name {
            KeyName::Character(',') => '.',
            KeyName::Character(character @ ('0'..='9' | '-' | '.')) => character,
            _ => return None,
        };
        self.run = 0;
        self.typed.push(character);
        if !options.iter().any(|option| option.starts_with(&self.typed)) {
            self.typed = character.to_string();
        }
        let position_of = |number: &str| options.iter().position(|option| option == number);
        match self.typed.as_str() {
            "0" => position_of("0").or(position_of("10")),
            typed => position_of(typed),
        }
    }
}

/// Returns 1 for the down arrow, and -1 for the up arrow.
fn vertical_step(key: &Key) -> Option<i32> {
    match key.name {
        KeyName::Named(Named::ArrowDown) => Some(1),
        KeyName::Named(Named::ArrowUp) => Some(-1),
        _ => None,
    }
}

/// The index after a step. With nothing marked, a step forwards reaches the first option, and a
/// step backwards reaches the last.
fn stepped(from: Option<usize>, step: isize, count: usize) -> usize {
    let last = count - 1;
    match from {
        Some(index) => index.saturating_add_signed(step).min(last),
        None if step < 0 => last,
        None => 0,
    }
}

fn counted_from_one(digit: u32, count: usize) -> Option<usize> {
    let index = (digit as usize).checked_sub(1)?;
    (index < count).then_some(index)
}
