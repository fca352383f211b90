//! A server with its data folder, which is called with no network.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde_json::{from_str, json};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::data::{self, Stored, verify};
use crate::engine::measure::{DataTable, Layout};
use crate::engine::session::event::Origin;
use crate::testing::protocol;
use crate::web::protocol::{self as wire, Admission, Arrival, Visitor};
use crate::web::server::{Hosting, Notice, Service};

/// Whatever answers a page's requests.
pub trait Answers {
    /// Returns `None` for a request that is not answered.
    fn answer(&self, path: &str, body: &str) -> Option<String>;
}

/// A study that is being served.
pub struct Site {
    pub service: Service,
    pub data: TempDir,
    pub notices: Arc<Mutex<Vec<Notice>>>,
}

impl Answers for Site {
    fn answer(&self, path: &str, body: &str) -> Option<String> {
        let answer = match path {
            wire::HELLO => json!(self.service.greet(&from_str(body).unwrap()).ok()?),
            wire::ENROL => json!(self.service.enrol(&from_str(body).unwrap()).ok()?),
            _ => json!(self.service.receive(&from_str(body).unwrap()).ok()?),
        };
        Some(answer.to_string())
    }
}

/// Somebody who opens a link in the browser that has this number.
pub fn visitor(link: &str, browser: u32) -> Visitor {
    Visitor {
        link: link.into(),
        key: format!("{browser:032}"),
        ..Visitor::default()
    }
}

fn service(text: &str, data: &TempDir, notices: &Arc<Mutex<Vec<Notice>>>) -> Service {
    let notices = notices.clone();
    let hosting = Hosting {
        protocol: protocol(text).unwrap(),
        data: data.path().to_owned(),
        origin: Origin::Participant,
        tell: Box::new(move |notice| notices.lock().unwrap().push(notice)),
    };
    Service::new(hosting).unwrap()
}

impl Site {
    pub fn new(text: &str) -> Site {
        let data = tempfile::tempdir().unwrap();
        let notices = Arc::default();
        Site {
            service: service(text, &data, &notices),
            data,
            notices,
        }
    }

    /// Starts the server again with this session file. It then knows only what is on the disk.
    pub fn restart(&mut self, text: &str) {
        self.service = service(text, &self.data, &self.notices);
    }

    pub fn enrol(&self, link: &str, browser: u32) -> Arrival {
        self.service.enrol(&visitor(link, browser)).unwrap()
    }

    #[track_caller]
    pub fn admit(&self, link: &str, browser: u32) -> Admission {
        match self.enrol(link, browser) {
            Arrival::Admitted(admission) => *admission,
            other => panic!("{link} was not admitted: {other:?}"),
        }
    }

    pub fn sessions(&self) -> Vec<PathBuf> {
        data::find_sessions(self.data.path()).unwrap()
    }

    #[track_caller]
    pub fn only_session(&self) -> PathBuf {
        let [only] = self.sessions().try_into().unwrap();
        only
    }

    /// The values of the named columns in each row of the only session's table, joined by commas.
    pub fn rows(&self, table: DataTable, columns: &str) -> Vec<String> {
        let scores = Stored::open_one(&self.only_session()).unwrap().scores;
        let layout = Layout::of(&scores.header);
        let names = layout.names(table);
        let position = |column| names.iter().position(|name| name == column).expect(column);
        let positions = Vec::from_iter(columns.split(' ').map(position));
        let rows = scores.rows(table, &layout);
        rows.map(|row| Vec::from_iter(positions.iter().map(|&at| row[at].text())).join(","))
            .collect()
    }

    #[track_caller]
    pub fn verify(&self) {
        for session in self.sessions() {
            let faults = verify::session(&session).faults;
            assert!(faults.is_empty(), "{faults:?}");
        }
    }

    /// The contents of every file in the data folder that is not empty, as a lock file is.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = WalkDir::new(self.data.path()).into_iter().flatten();
        let files =
            entries.filter_map(|entry| Some((entry.path().into(), fs::read(entry.path()).ok()?)));
        files.filter(|(_, bytes)| !bytes.is_empty()).collect()
    }
}
