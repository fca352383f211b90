//! The Markdown of a page: headings, lists, pictures, and strong and emphasised words.

mod builder;
mod tidy;

use builder::DocumentBuilder;
use pulldown_cmark::Parser;
use tidy::{SPACER, as_plain_text, dedented, with_spacers, with_stand_ins, without_code_indents};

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
    /// The text and the pictures that stand side by side in the paragraph. Without pictures, there
    /// is only one stretch of text.
    pub inlines: Vec<Inline>,
}

/// A part of a paragraph: a stretch of text, or a picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Words(Runs),
    Picture {
        address: String,
        description: String,
    },
}

/// A text, split into parts that each have one style of emphasis.
pub type Runs = Vec<(String, Stress)>;

/// A parsed Markdown text, ready to draw.
#[derive(Debug, Default)]
pub struct Document {
    pub paragraphs: Vec<Paragraph>,
    /// A message for each thing that will not look as the author meant it to.
    pub warnings: Vec<String>,
    /// A message for each picture that is written wrongly, and so would be shown as text.
    pub picture_faults: Vec<String>,
}

pub fn parse(markdown: &str) -> Document {
    let markdown = dedented(&as_plain_text(markdown));
    let markdown = without_code_indents(&markdown);
    let markdown = with_spacers(&with_stand_ins(&markdown));
    let mut builder = DocumentBuilder::default();
    for event in Parser::new(&markdown) {
        builder.handle(event);
    }
    builder.document
}

/// Parses a prompt or a label. A label of one line has no headings, lists or quotations, so that `#
/// of siblings` and `> 5` stay as they are.
pub fn parse_label(markdown: &str) -> Document {
    let markdown = as_plain_text(markdown);
    let label = markdown.trim();
    if label.contains('\n') {
        parse(&markdown)
    } else {
        parse(&format!("{SPACER} {label}"))
    }
}

impl Paragraph {
    pub fn has_picture(&self) -> bool {
        let is_picture = |inline: &Inline| matches!(inline, Inline::Picture { .. });
        self.inlines.iter().any(is_picture)
    }
}

impl Document {
    pub fn inlines(&self) -> impl Iterator<Item = &Inline> {
        self.paragraphs
            .iter()
            .flat_map(|paragraph| &paragraph.inlines)
    }

    /// The file name or address of each picture in the document.
    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        self.inlines().filter_map(|inline| match inline {
            Inline::Picture { address, .. } => Some(address.as_str()),
            Inline::Words(_) => None,
        })
    }

    /// The document's text, without any formatting.
    pub fn words(&self) -> String {
        let runs = self.inlines().filter_map(|inline| match inline {
            Inline::Words(runs) => Some(without_stress(runs)),
            Inline::Picture { .. } => None,
        });
        runs.collect::<Vec<_>>().join(" ")
    }
}

/// Escapes all punctuation, so that a text such as the ID P_1_2 is not taken for formatting.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

pub fn without_stress(runs: &Runs) -> String {
    runs.iter().map(|(text, _)| text.as_str()).collect()
}

#[cfg(test)]
mod tests;
