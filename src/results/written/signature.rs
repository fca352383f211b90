//! Tells a report that this program wrote from any other file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{DEIDENTIFIED, mark};

const SIGNATURE: &str = "Hanoi Lab report";
const SIGNATURE_WITHIN_BYTES: u64 = 500;

/// Returns the text for a page's `generator` tag, which marks the page as a report. Only a file that
/// has it may be replaced or deleted.
pub fn signature(is_deidentified: bool) -> String {
    format!("{SIGNATURE} {}{}", crate::VERSION, mark(is_deidentified))
}

/// Whether the file is a report that this program wrote. A file that cannot be read does not count
/// as one, so it is never replaced or deleted.
pub fn is_report(path: &Path) -> bool {
    rest_of_signature(path).is_some()
}

/// Whether the file is a report that is not marked as de-identified.
pub fn is_report_with_ids(path: &Path) -> bool {
    rest_of_signature(path).is_some_and(|rest| !rest.ends_with(DEIDENTIFIED))
}

fn rest_of_signature(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    let mut file = File::open(path).ok()?.take(SIGNATURE_WITHIN_BYTES);
    file.read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let (_, rest) = start.split_once(&format!(r#"<meta name="generator" content="{SIGNATURE}"#))?;
    rest.split('"').next().map(String::from)
}
