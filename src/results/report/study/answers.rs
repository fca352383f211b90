//! The tables of what participants answered: the fields that describe the sample, and the
//! questionnaires.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use statrs::statistics::Statistics;

use super::StudyData;
use crate::base::english::counted;
use crate::engine::measure::{ColumnType, StudyColumn};
use crate::engine::plan::TICKED;
use crate::engine::session::event::{Header, PersonId};
use crate::results::analysis::comparison::{self, count_people};
use crate::results::report::markup::table;
use crate::results::statistics::{Estimate, Quantity, Trim};

const NOTE_ON_NUMBERS: &str = "Numerical answers are given as the mean, its 95% confidence interval in \
                          brackets, the standard deviation (SD) and the range.";

/// One participant's answer in one column, either for a whole session or for one trial.
#[derive(Clone, Copy)]
struct Answer<'a> {
    session: &'a Header,
    text: &'a str,
}

impl<'a> Answer<'a> {
    /// Returns the answer in `column`, or `None` if the question was skipped or never asked.
    fn of(
        session: &'a Header,
        values: &'a BTreeMap<String, String>,
        column: &StudyColumn,
    ) -> Option<Answer<'a>> {
        let text = values.get(&column.name).filter(|text| !text.is_empty())?;
        Some(Answer { session, text })
    }
}

pub fn sample(study: &StudyData) -> Markup {
    let mut rows = Vec::new();
    for column in study
        .layout
        .answers
        .iter()
        .filter(|column| study.fields.contains(&column.name))
    {
        let sessions = study.sessions.iter();
        let mut answers: Vec<Answer> = sessions
            .filter_map(|session| Answer::of(&session.header, &session.answers, column))
            .collect();
        answers.dedup_by_key(|given| given.session.person());
        rows.extend(rows_by_group(study, column, &[], &answers));
    }
    html! {
        @if !rows.is_empty() {
            h3 { "The sample" }
            p.note {
                (NOTE_ON_NUMBERS)
                " A participant who was asked at several visits is counted once, with their first "
                "answer."
            }
            (table("sample", &["Field", "Group", "Participants", "Answers"], rows))
        }
    }
}

pub fn questionnaires(study: &StudyData) -> Markup {
    let once = once_a_visit(study);
    let repeated = after_trials(study);
    html! {
        @if !once.is_empty() || !repeated.is_empty() {
            h3 { "Questionnaires" }
            p.note {
                (NOTE_ON_NUMBERS)
                " For a question that is asked after each trial, each participant's numerical "
                "answers are averaged first. Hold the pointer over a question's name to see its "
                "wording."
            }
        }
        @if !once.is_empty() {
            (table("answers", &["Question", "Visit", "Group", "Participants", "Answers"], once))
        }
        @if !repeated.is_empty() {
            @let header = ["Question", "Block", "Visit", "Group", "Participants", "Answers"];
            (table("trial-answers", &header, repeated))
        }
    }
}

fn once_a_visit(study: &StudyData) -> Vec<Vec<Markup>> {
    let sessions = &study.sessions;
    let visits: BTreeSet<u32> = sessions
        .iter()
        .map(|session| session.header.visit)
        .collect();
    let mut rows = Vec::new();
    for column in study
        .layout
        .answers
        .iter()
        .filter(|column| !study.fields.contains(&column.name))
    {
        for &visit in &visits {
            let answers: Vec<Answer> = sessions
                .iter()
                .filter(|session| session.header.visit == visit)
                .filter_map(|session| Answer::of(&session.header, &session.answers, column))
                .collect();
            rows.extend(rows_by_group(study, column, &[visit.to_string()], &answers));
        }
    }
    rows
}

fn after_trials(study: &StudyData) -> Vec<Vec<Markup>> {
    let blocks = comparison::blocks(&study.sessions, |trial| !trial.is_practice);
    let mut rows = Vec::new();
    for column in &study.layout.trial_answers {
        for block in &blocks {
            let answers: Vec<Answer> = block
                .cases
                .iter()
                .filter_map(|case| Answer::of(case.session, &case.trial.answers, column))
                .collect();
            rows.extend(rows_by_group(study, column, &block.cells(), &answers));
        }
    }
    rows
}

/// Returns a question's table rows: one for everybody, and one for each group if there are several.
/// `place` has the cells that say which block or visit the answers are from.
fn rows_by_group(
    study: &StudyData,
    column: &StudyColumn,
    place: &[String],
    answers: &[Answer],
) -> Vec<Vec<Markup>> {
    let mut rows = Vec::new();
    for sample in study.groups().samples() {
        let of_sample: Vec<Answer> = answers
            .iter()
            .copied()
            .filter(|given| sample.has(given.session))
            .collect();
        if of_sample.is_empty() {
            continue;
        }
        let people = count_people(of_sample.iter().map(|given| given.session));
        let texts = [
            sample.label.to_owned(),
            people.to_string(),
            describe(column, &of_sample),
        ];
        // The editor calls a question q1 or the like until it is named, which tells a reader nothing.
        let stem = column
            .name
            .trim_end_matches(|sign: char| sign.is_ascii_digit());
        let is_unnamed = stem.rsplit('_').next() == Some("q");
        let mut row = vec![html! {
            span title=(column.definition) { (column.name) }
            @if is_unnamed { ": " (column.definition) }
        }];
        row.extend(place.iter().chain(&texts).map(|text| html! { (text) }));
        rows.push(row);
    }
    rows
}

/// Summarises the answers in one column for a table's cell. `answers` must not be empty.
fn describe(column: &StudyColumn, answers: &[Answer]) -> String {
    let share = |text: &str| {
        let count = answers.iter().filter(|given| given.text == text).count();
        format!(
            "{count} ({:.1}%)",
            100.0 * count as f64 / answers.len() as f64
        )
    };
    match column.kind {
        _ if column.is_free_text => counted(answers.len(), "typed answer"),
        ColumnType::Flag => format!("ticked: {}", share(TICKED)),
        ColumnType::Text => {
            // If the sessions offered different choices, the column lists no options, so the
            // choices that were actually made are added.
            let mut choices: Vec<&str> = column.options.iter().map(String::as_str).collect();
            let given: BTreeSet<&str> = answers.iter().map(|given| given.text).collect();
            let unlisted: Vec<&str> = given
                .into_iter()
                .filter(|text| !choices.contains(text))
                .collect();
            choices.extend(unlisted);
            let shares = choices
                .iter()
                .map(|choice| format!("{choice}: {}", share(choice)));
            Vec::from_iter(shares).join("; ")
        }
        _ => describe_numbers(answers),
    }
}

fn describe_numbers(answers: &[Answer]) -> String {
    let mut by_person = BTreeMap::<PersonId, Vec<f64>>::new();
    for given in answers {
        if let Ok(number) = given.text.parse() {
            by_person
                .entry(given.session.person())
                .or_default()
                .push(number);
        }
    }
    let own_means = by_person.into_values().map(Statistics::mean);
    let estimate = Estimate::of(Quantity::Signed, own_means.collect(), Trim::Nothing);
    let means = || estimate.points.iter();
    if means().len() < 2 {
        return estimate.to_string();
    }
    format!(
        "{estimate}, SD {:.2}, {:.2} to {:.2}",
        means().std_dev(),
        Statistics::min(means()),
        Statistics::max(means())
    )
}
