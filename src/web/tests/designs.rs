//! Every shipped design can be played in the page, natively and as WebAssembly alike.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{from_str, json};

use super::EVERYTHING;
use super::player::Player;
use super::site::{Answers, Site};
use super::tab::{Tab, browser};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Device, Origin, Status};
use crate::study::{Protocol, templates};
use crate::testing::{noon, protocol, start};
use crate::web::protocol::{
    self as wire, Admission, Arrival, Farewell, Greeting, Lobby, Receipt, Visitor,
};

/// Stands in for the server, which refuses a design that needs a scanner.
struct Uncritical(Protocol);

impl Answers for Uncritical {
    fn answer(&self, path: &str, body: &str) -> Option<String> {
        let session = start(&self.0, "P1");
        let answer = match path {
            wire::HELLO => json!(Greeting {
                lobby: Lobby {
                    plan: Plan::default(),
                    media: vec![],
                    origin: Origin::Participant,
                    devices: vec![Device::Computer],
                    least_window: None,
                    full_screen: false,
                    has_demo: false,
                },
                arrival: Arrival::Unfinished,
                key: from_str::<Visitor>(body).unwrap().key,
                link: String::new(),
            }),
            wire::ENROL => json!(Arrival::Admitted(Box::new(Admission {
                header: session.header().clone(),
                plan: session.plan().clone(),
                id: "P1".into(),
                rows: String::new(),
                media: vec![],
                now: noon(),
            }))),
            _ => json!(Receipt::Stored {
                farewell: body.contains(",session_end,").then_some(Farewell {
                    session: session.header().session_id,
                    status: Status::Completed,
                    code: None,
                    return_url: None,
                    again_url: None,
                }),
            }),
        };
        Some(answer.to_string())
    }
}

/// Plays a study natively. Its session must pass the server's checks, and `verify`.
fn play(text: &str, seed: u64) -> Tab {
    let mut tab = Tab::open(&browser(1), "id=P001");
    let study = protocol(text).unwrap();
    if study.parts_for_the_lab().is_empty() {
        let site = Site::new(text);
        Player::new(seed).finish(&mut tab, &site);
        site.verify();
    } else {
        Player::new(seed).finish(&mut tab, &Uncritical(study));
    }
    tab
}

/// Gives the committed WebAssembly the same news, and returns the rows that it logs.
fn rows_in_webassembly(transcript: &[String]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, transcript.join("\n")).unwrap();
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/browser/support/replay.js"
    );
    let output = Command::new("node")
        .arg(script)
        .arg(file.path())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Node"]
fn every_design_gives_the_same_log_natively_and_in_webassembly() {
    let designs = templates::ALL
        .iter()
        .map(|design| (design.name, design.text));
    for (seed, (name, text)) in (0..).zip(designs.chain([("everything", EVERYTHING)])) {
        let tab = play(text, seed);
        let native = tab.rows();
        assert!(native.contains(",session_end,"), "{name}");
        let transcript = &tab.browser.borrow().transcript;
        assert!(rows_in_webassembly(transcript) == native, "{name}");
    }
}

#[test]
fn a_study_with_every_kind_of_screen_is_played_to_its_end() {
    let tab = play(EVERYTHING, 1);
    assert!(tab.sees("AB12"));
    assert!(tab.sounds_played > 3);
}

#[test]
fn a_plan_lists_every_picture_and_sound_of_its_study() {
    let designs = templates::ALL.iter().map(|design| design.text);
    for text in designs.chain([EVERYTHING]) {
        let study = protocol(text).unwrap();
        let plan = study.everything();
        let loaded = study.source.assets.iter().map(|(name, _)| name.clone());
        assert_eq!(
            &plan.pictures() | &plan.sounds(),
            BTreeSet::from_iter(loaded)
        );
    }
}
