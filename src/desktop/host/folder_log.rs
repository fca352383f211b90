//! Stores a running session in its folder, and keeps a rescue copy while that folder fails.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::time::Micros;
use crate::data::{self, Recorder, RescueCopy, rescue_folders};
use crate::desktop::typed_path::typed_path;
use crate::engine::session::Session;
use crate::files::{absolute, resolved};
use crate::player::host::{Log, OtherFolder, SaveError};

/// The player's log on the desktop.
pub struct FolderLog {
    recorder: Recorder,
    /// A second copy of the session, which is kept for as long as its own folder may be lost.
    rescue: Option<RescueCopy>,
    /// The session has ended, and has been saved up to that end.
    has_saved_end: bool,
}

impl FolderLog {
    pub fn boxed(recorder: Recorder) -> Box<dyn Log> {
        Box::new(FolderLog {
            recorder,
            rescue: None,
            has_saved_end: false,
        })
    }

    /// Moves the session to the first of these data folders that works. The last failure is
    /// returned if none does.
    fn move_to_any(&mut self, candidates: &[PathBuf], session: &Session) -> Result<(), SaveError> {
        let copy = self.rescue.take().map(RescueCopy::release);
        let mut moved = Ok(());
        for data_folder in candidates {
            moved = self.recorder.move_to(data_folder, session);
            if moved.is_ok() {
                break;
            }
        }
        self.note_result(moved, session)?;
        // The rescue copy may have become the session's own folder.
        let own_folder = resolved(self.recorder.folder());
        if let Some(copy) = copy.filter(|copy| resolved(copy) != own_folder) {
            RescueCopy::delete(&copy);
        }
        Ok(())
    }

    fn note_result(
        &mut self,
        result: Result<(), data::Error>,
        session: &Session,
    ) -> Result<(), SaveError> {
        self.has_saved_end = session.is_over() && result.is_ok();
        result.map_err(|error| SaveError {
            message: error.to_string(),
            cause_without_path: match &error {
                data::Error::File(failure) => failure.cause(),
                _ => String::new(),
            },
        })
    }
}

impl Log for FolderLog {
    fn save(&mut self, session: &Session) -> Result<(), SaveError> {
        let saved = self.recorder.save(session);
        self.note_result(saved, session)?;
        if let Some(copy) = self.rescue.take_if(|_| self.recorder.is_in_place()) {
            RescueCopy::delete(&copy.release());
        }
        Ok(())
    }

    fn save_to(&mut self, folder: &OtherFolder, session: &Session) -> Result<(), SaveError> {
        let candidates = match folder {
            OtherFolder::Rescue => vec![self.rescue_folder()],
            OtherFolder::AnyRescue => Vec::from_iter(rescue_folders()),
            OtherFolder::Typed(text) => Vec::from_iter(typed_path(text)),
            OtherFolder::Picked(folder) => vec![folder.clone()],
        };
        // With no folder to try, as when nothing has been typed, the session's own is tried again.
        if candidates.is_empty() {
            return self.save(session);
        }
        self.move_to_any(&candidates, session)
    }

    fn keep_rescue_copy(&mut self, session: &Session) {
        let kept = self.rescue.take();
        let kept = kept.and_then(|copy| copy.updated(session));
        self.rescue = kept.or_else(|| RescueCopy::write(&self.recorder, session));
    }

    fn has_rescue_copy(&self) -> bool {
        self.rescue.is_some()
    }

    fn rescue_folder(&self) -> PathBuf {
        // A session's folder lies in its study's folder, which lies in the data folder.
        let copy = self.rescue.as_ref();
        let in_use = copy.and_then(|copy| copy.folder().ancestors().nth(2));
        let first = || rescue_folders().into_iter().next();
        in_use
            .map(Path::to_owned)
            .or_else(first)
            .unwrap_or_default()
    }

    fn check(&mut self, session: &Session, running_until: Option<Micros>) {
        if !self.recorder.is_in_place() {
            self.keep_rescue_copy(session);
        } else if let Some(time) = running_until {
            self.recorder.note_time_used(time);
        }
    }

    fn repair(&mut self) -> Vec<String> {
        let repairs = self.recorder.repair();
        repairs.iter().map(ToString::to_string).collect()
    }

    fn session_folder(&self) -> Option<&Path> {
        Some(self.recorder.folder())
    }

    fn study_folder(&self) -> PathBuf {
        let parent = self.recorder.folder().parent();
        parent.map(absolute).unwrap_or_default()
    }
}

impl Drop for FolderLog {
    /// Says where the data is if a panic has ended the session, since no screen is left to say it.
    fn drop(&mut self) {
        if self.has_saved_end && std::thread::panicking() {
            let folder = self.recorder.folder().display();
            #[expect(clippy::let_underscore_must_use, reason = "the terminal may be gone")]
            let _ = writeln!(io::stderr(), "The session's data is in {folder}");
        }
    }
}
