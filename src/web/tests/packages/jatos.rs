//! A package for JATOS, with requests that are lost and doubled.

use std::cell::{Cell, RefCell};

use serde_json::{Value, json};

use super::{BALANCED, Project, assert_says};
use crate::base::random::Random;
use crate::data::Stored;
use crate::engine::session::event::Origin;
use crate::web::package::Target;
use crate::web::page::package::{APPEND, COUNT, COUNTED};
use crate::web::tests::player::Player;
use crate::web::tests::site::Answers;
use crate::web::tests::tab::{Browser, Tab, browser};

/// JATOS, as the page's script presents it.
#[derive(Default)]
struct Jatos {
    /// The data of each component result. Pieces are added to the latest.
    results: RefCell<Vec<String>>,
    counts: RefCell<Value>,
    is_down: Cell<bool>,
    /// Decides which requests and replies are lost.
    mishaps: Option<RefCell<Random>>,
}

impl Answers for Jatos {
    fn answer(&self, path: &str, body: &str) -> Option<String> {
        match path {
            APPEND if self.is_down.get() => None,
            APPEND => {
                let fate = self
                    .mishaps
                    .as_ref()
                    .map(|random| random.borrow_mut().below(6));
                let (copies, is_answered) = match fate {
                    Some(0) => (0, false),
                    Some(1) => (1, false),
                    Some(2) => (2, true),
                    _ => (1, true),
                };
                *self.results.borrow_mut().last_mut()? += &body.repeat(copies);
                is_answered.then(String::new)
            }
            COUNT => {
                let change: Value = serde_json::from_str(body).unwrap();
                let present = self.counts.borrow().to_string();
                if change["seen"] != present {
                    return Some(present);
                }
                self.counts.replace(change["counts"].clone());
                Some(COUNTED.into())
            }
            _ => Some(body.into()),
        }
    }
}

impl Jatos {
    fn open(&self, packaging: &Value, browser: &Browser, id: &str) -> Tab {
        self.results.borrow_mut().push(String::new());
        let mut tab = Tab::open_package(browser, &format!("id={id}"), packaging);
        tab.exchange(self);
        tab
    }

    fn export(&self, project: &Project) {
        for (number, data) in self.results.borrow().iter().enumerate() {
            project.write(&format!("results/comp-result_{number}/data.txt"), data);
        }
    }
}

#[test]
fn lost_and_doubled_requests_and_reloads_lose_no_row_and_each_download_adds_to_the_last() {
    for seed in 0..6 {
        let project = Project::new(BALANCED);
        let packaging = project.packaging(Target::Jatos);
        let mishaps = Some(Random::new(seed, &[]).into());
        let jatos = Jatos {
            mishaps,
            ..Jatos::default()
        };
        let browser = browser(1);
        let mut player = Player::new(seed);
        let mut tab = jatos.open(&packaging, &browser, "P1");
        for step in 1.. {
            player.step(&mut tab);
            tab.exchange(&jatos);
            if tab.ended_run.is_some() {
                break;
            }
            assert!(step < 2000 && !tab.sees("AB12"));
            if step % 9 == 0 {
                jatos.export(&project);
                assert_eq!(project.collect("results").refusals, [""; 0]);
                tab = jatos.open(&packaging, &browser, "P1");
            }
        }
        jatos.export(&project);
        let outcome = project.collect("results");
        assert_eq!([outcome.refusals.len(), outcome.warnings().len()], [0, 0]);
        project.assert_has_rows_of(&tab);
        assert!(tab.downloads.is_empty());
        let kept = format!("{:?}", browser.borrow().storage);
        assert!(!kept.contains("attempt") && !kept.contains("P1"), "{kept}");
        assert!(jatos.open(&packaging, &browser, "P1").sees("AB12"));
    }
}

#[test]
fn the_run_ends_only_when_every_row_has_arrived_and_meanwhile_a_file_can_be_saved() {
    let project = Project::new(BALANCED);
    let jatos = Jatos::default();
    let mut tab = jatos.open(&project.packaging(Target::Jatos), &browser(1), "P1");
    tab.press("Start", &jatos);
    jatos.is_down.set(true);
    let mut player = Player::new(1);
    while !tab.sees("are being sent") {
        player.step(&mut tab);
        tab.exchange(&jatos);
    }
    tab.press("Save the file", &jatos);
    assert_eq!(tab.ended_run, None);
    jatos.export(&project);
    assert_says(
        &project.collect("results").summary(),
        "1 session unfinished: P1",
    );
    project.write("sent by email.txt", &tab.downloads[0].1);
    assert_says(
        &project.collect("sent by email.txt").summary(),
        "1 session brought up to date",
    );
    project.assert_has_rows_of(&tab);

    jatos.is_down.set(false);
    tab.wait(5000.0);
    tab.exchange(&jatos);
    assert_eq!(tab.ended_run.as_deref(), Some("completed"));
}

#[test]
fn groups_and_rows_are_balanced_by_counts_that_hold_no_id_and_leave_test_runs_out() {
    let project = Project::new(BALANCED);
    let mut packaging = project.packaging(Target::Jatos);
    let jatos = Jatos {
        counts: json!("what a participant wrote").into(),
        ..Jatos::default()
    };
    for number in 1..=13 {
        packaging["is_test_run"] = json!(number == 1);
        jatos
            .open(&packaging, &browser(number), &format!("P{number}"))
            .press("Start", &jatos);
    }
    let each = json!({ "people": 6, "rows": { "0": 3, "1": 3 } });
    assert_eq!(
        jatos.counts.borrow()["participant"],
        json!({ "drug": each, "placebo": each })
    );
    jatos.export(&project);
    project.collect("results");
    let headers = Vec::from_iter(project.sessions().into_iter().map(|entry| entry.header));
    let real = headers
        .iter()
        .filter(|header| header.origin == Origin::Participant);
    let in_one_cell = real
        .clone()
        .filter(|header| header.group == "drug" && header.latin_row == Some(1));
    assert_eq!(
        [headers.len(), real.count(), in_one_cell.count()],
        [13, 12, 3]
    );
    assert!(headers.iter().all(|header| !header.assigned_at_random));
}

#[test]
fn with_no_batch_session_the_draw_is_random_and_the_log_says_so() {
    let project = Project::new(BALANCED);
    let jatos = Jatos::default();
    let mut tab = jatos.open(&project.packaging(Target::Jatos), &browser(1), "P1");
    tab.wait(600.0);
    let start = tab.control_with(">Start<");
    tab.tell(json!({ "kind": "click", "control": start }));
    while tab.requests[0].1 == COUNT {
        let (id, ..) = tab.requests.pop_front().unwrap();
        tab.wait(300.0);
        tab.reply(id, Some("{}".into()));
    }
    Player::new(1).finish(&mut tab, &jatos);
    jatos.export(&project);
    project.collect("results");
    let scores = Stored::open_one(&project.sessions()[0].folder)
        .unwrap()
        .scores;
    assert_says(&scores.quality_flags(), "assigned at random");
}
