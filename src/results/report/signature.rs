//! Tells a report that this program wrote from any other file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Tells an earlier report, which may be replaced, from anybody else's file.
pub const SIGNATURE: &str = "Hanoi Lab report";
const SIGNATURE_WITHIN_BYTES: u64 = 500;

/// What cannot be read is not known to be a report, and so is kept.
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
