//! events.sha256: the hash that a complete session's log is sealed with.

use std::fs;
use std::path::Path;

use super::file_names::{EVENTS, SEAL};
use crate::base::csv_text::{self, BOM};
use crate::base::digest::sha256;
use crate::files::encoding;

/// How a log compares with its seal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::data) enum Seal {
    Absent,
    Intact,
    /// Only the line ends, the quoting or the encoding have changed.
    Resaved,
    Broken,
}

/// The seal's text, which `sha256sum --check` reads.
pub(in crate::data) fn of(log: &[u8]) -> String {
    format!("{}  {EVENTS}\n", sha256(log))
}

/// Undoes a change of line ends, quoting or encoding in `log`, if the seal proves that to be all.
pub(in crate::data) fn check(folder: &Path, log: &mut Vec<u8>) -> Seal {
    // Only a complete session has one, and readers warn where it should be there.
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
    // A row that cannot be read is left out, and then the seal does not fit.
    let rows: Vec<csv::ByteRecord> = reader.byte_records().flatten().collect();
    [BOM, &csv_text::rows(&rows)].concat()
}
