//! What the server does, apart from HTTP.

use std::path::PathBuf;
use std::sync::Mutex;

use super::error::{Notice, StartError};
use super::limits::{Allowance, ENROLMENTS, LOOKUPS};
use super::sessions::{Progress, Sessions};
use crate::base::sync::lock;
use crate::data::{self, Enrolment, WatchedRoster, data_folders, name};
use crate::engine::blueprint::Balance;
use crate::engine::session::event::Origin;
use crate::study::Protocol;
use crate::web::protocol::{Lobby, Medium};
use crate::web::shell::{Media, MediaFiles};

/// What to serve, and where its sessions go.
pub struct Hosting {
    pub protocol: Protocol,
    pub data: PathBuf,
    /// Whether the sessions are participants' or pilots.
    pub origin: Origin,
    /// Tells the researcher what has happened.
    pub tell: Box<dyn Fn(Notice) + Send + Sync>,
}

/// A study that is being served.
pub struct Service {
    pub(super) hosting: Hosting,
    pub(super) station: String,
    /// The hash that tells this version of the study's files from others.
    pub(super) fingerprint: String,
    pub(super) lobby: Lobby,
    pub(super) media: Vec<Medium>,
    /// The files that can be fetched. A browser is told only the hashes that its own plan needs.
    pub(super) files: Mutex<MediaFiles>,
    pub(super) roster: Mutex<WatchedRoster>,
    pub(super) sessions: Sessions,
    pub(super) lookups: Allowance,
    pub(super) enrolments: Allowance,
    /// The troubles that the researcher has been told of lately, and is not told of again.
    told: Mutex<Vec<Notice>>,
}

/// The researcher is told of at most this many troubles between two tidyings.
const MAX_TOLD: usize = 20;

impl Service {
    /// Makes every check that can be made before anybody comes.
    pub fn new(hosting: Hosting) -> Result<Service, StartError> {
        let parts = hosting.protocol.parts_for_the_lab();
        if !parts.is_empty() {
            return Err(StartError::NeedsLab(parts));
        }
        let Hosting {
            protocol,
            data,
            origin,
            ..
        } = &hosting;
        let study_folder = name::study_folder(data, &protocol.study);
        data::check_writable(&study_folder).map_err(data::Error::File)?;
        data::keep_media(data, protocol).map_err(data::Error::File)?;
        let roster = WatchedRoster::read(data, protocol, *origin)?;
        let anybody = Enrolment::new(String::new(), *origin);
        roster.whole().check_group(protocol, &anybody)?;
        data_folders::remember(protocol, data);
        let media = Media::of_study(protocol);
        Ok(Service {
            station: data::preferences::station(),
            fingerprint: protocol.source.fingerprint(),
            lobby: Lobby {
                has_demo: protocol.is_free_play(),
                ..Lobby::of(protocol, &media.list, *origin)
            },
            media: media.list,
            files: Mutex::new(media.files),
            roster: Mutex::new(roster),
            sessions: Sessions::default(),
            lookups: Allowance::new(LOOKUPS),
            enrolments: Allowance::new(ENROLMENTS),
            told: Mutex::default(),
            hosting,
        })
    }

    pub fn protocol(&self) -> &Protocol {
        &self.hosting.protocol
    }

    /// How far each session has got that has been heard from since the server started.
    pub fn progress(&self) -> Vec<Progress> {
        self.sessions.progress()
    }

    pub(super) fn tell(&self, notice: Notice) {
        if notice.is_trouble() {
            let mut told = lock(&self.told);
            if told.contains(&notice) || told.len() >= MAX_TOLD {
                return;
            }
            told.push(notice.clone());
        }
        (self.hosting.tell)(notice);
    }

    /// Frees the memory of silent sessions, and the places of people who have dropped out. To be
    /// called now and then.
    pub(super) fn tidy(&self) {
        lock(&self.told).clear();
        self.sessions.close_silent();
        if self.protocol().balance == Balance::Completed {
            // This reads many logs, so it must not keep anybody from enrolling meanwhile.
            let roster = lock(&self.roster).whole().clone();
            let dropouts = roster.dropouts();
            lock(&self.roster).count_without(&dropouts, self.protocol());
        }
    }
}
