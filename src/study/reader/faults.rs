//! Collects faults while a file is read, so that all of them can be reported at once.

use std::cell::RefCell;
use std::ops::Range;

use crate::study::fault::{Fault, Invalid, Location, MAX_FAULTS, Quote, TablePlace};

/// The longest line, in bytes, that a fault quotes. For a longer line only its number is given.
const MAX_QUOTED_LENGTH: usize = 300;

/// Where a value was written. A `Place` becomes a `Location`, with a line number and a quote, when
/// a fault is reported.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// A range of bytes in the session file's text.
    Span(Range<usize>),
    Table(TablePlace),
}

/// Collects the faults, which stop a session file from running, and the warnings, which do not.
#[derive(Default)]
pub struct Faults {
    faults: RefCell<Vec<UnlocatedFault>>,
    warnings: RefCell<Vec<UnlocatedFault>>,
}

#[derive(PartialEq)]
struct UnlocatedFault {
    place: Place,
    message: String,
}

impl Place {
    /// Finds the line that this place is on. `text` is the whole session file.
    pub fn locate(self, text: &str) -> Location {
        match self {
            Place::Span(span) => locate_span(text, span),
            Place::Table(place) => Location::Table(place),
        }
    }
}

impl Faults {
    pub fn add(&self, place: &Place, message: impl Into<String>) {
        add_once(&mut self.faults.borrow_mut(), place, message.into());
    }

    pub fn warn(&self, place: &Place, message: impl Into<String>) {
        add_once(&mut self.warnings.borrow_mut(), place, message.into());
    }

    pub fn is_empty(&self) -> bool {
        self.faults.borrow().is_empty()
    }

    /// Returns the warnings with their lines. `text` is the whole session file.
    pub fn into_warnings(self, text: &str) -> Vec<Fault> {
        locate_all(self.warnings.into_inner(), text)
    }

    pub fn into_invalid(self, file: String, text: &str) -> Invalid {
        let mut faults = self.faults.into_inner();
        let has_more = faults.len() > MAX_FAULTS;
        faults.truncate(MAX_FAULTS);
        faults.sort_by_key(|fault| match &fault.place {
            Place::Span(span) => span.start,
            Place::Table(_) => usize::MAX,
        });
        Invalid {
            file,
            faults: locate_all(faults, text),
            has_more,
        }
    }
}

/// Adds a fault unless it is listed already. A block that several groups share is checked once for
/// each group, and would otherwise report each fault several times.
fn add_once(faults: &mut Vec<UnlocatedFault>, place: &Place, message: String) {
    let fault = UnlocatedFault {
        place: place.clone(),
        message,
    };
    if faults.len() <= MAX_FAULTS && !faults.contains(&fault) {
        faults.push(fault);
    }
}

fn locate_all(faults: Vec<UnlocatedFault>, text: &str) -> Vec<Fault> {
    let locate = |UnlocatedFault { place, message }| Fault {
        location: place.locate(text),
        message,
    };
    faults.into_iter().map(locate).collect()
}

fn locate_span(text: &str, span: Range<usize>) -> Location {
    let start = text.floor_char_boundary(span.start);
    let line = line_around(text, start);
    let end = text.floor_char_boundary(span.end.clamp(start, line.end));
    let line_text = &text[line.clone()];
    let is_quotable =
        (1..=MAX_QUOTED_LENGTH).contains(&line_text.len()) && !line_text.contains('\0');
    Location::Line {
        number: text[..start].matches('\n').count() + 1,
        span,
        quote: is_quotable.then(|| Quote {
            text: line_text.to_owned(),
            marked: start - line.start..end - line.start,
        }),
    }
}

/// The range of the line that contains this byte, without the line break.
pub fn line_around(text: &str, byte: usize) -> Range<usize> {
    let byte = text.floor_char_boundary(byte);
    let start = text[..byte].rfind('\n').map_or(0, |at| at + 1);
    let end = text[byte..].find('\n').map_or(text.len(), |at| byte + at);
    start..end
}
