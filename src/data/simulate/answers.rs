//! What a synthetic participant answers.

use crate::base::random::Random;
use crate::engine::plan::{Form, Question, Ticks};

/// That a question with a right answer gets it, and no guess.
const KNOWING_CHANCE: f64 = 0.7;
/// The width of the range that a number is drawn from, if its question leaves an end open.
const OPEN_RANGE: f64 = 50.0;
/// A number with no limits at all is taken for an adult's age.
const YOUNGEST_AGE: f64 = 18.0;

/// A text for each part of the question.
pub fn to(question: &Question, random: &mut Random) -> Vec<String> {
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

/// One at least is ticked.
fn some_ticks(count: usize, exclusive: &[usize], random: &mut Random) -> Vec<String> {
    let mut ticks = Ticks::new(exclusive);
    while ticks.is_empty() {
        for _ in 0..=random.below(count) {
            ticks.toggle(random.below(count));
        }
    }
    ticks.stored(count)
}

/// A whole number, as far as the limits allow.
fn number_between(min: Option<f64>, max: Option<f64>, random: &mut Random) -> f64 {
    let least = match (min, max) {
        (Some(min), _) => min,
        // From zero, unless the maximum is too low to leave the whole range.
        (None, Some(max)) => max.min(OPEN_RANGE) - OPEN_RANGE,
        (None, None) => YOUNGEST_AGE,
    };
    let most = max.unwrap_or(least + OPEN_RANGE);
    let number = least + (most - least) * random.fraction();
    number.round().clamp(least, most)
}
