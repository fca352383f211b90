//! A session with a person in front of it: the machine joined to a clock, a folder and devices.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use super::Devices;
use crate::base::time::{Micros, Timestamp, wall_time};
use crate::data::{self, Recorder, RescueCopy, Resumable};
use crate::desktop::device::{Clock, Moment};
use crate::engine::plan::Plan;
use crate::engine::session::event::{
    Event, FrameStats, Header, Record, SOUND_LOST, SOUND_RESTORED,
};
use crate::engine::session::{Input, Session, Stamp};
use crate::engine::tower::Distances;
use crate::files::resolved;

pub(super) fn read_both_clocks() -> (Instant, Timestamp) {
    // The first reading of local time loads the time zone, which would put the two apart.
    wall_time();
    (Instant::now(), wall_time())
}

/// A session that is being run. Each input is saved, and its markers sent, before the next.
pub struct LiveSession {
    session: Session,
    /// A preview has none.
    recorder: Option<Recorder>,
    clock: Clock,
    devices: Devices,
    /// How many records have been offered to the marker outputs.
    records_marked: usize,
    /// Why the session cannot be saved. It stays paused until that is mended.
    save_failure: Option<data::Error>,
    /// It is kept for as long as the session's own folder is in doubt.
    rescue: Option<RescueCopy>,
    /// Why there is no sound. The session stays paused until it is back, or is done without.
    sound_loss: Option<String>,
    /// They are made before the clock starts and held to the end, so that no trial waits for one.
    _searches: Vec<Distances>,
}

impl LiveSession {
    /// A refusal changes nothing in the folder. Once writing has begun, a failure only pauses.
    pub fn resume(cut: Resumable, devices: Devices) -> Result<LiveSession, data::Error> {
        let searches = cut.plan().prepare();
        let (origin, now) = read_both_clocks();
        let (recorder, session) = Recorder::resume(cut, now)?;
        let mut live = LiveSession::new(session, Some(recorder), origin, devices, searches);
        live.save();
        Ok(live)
    }

    /// One that stores nothing.
    pub fn preview(plan: Plan, header: Header, devices: Devices) -> LiveSession {
        let searches = plan.prepare();
        let (origin, now) = read_both_clocks();
        let session = Session::start(plan, header, now);
        LiveSession::new(session, None, origin, devices, searches)
    }

