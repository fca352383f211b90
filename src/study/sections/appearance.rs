//! Reads `[appearance]`, and loads the font and the pictures that it names.

use crate::engine::plan::{Appearance, Colour, DiskColours, with_appearance_keys};
use crate::engine::tower::{BALLS, MAX_DISKS};
use crate::files::media;
use crate::study::AssetKind;
use crate::study::reader::format::{
    Custom, FLAG, Mapped, Number, Optional, OrOff, PATH, keyword, texts,
};
use crate::study::reader::{
    Accepts, Entries, Node, Overrides, Parsed, Section, TableKind, impl_section, names,
};
use crate::study::source::Source;

const MAX_FONT_BYTES: u64 = 50_000_000;

/// The first bytes of a TrueType font, an OpenType font or a font collection.
const FONT_SIGNATURES: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];

pub const KIND: TableKind = TableKind::new("appearance", || Appearance::KEYS.to_vec());

with_appearance_keys!(impl_section);

const DISK_COLOURS: Custom<DiskColours> = Custom {
    accepts: Accepts::Colours,
    read: disk_colours,
};

const BALL_COLOURS: Custom<Vec<Colour>> = Custom {
    accepts: Accepts::Colours,
    read: |node| colours(node, *BALLS.end()),
};

const BALL_LETTERS: Custom<Option<Vec<String>>> = texts("a letter for each ball", ball_letters);

const PICTURES: Custom<Vec<String>> = Custom {
    accepts: Accepts::Paths("a list of up to 10 picture files"),
    read: pictures,
};

pub fn read(parent: Entries, key: &str, source: &mut Source) -> Option<Overrides<Appearance>> {
    let entries = parent.table(key, &names(&[Appearance::KEYS]))?;
    let overrides = Appearance::overrides(entries);
    let own = overrides.over(&Appearance::default());
    if let Some(font) = own.font {
        entries.read("font", |_| attach_font(&font, source));
    }
    let pictures = own.pictures.iter().map(|name| ("pictures", name));
    let background = own.background.iter().map(|name| ("background", name));
    for (key, name) in pictures.chain(background) {
        if let Err(cause) = source.attach_asset(name, AssetKind::Picture) {
            entries.fault(key, format!("`{key}` {name} {cause}"));
        }
    }
    Some(overrides)
}

fn attach_font(name: &str, source: &mut Source) -> Parsed<()> {
    let bytes = source.attach(name, MAX_FONT_BYTES)?;
    if !FONT_SIGNATURES.iter().any(|start| bytes.starts_with(start)) {
        return Err("must be a .ttf, .otf or .ttc file".into());
    }
    if !media::is_whole_font(&bytes) {
        return Err(format!(
            "cannot be used: the font {name} is missing or damaged"
        ));
    }
    Ok(())
}

fn pictures(node: &Node) -> Parsed<Vec<String>> {
    let names = node.list(Node::path)?;
    if names.len() > MAX_DISKS.into() {
        return Err(format!("must list up to {MAX_DISKS} pictures"));
    }
    Ok(names)
}

fn disk_colours(node: &Node) -> Parsed<DiskColours> {
    if node.is_word("distinct") {
        return Ok(DiskColours::Distinct);
    }
    if node.is_word("uniform") {
        return Ok(DiskColours::Uniform);
    }
    let own = colours(node, MAX_DISKS).map(DiskColours::Own);
    own.map_err(|cause| cause.replacen("be a list", "be \"distinct\", \"uniform\" or a list", 1))
}

fn colours(node: &Node, most: u8) -> Parsed<Vec<Colour>> {
    let wanted = format!("must be a list of up to {most} colours such as \"#0072B2\" or \"red\"");
    match node.list(|item| item.text()?.parse().map_err(|()| wanted.clone())) {
        Ok(colours) if colours.len() <= most.into() => Ok(colours),
        _ => Err(wanted),
    }
}

fn ball_letters(node: &Node) -> Parsed<Option<Vec<String>>> {
    if node.is_off() {
        return Ok(Some(vec![]));
    }
    let letters = node.list(Node::name)?;
    let most = *BALLS.end();
    if letters.len() > most.into() || letters.iter().any(|own| own.chars().count() > 1) {
        return Err(format!(
            "must list one letter or digit for each of up to {most} balls"
        ));
    }
    Ok(Some(letters))
}
