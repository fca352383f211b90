//! Draws a simulated participant's answers to questions.

use crate::base::random::Random;
use crate::engine::plan::{Form, Question, Ticks};

/// The probability that the participant knows the right answer to a question that has one.
/// Otherwise they guess.
const KNOWING_CHANCE: f64 = 0.7;
/// The width of the range that a number is drawn from, if its question leaves an end open.
const OPEN_RANGE: f64 = 50.0;
/// The least answer to a number question that has no limits. Such a question is assumed to ask for
/// an adult's age.
const YOUNGEST_AGE: f64 = 18.0;

/// Draws an answer, with one text for each part of the question.
pub fn draw(question: &Question, random: &mut Random) -> Vec<String> {
    if let Some(correct) = &question.correct
        && random.fraction() < KNOWING_CHANCE
    {
        return correct.clone();
    }
    let form = &question.form;
    match form {
        Form::Text { .. } => vec!["simulated".into()],
        Form::Number { min, max } => vec![number_between(*min, *max, random).to_string()],
        Form::Choice { .. } | Form::Rating { .. } | Form::Slider(_) => {
            let options = form.options();
            let parts = question.parts().into_iter();
            parts.map(|_| random.pick(&options).clone()).collect()
        }
        Form::Multiple { choices, exclusive } => some_ticks(choices.len(), exclusive, random),
    }
}

/// Ticks some of the choices at random, and at least one.
fn some_ticks(count: usize, exclusive: &[usize], random: &mut Random) -> Vec<String> {
    let mut ticks = Ticks::new(exclusive);
    while ticks.is_empty() {
        for _ in 0..=random.below(count) {
            ticks.toggle(random.below(count));
        }
    }
    ticks.stored(count)
}

/// Draws a number within the limits. It is a whole number if the limits allow one.
fn number_between(min: Option<f64>, max: Option<f64>, random: &mut Random) -> f64 {
    let least = match (min, max) {
        (Some(min), _) => min,
        // With only a maximum, the range starts at zero, or lower if the maximum is below
        // `OPEN_RANGE`.
        (None, Some(max)) => max.min(OPEN_RANGE) - OPEN_RANGE,
        (None, None) => YOUNGEST_AGE,
    };
    let most = max.unwrap_or(least + OPEN_RANGE);
    let number = least + (most - least) * random.fraction();
    number.round().clamp(least, most)
}
