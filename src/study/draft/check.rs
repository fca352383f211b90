//! Checks a draft, and finds for each fault or warning the field in the editor where it can be
//! mended.

use std::path::Path;

use super::{Address, Document, rewording, words};
use crate::study::sections::block;
use crate::study::{self, Fault, Location, Protocol};

/// The result of reading a draft as a study.
#[derive(Default)]
pub struct Check {
    /// The study, or `None` if the draft has a fault.
    pub protocol: Option<Protocol>,
    pub messages: Vec<CheckMessage>,
}

/// A fault or a warning, with its place in the editor.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckMessage {
    pub address: Address,
    pub text: String,
    /// The message as a form shows it, with labels in place of keys.
    pub in_form: String,
    pub line: Option<usize>,
    pub is_fault: bool,
}

impl Check {
    /// Checks `text` as if it were the session file at `path`, and reads the files that it names.
    /// `faults_on_screen` finds what this computer cannot display of a study that is otherwise
    /// valid.
    pub fn of(text: &str, path: &Path, faults_on_screen: fn(&Protocol) -> Vec<Fault>) -> Check {
        let (protocol, faults) = match Protocol::as_if_at(path, text.into(), |_, _| None) {
            Ok(protocol) => match faults_on_screen(&protocol) {
                faults if faults.is_empty() => {
                    let warnings = protocol.warnings.clone();
                    (Some(protocol), warnings)
                }
                faults => (None, faults),
            },
            Err(study::Error::Invalid(invalid)) => (None, invalid.faults),
            Err(other) => {
                let location = Location::WholeFile;
                let message = other.to_string();
                (None, vec![Fault { location, message }])
            }
        };
        let document = Document::parse(text);
        let place = |fault| CheckMessage::of(fault, document.as_ref(), protocol.is_none());
        let messages = faults.into_iter().map(place).collect();
        Check { protocol, messages }
    }
}

impl CheckMessage {
    fn of(fault: Fault, document: Option<&Document>, is_fault: bool) -> CheckMessage {
        let address = document.and_then(|document| address_of(&fault, document));
        let (line, text) = match fault.location {
            Location::Line { number, .. } => (Some(number), fault.message),
            Location::WholeFile | Location::Table(_) => (None, fault.to_string()),
        };
        let address = address.unwrap_or_default();
        CheckMessage {
            in_form: rewording::for_form(&text, &address, document),
            address,
            text,
            line,
            is_fault,
        }
    }

    /// Returns the part whose form shows this message.
    pub fn part(&self) -> Address {
        let mut above = self.address.ancestors();
        above.find(Address::is_part).unwrap_or_default()
    }
}

fn address_of(fault: &Fault, document: &Document) -> Option<Address> {
    match &fault.location {
        Location::WholeFile => None,
        Location::Line { span, .. } => {
            // The reader reports a missing key at the table that lacks it. The editor shows it at
            // the key's own field.
            let place = document.address_of(span);
            let is_named = |key: &Address| {
                let quoted = format!("`{}`", key.name().unwrap_or_default());
                fault.message.starts_with(&quoted)
            };
            Some(place.keys().into_iter().find(is_named).unwrap_or(place))
        }
        Location::Table(place) => {
            let blocks = words::all_blocks(document).into_iter();
            let mut keys = blocks.map(|block| block.key(block::TRIALS_FILE.name));
            keys.find(|key| document.text_at(key) == Some(&place.file))
        }
    }
}
