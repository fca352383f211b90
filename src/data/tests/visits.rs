//! Tests of what earlier sessions mean for the next one: the order of visits, dropouts and fresh
//! problems.

use std::collections::BTreeSet;
use std::path::Path;

use tempfile::tempdir;

use super::support::assert_refused;
use crate::data::simulate;
use crate::data::system::wall_time;
use crate::data::{Enrolment, Recorder, Roster, VisitWarning};
use crate::engine::blueprint::Group;
use crate::engine::plan::Block;
use crate::engine::session::event::Origin;
use crate::engine::session::{Input, Session};
use crate::engine::tower::Problem;
use crate::study::Protocol;
use crate::testing::protocol;

#[derive(Clone, Copy)]
enum Ending {
    Finishes,
    DropsOut,
    StillRunning,
}

fn visit(id: &str, visit: u32) -> Enrolment {
    Enrolment {
        visit: Some(visit),
        ..Enrolment::new(id.into(), Origin::Participant)
    }
}

fn roster(data: &Path) -> Roster {
    Roster::read(data, "test").unwrap()
}

fn run(
    data: &Path,
    study: &Protocol,
    enrolment: &Enrolment,
    ending: Ending,
) -> (Session, Recorder) {
    let (plan, header) = roster(data).assign(study, enrolment).unwrap();
    let mut session = Session::start(plan, header, wall_time());
    match ending {
        Ending::Finishes => simulate::play(&mut session),
        Ending::DropsOut => session.handle(session.time(), Input::End),
        Ending::StillRunning => {}
    }
    let recorder = Recorder::create(data, &session, None).unwrap();
    (session, recorder)
}

fn problems(session: &Session) -> BTreeSet<Problem> {
    session
        .plan()
        .blocks
        .iter()
        .flat_map(Block::problems)
        .collect()
}

#[test]
fn a_visit_that_is_unplanned_or_out_of_order_gets_a_warning() {
    let study = protocol("visits = 3\nblock = { trials = { disks = 1 } }").unwrap();
    let data = tempdir().unwrap();
    run(data.path(), &study, &visit("done", 1), Ending::Finishes);
    run(data.path(), &study, &visit("cut", 1), Ending::DropsOut);
    run(data.path(), &study, &visit("ahead", 2), Ending::Finishes);
    let warning = |id, number| roster(data.path()).visit_warning(&study, &visit(id, number));
    assert_eq!(warning("new", 1), None);
    assert_eq!(warning("DONE", 2), None);
    assert_eq!(warning("done", 3), Some(VisitWarning::Skipped(2)));
    assert_eq!(warning("done", 4), Some(VisitWarning::Unplanned(3)));
    assert_eq!(warning("cut", 2), Some(VisitWarning::AfterUnfinished(1)));
    assert_eq!(warning("ahead", 1), Some(VisitWarning::BeforeLater(2)));

    let says_nothing = protocol("block = { trials = { disks = 1 } }").unwrap();
    assert_eq!(
        roster(data.path()).visit_warning(&says_nothing, &visit("new", 9)),
        None
    );
}

#[test]
fn a_dropout_frees_their_place_only_where_the_study_asks_for_that() {
    let designs = [
        "group = [{ name = 'x' }, { name = 'y' }]",
        "block_order = 'latin'",
    ];
    let cases = [
        ("completed", Ending::DropsOut, true),
        ("completed", Ending::StillRunning, false),
        ("completed", Ending::Finishes, false),
        ("started", Ending::DropsOut, false),
    ];
    for design in designs {
        for (balance, ending, is_freed) in cases {
            let study = protocol(&format!(
                "balance = '{balance}'
                 {design}
                 block = [{{ trials = {{ disks = 1 }} }}, {{ trials = {{ disks = 1 }} }}]"
            ))
            .unwrap();
            let data = tempdir().unwrap();
            let place =
                |session: &Session| (session.header().group.clone(), session.header().latin_row);
            // The first two participants fill both groups or rows. The third then makes one of them
            // larger.
            for id in ["P1", "P2"] {
                run(data.path(), &study, &visit(id, 1), Ending::Finishes);
            }
            let (third, _lock) = run(data.path(), &study, &visit("P3", 1), ending);
            let (fourth, _) = run(data.path(), &study, &visit("P4", 1), Ending::Finishes);
            let (fifth, _) = run(data.path(), &study, &visit("P5", 1), Ending::Finishes);
            if is_freed {
                assert_ne!(place(&fourth), place(&fifth), "{design}");
            } else {
                assert_ne!(place(&third), place(&fourth), "{design}, {balance}");
            }
            let counts = roster(data.path()).group_counts(&study);
            let size_of = |group: &Group| counts.members(Origin::Participant, &group.name);
            let counted: usize = study.groups.iter().map(size_of).sum();
            assert_eq!(counted, if is_freed { 4 } else { 5 });
        }
    }
}

#[test]
fn fresh_avoids_what_was_given_under_another_seed_until_nothing_is_left() {
    let study = protocol(
        "visits = 2
         block = { generate = { count = 3, disks = 1, per_participant = true, fresh = true } }",
    )
    .unwrap();
    let data = tempdir().unwrap();
    for id in ["P1", "P2", "P3", "P4"] {
        let (first, _) = run(data.path(), &study, &visit(id, 1), Ending::DropsOut);
        let (second, _) = run(data.path(), &study, &visit(id, 2), Ending::Finishes);
        assert!(problems(&first).is_disjoint(&problems(&second)));
    }
    let third = roster(data.path()).assign(&study, &visit("P1", 3));
    assert_refused(third, "needs problems that P1 has not had");
}

#[test]
fn fresh_avoids_a_visit_that_was_run_on_another_computer() {
    let study = protocol(
        "visits = 2
         block = { generate = { count = 3, disks = 1, per_participant = true, fresh = true } }",
    )
    .unwrap();
    for id in ["P1", "P2", "P3", "P4"] {
        let [first, second] = [1, 2].map(|number| {
            let elsewhere = tempdir().unwrap();
            problems(
                &run(
                    elsewhere.path(),
                    &study,
                    &visit(id, number),
                    Ending::Finishes,
                )
                .0,
            )
        });
        assert!(first.is_disjoint(&second));
    }
}

#[test]
fn a_false_start_that_uses_up_the_fresh_problems_brings_a_warning_and_no_refusal() {
    let study = protocol(
        "visits = 2
         block = { generate = { count = 3, disks = 1, per_participant = true, fresh = true } }",
    )
    .unwrap();
    let data = tempdir().unwrap();
    run(data.path(), &study, &visit("P1", 1), Ending::DropsOut);
    let (first, _) = run(data.path(), &study, &visit("P1", 1), Ending::Finishes);
    let warning = roster(data.path()).visit_warning(&study, &visit("P1", 2));
    assert_eq!(warning, Some(VisitWarning::FewProblems));
    for ending in [Ending::DropsOut, Ending::Finishes] {
        let (second, _) = run(data.path(), &study, &visit("P1", 2), ending);
        assert!(problems(&first).is_disjoint(&problems(&second)));
    }
}
