//! Reads all of a study's logs in the background, for its main results or for a session's sheet.

use std::sync::{Arc, Weak};

use iced::Task;

use super::study::Study;
use super::work::later;
use super::{Message, Start};
use crate::data::{DataSet, Include, Selection};
use crate::desktop::screen::Next;
use crate::desktop::wording;
use crate::results::analysis::study_results::StudyResults;

/// Something that is worked out from all of a study's logs.
pub struct Reading<T> {
    /// The latest result, or a message that says why there is none. It stays while a newer one is
    /// being read.
    pub result: Option<Result<T, String>>,
    /// What `result` was read from.
    source: Option<Source>,
    /// What is being read now. The reading stops as soon as this is dropped.
    under_way: Option<Arc<Source>>,
}

/// Which sessions are read, and in what state they are.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    include: Include,
    state_of_sessions: u64,
}

impl<T> Default for Reading<T> {
    fn default() -> Reading<T> {
        Reading {
            result: None,
            source: None,
            under_way: None,
        }
    }
}

impl<T: Send + 'static> Reading<T> {
    /// Stops the reading, so that it takes no processor time from whatever comes next.
    pub fn stop(&mut self) {
        self.under_way = None;
    }

    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    /// Reads the study's sessions, unless the result is up to date or is already being read.
    /// `work_out` runs in the background too. `place` finds this reading again, and `then` is called
    /// once it has its result.
    pub fn refresh(
        &mut self,
        study: &Study,
        include: Include,
        work_out: impl FnOnce(StudyResults) -> T + Send + 'static,
        place: fn(&mut Start) -> &mut Reading<T>,
        then: fn(&mut Start) -> Task<Message>,
    ) -> Task<Message> {
        let source = Source {
            include,
            state_of_sessions: study.state_of_sessions,
        };
        if self.source == Some(source) {
            self.stop();
            return Task::none();
        }
        if self.under_way.as_deref() == Some(&source) {
            return Task::none();
        }
        let wish = Arc::downgrade(self.under_way.insert(Arc::new(source)));
        let selection = Selection {
            folder: study.folder(),
            include,
            deidentify: None,
        };
        let work = move || {
            (
                leaving_a_core_free(|| read(&selection, &wish).map(work_out)),
                wish,
            )
        };
        later(work, move |start, (result, wish)| {
            if wish.strong_count() == 0 {
                return Ok(Next::Stay);
            }
            *place(start) = Reading {
                result: Some(result),
                source: Some(source),
                under_way: None,
            };
            Ok(Next::Run(then(start)))
        })
    }
}

/// Reads the sessions for as long as `wish` is alive.
fn read(selection: &Selection, wish: &Weak<Source>) -> Result<StudyResults, String> {
    let data_set = DataSet::gather(selection).map_err(|cause| wording::data_set_error(&cause))?;
    let go_on = || wish.upgrade().map(drop).ok_or_else(String::new);
    StudyResults::read(&data_set, &|_, _| {}, go_on)
}

/// Runs parallel work on all cores but one, so that the window still answers at once.
fn leaving_a_core_free<T: Send>(
    work: impl FnOnce() -> Result<T, String> + Send,
) -> Result<T, String> {
    let threads = rayon::current_num_threads().saturating_sub(1).max(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| cause.to_string())?.install(work)
}
