//! Users' text: files in whatever encoding an editor chose, and the names and remarks in a cell.

use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is slow, and has long made up its mind after so many bytes beyond ASCII.
const SAMPLE_BYTES: usize = 100_000;

/// How many words are quoted for the user to check.
const MAX_SAMPLE_WORDS: usize = 6;

const MAX_NAME_LENGTH: usize = 100;
const MAX_REMARK_LENGTH: usize = 1000;

const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\u{1a}';

/// The byte-order mark, the zero-width space, and the two marks of writing direction.
const INVISIBLE_MARKS: [char; 4] = [BYTE_ORDER_MARK, '\u{200b}', '\u{200e}', '\u{200f}'];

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

/// Turns every kind of line end into `\n`, and drops the marks of a file's start and end.
pub fn with_plain_lines(text: &str) -> String {
    let text = text
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches(DOS_END_OF_FILE);
    // Line by line, so that a large table is copied only once.
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let ended = line.strip_suffix('\n');
        let content = ended.map_or(line, |content| content.trim_end_matches('\r'));
        plain.push_str(&content.replace('\r', "\n"));
        plain.extend(ended.map(|_| '\n'));
    }
    plain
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

/// Trims spaces, and the invisible marks that come along when text is pasted.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| {
        character.is_whitespace() || INVISIBLE_MARKS.contains(&character)
    })
}

/// A note or a reason as one line, which any table can hold. The error completes a sentence.
pub fn remark(text: &str) -> Result<String, String> {
    let is_gap = |character: char| character.is_whitespace() || character.is_control();
    let words: Vec<&str> = trim(text)
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect();
    let line = words.join(" ");
    if !(1..=MAX_REMARK_LENGTH).contains(&line.chars().count()) {
        return Err(format!("must have 1 to {MAX_REMARK_LENGTH} characters"));
    }
    Ok(line)
}

/// Text that names something in a table's cell. The error completes a sentence.
pub fn name(text: &str) -> Result<String, String> {
    let name = trim(text);
    let length = name.chars().count();
    if !(1..=MAX_NAME_LENGTH).contains(&length) || name.contains(char::is_control) {
        return Err(format!(
            "must be one line of 1 to {MAX_NAME_LENGTH} characters"
        ));
    }
    Ok(name.to_owned())
}
