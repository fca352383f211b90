//! The columns of answers.csv.

use super::AnswerScore;
use crate::engine::measure::Cell;
use crate::engine::measure::column::{Column, columns};
use crate::engine::measure::late::is_late;

/// The columns of answers.csv that are about the answer.
pub const COLUMNS: &[Column<AnswerScore>] = columns! { answer =>
    /// The block's name. Empty for a field, which is asked before any.
    block: Text = answer.block.as_deref();

    /// The trial that the question followed or interrupted. Empty for any other question.
    trial: Integer = answer.trial;

    /// The question, as its columns in summary.csv or trials.csv are named, but for any field_.
    question: Text = answer.question.as_str();

    /// The item, or the choice of a multiple. Empty for a question of one part.
    item: Text = answer.item.as_str();

    /// The number as it was answered, a choice's code, or 1 for a ticked choice and 0 for another.
    /// Empty for a choice that is no point of its scale.
    value: Number = answer.value.map(Cell::Number);

    /// What was typed, or the choice. Empty for a number or a scale. With no value either, the
    /// question was skipped or timed out.
    text: Text = answer.text.as_str();

    /// The whole answer was right. Empty if the question has no right answer.
    correct: Flag = answer.is_correct;

    /// From the question's appearance until its page was submitted, without pauses. The rows of
    /// one page share it.
    latency_ms: Milliseconds = answer.latency;

    /// Which try at a quiz this is, from 1. Empty for any other question.
    quiz_try if Quiz: Integer = answer.quiz_try;

    /// The program stalled before the question was drawn or at an input that latency_ms may rest
    /// on. Empty as in moves.csv.
    maybe_late: Flag = is_late(answer.lateness);

    /// The legal move that the question's interruption followed, as in moves.csv. Empty for any
    /// other kind of question.
    move_number if Interruption: Integer = answer.move_number;

    /// An interruption's question was still showing when its duration_s ran out, and so has no
    /// answer. Empty for any other kind of question.
    timed_out if Interruption: Flag = answer.timed_out;
};
