//! Sessions that were run under another plan, seed or origin than the one that they are stored with.

use super::{STUDY, assert_departs, honest_session, plan_and_header, simulated};
use crate::base::time::Micros;
use crate::engine::plan::{Order, Plan, Repeat, Task};
use crate::engine::session::event::{Event, Origin};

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
