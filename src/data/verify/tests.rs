//! Logs that obey the rules but not their plan. Each is stored with a seal and tables that match
//! it, so that only the check against the plan can find it.

use std::fs;

use tempfile::tempdir;

use super::Fault;
use crate::base::time::Micros;
use crate::data::file_names::{EVENTS, SEAL};
use crate::data::folder::seal;
use crate::data::record::tables;
use crate::data::{Recorder, Stored, simulate};
use crate::engine::log;
use crate::engine::measure::Layout;
use crate::engine::plan::{Order, Plan, Repeat, Task, TimeRange};
use crate::engine::session::event::{
    Answer, Event, Header, Intervention, Origin, Outcome, Presentation, Record, Status,
};
use crate::engine::session::{Agreement, Input, Session};
use crate::testing::{Script, noon, protocol, start};

const STUDY: &str = "
    consent = 'May we?'
    consent_items = ['I am an adult.']
    debrief = 'Thank you.'
    markers.scanner_key = 't'
    field = [
        { name = 'age', min = 18, max = 99 },
        { name = 'hand', choices = ['left', 'right'] },
        { name = 'mood', scale = [1, 5] },
        { name = 'sure', step = 5 },
        { name = 'games', type = 'multiple', choices = ['Go', 'None'], exclusive = ['None'] },
        { name = 'job', type = 'text' },
    ]

    [[block]]
    name = 'first'
    instructions = ['One', { text = 'Two', min_s = 30 }]
    quiz = { name = 'rule', choices = ['Yes', 'No'], correct = 'No' }
    order = 'random'
    repeat = 2
    fixation_ms = [500, 900]
    blank_ms = 400
    trial_questions = { name = 'hard', scale = [1, 3] }
    rest_s = 20
    trials = [{ disks = 1, name = 'one' }, { disks = 2 }, { start = 'AB', goal = 'CC' }]

    [[block]]
    name = 'second'
    wait_for_scanner = true
    repeat = 3
    until_passes = 2
    trials = [{ choose_disks = [2, 3] }]

    [[block]]
    name = 'third'
    questions = { name = 'fun', scale = [1, 7] }
    trials = [{ disks = 1 }]";

fn plan_and_header(text: &str) -> (Plan, Header) {
    let session = start(&protocol(text).unwrap(), "P1");
    let mut header = session.header().clone();
    header.origin = Origin::Simulated;
    (session.plan().clone(), header)
}

fn simulated(plan: Plan, header: Header) -> Session {
    let mut session = Session::start_after(Agreement::simulated(&plan), plan, header, noon());
    simulate::play(&mut session);
    session
}

fn honest_session() -> Session {
    let (plan, header) = plan_and_header(STUDY);
    simulated(plan, header)
}

/// Stores the session with `records` in place of its own log, and returns what `verify` finds.
fn faults_of(session: &Session, records: &[Record]) -> Vec<Fault> {
    let data = tempdir().unwrap();
    let recorder = Recorder::create(data.path(), session, None).unwrap();
    let folder = recorder.folder().to_owned();
    drop(recorder);
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        if path.exists() {
            crate::files::set_read_only(&path, false).unwrap();
        }
        fs::write(path, bytes).unwrap();
    };
    let renumbered = (1..).zip(records).map(|(seq, record)| Record {
        seq,
        ..record.clone()
    });
    let bytes = [log::header(), log::encode(&Vec::from_iter(renumbered))].concat();
    write(EVENTS, &bytes);
    write(SEAL, seal::of(&bytes).as_bytes());
    let scores = Stored::open_one(&folder).unwrap().scores;
    let layout = Layout::of(&scores.header);
    for table in layout.tables() {
        write(&table.file_name(), &tables::whole(table, &scores, &layout));
    }
    super::session(&folder).faults
}

/// Asserts that the only fault is one against the plan, and that its message has these words.
#[track_caller]
fn assert_departs(session: &Session, records: &[Record], words: &str) {
    let faults = faults_of(session, records);
    let [fault @ Fault::NotAsPlanned(_)] = &faults[..] else {
        panic!("expected one fault with `{words}`, and found {faults:?}");
    };
    let message = fault.to_string();
    assert!(message.contains(words), "`{words}` is not in: {message}");
}

