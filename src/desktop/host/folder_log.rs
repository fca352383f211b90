//! Stores a running session in its folder, and keeps a rescue copy while that folder fails.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::time::Micros;
use crate::data::{self, IS_NOT_ANSWERING, Recorder, ThreadedRecorder, rescue_folders};
use crate::desktop::typed_path::typed_path;
use crate::engine::session::Session;
use crate::files::absolute;
use crate::player::host::{Log, OtherFolder, SaveError};

/// The player's log on the desktop.
pub struct FolderLog {
    recorder: ThreadedRecorder,
    /// A second copy of the session, which is kept for as long as its own folder may be lost.
    rescue: Option<ThreadedRecorder>,
    /// The session has ended, and has been saved up to that end.
    has_saved_end: bool,
}

impl FolderLog {
    pub fn boxed(recorder: Recorder) -> Box<dyn Log> {
        Box::new(FolderLog {
            recorder: ThreadedRecorder::new(recorder),
            rescue: None,
            has_saved_end: false,
        })
    }

    /// Moves the session to the first of these data folders that works. The last failure is
    /// returned if none does.
    fn move_to_any(&mut self, candidates: &[PathBuf], session: &Session) -> Result<(), SaveError> {
        // The rescue copy may become the session's own folder, so its lock must be free.
        if let Some(copy) = &self.rescue {
            copy.close();
        }
        let mut moved = Ok(());
        for data_folder in candidates {
            moved = self.recorder.move_to(data_folder, session.records());
            if moved.is_ok() {
                break;
            }
        }
        self.note_result(moved, session)?;
        let copy = self.rescue.take();
        if let Some(copy) = copy.filter(|copy| !copy.is_at_same_place(&self.recorder)) {
            copy.delete();
        }
        Ok(())
    }

    fn note_result(
        &mut self,
        result: Result<(), data::Error>,
        session: &Session,
    ) -> Result<(), SaveError> {
        self.has_saved_end = session.is_over() && result.is_ok();
        result.map_err(|error| save_error(&error))
    }
}

fn save_error(error: &data::Error) -> SaveError {
    SaveError {
        message: error.to_string(),
        cause_without_path: match error {
            data::Error::File(failure) => failure.cause(),
            data::Error::Hanging(_) => IS_NOT_ANSWERING.into(),
            _ => String::new(),
        },
        may_pass: matches!(error, data::Error::Hanging(_)),
    }
}

impl Log for FolderLog {
    fn save(&mut self, session: &Session) -> Result<(), SaveError> {
        let saved = self.recorder.save(session.records());
        self.note_result(saved, session)?;
        let is_in_place = |_: &mut _| matches!(self.recorder.check(None), Ok(true));
        if let Some(copy) = self.rescue.take_if(is_in_place) {
            copy.delete();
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
        let records = session.records();
        self.rescue.take_if(|copy| copy.save(records).is_err());
        if self.rescue.is_none() {
            self.rescue = self.recorder.rescue_copy(records);
        }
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

    fn check(&mut self, session: &Session, running_until: Option<Micros>) -> Result<(), SaveError> {
        let is_in_place = self.recorder.check(running_until);
        if !is_in_place.map_err(|error| save_error(&error))? {
            self.keep_rescue_copy(session);
        }
        Ok(())
    }

    fn take_repairs(&mut self) -> Vec<String> {
        let repairs = self.recorder.take_repairs();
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
