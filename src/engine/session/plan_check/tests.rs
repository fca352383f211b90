//! Honest logs pass the check, whatever is done to their sessions. The tests of logs that must not
//! pass are in `data::verify`, where they are stored with their seals and tables.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::check_against_plan;
use crate::base::time::Micros;
use crate::engine::session::event::{Event, Intervention, Record};
use crate::engine::session::{Input, Screen, Session, Stamp};
use crate::testing::{Script, any_input, for_all, noon, protocol, start};

/// Every kind of step, with limits so short that they often run out.
const STUDY_OF_EVERY_STEP: &str = "
    debrief = ['Thank you.', { text = 'Goodbye.', max_s = 1 }]
    field = { name = 'job', type = 'text' }
    markers.scanner_key = 't'

    [settings]
    give_up = true

    [[block]]
    instructions = [{ text = 'One', min_s = 0.3 }, { text = 'Two', max_s = 0.5 }, 'Three']
    quiz = [{ name = 'a', type = 'text', correct = '=1' }, { name = 'b', type = 'text', correct = 'x' }]
    quiz_tries = 2
    order = 'random'
    repeat = 3
    block_time_limit_s = 6
    fixation_ms = [100, 300]
    blank_ms = [100, 300]
    trial_questions = { name = 'sure', type = 'text' }
    questions = { name = 'q', type = 'text' }
    rest_s = 0.5
    trials = [{ disks = 1, instructions = ['A', 'B'] }, { choose_disks = [1, 2] }]

    [[block]]
    questions = { name = 'q', type = 'text' }

    [[block]]
    wait_for_scanner = true
    tries = 2
    demo_after_failure = true
    stop_after_failures = 1
    until_passes = 2
    repeat = 4
    time_limit_s = 2
    advance_s = [0, 0.3]

    [[block.trials]]
    disks = 1
    appearance.skin = 'plates'

    [[block.trials]]
    disks = 2
    interrupt.after_move = 1
    interrupt.page = ['Wait', 'More']
    interrupt.duration_s = [0.2, 2]
    interrupt.questions = { name = 'sum', type = 'text' }

    [[block]]
    repeat = 'ask'
    rest_s = 0.5
    trials = [{ disks = 1 }]";

/// Something that is done to a session.
#[derive(Clone, Debug)]
enum Action {
    Give(Input),
    /// Tells the session of a stall that lasted this many milliseconds.
    Stall(i64),
    /// Does what the screen asks for, so that sessions get far.
    Cooperate,
    /// Pauses, intervenes and goes on.
    Intervene(Intervention),
    /// Loses up to this many of the log's last rows, and resumes.
    Cut(usize),
}

fn any_action() -> impl Strategy<Value = Action> {
    let interventions = [
        Intervention::StopTrial,
        Intervention::SkipTrial,
        Intervention::RepeatTrial,
    ];
    let drastic = vec![
        Action::Give(Input::Leave),
        Action::Give(Input::End),
        Action::Give(Input::Again(false)),
        Action::Intervene(Intervention::SkipBlock),
        Action::Intervene(Intervention::EndSession),
    ];
    prop_oneof![
        60 => any_input().prop_map(Action::Give),
        40 => Just(Action::Cooperate),
        4 => select(interventions.to_vec()).prop_map(Action::Intervene),
        4 => (50..3000i64).prop_map(Action::Stall),
        2 => select(drastic),
        2 => (0..4usize).prop_map(Action::Cut),
    ]
}

fn inputs_asked_for(session: &Session) -> Vec<Input> {
    let best_move = session.trial().and_then(|trial| trial.best_move());
    vec![match (session.screen(), best_move) {
        _ if session.is_paused() => Input::Unpause,
        (Screen::Board, Some(best)) => return [best.from, best.to].map(Input::PegKey).into(),
        (Screen::Question(_), _) => Input::Answer(vec!["x".into()]),
        (Screen::Scanner, _) => Input::Pulse,
        (Screen::Choose(least, _), _) => Input::Choose(*least),
        (Screen::Onset(_) | Screen::Return, _) => Input::Shown,
        (Screen::Again, _) => Input::Again(true),
        _ => Input::Continue,
    }]
}

fn act(script: &mut Script, wait_ms: i64, action: Action) {
    let inputs = match action {
        Action::Give(input) => vec![input],
        Action::Cooperate => inputs_asked_for(&script.session),
        Action::Intervene(how) => vec![Input::Pause, Input::Intervene(how), Input::Unpause],
        Action::Stall(length_ms) => return stall(script, length_ms),
        Action::Cut(lost) => return cut_and_resume(script, lost),
    };
    script.now += wait_ms;
    for input in inputs {
        script.after(0, input);
    }
}

