//! Decides what a package's link leads to, and enrols those who agree to take part.

use chrono::TimeDelta;
use serde_json::json;

use super::counts::Counts;
use super::kept::Kept;
use super::{COUNT, COUNTED, Package, Step, Waiting, answer};
use crate::base::digest::sha256;
use crate::base::random::Random;
use crate::base::time::Timestamp;
use crate::engine::blueprint::Past;
use crate::engine::blueprint::online::VISIT_PARAMETER;
use crate::engine::log::Ticket;
use crate::engine::session::event::Header;
use crate::web::page::storage::Storage;
use crate::web::protocol::{
    Admission, Arrival, Greeting, Link, Lobby, Medium, Newcomer, Refusal, Visitor, made_up_id,
};

/// The group is drawn at random once the batch session has been silent for this long, or once
/// others have kept changing it for the longer time.
const SILENCE: TimeDelta = TimeDelta::seconds(5);
const LONGEST_WAIT: TimeDelta = TimeDelta::seconds(30);

/// Somebody who is waiting for their place in JATOS's counts.
pub struct Enrolling {
    header: Header,
    /// The counts as the batch session last had them.
    seen: String,
    began: Timestamp,
    last_change: Timestamp,
}

impl Enrolling {
    /// Anybody can write to the batch session. Counts that cannot be read are begun again.
    fn counts(&self) -> Counts {
        serde_json::from_str(&self.seen).unwrap_or_default()
    }
}

impl Package {
    pub(super) fn greet(&self, visitor: &Visitor, storage: &Storage) -> Step {
        let study = &self.bundle.study;
        let mut link = Link::parse(&visitor.link);
        let arrival = self.header_for(visitor).map(|header| {
            let is_id_made_up = visitor.given_id(&link, &study.online).is_none();
            if !is_id_made_up {
                link.set(&study.online.id_from, &header.participant_id);
            }
            match self.kept_for(&header, storage) {
                Some(kept) => kept.farewell.map_or(Arrival::Unfinished, Arrival::Ended),
                None => {
                    let newcomer = Newcomer::new(&header, is_id_made_up, &link, &study.online);
                    Arrival::New(Box::new(newcomer))
                }
            }
        });
        answer(&Greeting {
            lobby: Lobby::of(study, &self.bundle.media, self.origin),
            arrival: arrival.unwrap_or_else(|refusal| refusal),
            key: visitor.key.clone(),
            link: link.parameters(),
        })
    }

    pub(super) fn enrol(&self, visitor: &Visitor, storage: &mut Storage, now: Timestamp) -> Step {
        let header = match self.header_for(visitor) {
            Ok(header) => header,
            Err(arrival) => return answer(&arrival),
        };
        if let Some(kept) = self.kept_for(&header, storage) {
            return self.admit(kept, storage, now);
        }
        if !self.is_on_jatos() || !self.bundle.study.has_anything_to_balance() {
            return self.create(header, None, storage, now);
        }
        self.ask_to_count(Box::new(Enrolling {
            header,
            seen: String::new(),
            began: now,
            last_change: now,
        }))
    }

    pub(super) fn take_counts(
        &self,
        mut enrolling: Box<Enrolling>,
        reply: Option<&str>,
        storage: &mut Storage,
        now: Timestamp,
    ) -> Step {
        if reply == Some(COUNTED) {
            let counts = enrolling.counts();
            return self.create(enrolling.header, Some(counts), storage, now);
        }
        if let Some(counts) = reply.filter(|&counts| counts != enrolling.seen) {
            enrolling.seen = counts.into();
            enrolling.last_change = now;
        }
        if now - enrolling.last_change > SILENCE || now - enrolling.began > LONGEST_WAIT {
            return self.create(enrolling.header, None, storage, now);
        }
        self.ask_to_count(enrolling)
    }

    fn ask_to_count(&self, enrolling: Box<Enrolling>) -> Step {
        let mut counts = enrolling.counts();
        counts.assign(&self.bundle.study, &enrolling.header);
        let body = json!({ "seen": enrolling.seen, "counts": counts });
        Step::Ask(COUNT, body.to_string(), Waiting::Counts(enrolling))
    }

    /// The header that a new session of this visitor would begin with.
    fn header_for(&self, visitor: &Visitor) -> Result<Header, Arrival> {
        let study = &self.bundle.study;
        let link = Link::parse(&visitor.link);
        if link.get(VISIT_PARAMETER).is_some_and(|visit| visit != "1") {
            return Err(Arrival::Refused(Refusal::Unavailable));
        }
        let id = match visitor.given_id(&link, &study.online) {
            Some(id) => {
                (study.check_id(id, self.origin)).map_err(|_| Arrival::Refused(Refusal::UnfitId))?
            }
            None if study.online.ask_id => return Err(Arrival::NeedsId),
            None => made_up_id(&visitor.key, &study.study),
        };
        // The browser's key never leaves it, so nobody can work the seed out from a piece.
        let mut random = Random::new(0, &[&visitor.key, &self.tab, &id]);
        let session = random.uuid();
        Ok(Header {
            seed: random.seed(),
            has_secret_seed: true,
            delivery: Some(self.bundle.delivery),
            link: link.recorded(&study.online),
            ..Header::new(session, id, self.origin)
        })
    }

    fn kept_for(&self, header: &Header, storage: &Storage) -> Option<Kept> {
        Kept::of_person(storage, self.bundle.id, &person_of(header))
    }

    /// Keeps a new session. With no `counts`, its group and row are drawn at random.
    fn create(
        &self,
        mut header: Header,
        counts: Option<Counts>,
        storage: &mut Storage,
        now: Timestamp,
    ) -> Step {
        // Another tab may have enrolled the same person while this one waited for the counts.
        if let Some(kept) = self.kept_for(&header, storage) {
            return self.admit(kept, storage, now);
        }
        let study = &self.bundle.study;
        header.assigned_at_random = counts.is_none() && study.has_anything_to_balance();
        let assignment = counts.unwrap_or_default().assign(study, &header);
        let Ok(plan) = study.draw_session(&mut header, assignment, &Past::default()) else {
            return answer(&Arrival::Refused(Refusal::Fault));
        };
        let earlier_groups = study
            .groups
            .iter()
            .take_while(|group| group.name != header.group);
        let kept = Kept {
            session: header.session_id,
            person: person_of(&header),
            ticket: Ticket {
                study: study.study.clone(),
                version: self.bundle.version.clone(),
                group: earlier_groups.count(),
                latin_row: header.latin_row,
            },
            header: Some(header.blinded()),
            farewell: None,
        };
        kept.set_plan(storage, Some(&plan));
        kept.write(storage, self.bundle.id);
        self.admit(kept, storage, now)
    }

    fn admit(&self, kept: Kept, storage: &Storage, now: Timestamp) -> Step {
        let rows = kept.rows(storage).concat();
        let plan = kept.plan(storage);
        answer(&match (kept.farewell, kept.header.zip(plan)) {
            (Some(farewell), _) => Arrival::Ended(farewell),
            (None, Some((header, plan))) => Arrival::Admitted(Box::new(Admission {
                id: header.participant_id.clone(),
                media: Medium::needed_by(&plan, &self.bundle.media),
                header,
                plan,
                rows,
                now,
            })),
            (None, None) => Arrival::Refused(Refusal::Fault),
        })
    }
}

fn person_of(header: &Header) -> String {
    let person = format!("{} {}", header.origin, header.participant_id.to_lowercase());
    sha256(person.as_bytes())
}
