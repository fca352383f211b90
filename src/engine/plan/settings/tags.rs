//! The setting `tags`: the researcher's own experimental factors.

use std::collections::BTreeMap;

/// In a table of trials, a column whose title is this word followed by a name gives the tag with
/// that name.
pub const TAG_PREFIX: &str = "tag";

/// The level of each factor, by the factor's name in lower case.
pub type Tags = BTreeMap<String, String>;

pub fn tag_column(tag: &str) -> String {
    format!("{TAG_PREFIX}_{tag}")
}
