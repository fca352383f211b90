//! Tidies text that users have typed or pasted: line ends, names and notes.

const MAX_NAME_LENGTH: usize = 100;
const MAX_NOTE_LENGTH: usize = 1000;

const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\u{1a}';

/// The byte-order mark, the zero-width space, and the two marks of writing direction.
const INVISIBLE_MARKS: [char; 4] = [BYTE_ORDER_MARK, '\u{200b}', '\u{200e}', '\u{200f}'];

/// Turns every kind of line end into `\n`, and drops the marks of a file's start and end.
pub fn with_plain_lines(text: &str) -> String {
    let text = text
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches(DOS_END_OF_FILE);
    // The text is converted line by line, so that a large table is copied only once.
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let ended = line.strip_suffix('\n');
        let content = ended.map_or(line, |content| content.trim_end_matches('\r'));
        plain.push_str(&content.replace('\r', "\n"));
        plain.extend(ended.map(|_| '\n'));
    }
    plain
}

/// Trims spaces, and the invisible marks that come along when text is pasted.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| {
        character.is_whitespace() || INVISIBLE_MARKS.contains(&character)
    })
}

/// Tidies a researcher's note or reason into one line, which any table can hold. The error is
/// written to follow the name of the text, as in "a note must have…".
pub fn note(text: &str) -> Result<String, String> {
    let is_gap = |character: char| character.is_whitespace() || character.is_control();
    let words: Vec<&str> = trim(text)
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect();
    let line = words.join(" ");
    if !(1..=MAX_NOTE_LENGTH).contains(&line.chars().count()) {
        return Err(format!("must have 1 to {MAX_NOTE_LENGTH} characters"));
    }
    Ok(line)
}

/// Checks and trims a name that will stand in a table's cell. The error is written to follow the
/// name of the setting, as in "`name` must be…".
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

/// How many bytes there are up to and including the last line end.
pub fn whole_lines(bytes: &[u8]) -> usize {
    let last_end = bytes.iter().rposition(|&byte| byte == b'\n');
    last_end.map_or(0, |at| at + 1)
}
