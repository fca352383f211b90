//! The Markdown of a page: headings, lists, and strong and emphasised words.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// A character that Unicode keeps for a program's own use. The parser takes it for a letter.
const SPACER: char = '\u{fdd0}';

/// What a line may be indented with.
const INDENTATION: [char; 2] = [' ', '\t'];

/// How some words stand out: `**strong**`, `*emphasised*`, both or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stress {
    pub is_strong: bool,
    pub is_emphasised: bool,
}

/// A heading, a paragraph or an item of a list.
#[derive(Debug, Default, PartialEq)]
pub struct Paragraph {
    pub is_heading: bool,
    /// The dot or the number before an item of a list.
    pub bullet: Option<String>,
    /// Its text, in pieces that each have one stress.
    pub runs: Vec<(String, Stress)>,
}

/// A text, ready to draw.
#[derive(Debug, Default)]
pub struct Page {
    pub paragraphs: Vec<Paragraph>,
    /// What will not look as its author meant it.
    pub losses: Vec<String>,
}

pub fn parse(markdown: &str) -> Page {
    let markdown = dedented(markdown);
    let markdown = without_code_indents(&markdown);
    let markdown = with_spacers(&markdown);
    let mut builder = PageBuilder::default();
    for event in Parser::new(&markdown) {
        builder.handle(event);
    }
    builder.page
}

/// Makes a page of the parser's events.
#[derive(Default)]
struct PageBuilder {
    page: Page,
    /// The one that is being written.
    paragraph: Paragraph,
    stress: Stress,
    /// For each open list, outermost first, the number of its next item. `None` if it has dots.
    next_numbers: Vec<Option<u64>>,
    /// That of the latest link.
    address: String,
}

impl PageBuilder {
    fn handle(&mut self, event: Event) {
        if ends_paragraph(&event) && !self.paragraph.runs.is_empty() {
            self.finish_paragraph();
        }
        match event {
            Event::Start(Tag::Heading { .. }) => self.paragraph.is_heading = true,
            Event::Start(Tag::List(first_number)) => self.next_numbers.push(first_number),
            Event::End(TagEnd::List(_)) => {
                self.next_numbers.pop();
            }
            Event::Start(Tag::Item) => self.paragraph.bullet = Some(self.next_bullet()),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => {
                self.stress.is_strong = !self.stress.is_strong;
            }
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                self.stress.is_emphasised = !self.stress.is_emphasised;
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.page.losses.push(format!(
                    "the picture `{dest_url}` is not shown: only its description is"
                ));
            }
            Event::Start(Tag::Link { dest_url, .. }) => self.address = without_spacers(&dest_url),
            Event::End(TagEnd::Link) => self.spell_out_address(),
            Event::Html(tag) | Event::InlineHtml(tag) => {
                self.page.losses.push(format!(
                    "the HTML `{:.40}` is shown as it is written",
                    tag.trim()
                ));
                self.write(without_spacers(&tag));
            }
            Event::Text(text) | Event::Code(text) => self.write(without_spacers(&text)),
            // A line that the researcher broke stays broken.
            Event::SoftBreak | Event::HardBreak => self.write("\n".to_owned()),
            _ => {}
        }
    }

    fn write(&mut self, text: String) {
        self.paragraph.runs.push((text, self.stress));
    }

    /// Nothing can be opened from a session, so a link's address follows it, unless it is its text.
    fn spell_out_address(&mut self) {
        let last_run = self.paragraph.runs.last();
        let is_shown = last_run.is_some_and(|(text, _)| *text == self.address);
        if !is_shown {
            self.write(format!(" ({})", self.address));
        }
    }

    fn next_bullet(&mut self) -> String {
        let Some(Some(number)) = self.next_numbers.last_mut() else {
            return "•".to_owned();
        };
        let bullet = format!("{number}.");
        *number += 1;
        bullet
    }

    fn finish_paragraph(&mut self) {
        let paragraph = std::mem::take(&mut self.paragraph);
        let texts = paragraph.runs.iter().map(|(text, _)| text.as_str());
        let whole_text: String = texts.collect();
        if let Some(line) = whole_text.lines().find(|line| line.contains("**")) {
            self.page.losses.push(format!(
                "`{line:.60}` shows its asterisks: put each pair right beside its words"
            ));
        }
        self.page.paragraphs.push(paragraph);
    }
}

