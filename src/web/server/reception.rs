//! Decides what a link leads to, and enrols those who agree to take part.

use super::error::{Notice, Unanswered};
use super::service::Service;
use crate::base::sync::lock;
use crate::data::receive::{Receiver, create_session, is_code_for};
use crate::data::{
    self, BrowserAccess, Enrolment, MAX_VISIT, Manifest, Roster, RosterEntry, Standing,
    WatchedRoster,
};
use crate::engine::blueprint::online::{GROUP_PARAMETER, RELEASE_PARAMETER, VISIT_PARAMETER};
use crate::engine::session::event::{Delivery, Status};
use crate::web::protocol::{
    Admission, Arrival, Greeting, Link, Medium, Newcomer, Refusal, Visitor, made_up_id,
};
use crate::web::shell::Media;

/// Whom a link stands for.
struct Guest {
    enrolment: Enrolment,
    is_id_made_up: bool,
    /// The sessions that have this ID.
    own: Roster,
}

/// What the roster allows a visitor.
enum Right {
    /// To start a new session. For a later visit, this holds the session before it.
    Start(Box<Guest>, Option<Box<Claim>>),
    Continue(Box<Claim>),
    Nothing(Arrival),
}

/// A stored session that a visitor has shown to be theirs.
struct Claim {
    entry: RosterEntry,
    /// Whether they have shown that with a release code, which has yet to be used up.
    is_by_code: bool,
}

impl Service {
    /// Says what a link leads to. It stores nothing.
    pub fn greet(&self, visitor: &Visitor) -> Result<Greeting, Unanswered> {
        self.lookups.take()?;
        let mut link = Link::parse(&visitor.link);
        let mut roster = lock(&self.roster);
        roster.refresh(self.protocol())?;
        let right = self.right_of(visitor, &link, &roster)?;
        drop(roster);
        let id_from = &self.protocol().online.id_from;
        let arrival = match right {
            Right::Start(guest, _) => {
                if !guest.is_id_made_up {
                    link.set(id_from, &guest.enrolment.participant);
                }
                self.welcome(&guest, &link)
            }
            Right::Continue(claim) => {
                if visitor.typed_id.is_some() {
                    link.set(id_from, &claim.entry.header.participant_id);
                }
                let ended = |receiver: &Receiver| self.end_of(receiver, &claim);
                self.with_receiver(&claim.entry, ended)?
                    .unwrap_or(Arrival::Unfinished)
            }
            Right::Nothing(arrival) => arrival,
        };
        Ok(Greeting {
            lobby: self.lobby.clone(),
            arrival,
            key: visitor.key.clone(),
            link: link.parameters(),
        })
    }

    /// Gives a visitor their session, which is made now if they have none.
    pub fn enrol(&self, visitor: &Visitor) -> Result<Arrival, Unanswered> {
        self.lookups.take()?;
        let link = Link::parse(&visitor.link);
        let mut roster = lock(&self.roster);
        let study_lock = Roster::lock(&self.hosting.data, &self.protocol().study)?;
        roster.refresh(self.protocol())?;
        let claim = match self.right_of(visitor, &link, &roster)? {
            Right::Nothing(arrival) => return Ok(arrival),
            Right::Continue(claim) => *claim,
            Right::Start(guest, earlier) => {
                let Some(entry) = self.create(&guest, &link, &visitor.key, &mut roster)? else {
                    return Ok(Arrival::Refused(Refusal::Fault));
                };
                if let Some(earlier) = earlier.filter(|earlier| earlier.is_by_code) {
                    let RosterEntry { folder, header, .. } = &earlier.entry;
                    let mut access = BrowserAccess::read(folder)?;
                    access.hand_to(header.session_id, &visitor.key);
                    access.write(folder)?;
                }
                Claim {
                    entry,
                    is_by_code: false,
                }
            }
        };
        // A release code is used up under the lock, so that two browsers cannot both use it.
        let held = claim.is_by_code.then_some((roster, study_lock));
        let admit = |receiver: &Receiver| self.admit(receiver, &claim, &visitor.key);
        let arrival = self.with_receiver(&claim.entry, admit)?;
        drop(held);
        arrival
    }

