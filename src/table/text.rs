//! Text files in whatever encoding an editor chose.

use std::collections::BTreeSet;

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
    let sample = &bytes[..bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // A byte-order mark overrides the guess.
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let text = with_plain_lines(&text);
    let name = encoding.name();
    let doubt = if is_damaged {
        let words = sample_words(&text, |character| character == char::REPLACEMENT_CHARACTER);
        Some(format!(
            "some of its bytes are not {name}, so that {words}: type that again"
        ))
    } else if encoding.output_encoding() != UTF_8 {
        let words = sample_words(&text, |character| !character.is_ascii());
        Some(format!(
            "it is not Unicode, and was read as {name}, so that {words}. If that is wrong, save the file as UTF-8"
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

/// A few words with their lines. Each brings a new doubtful character, because a wrong guess may spoil only one.
fn sample_words(text: &str, is_doubtful: impl Fn(char) -> bool) -> String {
    const MAX_WORDS: usize = 6;
    let mut seen = BTreeSet::new();
    let mut samples = Vec::new();
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_ascii());
    let words = lines.flat_map(|(number, line)| {
        line.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric())
            .map(move |word| (number, word))
    });
    for (line, word) in words {
        let known = seen.len();
        seen.extend(word.chars().filter(|&character| is_doubtful(character)));
        if seen.len() > known {
            samples.push(format!("line {line} has `{word:.30}`"));
        }
        if samples.len() == MAX_WORDS {
            break;
        }
    }
    samples.join(", ")
}

/// What to say of a file with zero bytes in it.
pub const NOT_TEXT: &str =
    "this is not text, or is UTF-16 with no byte-order mark: save it as UTF-8";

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
