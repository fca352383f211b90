//! Rows that no honest page could have sent change nothing.

use std::fs;

use proptest::prelude::*;
use uuid::Uuid;

use super::player::Player;
use super::site::{Site, visitor};
use super::tab::{Tab, browser};
use crate::data::verify;
use crate::testing::{damaged, for_all};
use crate::web::protocol::{Batch, Receipt};

const STUDY: &str = "consent = 'Agree?'
    field = [{ name = 'hand', choices = ['left', 'right'] }, { name = 'town' }]
    block = { instructions = [], points = 5, hints = true, trials = [{ disks = 2 }, { disks = 3 }] }";

/// A session that has been played to its end, of which the server has been sent no row.
struct Unsent {
    site: Site,
    session: Uuid,
    rows: String,
}

impl Unsent {
    fn new() -> Unsent {
        let site = Site::new(STUDY);
        let mut tab = Tab::open(&browser(1), "id=P1");
        let mut player = Player::new(3);
        while !tab.rows().contains(",session_end,") {
            if tab.rows().is_empty() {
                tab.requests.retain(|(_, path, _)| path != "rows");
                let request = tab.requests.pop_front();
                if let Some((id, path, body)) = request {
                    tab.reply(id, super::site::Answers::answer(&site, &path, &body));
                }
            }
            player.step(&mut tab);
        }
        Unsent {
            session: site.admit("id=P1", 1).header.session_id,
            rows: tab.rows(),
            site,
        }
    }

    fn send(&self, rows: &str) -> Receipt {
        self.send_as(self.session, 1, rows)
    }

    fn send_as(&self, session: Uuid, browser: u32, rows: &str) -> Receipt {
        let batch = Batch {
            session,
            key: visitor("", browser).key,
            rows: rows.into(),
        };
        self.site.service.receive(&batch).unwrap()
    }

    fn lines(&self, range: std::ops::Range<usize>) -> String {
        let lines = self.rows.split_inclusive('\n').skip(range.start);
        lines.take(range.len()).collect()
    }

    /// The rows, with the first that has `mark` changed by `change`.
    fn with(&self, mark: &str, change: impl Fn(&str) -> String) -> String {
        let row = self
            .rows
            .lines()
            .find(|row| row.contains(mark))
            .expect(mark);
        assert_ne!(change(row), row, "{mark}");
        self.rows.replacen(row, &change(row), 1)
    }
}

#[test]
fn each_kind_of_tampering_is_refused_for_its_own_reason_and_stores_nothing() {
    let unsent = Unsent::new();
    let replacing = |mark, old: &str, new: &str| unsent.with(mark, |row| row.replacen(old, new, 1));
    let as_event = |name: &str, detail: &str| {
        let head = |row: &str| Vec::from_iter(row.split(',').take(3)).join(",");
        unsent.with(",window,", |row| {
            format!("{},{name},,,,,,,,,,\"{detail}\"", head(row))
        })
    };
    let long_fault = format!("{{\"\"message\"\":\"\"{}\"\"}}", "x".repeat(3000));
    let cases = [
        (
            replacing(",session_start,", "P1", "P2"),
            "begins another session",
        ),
        (
            replacing(
                ",session_start,",
                "\"\"group\"\":\"\"",
                "\"\"group\"\":\"\"x",
            ),
            "begins another",
        ),
        (
            replacing(",consent,", ",consent,", ",focus_lost,"),
            "the plan calls for",
        ),
        (
            replacing(",answer,", "\"\"value\"\":\"\"", "\"\"value\"\":\"\"x"),
            "does not take the answer",
        ),
        (
            replacing(",answer,", "{", "{\"\"more\"\":1,"),
            "not written exactly",
        ),
        (
            replacing(
                ",trial_start,",
                "\"\"goal\"\":\"\"BB",
                "\"\"goal\"\":\"\"CC",
            ),
            "not in the plan",
        ),
        (
            replacing(",trial_start,", "\"\"hints\"\":true", "\"\"hints\"\":false"),
            "should be",
        ),
        (
            replacing(",pickup,", ",browser,", ",x11,"),
            "not timed by a browser",
        ),
        (
            replacing(",pickup,", ",pickup,1,1,", ",pickup,1,2,"),
            "cannot be picked up",
        ),
        (replacing(",pickup,", ",", ",1"), "timestamp"),
        (
            replacing(",points,", "\"\"points\"\":5", "\"\"points\"\":50"),
            "cannot happen here",
        ),
        (
            as_event("note", "{\"\"text\"\":\"\"x\"\"}"),
            "only in the lab",
        ),
        (as_event("fault", &long_fault), "too long"),
        (
            unsent.lines(0..3) + &unsent.lines(4..6),
            "missing or repeated",
        ),
        (unsent.rows.trim_end().to_owned(), "not written exactly"),
        (String::new(), "a row's number"),
    ];
    let before = unsent.site.files();
    for (rows, reason) in cases {
        let receipt = unsent.send(&rows);
        assert!(
            matches!(&receipt, Receipt::Refused(cause) if cause.contains(reason)),
            "{reason}: {receipt:?}"
        );
        assert!(unsent.site.files() == before, "{reason}");
    }
    assert!(matches!(
        unsent.send(&unsent.rows),
        Receipt::Stored { farewell: Some(_) }
    ));
}

