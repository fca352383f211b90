//! The player's clock, log, outputs and window, in a browser.

mod requests;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::time::Duration;

use chrono::{FixedOffset, Offset, Utc};
use uuid::Uuid;

use super::commands::{Commands, Play};
use super::library::{Library, Progress};
use super::news::{Envelope, Loading, Opening};
use super::outbox::Outbox;
use super::package::Package;
use super::storage::Storage;
use super::user_agent;
use crate::base::time::{Micros, Timestamp};
use crate::engine::session::event::{
    Computer, Event, FrameStats, OnsetSource, SoundCause, StampSource, Window,
};
use crate::engine::session::{Observation, Session};
use crate::player::Tone;
use crate::player::geometry::Size;
use crate::player::host::{
    Clock, HostWindow, Log, Outputs, SaveError, ShownFrame, Sleep, SoundReceipt,
};
use crate::player::time::{HostTime, Moment, STALL};
use crate::player::trail::Trail;
use crate::web::protocol::{self, Medium};

/// The computer has slept if its wall clock has gained this much on its monotonic one.
const LEAST_SLEEP: Duration = Duration::from_secs(2);

/// Under Windows the monotonic clock runs on in sleep. A visible page that is woken this late has
/// slept.
const LEAST_UNSEEN_SLEEP: Duration = Duration::from_secs(10);

/// Implements every trait of a host. Its clones share one [`HostState`].
#[derive(Clone)]
pub struct Host(Rc<RefCell<HostState>>);

/// What the page knows of the browser, and what it has yet to ask of it.
pub struct HostState {
    pub now: HostTime,
    pub moment: Moment,
    pub window: Window,
    pub computer: Computer,
    pub is_visible: bool,
    pub is_sound_running: bool,
    pub commands: Commands,
    pub trail: Trail,
    pub storage: Storage,
    pub outbox: Outbox,
    /// What answers the requests, if no server does.
    pub package: Option<Package>,
    pub library: Library,
    pub loading: Progress,
    pub tab: String,
    pub key: String,
    /// The session that this tab may add rows to.
    pub playing: Option<Uuid>,
    rows_saved: usize,
    requests: u32,
    /// The server's time at the origin of the monotonic clock, with any sleep since added.
    wall_origin: Timestamp,
    /// How far the browser's wall clock was ahead of its monotonic one, in milliseconds.
    wall_lead: f64,
    zone: FixedOffset,
    sleep: Option<Sleep>,
    wake: Option<HostTime>,
    frame_shown: Option<Moment>,
    frame_stats: FrameStats,
    has_missed_sound: bool,
    /// The receipt of each sound that the script has been asked to play, by its ID.
    sound_receipts: Vec<SoundReceipt>,
}

fn host_time(milliseconds: f64) -> HostTime {
    HostTime(Micros::from_ms(milliseconds).into())
}

impl Host {
    pub fn new(opening: &Opening, envelope: &Envelope, package: Option<Package>) -> Host {
        let minutes = opening.packaging.as_ref().map_or(0, |own| own.utc_offset);
        let mut storage = Storage::default();
        storage.replace(opening.entries.clone().unwrap_or_default());
        let mut outbox = Outbox::default();
        outbox.adopt(&storage);
        let now = host_time(envelope.now);
        Host(Rc::new(RefCell::new(HostState {
            now,
            moment: Moment::in_window(now),
            window: opening.window,
            computer: user_agent::computer(opening),
            is_visible: opening.is_visible,
            is_sound_running: false,
            commands: Commands::default(),
            trail: Trail::default(),
            key: storage.key().unwrap_or(&opening.spare_key).clone(),
            storage,
            outbox,
            package,
            library: Library::default(),
            loading: Progress::Ready,
            tab: opening.tab.clone(),
            playing: None,
            rows_saved: 0,
            requests: 0,
            wall_origin: Timestamp::default(),
            wall_lead: envelope.date - envelope.now,
            zone: FixedOffset::east_opt(minutes.saturating_mul(60)).unwrap_or(Utc.fix()),
            sleep: None,
            wake: None,
            frame_shown: None,
            frame_stats: FrameStats::default(),
            has_missed_sound: false,
            sound_receipts: vec![],
        })))
    }

