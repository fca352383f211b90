//! The experimenter's page, a kiosk, and the ways in which a preview differs from a real session.

use crate::engine::measure::DataTable::Trials;
use crate::engine::session::{Screen, Session};
use crate::player::Reply;
use crate::player::host::HostWindow;
use crate::player::input::{Named, Shortcut, Signal};
use crate::player::testing::Participant;
use crate::player::time::HostTime;
use crate::testing::{noon, protocol, start};

const SHORTCUT: &Signal = &Signal::Shortcut(Shortcut::Experimenter);

fn with_note(participant: &mut Participant, note: &str) {
    participant.sense(SHORTCUT).player.field().unwrap().text = note.into();
}

#[test]
fn stopping_a_stuck_participants_trial_counts_as_a_failure() {
    let mut participant = Participant::playing("", "", 2);
    participant.type_keys("1 3 1 3").sense(SHORTCUT);
    assert!(!participant.sees("Goal"), "the board is hidden");
    participant.click("Stop: not solved").click("Go on");
    assert_eq!(participant.rows(Trials, "outcome solved"), ["stopped,0"]);
    assert_eq!(
        participant.answer("problems problems_solved violations"),
        "1,0,1"
    );
}

#[test]
fn the_keys_of_a_note_are_not_moves_or_logged_keys_and_escape_keeps_the_note() {
    let mut participant = Participant::playing("keys.log = 'x'", "", 2);
    with_note(&mut participant, "phone rang");
    assert!(
        participant
            .type_keys("1 2 x")
            .press(Named::Escape)
            .sees("Paused")
    );
    assert!(participant.events().ends_with(&["pause", "note"]));
    assert_eq!(participant.answer("notes"), "phone rang");
}

#[test]
fn a_note_that_is_too_long_keeps_the_page_open() {
    let mut participant = Participant::playing("", "", 2);
    with_note(&mut participant, &"a".repeat(1001));
    assert!(
        participant
            .click("Skip the trial")
            .sees("For the experimenter")
    );
    assert_eq!(participant.count_events("intervention"), 0);
}

#[test]
fn a_note_that_is_being_typed_is_kept_when_the_program_is_stopped() {
    let mut participant = Participant::playing("", "", 2);
    with_note(&mut participant, "felt ill");
    let host = participant.host.clone();
    participant.player.close(host.moment(), &host).unwrap();
    assert_eq!(participant.answer("status notes"), "interrupted,felt ill");
}

#[test]
fn in_a_kiosk_only_the_experimenter_ends_and_leaves_the_session() {
    let mut participant = Participant::playing("kiosk = true", "", 2);
    assert_eq!(
        participant.sense(&Signal::CloseRequested).tab_order(),
        ["Go on"]
    );
    assert_eq!(*participant.enter().screen(), Screen::Board);

    participant.sense(SHORTCUT).click("End the session");
    participant
        .enter()
        .press(Named::Escape)
        .sense(&Signal::CloseRequested);
    assert!(participant.session().is_over());
    assert_eq!(participant.exit, None);
    assert_eq!(participant.sense(SHORTCUT).exit, Some(Reply::Leave));
}

#[test]
fn a_preview_logs_what_a_real_session_does_and_then_leaves_with_no_last_screen() {
    let study = "keys.log = 'x'\nblock = { trials = { disks = 1 }, questions = { name = 'q' } }";
    let [real, preview] = [Participant::starting, Participant::previewing].map(|start| {
        let mut participant = start(study);
        participant.enter().wait(100).type_keys("x 1 2");
        participant.enter().type_keys("3").enter();
        participant
    });
    assert!(real.session().is_over());
    assert_eq!(preview.events(), real.events());
    assert_eq!((real.exit, preview.exit), (None, Some(Reply::Leave)));
    assert_eq!(preview.texts(), ["PREVIEW"]);
    assert!(real.player.needs().fills_monitor && !preview.player.needs().fills_monitor);
}

#[test]
fn a_preview_that_is_over_as_it_begins_asks_for_a_frame_and_then_leaves() {
    let study = protocol("consent = 'Agree?'\nblock = { trials = { disks = 1 } }").unwrap();
    let whole = start(&study, "P1");
    let mut consent_alone = whole.plan().clone();
    consent_alone.blocks.clear();
    let session = Session::start(consent_alone, whole.header().clone(), noon());
    assert!(session.is_over());

    let mut participant = Participant::before(session, Some("PREVIEW".into()));
    assert_eq!(participant.player.needs().wake, Some(HostTime::AT_ONCE));
    assert_eq!(participant.wait(1).exit, Some(Reply::Leave));
}

#[test]
fn escape_leaves_a_preview_at_once() {
    let mut participant = Participant::previewing("block = { trials = { disks = 1 } }");
    assert_eq!(
        participant.enter().press(Named::Escape).exit,
        Some(Reply::Leave)
    );
}