/// The index of the first record of this event.
#[track_caller]
fn first(records: &[Record], name: &str) -> usize {
    let is_named = |record: &Record| record.event.name() == name;
    records.iter().position(is_named).expect(name)
}

#[test]
fn the_unaltered_log_passes_when_it_is_stored_in_the_same_way() {
    let session = honest_session();
    let faults = faults_of(&session, session.records());
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn a_resume_does_not_stand_in_for_consent() {
    let honest = honest_session();
    let plan = honest.plan().clone();
    let header = honest.header().clone();
    let before_consent = honest.records()[..2].to_vec();
    let mut resumed = Session::resume(
        plan,
        header,
        "P1".into(),
        before_consent,
        Micros::ZERO,
        noon(),
    );
    simulate::play(&mut resumed);
    assert_departs(
        &resumed,
        resumed.records(),
        "calls for the participant's consent",
    );
}

#[test]
fn a_fault_names_its_line() {
    let session = honest_session();
    let mut records = session.records().to_vec();
    records.remove(first(&records, "consent"));
    let message = "events.csv, line 4: the log has an answer to the question `age`, but the plan \
                   calls for the participant's consent";
    assert_departs(&session, &records, message);
}

/// A change to the plan, and words of the fault that a session with that change must get.
type ChangedPlan = (fn(&mut Plan), &'static str);

/// Simulates a session under each changed plan, and checks its log against the true plan.
#[track_caller]
fn assert_changed_plans_depart(cases: &[ChangedPlan]) {
    let session = honest_session();
    for (change, words) in cases {
        let mut plan = session.plan().clone();
        change(&mut plan);
        let other = simulated(plan, session.header().clone());
        assert_departs(&session, other.records(), words);
    }
}

#[test]
fn other_blocks_pages_or_questions_are_a_fault() {
    assert_changed_plans_depart(&[
        (
            |plan| plan.consent = None,
            "calls for a tick for the statement `I am an adult.`",
        ),
        (
            |plan| drop(plan.fields.remove(1)),
            "calls for an answer to the question `hand`",
        ),
        (
            |plan| plan.fields.swap(0, 1),
            "question `hand`, but the plan calls for an answer",
        ),
        (
            |plan| plan.blocks.swap(1, 2),
            "block `third`, but the plan calls for the scanner's",
        ),
        (
            |plan| drop(plan.blocks.remove(0)),
            "`block` is \"second\", but should be \"first\"",
        ),
        (
            |plan| drop(plan.blocks.pop()),
            "completed, but the plan still calls for the start of block `third`",
        ),
        (
            |plan| plan.blocks.push(plan.blocks[2].clone()),
            "calls for the end of the session",
        ),
        (
            |plan| plan.blocks[2].name = "extra".into(),
            "block `extra`, but the plan calls for the start of block `third`",
        ),
        (
            |plan| plan.blocks[0].instructions = None,
            "calls for page 2 of the block's instructions",
        ),
        (
            |plan| plan.blocks[0].instructions.as_mut().unwrap().0[1].min_time = Micros::ZERO,
            "but the plan calls for at least 30000 ms",
        ),
        (
            |plan| plan.blocks[0].quiz.clear(),
            "calls for an answer to the question `first_rule`",
        ),
    ]);
}

#[test]
fn a_page_cannot_claim_more_time_than_has_passed() {
    let session = honest_session();
    let mut plan = session.plan().clone();
    plan.blocks[0].instructions.as_mut().unwrap().0[1].min_time = Micros::ZERO;
    let mut records = simulated(plan, session.header().clone()).records().to_vec();
    for record in &mut records {
        if let Event::Page(view) = &mut record.event {
            view.shown_ms = Micros::ms(30_000);
        }
    }
    assert_departs(&session, &records, "calls for at least 30000 ms");
}

#[test]
fn other_trials_or_stopping_rules_are_a_fault() {
    assert_changed_plans_depart(&[
        (
            |plan| plan.blocks[0].order = Order::Fixed,
            "but the plan calls for the problem",
        ),
        (
            |plan| plan.blocks[0].trials.rotate_left(1),
            "but the plan calls for the problem",
        ),
        (
            |plan| plan.blocks[0].trials[0].name = None,
            "`name` is \"A_B\", but should be \"one\"",
        ),
        (
            |plan| plan.blocks[0].practice = true,
            "`practice` is true, but should be false",
        ),
        (
            |plan| plan.blocks[0].repeat = Repeat::Times(1),
            "as `finished`, but the plan calls for a trial of block `first`",
        ),
        (
            |plan| plan.blocks[0].repeat = Repeat::Times(3),
            "calls for the end of block `first` as `finished`",
        ),
        (
            |plan| plan.blocks[0].time_limit = Some(Micros::ms(9000)),
            "block `first` as `time_limit`",
        ),
        (
            |plan| plan.blocks[0].rest = Micros::ms(5000),
            "the rest lasted 5000 ms, but the plan calls for at least 20000 ms",
        ),
        (
            |plan| plan.blocks[1].wait_for_scanner = false,
            "calls for the scanner's pulse",
        ),
        (
            |plan| plan.blocks[1].until_passes = None,
            "calls for the end of block `second` as `criterion`",
        ),
        (
            |plan| plan.blocks[1].until_passes = Some(1),
            "as `criterion`, but the plan calls for a trial",
        ),
        (
            |plan| plan.blocks[1].trials[0].task = Task::Choose(4, 4),
            "calls for a tower of 2 to 3 disks",
        ),
        (
            |plan| plan.blocks[2].trials[0].settings.hints = true,
            "`settings.hints` is true, but should be false",
        ),
    ]);
}

#[test]
fn a_session_that_used_another_seed_is_a_fault_whether_or_not_it_says_so() {
    let session = honest_session();
    let mut header = session.header().clone();
    header.seed += 1;
    let mut records = simulated(session.plan().clone(), header).records().to_vec();
    assert_departs(
        &session,
        &records,
        "in the session, `seed` is 8, but should be 7",
    );
    records[0] = session.records()[0].clone();
    assert_departs(&session, &records, "trial 1");
}

#[test]
fn a_participant_must_have_been_shown_the_consent_pages() {
    let (plan, mut header) = plan_and_header(STUDY);
    header.origin = Origin::Participant;
    let session = simulated(plan, header);
    assert_departs(
        &session,
        session.records(),
        "calls for page 1 of the consent form",
    );
}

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

/// Plays one block that has the keys `used`, and asserts that the log departs from a plan that has
/// the keys `planned`. The first trial's start is given the planned settings, as a program would
/// log them that did not obey them.
#[track_caller]
fn assert_disobeys(planned: &str, used: &str, play: fn(&mut Script), words: &str) {
    let script_of = |keys| Script::block(&format!("trials = [{{ disks = 2 }}]\n{keys}"));
    let honest = script_of(planned).session;
    let mut script = script_of(used);
    play(&mut script);
    let mut records = script.session.records().to_vec();
    records[..honest.records().len()].clone_from_slice(honest.records());
    assert_departs(&honest, &records, words);
}

#[test]
fn a_trial_that_does_not_obey_its_settings_is_a_fault() {
    let solve = |script: &mut Script| _ = script.moves("AC AB CB");
    let wander = |script: &mut Script| _ = script.moves("AB BC CA AB");
    let wait = |script: &mut Script| _ = script.after(9000, Input::Tick);
    let hint = |script: &mut Script| _ = script.after(100, Input::Hint);
    let give_up = |script: &mut Script| _ = script.after(100, Input::GiveUp);
    assert_disobeys("", "hints = true", hint, "the trial offers no hints");
    assert_disobeys("", "give_up = true", give_up, "does not offer to give up");
    assert_disobeys(
        "time_limit_s = 1",
        "",
        solve,
        "should have ended the trial 300 ms before",
    );
    assert_disobeys(
        "time_limit_s = 9",
        "time_limit_s = 1",
        wait,
        "has not reached a time limit",
    );
    assert_disobeys(
        "block_time_limit_s = 1",
        "",
        solve,
        "should have ended the block",
    );
    assert_disobeys(
        "move_limit = 3",
        "",
        wander,
        "should have ended as `move_limit`",
    );
    assert_disobeys(
        "move_limit = 5",
        "move_limit = 3",
        wander,
        "has not reached a move limit",
    );
    assert_disobeys("preview_s = 2", "", solve, "the board is locked");
    assert_disobeys("lockout_ms = 900", "", solve, "the board is locked");
    assert_disobeys(
        "input = 'drag'",
        "",
        solve,
        "does not allow that way of moving",
    );
    assert_disobeys(
        "mode = 'follow'",
        "",
        wander,
        "only moves on a shortest path",
    );
    assert_disobeys(
        "move_feedback = 'always'",
        "",
        solve,
        "has not had the feedback",
    );
    let interrupt = "interrupt = { after_move = 1, page = 'Wait' }";
    assert_disobeys(interrupt, "", solve, "the interruption should have begun");

    let see_probe = |script: &mut Script| _ = script.after(1000, Input::Shown);
    let probe =
        |every_s| format!("probe = {{ every_s = {every_s}, window_ms = 500, signal = 'flash' }}");
    assert_disobeys(
        &probe(2),
        &probe(1),
        see_probe,
        "not the one that the session's seed gives",
    );
    let go_back = |script: &mut Script| _ = script.moves("AC").go_on();
    let longer = "interrupt = { after_move = 1, page = ['Wait', 'More'] }";
    assert_disobeys(
        longer,
        interrupt,
        go_back,
        "calls for page 2 of the interruption",
    );
}

#[test]
fn tries_and_the_demo_after_a_failure_are_counted() {
    let fail_twice = |script: &mut Script| {
        script.after(100, Input::GiveUp).go_on();
        script.after(100, Input::GiveUp).go_on();
    };
    let keys = |more| format!("give_up = true\n{more}");
    assert_disobeys(
        &keys("tries = 2"),
        &keys(""),
        fail_twice,
        "calls for a trial of block",
    );
    assert_disobeys(
        &keys(""),
        &keys("tries = 2"),
        fail_twice,
        "calls for the end of block",
    );
    let demo = keys("demo_after_failure = true");
    assert_disobeys(&demo, &keys(""), fail_twice, "calls for a trial of block");
}

#[test]
fn a_trial_that_is_broken_off_needs_a_reason() {
    let mut script = Script::block("trials = [{ disks = 2 }, { disks = 1 }]");
    script.moves("AC").after(10, Input::Pause);
    script.after(10, Input::Intervene(Intervention::SkipTrial));
    script.after(10, Input::Unpause).go_on().moves("AB").go_on();
    let session = script.session;
    assert!(faults_of(&session, session.records()).is_empty());

    let without = |names: &[&str]| {
        let mut records = session.records().to_vec();
        records.retain(|record| !names.contains(&record.event.name()));
        records
    };
    let ended_as = |outcome| {
        let mut records = without(&["intervention"]);
        let index = first(&records, "trial_end");
        records[index].event = Event::TrialEnd { outcome };
        records
    };
    for (records, words) in [
        (ended_as(Outcome::Skipped), "`skipped`, but no intervention"),
        (ended_as(Outcome::Stopped), "`stopped`, but no intervention"),
        (
            ended_as(Outcome::Unfinished),
            "time limit did not end the block",
        ),
        (ended_as(Outcome::Interrupted), "after the session was left"),
        (without(&["pause", "unpause"]), "only during a pause"),
        (without(&["unpause"]), "trial 2 while the session is paused"),
    ] {
        assert_departs(&session, &records, words);
    }
}

#[test]
fn a_session_that_was_left_cannot_be_marked_as_completed() {
    let mut script = Script::starting("[[block]]\ntrials = [{ disks = 1 }]");
    script.after(100, Input::End);
    let mut records = script.session.records().to_vec();
    let status = Status::Completed;
    records.last_mut().unwrap().event = Event::SessionEnd { status };
    assert_departs(&script.session, &records, "marked as completed");
}

#[test]
fn an_import_is_held_to_its_plan_too() {
    let data = tempdir().unwrap();
    let kept = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/3/imported");
    for file in crate::files::files_in(&kept).unwrap() {
        fs::write(
            data.path().join(file.file_name().unwrap()),
            fs::read(file).unwrap(),
        )
        .unwrap();
    }
    assert!(super::session(data.path()).faults.is_empty());
    let manifest = data.path().join("session.json");
    let text = fs::read_to_string(&manifest).unwrap();
    fs::write(
        manifest,
        text.replace("\"practice\": false", "\"practice\": true"),
    )
    .unwrap();
    let faults = super::session(data.path()).faults;
    assert!(matches!(faults[..], [Fault::NotAsPlanned(_)]), "{faults:?}");
}
