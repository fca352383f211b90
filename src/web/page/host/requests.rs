//! Sends the page's requests to the server or the package, and takes their answers.

use chrono::DateTime;
use uuid::Uuid;

use super::HostState;
use crate::base::time::{Micros, Timestamp};
use crate::web::page::commands::Request;
use crate::web::protocol::{self, Batch, Receipt};

impl HostState {
    /// Posts a request, and returns its ID.
    pub fn post(&mut self, path: &'static str, body: &impl serde::Serialize) -> u32 {
        self.requests += 1;
        let id = self.requests;
        let body = serde_json::json!(body).to_string();
        let mut request = Request { id, path, body };
        let now = self.device_time();
        if let Some(package) = &mut self.package {
            request = package.take(&request, &mut self.storage, now);
        }
        self.commands.requests.push(request);
        id
    }

    /// Gives a reply to the package if the request was its own, and returns whether it was.
    pub fn pass_to_package(&mut self, id: u32, body: Option<&str>) -> bool {
        let now = self.device_time();
        let package = self.package.as_mut();
        let next = package.and_then(|package| package.take_reply(id, body, &mut self.storage, now));
        next.map(|next| self.commands.requests.push(next)).is_some()
    }

    /// The time by the device's own clock, which is all that a package has.
    fn device_time(&self) -> Timestamp {
        let milliseconds = Micros::from(self.now.0).as_ms() + self.wall_lead;
        let time = DateTime::from_timestamp_millis(milliseconds.round() as i64);
        time.unwrap_or_default().with_timezone(&self.zone)
    }

    /// Whether a session is being played that reaches the researcher only as a file, at its end.
    pub(super) fn has_file_to_come(&self) -> bool {
        let package = self.package.as_ref();
        self.playing.is_some() && package.is_some_and(|package| !package.is_on_jatos())
    }

    /// Sends a session's waiting rows now, even if some are already on their way.
    pub fn deliver(&mut self, session: Uuid) {
        if let Some(rows) = self.outbox.pack(session, self.requests + 1) {
            let key = self.key.clone();
            self.post(protocol::ROWS, &Batch { session, key, rows });
        }
    }

    /// Takes the answer to a request, and returns the session and the receipt if it was a batch.
    pub fn take_receipt(&mut self, id: u32, body: Option<&str>) -> Option<(Uuid, Receipt)> {
        self.outbox
            .take_reply(id, body, self.now, self.playing, &mut self.storage)
    }

    /// Whether the rows of the session that is being played cannot be delivered at present.
    pub fn is_offline(&self) -> bool {
        let playing = self.playing;
        playing.is_some_and(|session| self.outbox.is_failing(session))
    }
}