    fn right_of(
        &self,
        visitor: &Visitor,
        link: &Link,
        roster: &WatchedRoster,
    ) -> Result<Right, Unanswered> {
        let unavailable = Ok(Right::Nothing(Arrival::Refused(Refusal::Unavailable)));
        let claim_of = |entry: &RosterEntry| Claim::of(entry, &visitor.key, link);
        let guest = match self.guest(visitor, link, roster) {
            Ok(guest) => guest,
            Err(arrival) => return Ok(Right::Nothing(arrival)),
        };
        let Some(visit) = guest.enrolment.visit else {
            return unavailable;
        };
        let same_visit = guest.own.repeat_of(&guest.enrolment);
        // A link that was right before a correction still leads its browser to the same
        // session. An ID that is typed may be the next person's, on a device that people share.
        let corrected = roster.whole().entries.iter().filter(|entry| {
            visitor.typed_id.is_none()
                && entry.was_corrected_from(&guest.enrolment.participant, visit)
        });
        for entry in same_visit.into_iter().chain(corrected) {
            let is_online = entry.header.delivery == Some(Delivery::Serve);
            if let Some(claim) = claim_of(entry)?.filter(|_| is_online) {
                return Ok(Right::Continue(Box::new(claim)));
            }
        }
        if same_visit.is_some() {
            return unavailable;
        }
        let latest = guest
            .own
            .entries
            .iter()
            .max_by_key(|entry| entry.header.visit);
        let earlier = match latest {
            None if visit > 1 => return unavailable,
            None if roster.people_count() >= self.protocol().online.max_participants as usize => {
                self.tell(Notice::Full);
                return Ok(Right::Nothing(Arrival::Refused(Refusal::Full)));
            }
            None => None,
            Some(latest) => match claim_of(latest)? {
                Some(claim) if self.may_follow(&claim, visit) => Some(Box::new(claim)),
                _ => return unavailable,
            },
        };
        Ok(Right::Start(Box::new(guest), earlier))
    }

    /// Whether this visit may follow a session. Only the researcher can let somebody go on from a
    /// visit that they have not finished.
    fn may_follow(&self, earlier: &Claim, visit: u32) -> bool {
        let entry = &earlier.entry;
        let is_done = entry.standing() == Standing::Complete || self.protocol().is_free_play();
        entry.header.visit + 1 == visit && (is_done || earlier.is_by_code)
    }

    /// Finds the ID and the visit that a link stands for. The visit is `None` if the study has no
    /// such visit.
    fn guest(
        &self,
        visitor: &Visitor,
        link: &Link,
        roster: &WatchedRoster,
    ) -> Result<Guest, Arrival> {
        let protocol = self.protocol();
        let entries = &roster.whole().entries;
        let code = link.get(RELEASE_PARAMETER);
        let is_released = |entry: &&RosterEntry| {
            code.is_some_and(|code| is_code_for(code, entry.header.session_id))
        };
        let released = entries.iter().find(is_released);
        let given = visitor.given_id(link, &protocol.online);
        let mut enrolment = Enrolment::new(String::new(), self.hosting.origin);
        match (released, given) {
            (Some(entry), _) => enrolment
                .participant
                .clone_from(&entry.header.participant_id),
            // The session that the code was for has been withdrawn, or the code is mistyped.
            (None, _) if code.is_some() => return Err(Arrival::Refused(Refusal::Unavailable)),
            (None, Some(id)) => {
                (enrolment.set_id(id, protocol)).map_err(|_| Arrival::Refused(Refusal::UnfitId))?;
            }
            (None, None) if protocol.online.ask_id && !protocol.is_free_play() => {
                return Err(Arrival::NeedsId);
            }
            (None, None) => enrolment.participant = made_up_id(&visitor.key, &protocol.study),
        }
        let own = roster.of_person(&enrolment.participant);
        // Somebody who returns keeps their group, which the researcher may have corrected.
        if own.lacks_group(protocol, &enrolment) {
            let named = link
                .get(GROUP_PARAMETER)
                .and_then(|name| protocol.group(name));
            enrolment.group = named.map(|group| group.name.clone());
        }
        let mut usual = released.map_or(1, |entry| entry.header.visit);
        let mut planned = protocol.visits.unwrap_or(1);
        if protocol.is_free_play() {
            usual = own.entries.last().map_or(1, |entry| entry.header.visit);
            planned = MAX_VISIT;
        }
        let asked = link
            .get(VISIT_PARAMETER)
            .map_or(Some(usual), |visit| visit.parse().ok());
        enrolment.visit = asked.filter(|visit| (1..=planned).contains(visit));
        Ok(Guest {
            enrolment,
            is_id_made_up: released.is_none() && given.is_none(),
            own,
        })
    }

