//! `[appearance]`: colours, sizes and the font.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::base::keyword::keyword_enum;
use crate::engine::tower::{MAX_DISKS, Puzzle};
use crate::files::media;
use crate::study::AssetKind;
use crate::study::reader::format::{
    Accepts, Custom, FLAG, Mapped, Number, Optional, OrOff, PATH, keyword, texts,
};
use crate::study::reader::{Entries, Node, Overrides, Reading, Section, TableKind, names, section};
use crate::study::source::Source;

const MAX_FONT_BYTES: u64 = 50_000_000;

/// How TrueType and OpenType fonts and their collections begin.
const FONT_SIGNATURES: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];

pub const KIND: TableKind = TableKind::new("appearance", || Appearance::KEYS.to_vec());

section! {
    /// How a session's screens look.
    Appearance {
        /// The colours of the screen. All meet WCAG AA.
        theme: Theme { key: "theme", format: THEME, default: Theme::Light }

        /// Scales all text.
        text_size: f32 {
            key: "text_size",
            format: Mapped(Number(0.75..=1.5), |size| size as f32),
            default: 1.0,
        }

        /// A list such as `["#0072B2", "#E69F00"]` goes from the smallest disk up.
        disk_colours: DiskColours {
            key: "disk_colours",
            format: texts("`distinct`, `uniform`, or a list of colours", disk_colours),
            default: DiskColours::Distinct,
        }

        /// Writes each disk's number on it, and each ball's in place of its letter.
        disk_numbers: bool { key: "disk_numbers", format: FLAG, default: false }

        /// Writes A, B, C and so on under the pegs.
        peg_labels: bool { key: "peg_labels", format: FLAG, default: true }

        /// Disks glide to their places.
        animation: bool { key: "animation", format: FLAG, default: true }

        /// A .ttf, .otf or .ttc file. Text that no font can draw is refused before the start.
        font: Option<String> { key: "font", format: Optional(PATH) }

        /// [The puzzle's guise](towers.md#skins), each with its own rules text. The data is the same.
        skin: Skin { key: "skin", format: keyword(), default: Skin::Disks }

        /// For the skin `pictures`: a picture for each disk, smallest first.
        pictures: Vec<String> {
            key: "pictures",
            format: texts("a list of up to 10 picture files", pictures),
            default: vec![],
        }

        /// A picture that fills the space behind the pegs.
        background: Option<String> { key: "background", format: OrOff(PATH) }
    }
}

keyword_enum! {
    /// A set of colours for the screen.
    Theme { Light, Dark, HighContrast }
}

keyword_enum! {
    /// How a board is drawn. `Disks` is the usual way, with balls in London.
    Skin { Disks, Reversed, Plates, Pictures }
}

impl Skin {
    /// London's balls have no sizes to reverse or to lay on plates.
    pub fn suits(self, puzzle: Puzzle) -> bool {
        let shows_sizes = matches!(self, Skin::Reversed | Skin::Plates);
        !shows_sizes || puzzle == Puzzle::Hanoi
    }
}

/// How the disks are coloured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiskColours {
    Distinct,
    Uniform,
    /// From the smallest disk up, repeated if there are more disks.
    Own(Vec<[u8; 3]>),
}

const THEME: Custom<Theme> = Custom {
    accepts: Accepts::OneOf(Theme::VARIANTS),
    read: theme,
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

fn attach_font(name: &str, source: &mut Source) -> Reading<()> {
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

fn pictures(node: &Node) -> Reading<Vec<String>> {
    let names = node.list(Node::path)?;
    if names.len() > MAX_DISKS.into() {
        return Err(format!("must list up to {MAX_DISKS} pictures"));
    }
    Ok(names)
}

fn theme(node: &Node) -> Reading<Theme> {
    if node.is_word("high-contrast") {
        return Ok(Theme::HighContrast);
    }
    node.keyword()
}

fn disk_colours(node: &Node) -> Reading<DiskColours> {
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