fn stall(script: &mut Script, length_ms: i64) {
    script.now += length_ms;
    let stamp = Stamp {
        late_by: Some(Micros::ms(length_ms)),
        ..Micros::ms(script.now).into()
    };
    script.session.handle(stamp, Input::Tick);
}

/// The log is checked before the cut too, since its last rows may be those of a session's end.
fn cut_and_resume(script: &mut Script, lost: usize) {
    assert_follows_plan(&script.session);
    let mut records = script.session.records().to_vec();
    records.truncate(records.len().saturating_sub(lost).max(1));
    let is_completed = |event: &Event| describe(event) == "session_end completed";
    if !records.iter().any(|record| is_completed(&record.event)) {
        let plan = script.session.plan();
        let header = script.session.header();
        let id = header.participant_id.clone();
        let ran_until = Micros::ms(script.now);
        script.session =
            Session::resume(plan.clone(), header.clone(), id, records, ran_until, noon());
        script.now = script.session.time().as_ms() as i64;
    }
}

#[track_caller]
fn assert_follows_plan(session: &Session) {
    let records = session.records();
    if let Err(fault) = check_against_plan(session.plan(), session.header(), records) {
        let line = |record: &Record| {
            format!(
                "{} {} {}\n",
                record.seq + 1,
                record.time,
                describe(&record.event)
            )
        };
        panic!("{fault}\n{}", String::from_iter(records.iter().map(line)));
    }
}

/// An event's name, with the word that says how it came about.
fn describe(event: &Event) -> String {
    let name = event.name();
    match event {
        Event::Page(view) => format!("{} {}", view.kind, view.exit),
        Event::Answer(answer) if answer.timed_out => "answer timed_out".into(),
        Event::TrialEnd { outcome } => format!("{name} {outcome}"),
        Event::BlockEnd { ending, .. } => format!("{name} {ending}"),
        Event::Intervention { action, .. } => action.to_string(),
        Event::SessionEnd { status } => format!("{name} {status}"),
        _ => name.into(),
    }
}

#[test]
fn every_session_that_the_machine_can_produce_follows_its_plan() {
    let study = protocol(STUDY_OF_EVERY_STEP).unwrap();
    let met = RefCell::new(BTreeSet::new());
    // A stamp may be a little earlier than the one before it.
    let any_actions = prop::collection::vec((-10..300i64, any_action()), 50..600);
    for_all(400, (1..1000, any_actions), |(person, actions)| {
        let session = start(&study, &format!("P{person}"));
        let mut script = Script { session, now: 0 };
        for (wait_ms, action) in actions {
            act(&mut script, wait_ms, action);
        }
        assert_follows_plan(&script.session);
        let records = script.session.records().iter();
        met.borrow_mut()
            .extend(records.map(|record| describe(&record.event)));
    });
    let expected = "instructions back, instructions time_limit, instructions ended, retry continue, \
        trial_instructions ended, interruption time_limit, interruption ended, answer timed_out, \
        debrief time_limit, debrief ended, quiz_end, again, rest_end, blank_end, trial_resume, \
        trial_end unfinished, trial_end time_limit, trial_end gave_up, block_end finished, \
        block_end criterion, block_end failures, block_end time_limit, stop_trial, skip_trial, \
        repeat_trial, skip_block, end_session, session_end completed, session_end interrupted, \
        late_time";
    for event in expected.split(", ") {
        assert!(met.borrow().contains(event), "no session had {event}");
    }
}

#[test]
fn only_a_program_of_an_older_format_may_show_a_cut_trial_again() {
    let mut script = Script::block("trials = [{ disks = 2 }]");
    script.moves("AC").resume_after(1000).go_on();
    let mut records = script.session.records().to_vec();
    let mut again = script.session.trial().unwrap().shown.clone();
    again.number = 2;
    again.resumed = true;
    let last = records.last_mut().unwrap();
    assert_eq!(last.event, Event::TrialResume);
    last.event = Event::TrialStart(Box::new(again));

    for (format, resumed_by, passes) in
        [(2, "0.2.0", true), (2, "0.3.0", false), (3, "0.2.0", false)]
    {
        let mut header = script.session.header().clone();
        header.format = format;
        for record in &mut records {
            match &mut record.event {
                Event::SessionStart(logged) => **logged = header.clone(),
                Event::Resume { program, .. } => *program = resumed_by.into(),
                _ => {}
            }
        }
        let checked = check_against_plan(script.session.plan(), &header, &records);
        assert_eq!(
            checked.is_ok(),
            passes,
            "{format}, {resumed_by}: {checked:?}"
        );
    }
}
