//! Text files in whatever encoding an editor chose.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is slow, and has long made up its mind after so many bytes beyond ASCII.
const SAMPLE_BYTES: usize = 100_000;

/// A file's text, with every kind of line end turned into `\n`.
pub struct Decoded {
    pub text: String,
    /// What the user should check, if the text may not be what they wrote.
    pub doubt: Option<String>,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // A byte-order mark overrides the guess.
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let text = with_plain_lines(&text);
    let name = encoding.name();
    let doubt = if is_damaged {
        let (line, word) = first_word_with(&text, |character| character == char::REPLACEMENT_CHARACTER);
        Some(format!("line {line} has bytes that are not {name}, and reads `{word}`: type that word again"))
    } else if encoding.output_encoding() != UTF_8 {
        let (line, word) = first_word_with(&text, |character| !character.is_ascii());
        Some(format!(
            "it is not Unicode, and was read as {name}, so that line {line} has `{word}`. If that is wrong, \
             save the file as UTF-8"
        ))
    } else {
        None
    };
    Decoded { text, doubt }
}

pub fn with_plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// The word's line, from 1, and the word.
fn first_word_with(text: &str, is_wanted: impl Fn(char) -> bool) -> (usize, String) {
    let (before, after) = text.split_at(text.find(is_wanted).unwrap_or(0));
    let is_in_word = |character: &char| !character.is_ascii() || character.is_ascii_alphanumeric();
    let mut word: Vec<char> = before.chars().rev().take_while(is_in_word).take(20).collect();
    word.reverse();
    word.extend(after.chars().take_while(is_in_word).take(20));
    (before.matches('\n').count() + 1, word.into_iter().collect())
}

/// What to say of a file with zero bytes in it.
pub const NOT_TEXT: &str = "this is not text, or is UTF-16 with no byte-order mark: save it as UTF-8";

/// Trims spaces, and the invisible marks that come along when text is pasted.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
    })
}

/// Text that names something in a table's cell. The error completes a sentence.
pub fn name(text: &str) -> Result<String, String> {
    let name = trim(text);
    if !(1..=100).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err("must be one line of 1 to 100 characters".into());
    }
    Ok(name.to_owned())
}
