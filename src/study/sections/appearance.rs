//! Reads `[appearance]`, and loads the font and the pictures that it names.

use crate::engine::plan::{Appearance, DiskColours, with_appearance_keys};
use crate::engine::tower::MAX_DISKS;
use crate::files::media;
use crate::study::AssetKind;
use crate::study::reader::format::{FLAG, Mapped, Number, Optional, OrOff, PATH, keyword, texts};
use crate::study::reader::{
    Entries, Node, Overrides, Parsed, Section, TableKind, impl_section, names,
};
use crate::study::source::Source;

const MAX_FONT_BYTES: u64 = 50_000_000;

/// The first bytes of a TrueType font, an OpenType font or a font collection.
const FONT_SIGNATURES: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];

pub const KIND: TableKind = TableKind::new("appearance", || Appearance::KEYS.to_vec());

with_appearance_keys!(impl_section);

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
    let wanted = format!(
        "must be \"distinct\", \"uniform\" or a list of up to {MAX_DISKS} colours such as \
         \"#0072B2\""
    );
    match node.list(|item| hex_colour(&item.text()?).ok_or_else(|| wanted.clone())) {
        Ok(colours) if colours.len() <= MAX_DISKS.into() => Ok(DiskColours::Own(colours)),
        _ => Err(wanted),
    }
}

fn hex_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().strip_prefix('#')?;
    if digits.len() != 6 || digits.starts_with('+') {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}
