//! An answer in the making: a question's, or the number of disks.

use iced::keyboard::key::Named;

use crate::language::Words;
use crate::session::{Input, Screen};
use crate::ui::input::Key;
use crate::ui::widgets::{Field, Look};

const USUAL_DISKS: u8 = 3;

/// What has been typed or marked, and not yet submitted.
#[derive(Default)]
pub struct AnswerDraft {
    pub field: Field,
    /// An index into the options. No rating is marked beforehand, which would lean on the answer.
    pub selected: Option<usize>,
}

/// What there is to pick from on a screen.
pub fn options(screen: &Screen) -> Vec<String> {
    if let Screen::Question(question) = screen {
        question.options()
    } else if let Screen::Choose(least, most) = *screen {
        (least..=most).map(|disks| disks.to_string()).collect()
    } else {
        vec![]
    }
}

impl AnswerDraft {
    pub fn select(&mut self, index: usize) {
        self.selected = Some(index);
        self.field.complaint = None;
    }

    /// The option that is marked. Among numbers of disks, one is from the start.
    pub fn selection(&self, screen: &Screen) -> Option<usize> {
        let Screen::Choose(least, most) = *screen else {
            return self.selected;
        };
        let usual = USUAL_DISKS.min(most).saturating_sub(least);
        Some(self.selected.unwrap_or(usual.into()))
    }

    /// The number of disks that is marked, on the screen that asks for one.
    pub fn disks(&self, screen: &Screen) -> Option<u8> {
        options(screen).get(self.selection(screen)?)?.parse().ok()
    }

    /// The option that a key marks, if it marks one.
    pub fn option_for_key(&self, key: &Key, screen: &Screen, look: &Look) -> Option<usize> {
        let options = options(screen);
        let last = options.len().checked_sub(1)?;
        if key.continues(&look.keys) {
            return None;
        }
        let Some(step) = step_of(key, screen, look) else {
            return option_for_digit(key.digit()?, &options);
        };
        Some(match self.selection(screen) {
            Some(index) => index.saturating_add_signed(step as isize).min(last),
            None if step < 0 => last,
            None => 0,
        })
    }

    /// `None` if the answer is not accepted. The field then has a complaint.
    pub fn submit(&mut self, screen: &Screen, words: &Words) -> Option<Input> {
        let Screen::Question(question) = screen else {
            return self.disks(screen).map(Input::Choose);
        };
        let options = question.options();
        let marked = self.selected.and_then(|index| options.get(index));
        match question.accept(marked.unwrap_or(&self.field.text), words) {
            Ok(answer) => {
                self.field.complaint = None;
                Some(Input::Answer(answer))
            }
            Err(rejection) => {
                self.field.complaint = Some(rejection.explain(words));
                None
            }
        }
    }
}

/// Up and down count disks. On a question they scroll.
fn step_of(key: &Key, screen: &Screen, look: &Look) -> Option<i32> {
    let is_about_disks = matches!(screen, Screen::Choose(..));
    if is_about_disks && key.is(Named::ArrowUp) {
        Some(1)
    } else if is_about_disks && key.is(Named::ArrowDown) {
        Some(-1)
    } else {
        key.step(look)
    }
}

/// Among numbers a digit names its own, and 0 stands for 10. Among words it counts from 1.
fn option_for_digit(digit: u32, options: &[String]) -> Option<usize> {
    let is_numbered = options.iter().any(|option| option.parse::<u32>().is_ok());
    if !is_numbered {
        let index = (digit as usize).checked_sub(1)?;
        return (index < options.len()).then_some(index);
    }
    let position_of = |number: u32| {
        options
            .iter()
            .position(|option| *option == number.to_string())
    };
    match digit {
        0 => position_of(0).or(position_of(10)),
        _ => position_of(digit),
    }
}
