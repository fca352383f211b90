//! The Markdown of a page: headings, lists, pictures, and strong and emphasised words.

mod builder;
mod tidy;

use builder::PageBuilder;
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
    /// What stands side by side in it. Without pictures, that is its words alone.
    pub pieces: Vec<Piece>,
}

/// Some words in a row, or a picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Words(Runs),
    Picture {
        address: String,
        description: String,
    },
}

/// Text in parts that each have one stress.
pub type Runs = Vec<(String, Stress)>;

/// A text, ready to draw.
#[derive(Debug, Default)]
pub struct Page {
    pub paragraphs: Vec<Paragraph>,
    /// What will not look as its author meant it.
    pub losses: Vec<String>,
    /// What was meant as a picture, and will be shown as text.
    pub lost_pictures: Vec<String>,
}

pub fn parse(markdown: &str) -> Page {
    let markdown = dedented(&as_plain_text(markdown));
    let markdown = without_code_indents(&markdown);
    let markdown = with_spacers(&with_stand_ins(&markdown));
    let mut builder = PageBuilder::default();
    for event in Parser::new(&markdown) {
        builder.handle(event);
    }
    builder.page
}

/// For a prompt or a label. One of a single line has no headings, lists or quotations, so that
/// `# of siblings` and `> 5` stay as they are.
pub fn parse_label(markdown: &str) -> Page {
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
        let is_picture = |piece: &Piece| matches!(piece, Piece::Picture { .. });
        self.pieces.iter().any(is_picture)
    }
}

impl Page {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.paragraphs
            .iter()
            .flat_map(|paragraph| &paragraph.pieces)
    }

    /// The address of each picture.
    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        self.pieces().filter_map(|piece| match piece {
            Piece::Picture { address, .. } => Some(address.as_str()),
            Piece::Words(_) => None,
        })
    }

    /// The words that it shows, without any stress.
    pub fn words(&self) -> String {
        let runs = self.pieces().filter_map(|piece| match piece {
            Piece::Words(runs) => Some(without_stress(runs)),
            Piece::Picture { .. } => None,
        });
        runs.collect::<Vec<_>>().join(" ")
    }
}

/// So that an ID such as P_1_2 is not taken for formatting.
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
