//! receipts.csv, which holds the server's own times of receipt of a session's rows.
//!
//! A browser's timestamps count on from the server's clock. So an honest row arrives a moment after
//! its timestamp, or later if the network was down, and never before it.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use crate::base::csv_text::{self, BOM};
use crate::base::time::{Micros, Timestamp, rfc3339};
use crate::data::file_names::RECEIPTS;
use crate::engine::session::event::Record;
use crate::files::{FileError, OnPath};

const COLUMNS: [&str; 2] = ["seq", "received"];

/// How far a row's timestamp may be from its time of receipt.
const TOLERANCE: Micros = Micros::ms(5000);

/// A log counts as behind only if this many batches in a row were late. After an outage only the
/// first is, because it brings all the rows that have been waiting.
const LATE_IN_A_ROW: usize = 6;

/// Records that the log's rows up to `seq` had arrived by `time`.
pub(in crate::data) fn append(folder: &Path, seq: u64, time: Timestamp) -> Result<(), FileError> {
    let path = folder.join(RECEIPTS);
    let mut bytes = csv_text::rows([[seq.to_string(), rfc3339(time)]]);
    if !path.exists() {
        bytes = [BOM, &csv_text::rows([COLUMNS]), &bytes].concat();
    }
    let file = File::options().append(true).create(true).open(&path);
    file.and_then(|mut file| file.write_all(&bytes))
        .cannot("write", &path)
}

/// How far the log's clock was ahead of the server's, or behind it if the result is negative.
/// Returns `None` if the two agree, and if the folder has no receipts.
pub(in crate::data) fn disagreement(folder: &Path, records: &[Record]) -> Option<Micros> {
    let mut format = csv::ReaderBuilder::new();
    let reader = format
        .flexible(true)
        .from_path(folder.join(RECEIPTS))
        .ok()?;
    // A power cut can leave a row incomplete, and that row is left out.
    let lead_of = |cells: csv::StringRecord| {
        let index = cells.get(0)?.parse::<usize>().ok()?.checked_sub(1)?;
        let received: Timestamp = cells.get(1)?.parse().ok()?;
        let lead = records.get(index)?.timestamp - received;
        Some(Micros::from_ms(lead.num_milliseconds() as f64))
    };
    let leads = Vec::from_iter(reader.into_records().flatten().filter_map(lead_of));
    worst_lead(&leads)
}

/// Judges how far each batch's last timestamp was ahead of its time of receipt.
fn worst_lead(leads: &[Micros]) -> Option<Micros> {
    let ahead = leads.iter().copied().max().filter(|&by| by > TOLERANCE);
    let runs = leads.windows(LATE_IN_A_ROW);
    let behind = runs.filter_map(|run| run.iter().copied().max()).min();
    ahead.or(behind.filter(|&by| by < Micros::ZERO - TOLERANCE))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict on batches that come every two seconds. `lead` gives each one's lead in
    /// milliseconds, from the time that has really passed.
    fn verdict(lead: fn(i64) -> i64) -> Option<Micros> {
        let leads = (0..30).map(|batch| Micros::ms(lead(2000 * batch)));
        worst_lead(&Vec::from_iter(leads))
    }

    #[test]
    fn a_slow_network_and_outages_are_no_disagreement() {
        assert_eq!(verdict(|_| -3000), None);
        assert_eq!(
            verdict(|ms| if ms % 6000 == 0 { -50 } else { -600_000 }),
            None
        );
    }

    #[test]
    fn halved_and_doubled_times_are_one() {
        assert_eq!(verdict(|ms| -ms / 2), Some(Micros::ms(-24_000)));
        assert_eq!(verdict(|ms| ms), Some(Micros::ms(58_000)));
    }
}