#[test]
fn misaddressed_rows_and_rewritten_rows_change_nothing() {
    let unsent = Unsent::new();
    let other = unsent.site.admit("id=P2", 2).header.session_id;
    unsent.send(&unsent.lines(0..10));
    let before = unsent.site.files();
    let rewritten = unsent.with(",window,", |row| row.replace("1024", "1025"));
    assert_eq!(unsent.send(&rewritten), Receipt::Forked);
    assert_eq!(
        unsent.send(&unsent.lines(11..13)),
        Receipt::Missing { stored: 10 }
    );
    assert_eq!(
        unsent.send_as(unsent.session, 2, &unsent.rows),
        Receipt::NotYours
    );
    assert_eq!(unsent.send_as(other, 1, &unsent.rows), Receipt::NotYours);
    assert_eq!(
        unsent.send_as(Uuid::nil(), 1, &unsent.rows),
        Receipt::Unknown
    );
    assert!(matches!(
        unsent.send_as(other, 2, &unsent.rows),
        Receipt::Refused(_)
    ));
    assert_eq!(
        unsent.send(&unsent.lines(2..7)),
        Receipt::Stored { farewell: None }
    );
    assert!(unsent.site.files() == before);
}

#[test]
fn nothing_can_follow_the_end() {
    let unsent = Unsent::new();
    unsent.send(&unsent.rows);
    let before = unsent.site.files();
    let last = Vec::from_iter(unsent.rows.lines().last().unwrap().split(','));
    let seq = last[0].parse::<u64>().unwrap() + 1;
    let more = format!("{seq},{},{},pause,,,,,,,,,,\r\n", last[1], last[2]);
    assert!(
        matches!(unsent.send(&more), Receipt::Refused(cause) if cause.contains("after the session's end"))
    );
    assert!(unsent.site.files() == before);
}

#[test]
fn damaged_rows_are_either_refused_whole_or_make_a_session_that_verifies() {
    let unsent = std::cell::RefCell::new(Unsent::new());
    let clean = unsent.borrow().rows.clone().into_bytes();
    let empty = unsent.borrow().site.files();
    let rows = damaged(clean).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    for_all(250, rows, |rows| {
        let mut unsent = unsent.borrow_mut();
        if !matches!(unsent.send(&rows), Receipt::Stored { .. }) {
            return assert!(unsent.site.files() == empty);
        }
        let session = unsent.site.only_session();
        assert!(verify::session(&session).faults.is_empty());
        crate::files::delete_tree(&session).unwrap();
        fs::create_dir(&session).unwrap();
        for (path, bytes) in &empty {
            fs::write(path, bytes).unwrap();
        }
        unsent.site.restart(STUDY);
    });
}
