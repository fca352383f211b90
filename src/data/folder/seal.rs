//! events.sha256, the seal of a completed session. It holds the hash of the log, so that any later
//! change to the log can be detected.

use std::fs;
use std::path::Path;

use crate::base::csv_text::{self, BOM};
use crate::base::digest::sha256;
use crate::data::file_names::{EVENTS, SEAL};
use crate::files::encoding;

/// How a log compares with its seal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::data) enum Seal {
    Absent,
    Intact,
    /// The log was saved again by another program, which changed only its line ends, quoting or
    /// encoding.
    Resaved,
    Broken,
}

/// Returns the text of a log's seal, in the form that `sha256sum --check` reads.
pub(in crate::data) fn of(log: &[u8]) -> String {
    format!("{}  {EVENTS}\n", sha256(log))
}

/// Compares `log` with the folder's seal. If only its line ends, quoting or encoding have changed,
/// `log` is restored to the bytes that were first written.
pub(in crate::data) fn check(folder: &Path, log: &mut Vec<u8>) -> Seal {
    // Only a completed session has a seal. The caller warns if a seal is missing where there should
    // be one.
    let Ok(seal) = fs::read(folder.join(SEAL)) else {
        return Seal::Absent;
    };
    let seal = encoding::decode(&seal).text;
    if seal.starts_with(&sha256(log)) {
        return Seal::Intact;
    }
    let restored = as_first_written(log);
    if seal.starts_with(&sha256(&restored)) {
        *log = restored;
        return Seal::Resaved;
    }
    Seal::Broken
}

fn as_first_written(log: &[u8]) -> Vec<u8> {
    let text = encoding::decode(log).text;
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // A row that cannot be read is left out, so the result will not match the seal.
    let rows: Vec<csv::ByteRecord> = reader.byte_records().flatten().collect();
    [BOM, &csv_text::rows(&rows)].concat()
}