    pub fn state(&self) -> RefMut<'_, HostState> {
        self.0.borrow_mut()
    }

    pub fn begin_turn(&self, envelope: &Envelope) {
        let mut state = self.state();
        let now = host_time(envelope.now).max(state.now);
        state.notice_sleep(now, envelope.date - envelope.now);
        state.now = now;
        state.moment = match envelope.stamp {
            Some(stamp) => Moment::new(host_time(stamp).min(now), StampSource::Browser),
            None => Moment::in_window(now),
        };
    }

    /// Sends whatever is due, and returns all the commands of this turn.
    pub fn end_turn(&self, wake: Option<HostTime>) -> Commands {
        let state = &mut *self.state();
        for session in state.outbox.take_due(state.now) {
            state.deliver(session);
        }
        let mut next_load = None;
        if let Progress::Loading(retry) = &mut state.loading {
            if retry.begin(state.now) {
                state.commands.load = Some(state.library.media().to_vec());
            }
            next_load = retry.due();
        }
        let wake = [wake, next_load, state.outbox.next_due()]
            .into_iter()
            .flatten();
        state.wake = wake.min().map(|wake| wake.max(state.now));
        let commands = std::mem::take(&mut state.commands);
        Commands {
            store: state.storage.take_changes(),
            is_stranded: state.is_offline() || state.has_file_to_come(),
            is_tracing: state.trail.is_wanted,
            wants_frame: commands.wants_frame || state.frame_shown.is_none(),
            wake_at: state.wake.map(|wake| Micros::from(wake.0).as_ms()),
            ..commands
        }
    }

    pub fn resize(&self, window: Window) {
        let state = &mut *self.state();
        state.window = window;
        state.trail.lose_pointer(state.now);
    }

    pub fn load(&self, media: Vec<Medium>) {
        let mut state = self.state();
        state.loading = state.library.want(media);
    }

    pub fn take_media(&self, outcome: Loading) {
        let state = &mut *self.state();
        state.library.take(outcome, &mut state.loading, state.now);
    }

    pub fn note_sound_onset(&self, id: usize, onset: f64) {
        if let Some(receipt) = self.state().sound_receipts.get(id) {
            receipt.sign(host_time(onset));
        }
    }

    /// Counts a frame. Returns whether it is one that the player has been waiting for.
    pub fn show_frame(&self) -> bool {
        let mut state = self.state();
        state.frame_stats.frames += 1;
        let is_awaited = state.frame_shown.is_none();
        if is_awaited {
            state.frame_shown = Some(Moment::in_window(state.now));
        }
        is_awaited
    }
}

impl HostState {
    /// Lets this tab add to a session, whose log has so many rows already.
    pub fn begin_playing(&mut self, session: Uuid, rows: usize) {
        self.playing = Some(session);
        self.rows_saved = rows;
        self.sleep = None;
        self.has_missed_sound = false;
        self.frame_stats = FrameStats::default();
    }

    /// Makes timestamps count on from the server's time, and not from the device's own clock.
    pub fn set_wall_time(&mut self, server_time: Timestamp) {
        let before = Micros::ZERO - self.now.0.into();
        self.wall_origin = before.after(server_time).unwrap_or(server_time);
    }

    fn notice_sleep(&mut self, now: HostTime, wall_lead: f64) {
        let uncounted = Duration::from(Micros::from_ms(wall_lead - self.wall_lead));
        self.wall_lead = wall_lead;
        let is_watched = self.is_visible && self.playing.is_some();
        let wake = self.wake.filter(|_| is_watched);
        let overdue = wake.map_or(Duration::ZERO, |wake| now - wake);
        if uncounted >= LEAST_SLEEP {
            let woken = Micros::from(uncounted).after(self.wall_origin);
            self.wall_origin = woken.unwrap_or(self.wall_origin);
            self.add_sleep(uncounted, Duration::ZERO);
        } else if overdue >= LEAST_UNSEEN_SLEEP {
            self.add_sleep(overdue, overdue);
        } else if overdue > STALL {
            let stats = &mut self.frame_stats;
            stats.stalls += 1;
            stats.longest_stall_ms = stats.longest_stall_ms.max(Some(overdue.into()));
        }
    }

