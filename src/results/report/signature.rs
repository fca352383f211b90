//! Tells a report that this program wrote from any other file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The text in a page's `generator` tag that marks the page as a report. Only a file that has it
/// may be replaced or deleted.
pub const SIGNATURE: &str = "Hanoi Lab report";
const SIGNATURE_WITHIN_BYTES: u64 = 500;

/// Whether the file is a report that this program wrote. A file that cannot be read does not count
/// as one, so it is never replaced or deleted.
pub fn is_report(path: &Path) -> bool {
    has_signature(path).unwrap_or(false)
}

fn has_signature(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let mut start = Vec::new();
    file.take(SIGNATURE_WITHIN_BYTES).read_to_end(&mut start)?;
    let tag = format!(r#"<meta name="generator" content="{SIGNATURE}"#);
    Ok(String::from_utf8_lossy(&start).contains(&tag))
}
