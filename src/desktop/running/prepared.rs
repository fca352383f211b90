//! A study up to the moment when a participant's session starts.

use std::path::PathBuf;

use super::live::read_both_clocks;
use super::{Devices, LiveSession};
use crate::data::{self, Enrolment, Recorder, Roster, data_folders};
use crate::desktop::device::{MissingDevice, NoSound};
use crate::engine::session::{Consent, Session};
use crate::study::Protocol;

/// Why a session cannot start.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Store(#[from] data::Error),
    #[error(transparent)]
    Device(#[from] MissingDevice),
    #[error(transparent)]
    Sound(#[from] NoSound),
    #[error("{0} has just been started in another window")]
    StartedElsewhere(String),
}

impl StartError {
    /// Whether the user's call or file is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            StartError::Store(cause) => cause.is_bad_input(),
            StartError::Device(_) | StartError::Sound(_) => false,
            StartError::StartedElsewhere(_) => true,
        }
    }
}

/// A study that has passed every check that can be made before a participant starts.
pub struct PreparedStudy {
    pub protocol: Protocol,
    pub data: PathBuf,
    /// The data folder was named for this run, and so is meant whatever other folders hold.
    pub is_data_named: bool,
    devices: Option<Devices>,
}

impl PreparedStudy {
    pub fn new(protocol: Protocol, data: PathBuf) -> Result<PreparedStudy, StartError> {
        let folder = data::name::study_folder(&data, &protocol.study);
        data::check_writable(&folder).map_err(data::Error::File)?;
        Ok(PreparedStudy {
            devices: Some(open_devices(&protocol)?),
            protocol,
            data,
            is_data_named: false,
        })
    }

    pub fn roster(&self) -> Result<Roster, data::Error> {
        Roster::read(&self.data, &self.protocol.study)
    }

    /// The roster, unless this participant cannot be given a group or belongs in another folder.
    pub fn roster_for(&self, enrolment: &Enrolment) -> Result<Roster, data::Error> {
        let roster = self.roster()?;
        roster.check_group(&self.protocol, enrolment)?;
        let is_new_here = roster.visits(enrolment).next().is_none();
        if is_new_here && enrolment.origin.counts() && !self.is_data_named {
            data_folders::check_not_elsewhere(&self.protocol, &self.data, enrolment)?;
        }
        Ok(roster)
    }

    /// Plays what the pages of consent have to say. `None` stops that.
    pub fn play_consent(&mut self, consent: Option<&Consent>) {
        let Some(Devices { playback, .. }) = &mut self.devices else {
            return;
        };
        match consent {
            Some(consent) => playback.follow_consent(consent),
            None => playback.start_at(0),
        }
    }

    /// `may_repeat` says that a repeated ID and visit has been pointed out already.
    pub fn start(
        &mut self,
        enrolment: &Enrolment,
        may_repeat: bool,
        consent: Option<&Consent>,
    ) -> Result<LiveSession, StartError> {
        let devices = match self.devices.take() {
            Some(devices) => devices,
            None => open_devices(&self.protocol)?,
        };
        let _lock = Roster::lock(&self.data, &self.protocol.study).map_err(data::Error::File)?;
        let roster = self.roster()?;
        if !may_repeat && roster.repeat_of(enrolment).is_some() {
            return Err(StartError::StartedElsewhere(enrolment.participant.clone()));
        }
        let (plan, mut header) = roster.assign(&self.protocol, enrolment)?;
        header
            .station
            .get_or_insert_with(data::preferences::station);
        data_folders::remember(&self.protocol, &self.data);
        data::keep_media(&self.data, &self.protocol).map_err(data::Error::File)?;
        let searches = plan.prepare();
        let (origin, now) = read_both_clocks();
        let before = consent.and_then(Consent::agreement);
        let session = Session::start_after(before, plan, header, now);
        let recorder = Recorder::create(&self.data, &session, Some(&self.protocol.source))?;
        Ok(LiveSession::new(
            session,
            Some(recorder),
            origin,
            devices,
            searches,
        ))
    }

    /// Frees the devices for a resumed session, which opens those of its own stored plan.
    pub fn release_devices(&mut self) {
        self.devices = None;
    }
}

/// Those that any group may need, since the group is not yet known.
fn open_devices(protocol: &Protocol) -> Result<Devices, StartError> {
    Devices::open(&protocol.everything(), &protocol.source.assets)
}