    /// Tries to draw a plan, so that nobody is asked for consent who cannot be given a session.
    fn welcome(&self, guest: &Guest, link: &Link) -> Arrival {
        let protocol = self.protocol();
        let counts = data::GroupCounts::default();
        let plan = match guest.own.assign_among(&counts, protocol, &guest.enrolment) {
            Ok((plan, _)) => plan,
            Err(cause) => {
                self.tell(Notice::CannotEnrol(cause.to_string()));
                return Arrival::Refused(Refusal::Fault);
            }
        };
        let header = guest.enrolment.header("");
        let newcomer = Newcomer::new(&header, guest.is_id_made_up, link, &protocol.online);
        Arrival::New(Box::new(Newcomer {
            has_consented: protocol.consent.is_some() && plan.consent.is_none(),
            ..newcomer
        }))
    }

    /// Stores a new session. Returns `None` if the study cannot give this participant one.
    fn create(
        &self,
        guest: &Guest,
        link: &Link,
        key: &str,
        roster: &mut WatchedRoster,
    ) -> Result<Option<RosterEntry>, Unanswered> {
        self.enrolments.take()?;
        let protocol = self.protocol();
        let assigned = guest
            .own
            .assign_among(roster.counts(), protocol, &guest.enrolment);
        let (plan, mut header) = match assigned {
            Ok(assigned) => assigned,
            Err(cause) => {
                self.tell(Notice::CannotEnrol(cause.to_string()));
                return Ok(None);
            }
        };
        header.station.get_or_insert(self.station.clone());
        header.delivery = Some(Delivery::Serve);
        header.link = link.recorded(&protocol.online);
        let entry = create_session(&self.hosting.data, header, &plan, &protocol.source, key)?;
        roster.add(entry.clone());
        self.tell(Notice::Began);
        Ok(Some(entry))
    }

    /// The farewell of a session that has ended, unless the researcher has let it be resumed.
    /// Somebody who has left has seen the debrief, so they cannot come back by themselves.
    fn end_of(&self, receiver: &Receiver, claim: &Claim) -> Option<Arrival> {
        let status = receiver.ending()?;
        let reopened_after = BrowserAccess::read(&claim.entry.folder)
            .ok()?
            .reopened_after;
        let is_reopened = claim.is_by_code || reopened_after == Some(receiver.row_count());
        if status == Status::Interrupted && is_reopened {
            return None;
        }
        Some(Arrival::Ended(self.farewell(receiver.header(), status)))
    }

    fn admit(&self, receiver: &Receiver, claim: &Claim, key: &str) -> Result<Arrival, Unanswered> {
        if let Some(ended) = self.end_of(receiver, claim) {
            return Ok(ended);
        }
        let RosterEntry { folder, .. } = &claim.entry;
        let header = receiver.header();
        if claim.is_by_code {
            let mut access = BrowserAccess::read(folder)?;
            access.hand_to(header.session_id, key);
            access.reopened_after = Some(receiver.row_count());
            access.write(folder)?;
        }
        let plan = receiver.plan();
        // A session goes on with the files that it began with, even if the study's have changed.
        let media = if header.session_file_sha256.as_ref() == Some(&self.fingerprint) {
            Medium::needed_by(plan, &self.media)
        } else {
            let manifest = Manifest::read(folder)?;
            let attached = |name: &str| manifest.read_attached(folder, name);
            let own = Media::of(plan, &manifest.read_media(folder), attached);
            lock(&self.files).extend(own.files);
            own.list
        };
        Ok(Arrival::Admitted(Box::new(Admission {
            header: header.blinded(),
            plan: plan.clone(),
            id: claim.entry.header.participant_id.clone(),
            rows: receiver.rows_for_browser(),
            media,
            now: data::wall_time(),
        })))
    }
}

impl Claim {
    fn of(entry: &RosterEntry, key: &str, link: &Link) -> Result<Option<Claim>, Unanswered> {
        let session = entry.header.session_id;
        let access = BrowserAccess::read(&entry.folder)?;
        let code = link.get(RELEASE_PARAMETER);
        let is_by_code = code.is_some_and(|code| access.is_released_by(session, code));
        Ok((is_by_code || access.is_for(session, key)).then(|| Claim {
            entry: entry.clone(),
            is_by_code,
        }))
    }
}
