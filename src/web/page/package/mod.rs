//! Answers the page's requests where there is no server of ours: on JATOS, and in a single page.
//! The session is kept in the browser's storage.
//!
//! Each request is replaced by one that the script can carry out. That is either a request to JATOS,
//! whose reply comes back here, or an echo of the answer.

mod batches;
mod counts;
mod kept;
mod reception;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{from_str, json};
use uuid::Uuid;

use super::commands::Request;
use super::news::Packaging;
use super::storage::Storage;
use crate::base::time::Timestamp;
use crate::engine::session::event::{Delivery, Origin};
use crate::web::protocol::{self, Bundle};
use batches::Upload;
use reception::Enrolling;

/// The path of a request whose body is its own reply.
pub const ECHO: &str = "echo";

/// The path of a request that adds its body to the run's results on JATOS.
pub const APPEND: &str = "append";

/// The path of a request that changes the counts in JATOS's batch session, if they are still the
/// ones that were seen. The reply is [`COUNTED`], or else the present counts.
pub const COUNT: &str = "count";
pub const COUNTED: &str = "counted";

/// A packaged study, in one tab.
pub struct Package {
    bundle: Bundle,
    origin: Origin,
    /// The random text that names this tab. New sessions draw their seeds from it.
    tab: String,
    /// What is to be done with the reply to each request that has gone to JATOS.
    waiting: BTreeMap<u32, Waiting>,
    /// How many rows of each session JATOS has acknowledged to this tab.
    uploaded: BTreeMap<Uuid, usize>,
}

enum Waiting {
    Counts(Box<Enrolling>),
    Upload(Upload),
}

/// The next step in answering a request.
enum Step {
    Answer(String),
    Ask(&'static str, String, Waiting),
}

fn answer(answer: &impl Serialize) -> Step {
    Step::Answer(json!(answer).to_string())
}

impl Package {
    pub fn new(packaging: &Packaging, tab: &str) -> Result<Package, serde_json::Error> {
        Ok(Package {
            bundle: from_str(&packaging.bundle)?,
            origin: if packaging.is_test_run {
                Origin::Pilot
            } else {
                Origin::Participant
            },
            tab: tab.into(),
            waiting: BTreeMap::new(),
            uploaded: BTreeMap::new(),
        })
    }

    /// Whether the rows go to JATOS. Otherwise the participant hands them in as a file.
    pub fn is_on_jatos(&self) -> bool {
        self.bundle.delivery == Delivery::Jatos
    }

    /// Takes a request that was meant for a server, and returns the one to make in its place.
    pub fn take(&mut self, request: &Request, storage: &mut Storage, now: Timestamp) -> Request {
        let body = &request.body;
        let step = match request.path {
            protocol::HELLO => from_str(body).map(|visitor| self.greet(&visitor, storage)),
            protocol::ENROL => from_str(body).map(|visitor| self.enrol(&visitor, storage, now)),
            _ => from_str(body).map(|batch| self.receive(&batch, storage)),
        };
        self.request_for(request.id, step.expect("the page writes valid requests"))
    }

    /// Takes a reply if it is from JATOS, and returns the request to make next.
    pub fn take_reply(
        &mut self,
        id: u32,
        body: Option<&str>,
        storage: &mut Storage,
        now: Timestamp,
    ) -> Option<Request> {
        let step = match (self.waiting.remove(&id)?, body) {
            (Waiting::Counts(enrolling), _) => self.take_counts(enrolling, body, storage, now),
            (Waiting::Upload(upload), Some(_)) => self.acknowledge(&upload, storage),
            // An empty answer makes the page send the rows again.
            (Waiting::Upload(_), None) => Step::Answer(String::new()),
        };
        Some(self.request_for(id, step))
    }

    fn request_for(&mut self, id: u32, step: Step) -> Request {
        let (path, body) = match step {
            Step::Answer(body) => (ECHO, body),
            Step::Ask(path, body, waiting) => {
                self.waiting.insert(id, waiting);
                (path, body)
            }
        };
        Request { id, path, body }
    }
}
