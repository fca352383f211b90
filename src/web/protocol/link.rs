//! Reads the parameters of a participant's link, and writes the addresses that lead on from it.

use std::collections::BTreeMap;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::engine::blueprint::online::{MAX_RECORDED_LENGTH, Online};
use crate::engine::language;

/// The parameters of a link, in order.
pub struct Link(Vec<(String, String)>);

impl Link {
    /// A second `?` counts as `&`. It comes from a site that adds its parameters to a link which has
    /// some already.
    pub fn parse(parameters: &str) -> Link {
        let parameters = parameters.replace('?', "&");
        Link(
            form_urlencoded::parse(parameters.as_bytes())
                .into_owned()
                .collect(),
        )
    }

    /// The first value that a parameter has. Its name may be in any letter case.
    pub fn get(&self, name: &str) -> Option<&str> {
        let named = self
            .0
            .iter()
            .filter(|(own, _)| own.eq_ignore_ascii_case(name));
        named
            .map(|(_, value)| value.trim())
            .find(|value| !value.is_empty())
    }

    /// Whether the link has a parameter, with or without a value. Its name may be in any letter case.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    pub fn set(&mut self, name: &str, value: &str) {
        if self.get(name) != Some(value) {
            self.0.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
            self.0.push((name.into(), value.into()));
        }
    }

    pub fn parameters(&self) -> String {
        let mut written = form_urlencoded::Serializer::new(String::new());
        written.extend_pairs(&self.0).finish()
    }

    /// The value of each parameter that the study records, as one short line.
    pub fn recorded(&self, online: &Online) -> BTreeMap<String, String> {
        let value_of = |name: &String| {
            let value = self.get(name).unwrap_or_default().chars();
            let line = value.filter(|sign| !sign.is_control());
            (name.clone(), line.take(MAX_RECORDED_LENGTH).collect())
        };
        online.record.iter().map(value_of).collect()
    }
}

/// Fills in an address of the session file. A value cannot add a parameter or change the host.
pub fn filled(address: &str, participant: &str, recorded: &BTreeMap<String, String>) -> String {
    language::fill(address, |name| {
        let value = match name {
            "participant" => participant,
            _ => recorded.get(name).map_or("", String::as_str),
        };
        Some(utf8_percent_encode(value, NON_ALPHANUMERIC).to_string())
    })
}
