//! Scores answers, both as rows of answers.csv and as cells of summary.csv and trials.csv.

mod columns;
pub mod wide;

pub use columns::COLUMNS;

use super::late::Lateness;
use crate::base::time::Micros;
use crate::engine::plan::{Form, Question, TICKED};
use crate::engine::session::event::Answer;

/// The answer to one part of a question.
#[derive(Clone, Debug)]
pub struct AnswerScore {
    pub block: Option<String>,
    pub trial: Option<u32>,
    /// The number of the legal move that the question's interruption followed.
    pub move_number: Option<u32>,
    /// Whether the question timed out. `None` unless the question was part of an interruption.
    pub timed_out: Option<bool>,
    pub question: String,
    pub item: String,
    /// The name of this answer's column in summary.csv or trials.csv.
    pub column: String,
    pub value: Option<f64>,
    pub text: String,
    pub is_correct: Option<bool>,
    pub latency: Option<Micros>,
    pub quiz_try: Option<u32>,
    pub lateness: Lateness,
}

/// Scores an answer, with one result for each part of its question. `block` is the block that the
/// question was asked in.
pub fn score(
    question: &Question,
    answer: &Answer,
    block: Option<&String>,
    move_number: Option<u32>,
    lateness: Lateness,
) -> Vec<AnswerScore> {
    let form = &question.form;
    let mut scores = Vec::new();
    for (part, given) in question.parts().into_iter().zip(answer.given()) {
        let (value, text) = match form {
            Form::Multiple { .. } if given.is_empty() => (None, String::new()),
            Form::Multiple { .. } => (Some(f64::from(given == TICKED)), part.wording),
            _ => {
                let value = form.number_of(given);
                let is_only_a_number = form.is_numeric() && value.is_some();
                let text = if is_only_a_number { "" } else { given };
                (value, text.to_owned())
            }
        };
        scores.push(AnswerScore {
            block: block.cloned(),
            trial: answer.trial(),
            move_number,
            timed_out: answer.in_trial.map(|_| answer.timed_out),
            question: question.name.clone(),
            item: part.name,
            column: part.column,
            value,
            text,
            is_correct: question.is_correct(answer.given()),
            latency: answer.latency_ms,
            quiz_try: answer.quiz_try,
            lateness,
        });
    }
    scores
}
