//! A session with a person in front of it: the machine joined to a clock, a folder and marker devices.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::device::{Clock, Moment, Outputs};
use crate::error::{Error, Result};
use crate::protocol::Protocol;
use crate::session::event::{Event, FrameStats};
use crate::session::{Input, Session, Stamp};
use crate::store::{self, Recorder, Roster};
use crate::time::{Micros, Timestamp, wall_time};

/// A study that has passed every check that can be made before a participant starts.
pub struct PreparedStudy {
    pub protocol: Protocol,
    pub data: PathBuf,
    outputs: Option<Outputs>,
}

pub struct LiveSession {
    session: Session,
    recorder: Recorder,
    clock: Clock,
    outputs: Outputs,
    /// How many records have been offered to the marker outputs.
    marked: usize,
    /// Why the session cannot be saved. It stays paused until that is mended.
    trouble: Option<Error>,
}

impl PreparedStudy {
    pub fn new(protocol: Protocol, data: PathBuf) -> Result<PreparedStudy> {
        store::check_writable(&store::name::study_folder(&data, &protocol.study))?;
        Ok(PreparedStudy {
            outputs: Some(Outputs::open(&protocol.setup.markers)?),
            protocol,
            data,
        })
    }

    pub fn roster(&self) -> Result<Roster> {
        Roster::read(&self.data, &self.protocol.study)
    }

    /// `may_repeat` says that a repeated ID and visit has been pointed out already.
    pub fn start(&mut self, request: &store::Enrolment, may_repeat: bool) -> Result<LiveSession> {
        let outputs = self
            .outputs
            .take()
            .map_or_else(|| Outputs::open(&self.protocol.setup.markers), Ok)?;
        let _turn = Roster::lock(&self.data, &self.protocol.study)?;
        let roster = self.roster()?;
        if !may_repeat && roster.repeat_of(request).is_some() {
            return Err(Error::Input(format!(
                "{} has just been started in another window",
                request.participant
            )));
        }
        let (plan, header) = roster.assign(&self.protocol, request)?;
        let (origin, now) = anchor();
        let session = Session::start(plan, header, now);
        let recorder = Recorder::create(&self.data, &session, Some(&self.protocol.source))?;
        Ok(LiveSession::new(session, recorder, origin, outputs))
    }

    /// Frees the marker devices for a resumed session, which opens those of its own stored plan.
    pub fn release_devices(&mut self) {
        self.outputs = None;
    }
}

/// One moment on both clocks. The first reading of local time loads the time zone, so it is not used.
fn anchor() -> (Instant, Timestamp) {
    let _ = wall_time();
    (Instant::now(), wall_time())
}

impl LiveSession {
    /// A refusal changes nothing in the folder. Once writing has begun, a failure only pauses the session.
    pub fn resume(folder: &Path, outputs: Outputs) -> Result<LiveSession> {
        let (origin, now) = anchor();
        let (recorder, session) = Recorder::resume(folder, now)?;
        let mut sitting = LiveSession::new(session, recorder, origin, outputs);
        sitting.save();
        Ok(sitting)
    }

    fn new(session: Session, recorder: Recorder, origin: Instant, outputs: Outputs) -> LiveSession {
        let (clock, marked) = (Clock::new(origin, session.time()), session.records().len());
        LiveSession {
            session,
            recorder,
            clock,
            outputs,
            marked,
            trouble: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn folder(&self) -> &Path {
        self.recorder.folder()
    }

    pub fn trouble(&self) -> Option<&Error> {
        self.trouble.as_ref()
    }

    pub fn set_frame_stats(&mut self, timing: FrameStats) {
        self.session.set_frame_stats(timing);
    }

    /// When this returns, what the input caused is with the operating system, or the session is paused.
    pub fn handle(&mut self, moment: Moment, input: Input) {
        let slept = self.clock.slept();
        let time = self.clock.at(moment.instant);
        if let Some(gap) = slept {
            self.session.handle(
                time,
                Input::Wake {
                    gap,
                    now: wall_time(),
                },
            );
        }
        // Before the input, which may end the session and with it the log.
        let repairs = if self.session.is_over() {
            vec![]
        } else {
            self.recorder.repairs()
        };
        for message in self.outputs.news().into_iter().chain(repairs) {
            self.note_fault(self.session.time(), message);
        }
        if self.trouble.is_none() || input != Input::Unpause {
            self.session.handle(
                Stamp {
                    time,
                    source: Some(moment.source),
                },
                input,
            );
        }
        if self.trouble.is_none() {
            self.save();
        }
    }

    /// Tries again, under another data folder if one is given.
    pub fn retry(&mut self, elsewhere: Option<&Path>) {
        match elsewhere {
            Some(data) => self.trouble = self.recorder.move_to(data, &self.session).err(),
            None => self.save(),
        }
    }

    fn save(&mut self) {
        self.mark();
        let was_sound = self.trouble.is_none();
        self.trouble = self.recorder.save(&self.session).err();
        if let Some(cause) = self.trouble.clone().filter(|_| was_sound) {
            let now = self.clock.at(Instant::now());
            self.session.handle(now, Input::Pause);
            self.note_fault(now, cause.to_string());
            self.mark();
        }
    }

    fn mark(&mut self) {
        for record in &self.session.records()[self.marked..] {
            self.outputs
                .mark(&record.event, self.clock.instant(record.time));
        }
        self.marked = self.session.records().len();
    }

    pub fn note_fault(&mut self, time: Micros, message: String) {
        self.session.handle(time, Input::Fault(message));
    }

    /// Ends the session if it is running. If its own folder cannot take it, any folder that can will do.
    pub fn close(&mut self) -> Result<()> {
        self.handle(Moment::in_window(Instant::now()), Input::End);
        for elsewhere in [None]
            .into_iter()
            .chain(store::name::refuges().into_iter().map(Some))
        {
            if self.trouble.is_some() {
                self.retry(elsewhere.as_deref());
            }
        }
        self.trouble.clone().map_or(Ok(()), Err)
    }
}

impl Drop for LiveSession {
    /// This is how a panic still ends the session.
    fn drop(&mut self) {
        let is_unsaved = !self.session.is_over() || self.trouble.is_some();
        if is_unsaved && self.close().is_ok() && std::thread::panicking() {
            let _ = writeln!(
                std::io::stderr(),
                "The session was interrupted. Its data is in {}",
                self.folder().display()
            );
        }
    }
}
