//! The rules of consent, and what a session logs of it.

use crate::base::time::Micros;
use crate::engine::measure::DataTable;
use crate::engine::session::ConsentInput::{Agree, Back, Continue, Decline, Toggle, Wait};
use crate::engine::session::{Consent, ConsentInput, Session};
use crate::testing::{Script, noon, protocol, start};

const TWO_PAGES_AND_TWO_STATEMENTS: &str = "consent = ['one', 'two']
    consent_items = ['I am an adult.', 'I take part.']";

/// A session that was started with no consent, and the consent pages of its plan.
fn unasked(keys: &str) -> (Session, Consent) {
    let study = protocol(&format!("{keys}\nblock = {{ trials = {{ disks = 1 }} }}")).unwrap();
    let session = start(&study, "P1");
    let consent = Consent::of(session.plan(), session.header().clone()).unwrap();
    (session, consent)
}

fn event_names(session: &Session) -> Vec<&str> {
    let records = session.records().iter();
    records.map(|record| record.event.name()).collect()
}

#[test]
fn only_agree_on_the_last_page_with_every_statement_ticked_gives_consent() {
    let cases: [(&[ConsentInput], bool); 8] = [
        (&[Continue, Toggle(0), Toggle(1), Agree], true),
        (
            &[Continue, Toggle(1), Back, Continue, Toggle(0), Agree],
            true,
        ),
        (&[Continue, Toggle(0), Toggle(1), Continue], false),
        (&[Continue, Toggle(0), Toggle(7), Agree], false),
        (&[Continue, Toggle(0), Toggle(1), Toggle(1), Agree], false),
        (&[Continue, Toggle(0), Toggle(1), Back, Agree], false),
        (&[Toggle(0), Toggle(1), Continue, Agree], false),
        (&[Continue, Toggle(0), Toggle(1), Decline, Agree], false),
    ];
    for (inputs, agrees) in cases {
        let (_, mut consent) = unasked(TWO_PAGES_AND_TWO_STATEMENTS);
        for &input in inputs {
            consent.handle(Micros::ms(1), input);
        }
        assert_eq!(consent.agreement().is_some(), agrees, "{inputs:?}");
        assert_eq!(consent.is_declined(), inputs.contains(&Decline));
    }
}

#[test]
fn a_last_page_that_runs_out_of_time_does_not_agree_for_the_participant() {
    let (_, mut consent) = unasked("consent = [{ text = 'one', max_s = 1 }, '']");
    consent.handle(Micros::ms(5000), Agree);
    consent.handle(Micros::ms(9000), Wait);
    assert!(consent.agreement().is_none());
    consent.handle(Micros::ms(9000), Agree);
    assert!(consent.agreement().is_some());
}

#[test]
fn a_session_logs_no_consent_that_nobody_gave() {
    let (session, _) = unasked(TWO_PAGES_AND_TWO_STATEMENTS);
    assert_eq!(event_names(&session), ["session_start"]);
}

#[test]
fn the_time_on_each_page_of_consent_reaches_the_log() {
    let (unasked, mut consent) = unasked(
        "consent = [{ text = 'For {participant}', max_s = 1 }, { text = 'two', min_s = 1 }]
         consent_items = ['I do.']",
    );
    assert_eq!(consent.page().page.text, "For P1");
    for (too_soon, input) in [(1200, Agree), (1300, Toggle(0)), (1999, Agree)] {
        consent.handle(Micros::ms(too_soon), input);
        assert!(consent.agreement().is_none());
    }
    consent.handle(Micros::ms(2500), Agree);

    let plan = unasked.plan().clone();
    let header = unasked.header().clone();
    let session = Session::start_after(consent.agreement(), plan, header, noon());
    assert_eq!(
        event_names(&session),
        ["session_start", "page", "page", "consent_item", "consent"]
    );
    assert_eq!(
        Script { session, now: 0 }.rows(DataTable::Pages, "kind shown_ms"),
        ["consent,1000", "consent,1500"]
    );
}
