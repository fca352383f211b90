//! Reads the pages of `instructions`, `consent`, `debrief` and interruptions.

use super::placeholders;
use super::shown_text::{self, ShownText};
use crate::base::time::Micros;
use crate::engine::language::markdown;
use crate::engine::plan::{Page, Pages, instructions};
use crate::files::encoding::{self, Decoded, NOT_TEXT};
use crate::study::reader::format::{
    MARKDOWN, Optional, PATH, ReadSeparately, read_separately, seconds,
};
use crate::study::reader::{Accepts, Entries, Key, Nested, Node, Parsed, TableKind, keys, names};
use crate::study::source::Source;

const MAX_PAGES: usize = 100;
const MAX_TEXT_BYTES: u64 = 1_000_000;

/// The format of a key that holds pages.
pub const PAGES: ReadSeparately<Nested> = read_separately(Accepts::Pages);

pub const KIND: TableKind = TableKind {
    initial_toml: "''",
    shorthand: &["text"],
    ..TableKind::new("page", || KEYS.to_vec())
};

keys! {
    /// Leave an empty line between paragraphs. A line that begins with # is a heading, and words
    /// between two pairs of asterisks are bold. Type {rules} for the built-in text of the rules.
    ///
    /// It is [Markdown](#markdown), in which `![](cat.png)` is a picture.
    TEXT: Option<String> { key: "text", format: Optional(MARKDOWN) }

    /// A Markdown or plain text file, in place of the text. Its pictures are found from that file's
    /// folder.
    FILE: Option<String> {
        key: "file",
        label: "Take the text from a file",
        topic: Rare,
        format: Optional(PATH),
    }

    /// A sound that plays when the page appears, and again at the press of a button.
    AUDIO: Option<String> { key: "audio", label: "Sound", topic: Rare, format: Optional(PATH) }

    /// The participant cannot leave the page sooner than this, unless they reached it by going back
    /// and forth.
    MIN_TIME: Micros {
        key: "min_s",
        label: "Shortest time on the page (seconds)",
        topic: Timing,
        format: seconds(0.0),
        default: Micros::ZERO,
    }

    /// The session leaves the page by itself after this time.
    MAX_TIME: Option<Micros> {
        key: "max_s",
        label: "Longest time on the page (seconds)",
        topic: Timing,
        format: Optional(seconds(0.1)),
    }
}

pub fn read_instructions(parent: Entries, key: &Key<Nested>, source: &mut Source) -> Option<Pages> {
    let known = instructions::placeholders();
    read_all(parent, key.name, Some(&known), source)
}

/// Reads the pages under `key`. A placeholder that is not among `placeholders` is a fault. If
/// `placeholders` is `None`, an unknown one is accepted and shown as it is written.
pub fn read_all(
    parent: Entries,
    key: &str,
    placeholders: Option<&[&str]>,
    source: &mut Source,
) -> Option<Pages> {
    let node = parent.node(key)?;
    parent.read(key, check_count)?;
    let mut pages = Vec::new();
    for item in node.items() {
        let mut shown = ShownText::at(parent, key);
        let page = if item.is_table() {
            shown.entries = parent.open(item, &names(&[KEYS]))?;
            shown.key = if shown.entries.has(FILE.name) {
                FILE.name
            } else {
                TEXT.name
            };
            read_table(shown.entries, source)
        } else {
            Page::of(parent.read(key, |_| item.text())?)
        };
        if let Some(known) = placeholders {
            let check = |_: &Node| placeholders::check_known(&page.text, known);
            shown.entries.read(shown.key, check);
        }
        if let Some(advice) = advice_on_file_name(&page.text) {
            shown.entries.fault(shown.key, advice);
        }
        shown.folder = &page.folder;
        shown.attach(&markdown::parse(&page.text), source);
        pages.push(page);
    }
    Some(Pages(pages))
}

/// Explains what to write instead, if a page's whole text is a file name. The author surely meant
/// to show the file itself.
fn advice_on_file_name(text: &str) -> Option<String> {
    let name = text.trim();
    if name.contains(char::is_whitespace) {
        return None;
    }
    let (_, ending) = name.rsplit_once('.')?;
    let spelling = match ending.to_lowercase().as_str() {
        "md" | "txt" => format!("{{ file = \"{name}\" }}"),
        "png" | "jpg" | "jpeg" | "svg" => format!("\"![]({name})\""),
        "wav" | "ogg" | "mp3" => format!("{{ text = \"\", audio = \"{name}\" }}"),
        _ => return None,
    };
    Some(format!(
        "this page would show only the name `{name}`. To use that file, write {spelling}"
    ))
}

fn check_count(node: &Node) -> Parsed<()> {
    match node.items().len() {
        ..=MAX_PAGES => Ok(()),
        count => Err(format!("has {count} pages, and the limit is {MAX_PAGES}")),
    }
}

fn read_table(entries: Entries, source: &mut Source) -> Page {
    if entries.has(TEXT.name) == entries.has(FILE.name) {
        entries.fault(FILE.name, "a page needs either `text` or `file`");
    }
    let mut page = Page {
        text: entries.get(&TEXT).unwrap_or_default(),
        folder: String::new(),
        audio: shown_text::audio(entries, &AUDIO, source),
        min_time: entries.get(&MIN_TIME),
        max_time: entries.get(&MAX_TIME),
    };
    if let Some(name) = entries.get(&FILE) {
        let read = |_: &Node| read_file(entries, &name, source);
        page.text = entries.read(FILE.name, read).unwrap_or_default();
        page.folder = name.trim_end_matches(|sign| !"/\\".contains(sign)).into();
    }
    if page.max_time.is_some_and(|max| max < page.min_time) {
        entries.fault(MAX_TIME.name, "`max_s` must not be less than `min_s`");
    }
    warn_if_cut_short(entries, &page, source);
    page
}

fn read_file(entries: Entries, name: &str, source: &mut Source) -> Parsed<String> {
    let Decoded { text, warning } = encoding::decode(&source.attach(name, MAX_TEXT_BYTES)?);
    if text.contains('\0') {
        return Err(format!("{name}: {NOT_TEXT}"));
    }
    if text.starts_with("{\\rtf") {
        return Err(format!("{name} is rich text: save it as plain text"));
    }
    if text.trim().is_empty() {
        return Err(format!("{name} is empty"));
    }
    if let Some(warning) = warning {
        entries.warn(FILE.name, format!("`file` {name}: {warning}"));
    }
    Ok(text)
}

fn warn_if_cut_short(entries: Entries, page: &Page, source: &Source) {
    let sound = page
        .audio
        .as_ref()
        .and_then(|name| source.assets.sound(name));
    if let (Some(sound), Some(max)) = (sound, page.max_time)
        && Micros::from(sound.length()) > max
    {
        let seconds = sound.length().as_secs_f64();
        let message = format!("`max_s` cuts off the page's sound, which lasts {seconds:.1} s");
        entries.warn(MAX_TIME.name, message);
    }
}
