//! What a running session needs of the program around it: a clock, a log, outputs and a window.
//! The desktop implements these traits, and the tests use fakes.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::geometry::Size;
use super::time::{HostTime, Moment};
use crate::base::time::{Micros, Timestamp};
use crate::engine::session::event::{Computer, Event, FrameStats, OnsetSource, SoundCause};
use crate::engine::session::{Observation, Session};

/// The host's clocks.
pub trait Clock {
    fn now(&self) -> HostTime;

    /// The date and the time of day. A session reads it only when it starts and after the computer
    /// has slept, so that setting the date alters no duration.
    fn wall_time(&self) -> Timestamp;

    /// Reports how long the computer has slept since the last call, if it has slept.
    fn take_sleep(&mut self) -> Option<Sleep>;
}

/// A period in which the computer was suspended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sleep {
    pub length: Micros,
    /// How far [`HostTime`] ran on during the sleep. It stops on some systems and runs on others.
    pub counted: Duration,
}

/// The place where a session's records are stored. A log that has only one place to store them
/// needs only `save`.
pub trait Log {
    /// Stores the records that are new since the last success. `Ok` acknowledges every record of
    /// the session. After an error the session stays paused until a later call succeeds.
    fn save(&mut self, session: &Session) -> Result<(), SaveError>;

    /// Stores the whole session in another folder, and goes on storing it there.
    fn save_to(&mut self, _folder: &OtherFolder, session: &Session) -> Result<(), SaveError> {
        self.save(session)
    }

    /// Keeps an emergency copy of a session that cannot be saved, wherever there is room for one.
    fn keep_rescue_copy(&mut self, _session: &Session) {}

    fn has_rescue_copy(&self) -> bool {
        false
    }

    /// The data folder that holds the rescue copy, or else the first that would be tried for one.
    fn rescue_folder(&self) -> PathBuf {
        PathBuf::new()
    }

    /// Called about once a second while nothing is logged. During a trial, `running_until` is the
    /// session's present time, so that a resume after a kill knows how long the trial had run. An
    /// error pauses the session, as one from `save` does.
    fn check(&mut self, _: &Session, _running_until: Option<Micros>) -> Result<(), SaveError> {
        Ok(())
    }

    /// Describes each stored file that has been restored since the last call, after another program
    /// had changed it.
    fn take_repairs(&mut self) -> Vec<String> {
        vec![]
    }

    /// The session's own folder, if it is stored in one.
    fn session_folder(&self) -> Option<&Path> {
        None
    }

    /// The full path of the study's folder, for the last screen to name. The session's own folder
    /// is never shown, because a mistyped ID may have named it after somebody else.
    fn study_folder(&self) -> PathBuf {
        PathBuf::new()
    }
}

/// The log of a preview, which stores nothing.
pub struct NoLog;

impl Log for NoLog {
    fn save(&mut self, _: &Session) -> Result<(), SaveError> {
        Ok(())
    }
}

/// Why a session cannot be saved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct SaveError {
    pub message: String,
    /// The cause with no path in it. A path could tell the participant the study's name.
    pub cause_without_path: String,
    /// The folder has not answered in time. It may yet, so saving is tried again now and then.
    pub may_pass: bool,
}

/// A data folder in which a session goes on after its own folder has failed.
#[derive(Clone, Debug, PartialEq)]
pub enum OtherFolder {
    /// The folder that [`Log::rescue_folder`] names.
    Rescue,
    /// The first of the host's rescue folders that can be written.
    AnyRescue,
    /// A path as the researcher has typed it.
    Typed(String),
    Picked(PathBuf),
}

/// A session's sound output and its event markers. No method may block.
pub trait Outputs {
    /// Sends the event's marker, if the study gives it one.
    fn mark(&mut self, event: &Event, happened: HostTime);

    /// Describes each marker output that has failed or recovered since the last call.
    fn take_marker_faults(&mut self) -> Vec<String>;

    /// Plays one of the study's files, or without a file the built-in tone for `cause`. Returns
    /// `None` if there is nothing to play it on.
    fn play(&mut self, cause: SoundCause, file: Option<&str>) -> Option<SoundReceipt>;

    fn stop_speech(&mut self);

    /// Reports, once, why the sound output has been lost. `is_frozen` says that the output has not
    /// begun a probe's tone in time, and so has to be given up.
    fn take_sound_loss(&mut self, is_frozen: bool) -> Option<String>;

    /// Opens a sound output in place of one that was lost. The error says why that failed.
    fn reopen_sound(&mut self) -> Result<(), String>;
}

/// Tells when one sound begins to play, once the output has said so. That is usually a little before
/// the sound is heard. Clones share the time.
#[derive(Clone, Debug, Default)]
pub struct SoundReceipt(Arc<OnceLock<HostTime>>);

impl SoundReceipt {
    pub fn sign(&self, onset: HostTime) {
        self.0.get_or_init(|| onset);
    }

    pub fn onset(&self) -> Option<HostTime> {
        self.0.get().copied()
    }
}

/// When a frame was shown, and what timed that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownFrame {
    pub moment: Moment,
    pub source: OnsetSource,
}

/// The host's window, at the moment when it passes on an input.
pub trait HostWindow {
    /// When the signal that is being handled happened, or the one that pressed the button.
    fn moment(&self) -> Moment;

    fn size(&self) -> Size;

    /// How many of the monitor's pixels there are to one of the window's.
    fn scale(&self) -> f32;

    /// The facts of the computer and the monitor, if the host knows them.
    fn computer(&self) -> Option<Computer>;

    fn frame_stats(&self) -> FrameStats;

    /// Asks the host to time the next frame. The host also does this by itself for each new page.
    fn await_frame(&self);

    /// When the awaited frame reached the display, once it has.
    fn frame_shown(&self) -> Option<ShownFrame>;

    /// Hands over what has been seen of the pointer and the regions since the last call.
    fn take_trail(&self) -> Vec<(HostTime, Observation)>;
}
