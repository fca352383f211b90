//! Text files in whatever encoding an editor chose.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252, with every kind of line end turned into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    text.trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Only used where there is no byte-order mark, which overrides it.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, every Latin letter has a zero byte.
    let zeros = |offset: usize| bytes.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(1) * 8 > bytes.len() {
        UTF_16LE
    } else if zeros(0) * 8 > bytes.len() {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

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