fn ends_paragraph(event: &Event) -> bool {
    use TagEnd::{CodeBlock, Heading, HtmlBlock, Item, Paragraph};
    matches!(
        event,
        Event::Start(Tag::List(_))
            | Event::End(Paragraph | Heading(_) | Item | CodeBlock | HtmlBlock)
    )
}

/// Takes off the indentation that lines have in a session file. The first may stand right after the
/// quotes.
fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches(INDENTATION).len();
    let later_lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let common_indent = later_lines.map(indent).min().unwrap_or(0);
    text.split_inclusive('\n')
        .map(|line| &line[indent(line).min(common_indent)..])
        .collect()
}

/// Markdown takes what is still indented for program code, which no instruction is.
fn without_code_indents(text: &str) -> String {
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
fn with_spacers(text: &str) -> String {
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

fn without_spacers(text: &str) -> String {
    text.replace(SPACER, "")
}

/// A backslash is none: it must stay beside the asterisk that it escapes.
fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric() && !character.is_whitespace() && character != '\\'
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A line for each paragraph.
    fn drawn(markdown: &str) -> Vec<String> {
        parse(markdown).paragraphs.iter().map(drawn_line).collect()
    }

    /// With strong words in [brackets] and emphasised ones in {braces}.
    fn drawn_line(paragraph: &Paragraph) -> String {
        let mut line = paragraph.bullet.clone().unwrap_or_default();
        for (text, stress) in &paragraph.runs {
            if stress.is_strong {
                line += &format!("[{text}]");
            } else if stress.is_emphasised {
                line += &format!("{{{text}}}");
            } else {
                line += text;
            }
        }
        // Neighbours with the same stress are joined.
        line.trim_end().replace("][", "").replace("}{", "")
    }

    #[test]
    fn no_word_of_the_researchers_is_lost() {
        let markdown =
            "# Title\n\n3. **a** <b>\n4. [c](https://example.org)\n   - d\n\n<p>e</p>\n\n    f";
        assert_eq!(
            drawn(markdown),
            [
                "Title",
                "3.[a] <b>",
                "4.c (https://example.org)",
                "•d",
                "<p>e</p>",
                "f"
            ]
        );
    }

    #[test]
    fn indentation_makes_no_difference() {
        let texts = [
            "    Move **one**.\n\n    * a\n    * b\n    ",
            "Move **one**.\n    * a\n    * b",
            "\tMove **one**.\n\n\t* a\n\t* b",
            "    Move **one**.\n\n* a\n* b",
            "    Move **one**.",
        ];
        for text in texts {
            let expected = if text.contains('b') {
                &["Move [one].", "•a", "•b"][..]
            } else {
                &["Move [one]."]
            };
            assert_eq!(drawn(text), expected, "{text:?}");
        }
    }

    #[test]
    fn stress_works_beside_punctuation_with_no_spaces() {
        let cases = [
            ("**注意：**每次", "[注意：]每次"),
            ("这是**“规则”**的*意思。*好", "这是[“规则”]的{意思。}好"),
            (
                "**Note:**each (**one**), **two**.",
                "[Note:]each ([one]), [two].",
            ),
            ("2*(3+4)*5 and \\*a", "2*(3+4)*5 and *a"),
        ];
        for (markdown, expected) in cases {
            assert_eq!(drawn(markdown), [expected]);
            assert_eq!(parse(markdown).losses, Vec::<String>::new());
        }
    }
}
