//! The session machine, joined to the host's clock, log and outputs.

use crate::base::time::{Micros, Timestamp};
use crate::engine::session::event::{
    Event, FrameStats, Record, SOUND_LOST, SOUND_RESTORED, SoundOnset,
};
use crate::engine::session::{Input, Observation, Session, Stamp};
use crate::engine::tower::Distances;
use crate::player::host::{Clock, Log, OtherFolder, Outputs, SaveError};
use crate::player::sounds::{Sounds, ToneOnset};
use crate::player::time::{HostTime, Moment};

/// A check logs no position that is newer than this, because an earlier input may be on its way.
const TRACE_LAG: Micros = Micros::ms(100);

/// A session that is being run. Each input is saved, and its markers are sent, before the next.
pub struct LiveSession {
    session: Session,
    clock: Box<dyn Clock>,
    log: Box<dyn Log>,
    outputs: Box<dyn Outputs>,
    /// The host's time at which the session's clock read `time_at_origin`.
    origin: HostTime,
    /// Zero for a new session, and the time of the last event for a resumed one.
    time_at_origin: Micros,
    sounds: Sounds,
    /// How many records have been offered to the marker outputs.
    records_marked: usize,
    /// Why the session cannot be saved. It stays paused until it can be.
    save_error: Option<SaveError>,
    /// Why there is no sound. The session stays paused until sound is back or is done without.
    sound_loss: Option<String>,
    /// The distances to every goal of the plan, held so that no trial has to wait for a search.
    _searches: Vec<Distances>,
}

