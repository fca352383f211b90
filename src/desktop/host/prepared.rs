//! A study up to the moment when a participant's session starts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::StartError;
use super::devices::Devices;
use super::folder_log::FolderLog;
use crate::data::{self, Enrolment, KnownRoster, Recorder, Roster, data_folders};
use crate::desktop::device::SystemClock;
use crate::engine::session::{Agreement, Session};
use crate::player::LiveSession;
use crate::study::Protocol;

/// A study that has passed every check that can be made before a participant starts.
pub struct PreparedStudy {
    pub protocol: Protocol,
    pub data: PathBuf,
    /// The data folder was named for this run, so it is used even if the study has sessions in
    /// others.
    pub is_data_named: bool,
    /// They are opened early, so that one that is missing stops the study before anybody starts.
    devices: Option<Devices>,
    known_roster: RefCell<KnownRoster>,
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
            known_roster: RefCell::default(),
        })
    }

    /// Offers a roster that has been read already. It is used only if it is still right.
    pub fn offer_roster(&mut self, known: KnownRoster) {
        *self.known_roster.get_mut() = known;
    }

    pub fn roster(&self) -> Result<Arc<Roster>, data::Error> {
        self.known_roster
            .borrow_mut()
            .current(&self.data, &self.protocol.study)
    }

    /// Reads the roster. Fails if this participant cannot be given a group, or has been run in
    /// another data folder.
    pub fn roster_for(&self, enrolment: &Enrolment) -> Result<Arc<Roster>, data::Error> {
        let roster = self.roster()?;
        roster.check_group(&self.protocol, enrolment)?;
        let is_new_here = roster.visits(enrolment).next().is_none();
        if is_new_here && enrolment.origin.is_real() && !self.is_data_named {
            data_folders::check_not_elsewhere(&self.protocol, &self.data, enrolment)?;
        }
        Ok(roster)
    }

    /// The study's devices, which are opened again if they have been released.
    pub fn devices(&mut self) -> Result<&mut Devices, StartError> {
        let devices = self.take_devices()?;
        Ok(self.devices.insert(devices))
    }

    /// Takes the devices that are open, or opens them if an earlier session has taken them.
    fn take_devices(&mut self) -> Result<Devices, StartError> {
        match self.devices.take() {
            Some(devices) => Ok(devices),
            None => open_devices(&self.protocol),
        }
    }

    /// Enrols the participant, and starts their session in a new folder. `may_repeat` says that the
    /// researcher has already been told that this ID and visit have a session. `answers` are the
    /// experimenter's.
    pub fn start(
        &mut self,
        enrolment: &Enrolment,
        may_repeat: bool,
        agreement: Option<Agreement>,
        answers: BTreeMap<String, Vec<String>>,
    ) -> Result<LiveSession, StartError> {
        let outputs = Box::new(self.take_devices()?);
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
        LiveSession::open(plan.prepare(), SystemClock::boxed(), outputs, |now| {
            let mut session = Session::start_after(agreement, plan, header, now);
            session.take_answers(answers);
            let recorder = Recorder::create(&self.data, &session, Some(&self.protocol.source))?;
            Ok((session, FolderLog::boxed(recorder)))
        })
    }

    /// Frees the devices for a resumed session, which opens those of its own stored plan.
    pub fn release_devices(&mut self) {
        self.devices = None;
    }
}

/// Opens the devices that any group may need, because the participant's group is not yet known.
fn open_devices(protocol: &Protocol) -> Result<Devices, StartError> {
    Devices::open(&protocol.everything(), &protocol.source.assets)
}
