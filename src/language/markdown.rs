//! The Markdown of a page: headings, lists, and strong and emphasised words.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// A character that Unicode keeps for a program's own use. The parser takes it for a letter.
const SPACER: char = '\u{fdd0}';

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stress {
    pub is_strong: bool,
    pub is_emphasised: bool,
}

/// A heading, a paragraph or an item of a list.
#[derive(Debug, Default, PartialEq)]
pub struct Paragraph {
    pub is_heading: bool,
    pub bullet: Option<String>,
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
    let markdown = with_spacers(&without_code_indents(&dedented(markdown)));
    let mut page = Page::default();
    let mut open = Paragraph::default();
    let mut stress = Stress::default();
    let mut next_numbers = Vec::new();
    let mut link = String::new();
    for event in Parser::new(&markdown) {
        if is_a_break(&event) && !open.runs.is_empty() {
            page.add(std::mem::take(&mut open));
        }
        match event {
            Event::Start(Tag::Heading { .. }) => open.is_heading = true,
            Event::Start(Tag::List(first)) => next_numbers.push(first),
            Event::End(TagEnd::List(_)) => _ = next_numbers.pop(),
            Event::Start(Tag::Item) => open.bullet = Some(bullet(next_numbers.last_mut())),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => stress.is_strong ^= true,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                stress.is_emphasised ^= true
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                page.losses.push(format!(
                    "the picture `{dest_url}` is not shown: only its description is"
                ));
            }
            // Nothing can be opened from a session, so an address is spelled out.
            Event::Start(Tag::Link { dest_url, .. }) => link = dest_url.replace(SPACER, ""),
            Event::End(TagEnd::Link) if open.runs.last().is_none_or(|(text, _)| *text != link) => {
                open.runs.push((format!(" ({link})"), stress))
            }
            Event::Html(tag) | Event::InlineHtml(tag) => {
                page.losses.push(format!(
                    "the HTML `{:.40}` is shown as it is written",
                    tag.trim()
                ));
                open.runs.push((tag.replace(SPACER, ""), stress));
            }
            Event::Text(text) | Event::Code(text) => {
                open.runs.push((text.replace(SPACER, ""), stress))
            }
            // A line that the researcher broke stays broken.
            Event::SoftBreak | Event::HardBreak => open.runs.push(("\n".into(), stress)),
            _ => {}
        }
    }
    page
}

impl Page {
    fn add(&mut self, paragraph: Paragraph) {
        let text: String = paragraph
            .runs
            .iter()
            .map(|(text, _)| text.as_str())
            .collect();
        if let Some(line) = text.lines().find(|line| line.contains("**")) {
            self.losses.push(format!(
                "`{line:.60}` shows its asterisks: put each pair right beside its words"
            ));
        }
        self.paragraphs.push(paragraph);
    }
}

fn is_a_break(event: &Event) -> bool {
    use TagEnd::{CodeBlock, Heading, HtmlBlock, Item, Paragraph};
    matches!(
        event,
        Event::Start(Tag::List(_))
            | Event::End(Paragraph | Heading(_) | Item | CodeBlock | HtmlBlock)
    )
}

fn bullet(next_number: Option<&mut Option<u64>>) -> String {
    let Some(Some(number)) = next_number else {
        return "•".into();
    };
    *number += 1;
    format!("{}.", *number - 1)
}

/// Takes off the indentation that lines have in a session file. The first may stand right after the quotes.
fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let later_lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let common = later_lines.map(indent).min().unwrap_or(0);
    text.split_inclusive('\n')
        .map(|line| &line[indent(line).min(common)..])
        .collect()
}

/// Markdown takes what is still indented for program code, which no instruction is.
fn without_code_indents(text: &str) -> String {
    let mut plain = String::new();
    let mut done = 0;
    for (event, block) in Parser::new(text).into_offset_iter() {
        if event == Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) {
            plain += text[done..block.start].trim_end_matches([' ', '\t']);
            plain.extend(
                text[block.clone()]
                    .split_inclusive('\n')
                    .map(|line| line.trim_start_matches([' ', '\t'])),
            );
            done = block.end;
        }
    }
    plain + &text[done..]
}

/// Markdown ignores asterisks between punctuation and a letter, as in `**注意：**每次`. Writing without spaces
/// is full of those, so a spacer goes between the asterisks and the punctuation.
fn with_spacers(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let runs: Vec<&[char]> = characters
        .chunk_by(|a, b| (*a == '*') == (*b == '*'))
        .collect();
    let is_punctuation = |c: char| !c.is_alphanumeric() && !c.is_whitespace() && c != '\\';
    let mut spaced = String::new();
    for (index, run) in runs.iter().enumerate() {
        let before = runs[..index]
            .last()
            .and_then(|run| run.last())
            .copied()
            .unwrap_or(' ');
        let after = runs.get(index + 1).map_or(' ', |run| run[0]);
        // One asterisk among ASCII is more likely a product, as in 2*(n+1).
        let is_stress = run[0] == '*' && (run.len() > 1 || !before.is_ascii() || !after.is_ascii());
        if is_stress && is_punctuation(before) && after.is_alphanumeric() {
            spaced.push(SPACER);
        }
        spaced.extend(*run);
        if is_stress && before.is_alphanumeric() && is_punctuation(after) {
            spaced.push(SPACER);
        }
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A line for each paragraph, with strong words in [brackets] and emphasised ones in {braces}.
    fn drawn(markdown: &str) -> Vec<String> {
        let run = |(text, stress): &(String, Stress)| match stress {
            Stress {
                is_strong: true, ..
            } => format!("[{text}]"),
            Stress {
                is_emphasised: true,
                ..
            } => format!("{{{text}}}"),
            _ => text.clone(),
        };
        let line = |paragraph: &Paragraph| {
            let words = paragraph
                .bullet
                .clone()
                .into_iter()
                .chain(paragraph.runs.iter().map(run));
            String::from_iter(words)
                .trim_end()
                .replace("][", "")
                .replace("}{", "")
        };
        parse(markdown).paragraphs.iter().map(line).collect()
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
            assert_eq!(parse(markdown).losses, [""; 0]);
        }
    }
}
