//! Changes to a text before it is parsed, so that it reads as its author meant.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// A character that Unicode keeps for a program's own use. The parser takes it for a letter.
pub const SPACER: char = '\u{fdd0}';

/// What a line may be indented with.
const INDENTATION: [char; 2] = [' ', '\t'];

/// Takes off the indentation that lines have in a session file. The first may stand right after the
/// quotes.
pub fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches(INDENTATION).len();
    let later_lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let common_indent = later_lines.map(indent).min().unwrap_or(0);
    text.split_inclusive('\n')
        .map(|line| &line[indent(line).min(common_indent)..])
        .collect()
}

/// Markdown takes what is still indented for program code, which no instruction is.
pub fn without_code_indents(text: &str) -> String {
    let mut plain = String::new();
    let mut copied_until = 0;
    for (event, block) in Parser::new(text).into_offset_iter() {
        if event != Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) {
            continue;
        }
        // The block starts after the indentation of its first line.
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

/// Markdown ignores asterisks between punctuation and a letter, as in `**注意：**每次`. Writing
/// without spaces is full of those, so a spacer goes between the asterisks and the punctuation.
pub fn with_spacers(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    // Asterisks and other characters by turns.
    let chunks: Vec<&[char]> = characters
        .chunk_by(|one, next| (*one == '*') == (*next == '*'))
        .collect();
    let mut spaced = String::new();
    let mut before = ' ';
    for (index, &chunk) in chunks.iter().enumerate() {
        let after = chunks.get(index + 1).map_or(' ', |next| next[0]);
        // One asterisk among ASCII is more likely a product, as in 2*(n+1).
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

pub fn without_spacers(text: &str) -> String {
    text.replace(SPACER, "")
}

/// A backslash is none: it must stay beside the asterisk that it escapes.
fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric() && !character.is_whitespace() && character != '\\'
}