    fn add_sleep(&mut self, length: Duration, counted: Duration) {
        let earlier = self.sleep.get_or_insert(Sleep {
            length: Micros::ZERO,
            counted: Duration::ZERO,
        });
        earlier.length += length.into();
        earlier.counted += counted;
    }
}

impl Clock for Host {
    fn now(&self) -> HostTime {
        self.state().now
    }

    fn wall_time(&self) -> Timestamp {
        let state = self.state();
        let now = Micros::from(state.now.0).after(state.wall_origin);
        now.unwrap_or(state.wall_origin)
    }

    fn take_sleep(&mut self) -> Option<Sleep> {
        self.state().sleep.take()
    }
}

impl Log for Host {
    /// A tab that has lost its session to another stores nothing more, not even the session's end.
    fn save(&mut self, session: &Session) -> Result<(), SaveError> {
        let state = &mut *self.state();
        if let Some(id) = state.playing {
            let records = &session.records()[state.rows_saved..];
            state
                .outbox
                .add(id, &state.tab, records, &mut state.storage);
            state.rows_saved = session.records().len();
        }
        Ok(())
    }

    fn check(&mut self, session: &Session, running_until: Option<Micros>) -> Result<(), SaveError> {
        let mut state = self.state();
        if let Some((id, time)) = state.playing.zip(running_until) {
            let rows = session.records().len();
            state.storage.set_ran_until(id, rows, time);
        }
        Ok(())
    }
}

impl Outputs for Host {
    fn mark(&mut self, _: &Event, _: HostTime) {}

    fn take_marker_faults(&mut self) -> Vec<String> {
        vec![]
    }

    fn play(&mut self, cause: SoundCause, file: Option<&str>) -> Option<SoundReceipt> {
        let state = &mut *self.state();
        let tone = || Tone::of(cause).map(protocol::tone_name);
        let name = file.map(String::from).or_else(tone).unwrap_or_default();
        let hash = state.library.hash_of(&name);
        let Some(sha256) = hash.filter(|_| state.is_sound_running) else {
            state.has_missed_sound = true;
            return None;
        };
        state.commands.play.push(Play {
            id: state.sound_receipts.len(),
            sha256: sha256.into(),
            is_speech: cause.is_speech(),
        });
        state.sound_receipts.push(SoundReceipt::default());
        state.sound_receipts.last().cloned()
    }

    fn stop_speech(&mut self) {
        let commands = &mut self.state().commands;
        commands.play.retain(|sound| !sound.is_speech);
        commands.stop_speech = true;
    }

    fn take_sound_loss(&mut self, is_frozen: bool) -> Option<String> {
        let has_missed = std::mem::take(&mut self.state().has_missed_sound);
        (has_missed || is_frozen).then(|| "the browser did not play a sound".into())
    }

    fn reopen_sound(&mut self) -> Result<(), String> {
        let is_running = self.state().is_sound_running;
        is_running
            .then_some(())
            .ok_or_else(|| "the browser plays no sound".into())
    }
}

impl HostWindow for Host {
    fn moment(&self) -> Moment {
        self.state().moment
    }

    fn size(&self) -> Size {
        let Window { width, height, .. } = self.state().window;
        Size::new(width, height)
    }

    fn scale(&self) -> f32 {
        self.state().window.scale
    }

    fn computer(&self) -> Option<Computer> {
        Some(self.state().computer.clone())
    }

    fn frame_stats(&self) -> FrameStats {
        self.state().frame_stats
    }

    fn await_frame(&self) {
        self.state().frame_shown = None;
    }

    fn frame_shown(&self) -> Option<ShownFrame> {
        Some(ShownFrame {
            moment: self.state().frame_shown?,
            source: OnsetSource::Browser,
        })
    }

    /// Each of a browser's events has its own stamp, so there are no other times to match them with.
    fn take_trail(&self) -> Vec<(HostTime, Observation)> {
        self.state().trail.take(&mut vec![])
    }
}
