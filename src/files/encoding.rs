//! Turns a file's bytes into text, in whatever encoding an editor chose.

use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::base::text::with_plain_lines;

/// The detector is slow, and has long made up its mind after so many bytes beyond ASCII.
const SAMPLE_BYTES: usize = 100_000;

/// How many words are quoted for the user to check.
const MAX_SAMPLE_WORDS: usize = 6;

/// What to say of a file with zero bytes in it.
pub const NOT_TEXT: &str =
    "this is not text, or is UTF-16 with no byte-order mark: save it as UTF-8";

/// A file's text, with every kind of line end turned into `\n`.
pub struct Decoded {
    pub text: String,
    /// What the user should check, if the text may not be what they wrote.
    pub doubt: Option<String>,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    // A byte-order mark overrides the guess.
    let (text, encoding, is_damaged) = guess_encoding(bytes).decode(bytes);
    let text = with_plain_lines(&text);
    let name = encoding.name();
    // UTF-16 too has UTF-8 for its output encoding.
    let is_unicode = encoding.output_encoding() == UTF_8;
    let doubt = if is_damaged {
        let words = sample_words(&text, |character| character == char::REPLACEMENT_CHARACTER);
        Some(format!(
            "some of its bytes are not {name}, so that {words}: type that again"
        ))
    } else if !is_unicode {
        let words = sample_words(&text, |character| !character.is_ascii());
        Some(format!(
            "it is not Unicode, and was read as {name}, so that {words}. \
             If that is wrong, save the file as UTF-8"
        ))
    } else {
        None
    };
    Decoded { text, doubt }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let ascii_length = Encoding::ascii_valid_up_to(bytes);
    let sample_length = bytes.len().min(ascii_length + SAMPLE_BYTES);
    let is_whole_file = sample_length == bytes.len();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_length], is_whole_file);
    detector.guess(None, Utf8Detection::Allow)
}

/// A few words with their lines. Each brings a new doubtful character, because a wrong guess may
/// spoil only one.
fn sample_words(text: &str, is_doubtful: impl Fn(char) -> bool) -> String {
    let ends_a_word = |character: char| character.is_ascii() && !character.is_ascii_alphanumeric();
    let mut seen = BTreeSet::new();
    let mut samples = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        if line.is_ascii() {
            continue;
        }
        for word in line.split(ends_a_word) {
            let seen_before = seen.len();
            seen.extend(word.chars().filter(|&character| is_doubtful(character)));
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
