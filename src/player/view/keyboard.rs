//! The keys on the screen, for a touch screen or a button box.

use super::{Button, Edit, Field};
use crate::engine::language::{Phrase, Words};

/// An alphabet with more letters than this takes three rows of keys, and not two.
const MAX_LETTERS_IN_TWO_ROWS: usize = 32;

/// A set of keys on the screen.
#[derive(Clone, Copy)]
pub enum KeySet {
    Letters,
    Digits,
    /// Only the digits, with no sign or decimal mark.
    WholeNumber,
}

impl KeySet {
    /// The button that shows or hides the keys on the screen.
    pub fn toggle<M>(field: &Field, words: &Words) -> Button<M> {
        let button = Button::editing(words.get(Phrase::Keyboard), Edit::ToggleKeys);
        button.in_markdown().small().chosen(field.shows_keys)
    }

    /// The keys, row by row. They run from the left in every language, as on a real keyboard.
    pub fn rows<M>(self, field: &Field, words: &Words) -> Vec<Vec<Button<M>>> {
        let delete = Button::editing(words.get(Phrase::Delete), Edit::Delete).in_markdown();
        let mut digits = character_keys("1234567890".chars());
        match self {
            KeySet::Digits => {
                let signs = format!("-{}", words.get(Phrase::DecimalMark));
                let mut last_row = character_keys(signs.chars());
                last_row.push(delete);
                vec![digits, last_row]
            }
            KeySet::WholeNumber => {
                // These keys stand in one row, which has no room for the word "Delete".
                digits.push(Button::editing("←", Edit::Delete));
                vec![digits]
            }
            KeySet::Letters => {
                let space = Button::editing(words.get(Phrase::Space), Edit::Push(' '));
                let case = Button::editing("a/A", Edit::ToggleCase);
                digits.extend(character_keys("-_./".chars()));
                let mut rows = vec![digits];
                rows.extend(letter_rows(field, words));
                rows.push(vec![case, space.in_markdown(), delete]);
                rows
            }
        }
    }
}

fn letter_rows<M>(field: &Field, words: &Words) -> Vec<Vec<Button<M>>> {
    let alphabet = words.get(Phrase::Letters);
    let letters: Vec<char> = if field.is_upper_case {
        capitals_of(&alphabet)
    } else {
        alphabet.chars().collect()
    };
    let row_count = if letters.len() > MAX_LETTERS_IN_TWO_ROWS {
        3
    } else {
        2
    };
    let row_length = letters.len().div_ceil(row_count).max(1);
    letters
        .chunks(row_length)
        .map(|row| character_keys(row.iter().copied()))
        .collect()
}

fn capitals_of(alphabet: &str) -> Vec<char> {
    let capital = |letter: char| match letter {
        // The capital of ß is two letters, which would not fit on one key.
        'ß' => letter,
        // In Turkish, I is the capital of ı.
        'i' if alphabet.contains('ı') => 'İ',
        _ => letter.to_uppercase().next().unwrap_or(letter),
    };
    alphabet.chars().map(capital).collect()
}

fn character_keys<M>(characters: impl Iterator<Item = char>) -> Vec<Button<M>> {
    let key = |character| Button::editing(character, Edit::Push(character));
    characters.map(key).collect()
}

#[cfg(test)]
mod tests {
    use super::capitals_of;

    #[test]
    fn each_letter_has_a_capital_of_its_own() {
        assert_eq!(capitals_of("isäß"), ['I', 'S', 'Ä', 'ß']);
        assert_eq!(capitals_of("isış"), ['İ', 'S', 'I', 'Ş']);
    }
}
