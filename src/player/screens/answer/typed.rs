//! Checks the answers that a participant types.

use crate::base::number::{DecimalMark, NumberError};
use crate::base::text;
use crate::engine::language::{Phrase, Words};
use crate::engine::plan::Form;

/// The digit zero on Arabic, Persian and Chinese keyboards. In Unicode, the digits 1 to 9 follow
/// each of these zeros.
const OTHER_ZEROS: [char; 3] = ['٠', '۰', '０'];
const ARABIC_DECIMAL_MARK: char = '٫';

/// Why an answer was not accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rejection {
    Missing,
    NotANumber,
    NotACount,
    /// The text could mean either of these two numbers, as `1,500` can.
    Ambiguous(f64, f64),
    TooSmall {
        min: f64,
    },
    TooLarge {
        max: f64,
    },
}

/// Checks a typed answer, and returns it as it will be stored.
pub fn accept(form: &Form, typed: &str, words: &Words) -> Result<String, Rejection> {
    let answer = text::trim(typed);
    // An empty answer is rejected even if the question is optional. Skipping has its own
    // button, so that pressing Enter twice cannot skip a question by accident.
    if answer.is_empty() {
        return Err(Rejection::Missing);
    }
    let Form::Number { min, max } = *form else {
        return Ok(answer.to_owned());
    };
    let number = typed_number(answer, words)?;
    match (min, max) {
        (Some(min), _) if number < min => Err(Rejection::TooSmall { min }),
        (_, Some(max)) if number > max => Err(Rejection::TooLarge { max }),
        _ => Ok(number.to_string()),
    }
}

impl Rejection {
    /// The message that tells the participant why the answer was rejected.
    pub fn explain(self, words: &Words) -> String {
        match self {
            Rejection::Missing => words.get(Phrase::AnswerNeeded),
            Rejection::NotANumber => words.get(Phrase::NumberNeeded),
            Rejection::NotACount => words.get(Phrase::WholeNumberNeeded),
            Rejection::Ambiguous(one, other) => words.fill(
                Phrase::NumberUnclear,
                &[("a", &words.number(one)), ("b", &words.number(other))],
            ),
            Rejection::TooSmall { min } => {
                words.fill(Phrase::NumberTooSmall, &[("min", &words.number(min))])
            }
            Rejection::TooLarge { max } => {
                words.fill(Phrase::NumberTooLarge, &[("max", &words.number(max))])
            }
        }
    }
}

/// Reads the number of moves that a participant types in a counting trial.
pub fn typed_count(typed: &str) -> Result<u32, Rejection> {
    let digits: String = text::trim(typed).chars().map(western_digit).collect();
    match digits.parse() {
        _ if digits.is_empty() => Err(Rejection::Missing),
        Ok(moves @ 1..) => Ok(moves),
        _ => Err(Rejection::NotACount),
    }
}

/// Reads a typed number. `1.500` is one and a half in a language whose decimal mark is the point,
/// and is rejected as ambiguous in a language that uses the comma.
fn typed_number(typed: &str, words: &Words) -> Result<f64, Rejection> {
    let digits: String = typed.chars().map(western_digit).collect();
    let mark = if words.has_decimal_comma() {
        DecimalMark::Comma
    } else {
        DecimalMark::Point
    };
    mark.parse(&digits).map_err(|cause| match cause {
        NumberError::NotANumber => Rejection::NotANumber,
        NumberError::Ambiguous(one, other) => Rejection::Ambiguous(one, other),
    })
}

fn western_digit(typed: char) -> char {
    if typed == ARABIC_DECIMAL_MARK {
        return '.';
    }
    let digit_from = |zero: char| {
        let value = u32::from(typed).checked_sub(zero.into())?;
        char::from_digit(value, 10)
    };
    OTHER_ZEROS
        .into_iter()
        .find_map(digit_from)
        .unwrap_or(typed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::protocol;

    /// Returns the answer as it is stored, or the message that rejects it. `top` holds top-level keys
    /// of the session file, and `field` holds the question's keys.
    fn answer(top: &str, field: &str, typed: &str) -> Result<String, String> {
        let text = format!(
            "{top}
             field = {{ name = 'n', {field} }}
             block = {{ trials = {{ disks = 1 }} }}"
        );
        let study = protocol(&text).unwrap();
        let words = study.setup.words();
        let accepted = accept(&study.fields[0].form, typed, &words);
        accepted.map_err(|rejection| rejection.explain(&words))
    }

    #[test]
    fn answers_are_checked_in_the_participants_language() {
        let age = |typed| answer("language = 'de'", "min = 5, max = 110", typed);
        for (typed, stored) in [(" 7,5", "7.5"), ("٤٢", "42"), ("110", "110")] {
            assert_eq!(age(typed).unwrap(), stored);
        }
        for typed in ["", "x", "4.9", "111"] {
            assert!(age(typed).unwrap_err().contains("Bitte"), "{typed}");
        }
    }

    #[test]
    fn a_typed_number_follows_the_decimal_mark_of_the_language() {
        let number = |top, typed| answer(top, "type = 'number'", typed);
        for german in ["language = 'de'", "text = { decimal_mark = ',' }"] {
            assert_eq!(number(german, "1,500").unwrap(), "1.5");
            assert_eq!(number(german, "1.500,5").unwrap(), "1500.5");
            assert_eq!(number(german, "1.5").unwrap(), "1.5");
            let question = number(german, "1.500").unwrap_err();
            assert!(question.contains("1,5 "), "{question}");
            assert!(question.contains("1500"), "{question}");
        }
        assert_eq!(number("", "1.500").unwrap(), "1.5");
        assert_eq!(
            number("", "1,500").unwrap_err(),
            "Do you mean 1500 or 1.5? Please type that."
        );
    }
}
