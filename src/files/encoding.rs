//! Turns a file's bytes into text. Every text file that a user may have saved is decoded here.

use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::base::text::with_plain_lines;

/// How many bytes chardetng is given, counted from the first byte that is not ASCII. It is too slow
/// to be given the whole of a large table.
const SAMPLE_BYTES: usize = 100_000;

/// How many words a warning quotes for the user to check.
const MAX_SAMPLE_WORDS: usize = 6;

/// The message for a file whose decoded text contains NUL characters.
pub const NOT_TEXT: &str =
    "this is not text, or is UTF-16 with no byte-order mark: save it as UTF-8";

/// A file's text, with every kind of line end turned into `\n`.
pub struct Decoded {
    pub text: String,
    /// Asks the user to check some words, if the file is not valid Unicode and may have been
    /// misread.
    pub warning: Option<String>,
}

/// Decodes a file in the encoding that its byte-order mark states, or else that chardetng finds.
pub fn decode(bytes: &[u8]) -> Decoded {
    let sample_length = bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_length], sample_length == bytes.len());
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let text = with_plain_lines(&text);
    let warning = warning_about(&text, encoding, is_damaged);
    Decoded { text, warning }
}

fn warning_about(text: &str, encoding: &'static Encoding, is_damaged: bool) -> Option<String> {
    let name = encoding.name();
    if is_damaged {
        let words = sample_words(text, |character| character == char::REPLACEMENT_CHARACTER);
        return Some(format!(
            "some of its bytes are not valid {name}, so that {words}: type those words again"
        ));
    }
    // encoding_rs gives UTF-8 as the output encoding of UTF-16 too.
    let is_unicode = encoding.output_encoding() == UTF_8;
    (!is_unicode).then(|| {
        let words = sample_words(text, |character| !character.is_ascii());
        format!(
            "it is not Unicode, and was read as {name}, so that {words}. \
             If that is wrong, save the file as UTF-8"
        )
    })
}

/// Quotes a few words with their line numbers. Each word contains a suspect character that the
/// earlier words do not, because a wrong encoding may garble just one of the characters.
fn sample_words(text: &str, is_suspect: impl Fn(char) -> bool) -> String {
    let ends_a_word = |character: char| character.is_ascii() && !character.is_ascii_alphanumeric();
    let mut seen = BTreeSet::new();
    let mut samples = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        if line.is_ascii() {
            continue;
        }
        for word in line.split(ends_a_word) {
            let seen_before = seen.len();
            seen.extend(word.chars().filter(|&character| is_suspect(character)));
            if seen.len() > seen_before {
                samples.push(format!("line {line_number} has `{word:.30}`"));
            }
            if samples.len() == MAX_SAMPLE_WORDS {
                return samples.join(", ");
            }
        }
    }
    samples.join(", ")
}
