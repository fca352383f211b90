//! Recognises the exports and reports that the program has written, and keeps those with IDs apart
//! from those that are to be shared.

pub mod file_list;
pub mod sharing;
pub mod signature;

/// Marks de-identified results. It is added to the format's name in a file list, to the signature of
/// a report, and to the name of a draft folder.
const DEIDENTIFIED: &str = ", de-identified";

/// Returns the text that marks de-identified results, or nothing for results with IDs.
pub fn mark(is_deidentified: bool) -> &'static str {
    if is_deidentified { DEIDENTIFIED } else { "" }
}
