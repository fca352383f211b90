//! Keys and parts as the editor names them.

use pulldown_cmark::{Event, Parser, TagEnd};

use super::typing::text_of;
use super::{Address, Document};
use crate::base::english::{sentence, shortened};
use crate::engine::language::markdown;
use crate::study::Accepts;
use crate::study::sections::{interrupt, top_level, trial};

const MAX_TITLE_LENGTH: usize = 40;

/// The keys whose names alone would mislead, or say too little.
const LABELS: [(&str, &str); 20] = [
    ("advance_s", "Go on by itself after (s)"),
    ("block_time_limit_s", "Time limit for the whole block (s)"),
    ("blocks", "Blocks that it gets"),
    ("consent_items", "Statements to tick"),
    ("data_dir", "Data folder"),
    ("field", "Opening questions"),
    ("id_pattern", "ID pattern"),
    ("interrupt", "Interruption"),
    ("items", "Statements"),
    ("lockout_ms", "Wait after each move (ms)"),
    ("lsl", "LSL"),
    ("max_s", "Longest time on the page (s)"),
    ("min_s", "Shortest time on the page (s)"),
    ("preview_s", "Planning time (s)"),
    ("probe", "Second task"),
    ("questions", "Questions after it"),
    ("settings", "Trial settings"),
    ("study", "Name"),
    ("time_limit_s", "Time limit per problem (s)"),
    ("trials_file", "Table of trials"),
];

/// `rest_s` is "Rest (s)".
pub fn label(key: &Address) -> String {
    match key.name() {
        None => "Study".to_owned(),
        Some("block") if key.parent() == Address::TOP => "Blocks".to_owned(),
        Some("block") => "Blocks of its own".to_owned(),
        Some("questions") if key.parent().table_kind() == Some(&interrupt::KIND) => {
            "Questions".to_owned()
        }
        Some("group") => "Groups".to_owned(),
        Some("text") if key.is_part() => "Wording".to_owned(),
        Some(name) => label_of_name(name),
    }
}

fn label_of_name(name: &str) -> String {
    if let Some((_, label)) = LABELS.iter().find(|(key, _)| *key == name) {
        return (*label).to_owned();
    }
    let words = match name.rsplit_once('_') {
        Some((words, unit @ ("s" | "ms"))) => format!("{words} ({unit})"),
        _ => name.to_owned(),
    };
    sentence(&words.replace('_', " "))
}

/// What tells a part from the others of its list, or else its key's label.
pub fn title(document: &Document, part: &Address) -> String {
    let (Some(index), Some(kind)) = (part.index(), part.table_kind()) else {
        return label(part);
    };
    let written = |name| {
        let text = text_of(document.get(&part.key(name))?, &Accepts::Text);
        let first_line = text.lines().find(|line| !line.trim().is_empty())?;
        let words = first_line.trim_start_matches(['#', ' ']);
        let label = markdown::parse_label(words);
        let is_only_words = label.pictures().next().is_none();
        let words = if is_only_words { &label.words() } else { words };
        Some(shortened(words, MAX_TITLE_LENGTH))
    };
    let problem = || match (written(trial::START.name), written(trial::GOAL.name)) {
        (Some(start), Some(goal)) => Some(format!("{start} → {goal}")),
        _ => Some(format!("{} disks", written(trial::DISKS.name)?)),
    };
    if let (Some(name), Some(prompt)) = (written("name"), written("prompt")) {
        let is_reversed = written("reverse").is_some_and(|flag| flag == "true");
        return format!(
            "{name}{}: {prompt}",
            if is_reversed { " (reversed)" } else { "" }
        );
    }
    let text = || written("text").filter(|_| !kind.takes_settings);
    let own = written("name")
        .or_else(problem)
        .or_else(text)
        .or_else(|| written("file"));
    own.unwrap_or_else(|| format!("{} {}", sentence(kind.noun), index + 1))
}

/// "Blocks › test › Trials › AAB → CBA".
pub fn trail(document: &Document, part: &Address) -> String {
    let below_top = part.ancestors().filter(|address| *address != Address::TOP);
    let mut titles: Vec<String> = below_top.map(|address| title(document, &address)).collect();
    titles.reverse();
    titles.join(" › ")
}

/// The name that the program gives a block: its own, or else its number among all the file's.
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

/// The shared ones, and then each group's own.
pub fn all_blocks(document: &Document) -> Vec<Address> {
    let mut owners = vec![Address::TOP];
    owners.extend(document.parts(&Address::TOP.key(top_level::GROUPS.name)));
    let blocks_of = |owner: &Address| document.parts(&owner.key(top_level::BLOCKS.name));
    owners.iter().flat_map(blocks_of).collect()
}

/// A key's help without its Markdown.
pub fn help(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words) => text += &words,
            Event::Code(code) => text += &quoted(&code),
            Event::SoftBreak | Event::End(TagEnd::Paragraph) => text.push(' '),
            _ => {}
        }
    }
    text.trim_end().to_owned()
}

/// A key is quoted by its label, where that is not just its name.
fn quoted(code: &str) -> String {
    let has_own_label = LABELS.iter().any(|(key, _)| *key == code);
    match code {
        _ if code.contains('"') => code.to_owned(),
        _ if has_own_label => format!("‘{}’", label_of_name(code)),
        _ => format!("‘{code}’"),
    }
}

/// How to fill in a box, where its help does not say.
pub fn hint(accepts: &Accepts) -> Option<String> {
    Some(match accepts {
        Accepts::Jittered(_) => "One number, or a range to draw from, such as 1 to 2.".to_owned(),
        Accepts::Bounds(_) => "One number, or a range such as 3 to 5.".to_owned(),
        Accepts::Texts(limits) => format!("{}, one to a line.", sentence(&help(limits))),
        Accepts::Numbers(_) => "Numbers, with commas between.".to_owned(),
        Accepts::Pairs => "One to a line, as name = level.".to_owned(),
        Accepts::Other(words) => format!("It takes {}.", help(words)),
        Accepts::OrOff(inner) => {
            let own = hint(inner).map(|hint| hint + " ");
            format!("{}Type off for none.", own.unwrap_or_default())
        }
        _ => return None,
    })
}
