//! The setting `tags`: the researcher's own experimental factors.

use std::collections::BTreeMap;

/// A column of a table of trials is a tag if its title is this, and then the tag's name.
pub const TAG_PREFIX: &str = "tag";

/// The level of each factor, by the factor's name in lower case.
pub type Tags = BTreeMap<String, String>;

pub fn tag_column(tag: &str) -> String {
    format!("{TAG_PREFIX}_{tag}")
}