impl LiveSession {
    /// Starts the clock, and runs the session that `open` starts or resumes at the given time.
    /// `searches` come from `Plan::prepare`, which is slow and so is called before the clock
    /// starts.
    pub fn open<E>(
        searches: Vec<Distances>,
        clock: Box<dyn Clock>,
        outputs: Box<dyn Outputs>,
        open: impl FnOnce(Timestamp) -> Result<(Session, Box<dyn Log>), E>,
    ) -> Result<LiveSession, E> {
        // The first reading of local time loads the time zone, which would put the two clocks
        // apart.
        clock.wall_time();
        let origin = clock.now();
        let (session, log) = open(clock.wall_time())?;
        // What was heard on the consent pages, or before a cut, is not played again.
        let is_a_start =
            |record: &Record| matches!(record.event, Event::Consent | Event::Resume { .. });
        let heard = session.records().iter().rposition(is_a_start);
        let mut live = LiveSession {
            clock,
            log,
            outputs,
            origin,
            time_at_origin: session.time(),
            sounds: Sounds::after(heard.unwrap_or(0)),
            records_marked: session.records().len(),
            session,
            save_error: None,
            sound_loss: None,
            _searches: searches,
        };
        live.save();
        Ok(live)
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn log(&self) -> &dyn Log {
        &*self.log
    }

    pub fn now(&self) -> HostTime {
        self.clock.now()
    }

    /// What the session's clock reads at a time of the host's.
    pub fn time_at(&self, instant: HostTime) -> Micros {
        self.time_at_origin + (instant - self.origin).into()
    }

    /// The host's time at which the session's clock reads `time`.
    pub fn instant_of(&self, time: Micros) -> HostTime {
        self.origin + (time - self.time_at_origin).into()
    }

    pub fn save_error(&self) -> Option<&SaveError> {
        self.save_error.as_ref()
    }

    pub fn sound_loss(&self) -> Option<&str> {
        self.sound_loss
            .as_deref()
            .filter(|_| !self.session.is_over())
    }

    pub fn tone_onset(&self) -> ToneOnset {
        self.sounds.tone_onset(self.now())
    }

    pub fn set_frame_stats(&mut self, stats: FrameStats) {
        self.session.set_frame_stats(stats);
    }

    /// Passes an input to the session. When this returns, either the log has acknowledged all that
    /// the input caused, or the session is paused.
    pub fn handle(&mut self, moment: Moment, input: Input) {
        self.notice_sleep(moment.instant);
        let time = self.time_at(moment.instant);
        // These are logged first, because the input may end the session and with it the log.
        self.log_outside_faults();
        self.log_sound_onsets();
        let has_lost_sound = self.log_lost_sound();
        // A move still counts as data, but nobody should leave a page that they could not hear.
        if has_lost_sound && !self.session.screen().is_trial() {
            self.session.handle(time, Input::Pause);
        }
        let must_stay_paused = self.save_error.is_some() || self.sound_loss.is_some();
        if !must_stay_paused || input != Input::Unpause {
            self.session.handle(self.stamp_of(moment), input);
        }
        if has_lost_sound {
            self.session.handle(time, Input::Pause);
        }
        match self.save_error {
            None => self.save(),
            Some(_) => self.log.keep_rescue_copy(&self.session),
        }
    }

    /// Passes on what the host has seen of the pointer and the regions, up to `now`.
    pub fn observe(&mut self, trail: Vec<(HostTime, Observation)>, now: HostTime) {
        self.notice_sleep(now);
        for (instant, observation) in trail {
            self.session.observe(self.time_at(instant), observation);
        }
    }

    /// Whether `check` has anything to do.
    pub fn needs_checks(&self) -> bool {
        match &self.save_error {
            Some(error) => error.may_pass,
            None => !self.session.is_over(),
        }
    }

    /// To be called now and then while nothing happens. It stores the pointer's positions and the
    /// time that a trial has used. It notices a sleep, a folder or a sound output that has gone, and
    /// a folder that answers again.
    pub fn check(&mut self, now: HostTime) {
        if self.save_error.is_some() {
            return self.save();
        }
        self.notice_sleep(now);
        let time = self.time_at(now);
        self.log_sound_onsets();
        self.session.log_trace(time - TRACE_LAG);
        if self.log_lost_sound() {
            self.session.handle(time, Input::Pause);
        }
        if self.session.records().len() > self.records_marked {
            self.save();
        }
        let is_trial_running = self.session.screen().is_trial() && !self.session.is_paused();
        if self.save_error.is_none() {
            let running_until = is_trial_running.then_some(time);
            self.use_log(|log, session| log.check(session, running_until));
        }
    }

    /// Tries to open the sound output again after it was lost.
    pub fn retry_sound(&mut self) {
        self.sound_loss = self.outputs.reopen_sound().err();
        if self.sound_loss.is_none() {
            self.note(Input::Fault(SOUND_RESTORED.to_owned()));
            self.save();
        }
    }

    /// Lets the session go on although its sound has been lost. No tone is scored from then on.
    pub fn go_on_without_sound(&mut self) {
        self.sound_loss = None;
    }

    /// Logs something that has no time of its own, such as a fault or the window's size, at the
    /// time of the latest event. It is saved with the next input.
    pub fn note(&mut self, input: Input) {
        let time = self.session.time();
        self.session.handle(time, input);
    }

    /// Sends the markers and sounds of the new records, and saves them. The first failure to save
    /// pauses the session, and is logged.
    pub fn save(&mut self) {
        self.drive_outputs();
        self.use_log(|log, session| log.save(session));
    }

    fn use_log(&mut self, store: impl FnOnce(&mut dyn Log, &Session) -> Result<(), SaveError>) {
        let had_failed = self.save_error.is_some();
        let began = self.now();
        self.save_error = store(&mut *self.log, &self.session).err();
        let Some(error) = &self.save_error else {
            return;
        };
        if !had_failed {
            // The window took no input while it waited for a folder that hangs, so that wait is
            // part of the pause.
            self.session.handle(self.time_at(began), Input::Pause);
            let now = self.time_at(self.now());
            self.session.handle(now, Input::Fault(error.to_string()));
            self.drive_outputs();
        }
        self.log.keep_rescue_copy(&self.session);
    }

    /// Tries to go on in another data folder, after the session's own has failed.
    pub fn save_to(&mut self, folder: &OtherFolder) {
        self.save_error = self.log.save_to(folder, &self.session).err();
        if self.save_error.is_some() {
            self.log.keep_rescue_copy(&self.session);
        }
    }

    /// Ends the session if it is still running. If its own folder cannot be written, it is saved in
    /// any rescue folder that can.
    pub fn close(&mut self) -> Result<(), SaveError> {
        self.handle(Moment::in_window(self.now()), Input::End);
        if self.save_error.is_some() {
            self.save();
        }
        if self.save_error.is_some() {
            self.save_to(&OtherFolder::AnyRescue);
        }
        self.save_error.clone().map_or(Ok(()), Err)
    }

    fn stamp_of(&self, moment: Moment) -> Stamp {
        Stamp {
            time: self.time_at(moment.instant),
            source: Some(moment.source),
            late_by: moment.late_by.map(Micros::from),
        }
    }

    /// Tells the session if the computer has slept, and leaves that time out of its clock.
    fn notice_sleep(&mut self, instant: HostTime) {
        if let Some(sleep) = self.clock.take_sleep() {
            self.origin = self.origin + sleep.counted;
            let wake = Input::Wake {
                gap: sleep.length,
                now: self.clock.wall_time(),
            };
            self.session.handle(self.time_at(instant), wake);
        }
    }

    fn log_sound_onsets(&mut self) {
        for (sound, onset) in self.sounds.take_onsets() {
            self.note(Input::SoundOnset(SoundOnset {
                cause: sound.cause,
                sound_seq: sound.seq,
                onset_ms: self.time_at(onset),
            }));
        }
    }

    /// Returns whether the sound output has just been lost. The loss is logged before any further
    /// deadline is passed, so that a tone which nobody could hear is not scored as a miss.
    fn log_lost_sound(&mut self) -> bool {
        let is_frozen = self.sounds.give_up_overdue_tone(self.now());
        let Some(cause) = self.outputs.take_sound_loss(is_frozen) else {
            return false;
        };
        let message = format!("{SOUND_LOST}: {cause}");
        self.note(Input::Fault(message.clone()));
        self.sound_loss = Some(message);
        true
    }

    fn log_outside_faults(&mut self) {
        let mut faults = self.outputs.take_marker_faults();
        if !self.session.is_over() {
            faults.extend(self.log.take_repairs());
        }
        for fault in faults {
            self.note(Input::Fault(fault));
        }
    }

    /// Sends the markers of the new records, and plays their sounds.
    fn drive_outputs(&mut self) {
        let session = &self.session;
        for record in &session.records()[self.records_marked..] {
            let happened = self.instant_of(record.time);
            self.outputs.mark(&record.event, happened);
        }
        self.records_marked = session.records().len();
        let in_view = (!session.is_paused()).then(|| session.screens_shown());
        let now = self.now();
        self.sounds
            .follow(session.records(), in_view, now, &mut *self.outputs);
    }
}

impl Drop for LiveSession {
    /// Ends and saves a session that is still running, as happens when the program panics.
    fn drop(&mut self) {
        if !self.session.is_over() || self.save_error.is_some() {
            #[expect(
                clippy::let_underscore_must_use,
                reason = "nobody is left to be told, and the log is whole up to the last save"
            )]
            let _ = self.close();
        }
    }
}