    pub(super) fn new(
        session: Session,
        recorder: Option<Recorder>,
        origin: Instant,
        mut devices: Devices,
        searches: Vec<Distances>,
    ) -> LiveSession {
        // What was heard before consent, or before a cut, is not played again.
        let is_a_start =
            |record: &Record| matches!(record.event, Event::Consent | Event::Resume { .. });
        let start = session.records().iter().rposition(is_a_start);
        devices.playback.start_at(start.unwrap_or(0));
        let mut live = LiveSession {
            clock: Clock::new(origin, session.time()),
            records_marked: session.records().len(),
            session,
            recorder,
            devices,
            save_failure: None,
            rescue: None,
            sound_loss: None,
            _searches: searches,
        };
        live.drive_devices();
        live
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// It is empty for a preview.
    pub fn folder(&self) -> &Path {
        self.recorder
            .as_ref()
            .map_or(Path::new(""), Recorder::folder)
    }

    pub fn save_failure(&self) -> Option<&data::Error> {
        self.save_failure.as_ref()
    }

    /// The data folder that has a copy of the session while its own cannot be written.
    pub fn rescue_folder(&self) -> Option<&Path> {
        self.rescue.as_ref()?.folder().ancestors().nth(2)
    }

    pub fn sound_loss(&self) -> Option<&str> {
        self.sound_loss
            .as_deref()
            .filter(|_| !self.session.is_over())
    }

    pub fn set_frame_stats(&mut self, stats: FrameStats) {
        self.session.set_frame_stats(stats);
    }

    /// When this returns, what the input caused is with the operating system, or the session is
    /// paused.
    pub fn handle(&mut self, moment: Moment, input: Input) {
        self.notice_sleep(moment.instant);
        let time = self.clock.at(moment.instant);
        // Before the input, which may end the session and with it the log.
        self.log_outside_faults();
        let has_lost_sound = self.log_lost_sound(time);
        // A move is data, but nobody should leave a page that they could not hear.
        if has_lost_sound && !self.session.screen().is_trial() {
            self.session.handle(time, Input::Pause);
        }
        let must_stay_paused = self.save_failure.is_some() || self.sound_loss.is_some();
        if !must_stay_paused || input != Input::Unpause {
            let stamp = Stamp {
                time,
                source: Some(moment.source),
                late_by: moment.late_by.map(Micros::from),
            };
            self.session.handle(stamp, input);
        }
        if has_lost_sound {
            self.session.handle(time, Input::Pause);
        }
        match self.save_failure {
            None => self.save(),
            Some(_) => self.keep_rescue_copy(),
        }
    }

    /// To be called now and then while nothing happens. It notes the time that a trial has used,
    /// and notices a folder or a sound output that has gone.
    pub fn keep_watch(&mut self, now: Instant) {
        if self.session.is_over() {
            return;
        }
        let records = self.session.records().len();
        self.notice_sleep(now);
        let time = self.clock.at(now);
        if self.log_lost_sound(time) {
            self.session.handle(time, Input::Pause);
        }
        if self.session.records().len() > records && self.save_failure.is_none() {
            self.save();
        }
        let Some(recorder) = &self.recorder else {
            return;
        };
        if !recorder.is_in_place() {
            self.keep_rescue_copy();
        } else if self.session.screen().is_trial() && !self.session.is_paused() {
            recorder.note_time_used(time);
        }
    }

    /// Opens the sound output again after it was lost.
    pub fn retry_sound(&mut self) {
        match self.devices.playback.reopen() {
            Ok(()) => {
                self.sound_loss = None;
                self.log(Input::Fault(SOUND_RESTORED.to_owned()));
                self.save();
            }
            Err(cause) => self.sound_loss = Some(cause.to_string()),
        }
    }

    /// Lets the session go on although its sound has been lost. No tone is scored from then on.
    pub fn go_on_without_sound(&mut self) {
        self.sound_loss = None;
    }

    /// Logs what has no time of its own, such as a fault or the window's size, at the time of the
    /// latest event.
    pub fn log(&mut self, input: Input) {
        let time = self.session.time();
        self.session.handle(time, input);
    }

    /// Tries again to save where it failed.
    pub fn retry(&mut self) {
        self.save();
    }

    /// Tries to go on under another data folder.
    pub fn move_to(&mut self, data: &Path) {
        let Some(recorder) = &mut self.recorder else {
            return;
        };
        let copy = self.rescue.take().map(RescueCopy::release);
        self.save_failure = recorder.move_to(data, &self.session).err();
        if self.save_failure.is_some() {
            self.keep_rescue_copy();
        } else if let Some(copy) = copy.filter(|copy| resolved(copy) != resolved(self.folder())) {
            RescueCopy::delete(&copy);
        }
    }

    /// Ends the session if it is running. If its own folder cannot take it, any that can will do.
    pub fn close(&mut self) -> Result<(), data::Error> {
        self.handle(Moment::in_window(Instant::now()), Input::End);
        if self.save_failure.is_some() {
            self.retry();
        }
        for folder in data::rescue_folders() {
            if self.save_failure.is_some() {
                self.move_to(&folder);
            }
        }
        self.save_failure.clone().map_or(Ok(()), Err)
    }

    fn notice_sleep(&mut self, instant: Instant) {
        if let Some(gap) = self.clock.slept() {
            let now = wall_time();
            self.session
                .handle(self.clock.at(instant), Input::Wake { gap, now });
        }
    }

    /// Returns whether the output has just been lost. That is logged before any deadline up to
    /// `time` is passed, so that a tone which nobody could hear is no miss.
    fn log_lost_sound(&mut self, time: Micros) -> bool {
        let missed_at = self
            .session
            .trial()
            .and_then(|trial| trial.probes.missed_at());
        let is_probe_over = missed_at.is_some_and(|missed_at| missed_at <= time);
        let Some(cause) = self.devices.playback.take_loss(is_probe_over) else {
            return false;
        };
        let message = format!("{SOUND_LOST}: {cause}");
        self.log(Input::Fault(message.clone()));
        self.sound_loss = Some(message);
        true
    }

    fn keep_rescue_copy(&mut self) {
        let Some(recorder) = &self.recorder else {
            return;
        };
        let kept = self
            .rescue
            .take()
            .and_then(|copy| copy.brought_up_to_date(&self.session));
        self.rescue = kept.or_else(|| RescueCopy::write(recorder, &self.session));
    }

    fn log_outside_faults(&mut self) {
        for news in self.devices.markers.news() {
            self.log(Input::Fault(news));
        }
        if !self.session.is_over() {
            for repair in self
                .recorder
                .as_mut()
                .map(Recorder::repair)
                .unwrap_or_default()
            {
                self.log(Input::Fault(repair.to_string()));
            }
        }
    }

    fn save(&mut self) {
        self.drive_devices();
        let had_failed = self.save_failure.is_some();
        if let Some(recorder) = &mut self.recorder {
            self.save_failure = recorder.save(&self.session).err();
        }
        if !had_failed && let Some(cause) = &self.save_failure {
            let now = self.clock.at(Instant::now());
            self.session.handle(now, Input::Pause);
            self.session.handle(now, Input::Fault(cause.to_string()));
            self.drive_devices();
        }
        if self.save_failure.is_some() {
            self.keep_rescue_copy();
        } else if let Some(recorder) = &self.recorder
            && let Some(copy) = self.rescue.take_if(|_| recorder.is_in_place())
        {
            RescueCopy::delete(&copy.release());
        }
    }

    /// Sends the markers of the new records, and plays their sounds.
    fn drive_devices(&mut self) {
        for record in &self.session.records()[self.records_marked..] {
            let happened = self.clock.instant(record.time);
            self.devices.markers.mark(&record.event, happened);
        }
        let session = &self.session;
        self.records_marked = session.records().len();
        let in_view = (!session.is_paused()).then(|| session.screens_shown());
        self.devices.playback.follow(session.records(), in_view);
    }
}

impl Drop for LiveSession {
    /// This is how a panic still ends the session.
    fn drop(&mut self) {
        let is_saved = self.session.is_over() && self.save_failure.is_none();
        if is_saved {
            return;
        }
        // Nobody is left to be told of a failure. The log is whole up to the last save.
        let has_closed = self.close().is_ok();
        if has_closed && self.recorder.is_some() && std::thread::panicking() {
            let folder = self.folder().display();
            #[expect(clippy::let_underscore_must_use, reason = "the terminal may be gone")]
            let _ = writeln!(
                io::stderr(),
                "The session was interrupted. Its data is in {folder}"
            );
        }
    }
}
