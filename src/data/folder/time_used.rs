//! session.clock, which says how long a trial has run since its last event. If the program is
//! killed, this file is the only record of how long the participant had been thinking since their
//! last move.

use std::fs;
use std::path::Path;

use crate::base::time::Micros;
use crate::data::file_names::CLOCK;

/// Records that the session has run until `time`, at which moment its log had `records` rows.
pub(in crate::data) fn write(folder: &Path, records: usize, time: Micros) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "without this file, a resumed session counts the time up to the last event"
    )]
    let _ = fs::write(folder.join(CLOCK), format!("{records} {time}\n"));
}

/// Returns the time up to which the session ran. Returns `None` unless that time was written when
/// the log had exactly `records` rows.
pub(in crate::data) fn read(folder: &Path, records: usize) -> Option<Micros> {
    let text = fs::read_to_string(folder.join(CLOCK)).ok()?;
    let (count, time) = text.strip_suffix('\n')?.split_once(' ')?;
    Micros::parse(time).filter(|_| count.parse() == Ok(records))
}

pub(in crate::data) fn remove(folder: &Path) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "the file is often not there"
    )]
    let _ = fs::remove_file(folder.join(CLOCK));
}
