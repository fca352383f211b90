//! Checks that a logged answer is one that its question takes.

use super::difference;
use super::fault::Departure;
use crate::engine::plan::{
    Form, MAX_ANSWER_LENGTH, MAX_LONG_ANSWER_LENGTH, Question, Slider, TICKED, Ticks,
};
use crate::engine::session::event::Answer;

/// Checks that a logged answer is one that its question takes. `occasion` holds the block, the
/// trial and the try of a quiz that the answer must belong to, and whether its time ran out.
pub fn check(answer: &Answer, question: &Question, occasion: Answer) -> Result<(), Departure> {
    let due = Answer {
        name: question.name.clone(),
        value: answer.value.clone(),
        parts: answer.parts.clone(),
        latency_ms: answer.latency_ms,
        ..occasion
    };
    let subject = format_args!("the answer to `{}`", question.name);
    difference::check(subject, answer, &due)?;

    let given = answer.given();
    let is_blank = given.iter().all(String::is_empty);
    let has_value_beside_parts = !answer.parts.is_empty() && !answer.value.is_empty();
    let is_taken = given.len() == question.parts().len()
        && !has_value_beside_parts
        && (is_blank || (!answer.timed_out && takes(&question.form, given)));
    if !is_taken {
        return Err(Departure::WrongAnswer {
            question: question.name.clone(),
            answer: given.join(", ").escape_debug().to_string(),
        });
    }
    if question.required && !answer.timed_out && given.iter().any(String::is_empty) {
        return Err(Departure::MissingAnswer(question.name.clone()));
    }
    Ok(())
}

/// Whether a form takes these texts, one for each part. An item that was left out is empty.
fn takes(form: &Form, given: &[String]) -> bool {
    let mut texts = given.iter().filter(|text| !text.is_empty());
    match form {
        Form::Text { lines: 1 } => texts.all(|text| text.chars().count() <= MAX_ANSWER_LENGTH),
        Form::Text { .. } => texts.all(|text| text.chars().count() <= MAX_LONG_ANSWER_LENGTH),
        Form::Number { min, max } => {
            let range = min.unwrap_or(f64::MIN)..=max.unwrap_or(f64::MAX);
            texts.all(|text| text.parse().is_ok_and(|number| range.contains(&number)))
        }
        Form::Rating { least, most, .. } => texts.all(|text| {
            let is_point = |point: i32| (*least..=*most).contains(&point);
            (text.parse()).is_ok_and(|point| is_point(point) && point.to_string() == *text)
        }),
        Form::Slider(slider) => texts.all(|text| is_step_of(slider, text)),
        Form::Choice { .. } => {
            let options = form.options();
            texts.all(|text| options.contains(text))
        }
        Form::Multiple { exclusive, .. } => {
            let mut ticks = Ticks::new(exclusive);
            for choice in (0..given.len()).filter(|&choice| given[choice] == TICKED) {
                ticks.toggle(choice);
            }
            !ticks.is_empty() && ticks.stored(given.len()) == given
        }
    }
}

fn is_step_of(slider: &Slider, text: &str) -> bool {
    text.parse().is_ok_and(|value: f64| {
        let index = ((value - slider.min) / slider.step).round() as usize;
        index <= slider.steps() && slider.value_at(index).to_string() == text
    })
}
