//! Honest logs in which a row has since been removed, doubled or changed.

use super::{assert_departs, first, honest_session};
use crate::base::time::Micros;
use crate::engine::plan::TimeRange;
use crate::engine::session::event::{Answer, Event, Presentation};

#[test]
fn a_missing_or_doubled_row_is_a_fault() {
    let session = honest_session();
    let names = "consent_item consent answer page quiz_end block_start fixation blank_start \
                 blank_end block_end rest_start rest_end";
    for name in names.split_whitespace() {
        let index = first(session.records(), name);
        let mut without = session.records().to_vec();
        let record = without.remove(index);
        assert_departs(&session, &without, "but the plan calls for");
        let mut doubled = session.records().to_vec();
        doubled.insert(index, record);
        assert_departs(&session, &doubled, &format!("line {}: ", index + 3));
    }
}

#[test]
fn a_missing_trial_is_a_fault_and_so_is_an_end_before_the_last_question() {
    let session = honest_session();
    let mut records = session.records().to_vec();
    let last_trial = session.trial().unwrap().shown.number;
    records.retain(|record| record.trial != Some(last_trial));
    assert_departs(&session, &records, "calls for a trial of block `third`");

    let mut records = session.records().to_vec();
    records
        .retain(|record| !matches!(&record.event, Event::Answer(own) if own.name == "third_fun"));
    assert_departs(
        &session,
        &records,
        "completed, but the plan still calls for an answer",
    );
}

#[test]
fn a_changed_value_in_a_trials_start_is_a_fault() {
    type Change = fn(&mut Presentation);
    let cases: [(Change, &str); 6] = [
        (
            |shown| shown.settings.fixation = TimeRange::fixed(Micros::ms(500)),
            "`settings.fixation_ms` is 500.0",
        ),
        (
            |shown| shown.try_number = 2,
            "`try_number` is 2, but should be 1",
        ),
        (
            |shown| shown.repetition = 2,
            "`repetition` is 2, but should be 1",
        ),
        (|shown| shown.exempt = true, "`exempt` is true"),
        (|shown| shown.earlier_points = 5, "`earlier_points` is 5"),
        (
            |shown| shown.block = "third".into(),
            "in trial 1, `block` is \"third\"",
        ),
    ];
    let session = honest_session();
    for (change, words) in cases {
        let mut records = session.records().to_vec();
        let index = first(&records, "trial_start");
        if let Event::TrialStart(shown) = &mut records[index].event {
            change(shown);
        }
        assert_departs(&session, &records, words);
    }
}

#[test]
fn an_answer_that_its_question_does_not_take_is_a_fault() {
    let session = honest_session();
    let assert_answer_departs = |name: &str, change: &dyn Fn(&mut Answer), words: &str| {
        let mut records = session.records().to_vec();
        for record in &mut records {
            match &mut record.event {
                Event::Answer(answer) if answer.name == name => change(answer),
                _ => {}
            }
        }
        assert_departs(&session, &records, words);
    };
    let too_long = "x".repeat(2001);
    for (name, value) in [
        ("age", "17"),
        ("age", "NaN"),
        ("hand", "both"),
        ("mood", "6"),
        ("mood", "2.5"),
        ("sure", "7"),
        ("sure", "105"),
        ("games", "Go"),
        ("job", &too_long),
        ("answer_hard", "4"),
    ] {
        let words = format!("the question `{name}` does not take the answer");
        assert_answer_departs(name, &|answer| answer.value = value.into(), &words);
    }
    for ticks in [&["1", "1"][..], &["0", "0"], &["1", "0", "0"]] {
        let parts = Vec::from_iter(ticks.iter().map(|tick| tick.to_string()));
        assert_answer_departs(
            "games",
            &|answer| answer.parts = parts.clone(),
            "does not take",
        );
    }
    assert_answer_departs("age", &|answer| answer.value.clear(), "`age` is required");
    assert_answer_departs(
        "age",
        &|answer| answer.timed_out = true,
        "`timed_out` is true",
    );
    assert_answer_departs(
        "first_rule",
        &|answer| answer.quiz_try = Some(9),
        "`quiz_try` is 9",
    );
    let flip = |answer: &mut Answer| {
        answer.value = if answer.value == "No" { "Yes" } else { "No" }.into();
    };
    assert_answer_departs("first_rule", &flip, "quiz");
}
