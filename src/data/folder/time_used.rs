//! session.clock: how long a trial has run with no event. A kill leaves no other record of the
//! time that the participant has spent thinking since their last move.

use std::fs;
use std::path::Path;

use super::file_names::CLOCK;
use crate::base::time::Micros;

/// Notes that the session has run until `time` with so many records in its log.
pub(in crate::data) fn write(folder: &Path, records: usize, time: Micros) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "without it, a resume counts the time up to the last event"
    )]
    let _ = fs::write(folder.join(CLOCK), format!("{records} {time}\n"));
}

/// `None` unless it was written when the log had just so many records.
pub(in crate::data) fn read(folder: &Path, records: usize) -> Option<Micros> {
    let text = fs::read_to_string(folder.join(CLOCK)).ok()?;
    let (count, time) = text.strip_suffix('\n')?.split_once(' ')?;
    Micros::parse(time).filter(|_| count.parse() == Ok(records))
}

pub(in crate::data) fn remove(folder: &Path) {
    #[expect(clippy::let_underscore_must_use, reason = "it is often not there")]
    let _ = fs::remove_file(folder.join(CLOCK));
}
