//! Adjusts a text before it is parsed as Markdown, so that it comes out as its author meant.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use unicode_normalization::char::is_combining_mark;

/// An invisible helper that is inserted before parsing and removed afterwards. Unicode reserves
/// this character for a program's internal use, and the parser treats it as a letter.
pub const SPACER: char = '\u{fdd0}';

/// The Markdown marks that may be meant as plain text, each with the reserved character that
/// replaces it during parsing.
const STAND_INS: [(char, char); 2] = [('*', '\u{fdd1}'), ('`', '\u{fdd2}')];

/// Word writes its bullets as characters of the fonts Symbol and Wingdings. This character is
/// always a bullet. Those in `OTHER_BULLETS` count as bullets only before a tab.
const SYMBOL_BULLET: char = '\u{f0b7}';
const OTHER_BULLETS: [char; 7] = [
    '\u{f0a7}', '\u{f0d8}', '\u{f076}', '\u{f0fc}', '\u{f06e}', '\u{f06c}', '\u{f02d}',
];

/// The characters that a line may be indented with.
const INDENTATION: [char; 2] = [' ', '\t'];

/// Replaces a word processor's own line breaks, hyphens and bullets with the usual ones.
pub fn as_plain_text(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let next = characters.peek().copied();
        let is_bullet = character == SYMBOL_BULLET
            || (OTHER_BULLETS.contains(&character) && next == Some('\t'));
        match character {
            '\r' if next == Some('\n') => {}
            '\r' | '\u{b}' | '\u{85}' | '\u{2028}' => plain.push('\n'),
            '\u{c}' | '\u{2029}' => plain.push_str("\n\n"),
            // These two are Word's non-breaking hyphen and its optional hyphen.
            '\u{1e}' => plain.push('-'),
            '\u{1f}' => {}
            _ if is_bullet => plain.push('•'),
            _ => plain.push(character),
        }
    }
    plain
}

/// Keeps the parser from taking a mark for formatting where it stands inside a word or a sum, as
/// in `Student*in`, `3*4` or `2**3`.
pub fn with_stand_ins(text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for index in 1..characters.len() {
        let Some(&(mark, stand_in)) = STAND_INS.iter().find(|pair| pair.0 == characters[index])
        else {
            continue;
        };
        let before = characters[index - 1];
        let follows_number = matches!(characters[..index], [.., '0'..='9', ' ']);
        match characters[index + 1..] {
            ['0'..='9', ..] if follows_number => characters[index] = stand_in,
            [after, ..] if ends_term(before) && starts_term(after) => characters[index] = stand_in,
            [second, after, ..]
                if second == mark && before.is_ascii_digit() && after.is_ascii_digit() =>
            {
                characters[index..=index + 1].fill(stand_in);
            }
            _ => {}
        }
    }
    characters.into_iter().collect()
}

fn ends_term(character: char) -> bool {
    is_of_spaced_word(character) || ")]%°€$£¥".contains(character)
}

fn starts_term(character: char) -> bool {
    is_of_spaced_word(character) || character == '('
}

/// Whether a character belongs to a word in a script that puts spaces between words. Thai, Chinese,
/// Japanese and similar scripts do not, so in them an asterisk between two letters can be
/// formatting.
fn is_of_spaced_word(character: char) -> bool {
    let is_unspaced = matches!(character, '\u{e00}'..='\u{19ff}' | '\u{2e80}'..);
    (character.is_alphanumeric() || is_combining_mark(character)) && !is_unspaced
}

/// Removes the indentation that the lines of a text have in a session file. The first line is not
/// measured, because it may begin right after the opening quotes.
pub fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches(INDENTATION).len();
    let later_lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let common_indent = later_lines.map(indent).min().unwrap_or(0);
    text.split_inclusive('\n')
        .map(|line| &line[indent(line).min(common_indent)..])
        .collect()
}

/// Removes any indentation that would make Markdown show a paragraph as program code, which
/// instructions never are.
pub fn without_code_indents(text: &str) -> String {
    let mut plain = String::new();
    let mut copied_until = 0;
    for (event, block) in Parser::new(text).into_offset_iter() {
        if event != Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) {
            continue;
        }
        // The parser's range for the block begins after the indentation of its first line.
        let before_block = &text[copied_until..block.start];
        plain.push_str(before_block.trim_end_matches(INDENTATION));
        copied_until = block.end;
        for line in text[block].split_inclusive('\n') {
            plain.push_str(line.trim_start_matches(INDENTATION));
        }
    }
    plain.push_str(&text[copied_until..]);
    plain
}

/// Puts a `SPACER` between asterisks and punctuation. Markdown ignores asterisks that stand between
/// punctuation and a letter, as in `**注意：**每次`, which is common in scripts that use no spaces.
pub fn with_spacers(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    // The text is split into runs of asterisks and runs of other characters.
    let chunks: Vec<&[char]> = characters
        .chunk_by(|one, next| (*one == '*') == (*next == '*'))
        .collect();
    let mut spaced = String::new();
    let mut before = ' ';
    for (index, &chunk) in chunks.iter().enumerate() {
        let after = chunks.get(index + 1).map_or(' ', |next| next[0]);
        // A single asterisk between ASCII characters is more likely a multiplication sign, as in
        // 2*(n+1).
        let is_product = chunk.len() == 1 && before.is_ascii() && after.is_ascii();
        let is_stress = chunk[0] == '*' && !is_product;
        if is_stress && is_punctuation(before) && after.is_alphanumeric() {
            spaced.push(SPACER);
        }
        spaced.extend(chunk);
        if is_stress && before.is_alphanumeric() && is_punctuation(after) {
            spaced.push(SPACER);
        }
        before = chunk[chunk.len() - 1];
    }
    spaced
}

/// Undoes `with_spacers` and `with_stand_ins`.
pub fn as_written(text: &str) -> String {
    let restore = |character| {
        let pair = STAND_INS.iter().find(|pair| pair.1 == character);
        pair.map_or(character, |pair| pair.0)
    };
    let unspaced = text.chars().filter(|&character| character != SPACER);
    unspaced.map(restore).collect()
}

/// A backslash does not count as punctuation, because it must stay next to the asterisk that it
/// escapes.
fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric() && !character.is_whitespace() && character != '\\'
}
