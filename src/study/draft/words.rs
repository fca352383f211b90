//! The words that the editor shows for keys and parts: labels, titles, help and hints.

use pulldown_cmark::{Event, Parser, TagEnd};

use super::typing::text_of;
use super::{Address, Document};
use crate::base::english::{sentence, shortened};
use crate::engine::language::markdown;
use crate::study::sections::{top_level, trial};
use crate::study::{Accepts, AnyKey, TableKind};

const MAX_TITLE_LENGTH: usize = 40;

/// Returns what the editor calls the key at an address. The top of the file is "Study".
pub fn label(key: &Address) -> String {
    key.declaration().map_or("Study".to_owned(), AnyKey::label)
}

/// Returns the title of a part. A part of a list is titled by its name or content, and any other by
/// its key's label.
pub fn title(document: &Document, part: &Address) -> String {
    let (Some(index), Some(kind)) = (part.index(), part.table_kind()) else {
        return label(part);
    };
    let written = |name| {
        let text = text_of(document.get(&part.key(name))?, &Accepts::Text);
        let first_line = text.lines().find(|line| !line.trim().is_empty())?;
        let words = match first_line.trim_start_matches(['#', ' ']) {
            "{rules}" => "The rules",
            "{practice_over}" => "End of practice",
            words => words,
        };
        let label = markdown::parse_label(words);
        let is_only_words = label.pictures().next().is_none();
        let words = if is_only_words { &label.words() } else { words };
        Some(shortened(words, MAX_TITLE_LENGTH))
    };
    if let (Some(name), Some(prompt)) = (written("name"), written("prompt")) {
        let is_reversed = written("reverse").is_some_and(|flag| flag == "true");
        return format!(
            "{name}{}: {prompt}",
            if is_reversed { " (reversed)" } else { "" }
        );
    }
    let text = || written("text").filter(|_| !kind.takes_settings);
    let own = written("name").or_else(text).or_else(|| written("file"));
    own.unwrap_or_else(|| format!("{} {}", sentence(noun(kind)), index + 1))
}

/// Returns what the editor calls a part of this kind. A researcher lists problems, and each
/// presentation of one is a trial.
pub fn noun(kind: &TableKind) -> &'static str {
    if *kind == trial::KIND {
        "problem"
    } else {
        kind.noun
    }
}

/// Returns the titles on the way to a part, such as "Blocks › test › Problems › Problem 2".
pub fn trail(document: &Document, part: &Address) -> String {
    let below_top = part.ancestors().filter(|address| *address != Address::TOP);
    let mut titles: Vec<String> = below_top.map(|address| title(document, &address)).collect();
    titles.reverse();
    titles.join(" › ")
}

/// Returns the name that the program gives a block: the name that is written, or else one such as
/// `block2` from its position among all the file's blocks.
pub fn block_name(document: &Document, block: &Address) -> String {
    if let Some(name) = document.get(&block.key("name")) {
        return text_of(name, &Accepts::Text).trim().to_owned();
    }
    let before = all_blocks(document)
        .iter()
        .take_while(|other| *other != block)
        .count();
    format!("block{}", before + 1)
}

/// Returns the address of every block: first the shared blocks, and then each group's own.
pub fn all_blocks(document: &Document) -> Vec<Address> {
    let mut owners = vec![Address::TOP];
    owners.extend(document.parts(&Address::TOP.key(top_level::GROUPS.name)));
    let blocks_of = |owner: &Address| document.parts(&owner.key(top_level::BLOCKS.name));
    owners.iter().flat_map(blocks_of).collect()
}

/// Turns the first paragraph of a key's help into plain text. Keys and keywords that the help quotes are
/// replaced by their labels, since the form does not show their names.
pub fn help(key: &Address) -> String {
    let Some(declared) = key.declaration() else {
        return String::new();
    };
    let choices = declared.choices();
    let neighbours = key.parent().keys();
    let first_paragraph = declared.help().split("\n\n").next();
    plain_text(first_paragraph.unwrap_or_default(), |code| {
        let choice = choices.iter().find(|(keyword, _)| *keyword == code);
        let neighbour = || neighbours.iter().find(|other| other.name() == Some(code));
        (choice.map(|(_, label)| label.clone()))
            .or_else(|| neighbour().map(label))
            .or_else(|| label_of_compound_name(key, code))
    })
}

/// Returns the label of a key such as `time_limit_s`, looking in the table of `place` and in the
/// tables around it. A name of one word is not looked up, because it may be an ordinary word or a
/// name that the researcher chose.
fn label_of_compound_name(place: &Address, name: &str) -> Option<String> {
    if !name.contains('_') {
        return None;
    }
    let mut keys = place.ancestors().flat_map(|table| table.keys());
    keys.find(|key| key.name() == Some(name))
        .as_ref()
        .map(label)
}

/// Removes the Markdown from a text. Code is put in quotes, as `label_of` calls it if it has a
/// label.
fn plain_text(markdown: &str, label_of: impl Fn(&str) -> Option<String>) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words) => text += &words,
            Event::Code(code) if code.contains('"') => text += &code,
            Event::Code(code) => {
                text += &format!(
                    "‘{}’",
                    label_of(&code).unwrap_or_else(|| code.into_string())
                );
            }
            Event::SoftBreak | Event::End(TagEnd::Paragraph) => text.push(' '),
            _ => {}
        }
    }
    text.trim_end().to_owned()
}
