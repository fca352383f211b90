//! Logs that obey the rules but not their plan. Each is stored with a seal and tables that match
//! it, so that only the check against the plan can find it.

mod altered_rows;
mod other_plans;
mod trials;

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
use crate::engine::plan::Plan;
use crate::engine::session::event::{Header, Origin, Record};
use crate::engine::session::{Agreement, Session};
use crate::testing::{noon, protocol, start};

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
