//! Keys and parts as the editor names them.

use pulldown_cmark::{Event, Parser, TagEnd};

use super::typing::text_of;
use super::{Address, Document};
use crate::english::sentence;
use crate::protocol::Accepts;
use crate::protocol::sections::{study, trial};

const MAX_LABEL_LENGTH: usize = 60;

/// `time_limit_s` is "Time limit (s)".
pub fn label(key: &Address) -> String {
    let Some(name) = key.name() else {
        return "Study".to_owned();
    };
    let is_top = key.parent() == Address::TOP;
    let own = match name {
        "study" => "Name",
        "block" if is_top => "Blocks",
        "block" => "Blocks of its own",
        "blocks" => "Blocks that it gets",
        "group" => "Groups",
        "field" => "Opening questions",
        "settings" if is_top => "Trial settings",
        "text" if key.table_kind().is_some() => "Wording",
        "data_dir" => "Data folder",
        "id_pattern" => "ID pattern",
        "lsl" => "LSL",
        _ => "",
    };
    if !own.is_empty() {
        return own.to_owned();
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
        Some(words.chars().take(MAX_LABEL_LENGTH).collect::<String>())
    };
    let problem = || match (written(trial::START.name), written(trial::GOAL.name)) {
        (Some(start), Some(goal)) => Some(format!("{start} → {goal}")),
        _ => Some(format!("{} disks", written(trial::DISKS.name)?)),
    };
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
    owners.extend(document.parts(&Address::TOP.key(study::GROUPS.name)));
    let blocks_of = |owner: &Address| document.parts(&owner.key(study::BLOCKS.name));
    owners.iter().flat_map(blocks_of).collect()
}

/// A key's help without its Markdown.
pub fn help(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words) => text += &words,
            Event::Code(code) if code.contains('"') => text += &code,
            Event::Code(code) => text += &format!("‘{code}’"),
            Event::SoftBreak | Event::End(TagEnd::Paragraph) => text.push(' '),
            _ => {}
        }
    }
    text.trim_end().to_owned()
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
