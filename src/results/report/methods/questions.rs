//! Says which questions and questionnaires a plan asks, and when.

use crate::base::english::{counted, series};
use crate::engine::plan::{AskedOf, Form, Plan, Question};

/// Returns a clause for each place in the plan where something is asked.
pub fn clauses(plan: &Plan) -> Vec<String> {
    let fields_of = |who| {
        plan.fields
            .iter()
            .filter(move |field| field.asked_of == who)
    };
    let mut clauses = Vec::from_iter(asked(
        fields_of(AskedOf::Participant),
        "",
        "before the task",
    ));
    let entered =
        Vec::from_iter(fields_of(AskedOf::Experimenter).map(|field| format!("“{}”", field.name)));
    if !entered.is_empty() {
        clauses.push(format!(
            "before the task, the experimenter entered {}",
            series(&entered, "and")
        ));
    }
    for block in &plan.blocks {
        let name = &block.name;
        if !block.quiz.is_empty() {
            let quiz = counted(block.quiz.len(), "question");
            clauses.push(format!(
                "participants answered a quiz of {quiz} on the instructions of the block “{name}”"
            ));
        }
        let settings = block.trials.iter().map(|trial| &trial.settings);
        let after_trials = settings.clone().flat_map(|trial| &trial.trial_questions);
        let in_trials = settings
            .flat_map(|trial| &trial.interrupt)
            .flat_map(|interrupt| &interrupt.questions);
        let at_the_end = if block.trials.is_empty() {
            "in"
        } else {
            "after"
        };
        clauses.extend(asked(
            in_trials,
            "interrupt",
            &format!("during the interruptions of the block “{name}”"),
        ));
        clauses.extend(asked(
            after_trials,
            "answer",
            &format!("after trials of the block “{name}”"),
        ));
        clauses.extend(asked(
            block.questions.iter(),
            name,
            &format!("{at_the_end} the block “{name}”"),
        ));
    }
    clauses
}

/// `prefix` is what the questions' names begin with, before the name that the session file gives.
fn asked<'a>(
    questions: impl Iterator<Item = &'a Question>,
    prefix: &str,
    when: &str,
) -> Option<String> {
    let mut phrases = Vec::new();
    for question in questions {
        let name = question
            .name
            .strip_prefix(&format!("{prefix}_"))
            .unwrap_or(&question.name);
        let answer = answer(&question.form);
        let phrase = match question.items.len() {
            0 => format!("the question “{name}” ({answer})"),
            items => format!(
                "the questionnaire “{name}” ({}, each {answer})",
                counted(items, "item")
            ),
        };
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    (!phrases.is_empty())
        .then(|| format!("{when}, participants answered {}", series(&phrases, "and")))
}

fn answer(form: &Form) -> String {
    match form {
        Form::Text { .. } => "a typed text".to_owned(),
        Form::Number { .. } => "a number".to_owned(),
        Form::Choice { choices, .. } => format!("one of {}", counted(choices.len(), "choice")),
        Form::Multiple { choices, .. } => format!("any of {}", counted(choices.len(), "choice")),
        Form::Rating { least, most, .. } => format!("a rating from {least} to {most}"),
        Form::Slider(slider) => format!("a slider from {} to {}", slider.min, slider.max),
    }
}
