//! A part of a study that is about to be played as a participant would meet it, with nothing
//! stored.

use std::collections::BTreeMap;

use super::StartError;
use super::devices::Devices;
use crate::data::preview::Excerpt;
use crate::desktop::device::SystemClock;
use crate::engine::session::{Agreement, Consent, Session};
use crate::player::LiveSession;
use crate::player::host::NoLog;
use crate::player::screens::Briefing;
use crate::study::Protocol;

/// All that a preview needs in order to start.
pub struct Preview {
    excerpt: Excerpt,
    pub devices: Devices,
    pub banner: String,
}

impl Preview {
    /// A preview goes without any device that is missing.
    pub fn new(protocol: &Protocol, excerpt: Excerpt) -> Preview {
        let (devices, faults) = Devices::open_any(&excerpt.plan, &protocol.source.assets);
        let header = &excerpt.header;
        let mut facts = vec!["PREVIEW".to_owned()];
        if !header.group.is_empty() {
            facts.push(format!("group {}", header.group));
        }
        if protocol.visits.is_some() {
            facts.push(format!("visit {}", header.visit));
        }
        if !faults.is_empty() {
            facts.push("this computer has no sound".to_owned());
        }
        Preview {
            banner: format!("{}. Nothing is stored. Esc goes back.", facts.join(", ")),
            excerpt,
            devices,
        }
    }

    pub fn first_pages(&self) -> (Briefing, Option<Consent>) {
        let Excerpt { plan, header } = &self.excerpt;
        (
            Briefing::of(plan, header),
            Consent::of(plan, header.clone()),
        )
    }

    pub fn start(
        &mut self,
        agreement: Option<Agreement>,
        answers: BTreeMap<String, Vec<String>>,
    ) -> Result<LiveSession, StartError> {
        let plan = self.excerpt.plan.clone();
        let header = self.excerpt.header.clone();
        let outputs = Box::new(std::mem::take(&mut self.devices));
        LiveSession::open(plan.prepare(), SystemClock::boxed(), outputs, |now| {
            let mut session = Session::start_after(agreement, plan, header, now);
            session.take_answers(answers);
            Ok((session, Box::new(NoLog)))
        })
    }
}
