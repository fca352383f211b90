//! What a package keeps of each session in the browser's storage. Other studies may share that
//! storage, as all do that are on one JATOS.

use serde::{Deserialize, Serialize};
use serde_json::{from_str, json};
use uuid::Uuid;

use crate::engine::log::Ticket;
use crate::engine::plan::Plan;
use crate::engine::session::event::Header;
use crate::web::page::storage::Storage;
use crate::web::protocol::Farewell;

/// One session of a package.
#[derive(Serialize, Deserialize)]
pub struct Kept {
    pub session: Uuid,
    /// A hash of the participant's ID.
    pub person: String,
    pub ticket: Ticket,
    /// The header as the log has it. It is deleted with the rows.
    pub header: Option<Header>,
    /// This is set once the session has ended, and its last row has been delivered.
    pub farewell: Option<Farewell>,
}

impl Kept {
    pub fn find(storage: &Storage, package: Uuid, session: Uuid) -> Option<Kept> {
        from_str(storage.entries().get(&entry(package, session))?).ok()
    }

    pub fn of_person(storage: &Storage, package: Uuid, person: &str) -> Option<Kept> {
        let entries = storage.starting_with(entry(package, ""));
        let mut all = entries.filter_map(|(_, text)| from_str::<Kept>(text).ok());
        all.find(|kept| kept.person == person)
    }

    pub fn write(&self, storage: &mut Storage, package: Uuid) {
        storage.set(entry(package, self.session), json!(self).to_string());
    }

    pub fn delete(&self, storage: &mut Storage, package: Uuid) {
        storage.remove(entry(package, self.session));
    }

    /// The plan is kept, so that a session goes on as it began if the study is packaged again.
    pub fn plan(&self, storage: &Storage) -> Option<Plan> {
        from_str(storage.entries().get(&self.plan_entry())?).ok()
    }

    pub fn set_plan(&self, storage: &mut Storage, plan: Option<&Plan>) {
        match plan {
            Some(plan) => storage.set(self.plan_entry(), json!(plan).to_string()),
            None => storage.remove(self.plan_entry()),
        }
    }

    /// The log's rows, up to the first that is missing.
    pub fn rows<'a>(&self, storage: &'a Storage) -> Vec<&'a str> {
        let prefix = self.row_prefix();
        let numbered = (1usize..).zip(storage.starting_with(prefix.clone()));
        let unbroken =
            numbered.take_while(|(seq, (name, _))| name[prefix.len()..].parse() == Ok(*seq));
        unbroken.map(|(_, (_, row))| row.as_str()).collect()
    }

    pub fn set_row(&self, storage: &mut Storage, seq: usize, row: &str) {
        storage.set(format!("{}{seq:06}", self.row_prefix()), row.into());
    }

    pub fn delete_rows(&self, storage: &mut Storage) {
        storage.remove_starting_with(self.row_prefix());
    }

    fn plan_entry(&self) -> String {
        format!("hanoi:plan:{}", self.session)
    }

    fn row_prefix(&self) -> String {
        format!("hanoi:log:{:.13}:", self.session.to_string())
    }
}

fn entry(package: Uuid, session: impl std::fmt::Display) -> String {
    format!("hanoi:session:{package}:{session}")
}
