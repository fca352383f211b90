//! A host whose clock, log, outputs and window do what a test tells them to.

use std::cell::{RefCell, RefMut};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use crate::base::time::{Micros, Timestamp};
use crate::engine::session::event::{Computer, Event, FrameStats, OnsetSource, SoundCause};
use crate::engine::session::{Observation, Session};
use crate::player::geometry::Size;
use crate::player::host::{
    Clock, HostWindow, Log, OtherFolder, Outputs, SaveError, ShownFrame, Sleep, SoundReceipt,
};
use crate::player::time::{HostTime, Moment};
use crate::testing::noon;

pub const WINDOW: Size = Size::new(1024.0, 600.0);

/// Implements every trait of a host. Its clones share one [`HostState`].
#[derive(Clone, Default)]
pub struct FakeHost(Rc<RefCell<HostState>>);

/// What a test can set in the fake host, and what the player has done to it.
#[derive(Default)]
pub struct HostState {
    pub now: HostTime,
    /// How long the input that is being delivered has waited since it happened.
    pub input_delay: Duration,
    pub sleep: Option<Sleep>,
    pub frame_shown: Option<Moment>,
    /// Makes every save in the session's own folder fail.
    pub is_disk_full: bool,
    /// How long a save takes to fail.
    pub failure_delay: Duration,
    pub records_saved: usize,
    pub records_in_rescue_copy: usize,
    pub moved_to: Option<OtherFolder>,
    /// The latest time up to which a trial was noted to be running.
    pub running_until: Option<Micros>,
    /// The name and the time of each event that was offered to the marker outputs.
    pub markers: Vec<(&'static str, HostTime)>,
    pub marker_faults: Vec<String>,
    /// The cause of each sound that was played, and "stop" wherever speech was cut off.
    pub sounds: Vec<String>,
    is_speaking: bool,
    /// How long after it is asked for a sound begins.
    pub sound_delay: Duration,
    pub is_sound_frozen: bool,
    pub sound_loss: Option<String>,
    pub can_reopen_sound: bool,
    pub trail: Vec<(HostTime, Observation)>,
}

impl FakeHost {
    pub fn state(&self) -> RefMut<'_, HostState> {
        self.0.borrow_mut()
    }
}

impl Clock for FakeHost {
    fn now(&self) -> HostTime {
        self.state().now
    }

    fn wall_time(&self) -> Timestamp {
        noon() + self.now().0
    }

    fn take_sleep(&mut self) -> Option<Sleep> {
        self.state().sleep.take()
    }
}

impl Log for FakeHost {
    fn save(&mut self, session: &Session) -> Result<(), SaveError> {
        let mut state = self.state();
        if state.is_disk_full && state.moved_to.is_none() {
            state.now = state.now + state.failure_delay;
            return Err(SaveError {
                message: "secret-study/events.csv: the disk is full".into(),
                cause_without_path: "the disk is full".into(),
                may_pass: false,
            });
        }
        state.records_saved = session.records().len();
        Ok(())
    }

    fn save_to(&mut self, folder: &OtherFolder, session: &Session) -> Result<(), SaveError> {
        self.state().moved_to = Some(folder.clone());
        self.save(session)
    }

    fn keep_rescue_copy(&mut self, session: &Session) {
        self.state().records_in_rescue_copy = session.records().len();
    }

    fn has_rescue_copy(&self) -> bool {
        self.state().records_in_rescue_copy > 0
    }

    fn rescue_folder(&self) -> PathBuf {
        "the rescue folder".into()
    }

    fn check(&mut self, _: &Session, running_until: Option<Micros>) -> Result<(), SaveError> {
        let mut state = self.state();
        state.running_until = running_until.or(state.running_until);
        Ok(())
    }

    fn study_folder(&self) -> PathBuf {
        "the folder".into()
    }
}

impl Outputs for FakeHost {
    fn mark(&mut self, event: &Event, happened: HostTime) {
        self.state().markers.push((event.name(), happened));
    }

    fn take_marker_faults(&mut self) -> Vec<String> {
        std::mem::take(&mut self.state().marker_faults)
    }

    fn play(&mut self, cause: SoundCause, _: Option<&str>) -> Option<SoundReceipt> {
        let mut state = self.state();
        state.is_speaking |= cause.is_speech();
        state.sounds.push(cause.to_string());
        let receipt = SoundReceipt::default();
        if !state.is_sound_frozen {
            receipt.sign(state.now + state.sound_delay);
        }
        Some(receipt)
    }

    fn stop_speech(&mut self) {
        let mut state = self.state();
        if std::mem::take(&mut state.is_speaking) {
            state.sounds.push("stop".into());
        }
    }

    fn take_sound_loss(&mut self, is_frozen: bool) -> Option<String> {
        let reported = self.state().sound_loss.take();
        reported.or(is_frozen.then(|| "it froze".into()))
    }

    fn reopen_sound(&mut self) -> Result<(), String> {
        let can_reopen = self.state().can_reopen_sound;
        can_reopen.then_some(()).ok_or("still no speaker".into())
    }
}

impl HostWindow for FakeHost {
    fn moment(&self) -> Moment {
        let state = self.state();
        Moment::in_window(HostTime(state.now.0 - state.input_delay))
    }

    fn size(&self) -> Size {
        WINDOW
    }

    fn scale(&self) -> f32 {
        1.0
    }

    fn computer(&self) -> Option<Computer> {
        None
    }

    fn frame_stats(&self) -> FrameStats {
        FrameStats::default()
    }

    fn await_frame(&self) {
        self.state().frame_shown = None;
    }

    fn frame_shown(&self) -> Option<ShownFrame> {
        Some(ShownFrame {
            moment: self.state().frame_shown?,
            source: OnsetSource::Window,
        })
    }

    fn take_trail(&self) -> Vec<(HostTime, Observation)> {
        std::mem::take(&mut self.state().trail)
    }
}
