//! The answers that a server and a package give alike.

use std::collections::BTreeSet;

use super::link::{self, Link};
use super::{Farewell, Lobby, Medium, MediumKind, Newcomer, Visitor, tone_name};
use crate::base::digest::sha256;
use crate::engine::blueprint::Blueprint;
use crate::engine::blueprint::online::{Online, VISIT_PARAMETER};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Header, Origin, Status};
use crate::player::Tone;
use strum::VariantArray;

impl Visitor {
    /// The ID that has been typed, or else the one in the link.
    pub fn given_id<'a>(&'a self, link: &'a Link, online: &Online) -> Option<&'a str> {
        self.typed_id.as_deref().or(link.get(&online.id_from))
    }
}

impl Lobby {
    /// `media` are those of the whole study.
    pub fn of(study: &Blueprint, media: &[Medium], origin: Origin) -> Lobby {
        let plan = Plan {
            consent: study.consent.clone(),
            consent_items: study.consent_items.clone(),
            setup: study.setup.clone(),
            ..Plan::default()
        };
        Lobby {
            media: Medium::needed_by(&plan, media),
            plan,
            origin,
            devices: study.devices(),
            least_window: study.online.least_window,
            full_screen: study.online.full_screen,
            has_demo: false,
        }
    }
}

impl Medium {
    /// Picks the media that a plan needs.
    pub fn needed_by(plan: &Plan, media: &[Medium]) -> Vec<Medium> {
        let mut names = &plan.pictures() | &plan.sounds();
        if plan.has_sound() {
            names.extend(Tone::VARIANTS.iter().copied().map(tone_name));
        }
        let fonts = BTreeSet::from_iter(plan.fonts());
        let is_needed = |medium: &&Medium| match medium.kind {
            MediumKind::Font => fonts.contains(&medium.name),
            MediumKind::Picture { .. } | MediumKind::Sound => names.contains(&medium.name),
        };
        media.iter().filter(is_needed).cloned().collect()
    }
}

impl Newcomer {
    pub fn new(header: &Header, is_id_made_up: bool, link: &Link, online: &Online) -> Newcomer {
        let recorded = link.recorded(online);
        let fill = |address| link::filled(address, &header.participant_id, &recorded);
        Newcomer {
            header: header.blinded(),
            is_id_made_up,
            has_consented: false,
            declined_url: online.declined_url.as_deref().map(fill),
        }
    }
}

impl Farewell {
    pub fn new(header: &Header, status: Status, online: &Online) -> Farewell {
        let is_completed = status == Status::Completed;
        let fill = |address| link::filled(address, &header.participant_id, &header.link);
        let return_url = online.completed_url.as_deref().filter(|_| is_completed);
        let next_visit = format!("?{VISIT_PARAMETER}={}", header.visit + 1);
        Farewell {
            session: header.session_id,
            status,
            code: online.completion_code.clone().filter(|_| is_completed),
            return_url: return_url.map(fill),
            again_url: header.is_free_play.then_some(next_visit),
        }
    }
}

/// An ID that follows from a browser's key, so that the same browser gets the same ID again.
pub fn made_up_id(key: &str, study: &str) -> String {
    let hash = sha256(format!("{study} {key}").as_bytes());
    format!("W{:.12}", hash.to_uppercase())
}
