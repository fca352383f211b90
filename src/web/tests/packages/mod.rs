//! Packages studies, plays the packages, and collects what they have made.

mod jatos;
mod page;
mod pieces;
mod stations;

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::player::Player;
use super::site::Answers;
use super::tab::{Tab, browser};
use crate::data::collect::{self, Outcome};
use crate::data::{self, Roster, RosterEntry, Stored, verify};
use crate::engine::log;
use crate::study::Protocol;
use crate::web::package::{self, Request, Target};
use crate::web::page::package::ECHO;

/// Two groups, and two blocks of each person's own problems in a Latin square.
const BALANCED: &str = "
    block_order = 'latin'
    group = [{ name = 'drug' }, { name = 'placebo' }]
    online = { record = ['SITE'], completion_code = 'AB12' }
    [[block]]
    name = 'easy'
    instructions = []
    generate = { count = 1, disks = 2, minimum_moves = 2, per_participant = true }
    [[block]]
    name = 'hard'
    instructions = []
    generate = { count = 1, disks = 3, minimum_moves = 3, per_participant = true }";

/// What a single page's script does with a request.
struct NoServer;

impl Answers for NoServer {
    fn answer(&self, path: &str, body: &str) -> Option<String> {
        assert_eq!(path, ECHO);
        Some(body.into())
    }
}

/// A researcher's folder, with a session file and its data folder.
struct Project(TempDir);

impl Project {
    fn new(text: &str) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        project.write("s.toml", text);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn protocol(&self) -> Protocol {
        data::load_protocol(&self.path("s.toml")).unwrap()
    }

    fn package(&self, target: Target, out: &str) {
        package::write(&Request {
            file: &self.path("s.toml"),
            protocol: &self.protocol(),
            target,
            out: &self.path(out),
            stations: 3,
        })
        .unwrap();
    }

    /// Packages the study for a browser, and returns what the script reads from the package.
    fn packaging(&self, target: Target) -> Value {
        self.package(target, "package");
        let file = fs::File::open(self.path("package")).unwrap();
        let html = match zip::ZipArchive::new(&file) {
            Ok(mut archive) => std::io::read_to_string(archive.by_index(1).unwrap()),
            Err(_) => fs::read_to_string(self.path("package")),
        };
        let html = html.unwrap();
        let (_, from_bundle) = html.split_once("<script id=\"bundle.bin\"").unwrap();
        let packed = from_bundle.split(['>', '<']).nth(1).unwrap();
        let packed = BASE64_STANDARD.decode(packed).unwrap();
        let bundle = std::io::read_to_string(GzDecoder::new(&packed[..])).unwrap();
        json!({ "bundle": bundle, "is_test_run": false, "utc_offset": 60 })
    }

    fn collect(&self, source: &str) -> Outcome {
        collect_into(self.0.path(), &self.path(source), &[])
    }

    fn sessions(&self) -> Vec<RosterEntry> {
        sessions_in(self.0.path())
    }

    /// Asserts that the only session has exactly the rows that this tab's browser has logged.
    #[track_caller]
    fn assert_has_rows_of(&self, tab: &Tab) {
        let [session] = self.sessions().try_into().unwrap();
        let stored = Stored::open_one(&session.folder).unwrap();
        let played = log::decode_from(1, tab.rows().as_bytes()).unwrap();
        assert!(stored.records[1..] == played[1..]);
    }
}

fn collect_into(folder: &Path, source: &Path, not_withdrawn: &[String]) -> Outcome {
    let request = collect::Request {
        sources: &[source.into()],
        protocol: &data::load_protocol(&folder.join("s.toml")).unwrap(),
        data: &folder.join("data"),
        not_withdrawn,
    };
    collect::run(&request, &|_, _| {}).unwrap()
}

/// The sessions in a project's or a station's folder, each of which must pass `verify`.
#[track_caller]
fn sessions_in(folder: &Path) -> Vec<RosterEntry> {
    let entries = Roster::read(&folder.join("data"), "s").unwrap().entries;
    for entry in &entries {
        let faults = verify::session(&entry.folder).faults;
        assert!(faults.is_empty(), "{faults:?}");
    }
    entries
}

/// Has somebody play a single page in their own browser. Returns the text of the file that it saves.
fn hand_in(packaging: &Value, id: &str, number: u32) -> String {
    let mut tab = Tab::open_package(&browser(number), &format!("id={id}"), packaging);
    Player::new(number.into()).finish(&mut tab, &NoServer);
    let [(_, text)] = tab.downloads.try_into().unwrap();
    text
}

#[track_caller]
fn assert_says(lines: &[String], words: &str) {
    assert!(
        lines.iter().any(|line| line.contains(words)),
        "`{words}` is not in {lines:#?}"
    );
}
