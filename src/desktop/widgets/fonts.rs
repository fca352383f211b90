//! Loads a session's font, and checks that this computer has a font for every character of its
//! text.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError, RwLockWriteGuard};

use iced::Font;
use iced::advanced::graphics::text::cosmic_text::{self, AttrsList, ShapeLine, Shaping, fontdb};
use iced::advanced::graphics::text::{FIRA_SANS_REGULAR, FontSystem, font_system, to_attributes};
use iced::font::{Style, Weight};

use crate::base::sync::lock;
use crate::engine::language::markdown;
use crate::study::{Fault, Location};

/// The default font, which is built into the program and covers Latin, Greek and Cyrillic. The
/// system's fonts supply all other characters.
pub const USUAL: Font = Font::with_name("Fira Sans");

const MAX_CHARACTERS_NAMED: usize = 5;

/// Unicode's private-use characters, which have a meaning only in the font that they were typed in.
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

/// Why a session's text cannot be drawn.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FontError {
    #[error("the font {0} is missing or damaged")]
    Damaged(String),
    #[error("{}", lines(.0))]
    MissingCharacters(Vec<Fault>),
}

/// Starts listing the system's fonts in the background, so that this happens while the window
/// opens.
pub fn preload() {
    std::thread::spawn(font_system);
}

/// Loads a font file. A font cannot be unloaded, so each is loaded only once.
pub fn load(name: &str, bytes: &[u8]) -> Result<Font, FontError> {
    static LOADED: Mutex<Vec<(Vec<u8>, Font)>> = Mutex::new(Vec::new());
    let mut loaded = lock(&LOADED);
    if let Some(&(_, font)) = loaded.iter().find(|(known, _)| known == bytes) {
        return Ok(font);
    }
    let font = load_anew(name, bytes)?;
    loaded.push((bytes.to_vec(), font));
    Ok(font)
}

fn load_anew(name: &str, bytes: &[u8]) -> Result<Font, FontError> {
    let own = database(bytes);
    let damaged = || FontError::Damaged(name.to_owned());
    let face = own.faces().next().ok_or_else(damaged)?;
    let (family, _language) = face.families.first().ok_or_else(damaged)?;
    system().load_font(bytes.to_vec().into());
    let style = match face.style {
        fontdb::Style::Normal => Style::Normal,
        fontdb::Style::Italic => Style::Italic,
        fontdb::Style::Oblique => Style::Oblique,
    };
    Ok(Font {
        weight: weight(face.weight),
        style,
        // iced keeps a font's name for as long as the program runs.
        ..Font::with_name(family.clone().leak())
    })
}

/// Returns a fault for each of the first few characters in the Markdown texts that no font can
/// draw. `own_fonts` are the study's font files, and `locate` finds a character in the session
/// file.
pub fn missing_characters<'a>(
    own_fonts: &[&[u8]],
    texts: impl Iterator<Item = &'a str>,
    locate: impl Fn(char) -> Location,
) -> Vec<Fault> {
    let shown: String = texts.map(|text| markdown::parse(text).words()).collect();
    let mut missing: BTreeSet<char> = shown
        .chars()
        .filter(|character| !character.is_ascii() && !character.is_whitespace())
        .collect();
    // Most sessions need only the built-in font, and so need not wait for the system's.
    let mut built_in = shaper(database(FIRA_SANS_REGULAR));
    missing.retain(|&character| !can_draw(&mut built_in, character));
    if missing.is_empty() {
        return vec![];
    }
    let mut available = shaper(installed_and(own_fonts));
    missing
        .into_iter()
        .filter(|&character| !can_draw(&mut available, character))
        .take(MAX_CHARACTERS_NAMED)
        .map(|character| Fault {
            location: locate(character),
            message: advice_on(character),
        })
        .collect()
}

/// Collects the installed fonts, the built-in font and the study's own fonts. Fonts that other
/// studies have loaded are left out, because a later run of the program would not have them.
fn installed_and(own_fonts: &[&[u8]]) -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    for face in system().raw().db().faces() {
        if !matches!(face.source, fontdb::Source::Binary(_)) {
            fonts.push_face_info(face.clone());
        }
    }
    for bytes in own_fonts.iter().chain(&[FIRA_SANS_REGULAR]) {
        fonts.load_font_data(bytes.to_vec());
    }
    fonts
}

fn advice_on(character: char) -> String {
    let code = u32::from(character);
    if PRIVATE_USE.contains(&character) {
        return format!(
            "the text has U+{code:04X}, a symbol that exists only in a font such as Wingdings and \
             was pasted in with the text: delete it, or type the symbol again"
        );
    }
    format!(
        "this machine has no font for some of the session's text: {character} (U+{code:04X}). \
         Install one (the Noto fonts cover most scripts), or name a font file with `font` under \
         [appearance]"
    )
}

fn weight(fontdb::Weight(number): fontdb::Weight) -> Weight {
    match number {
        ..200 => Weight::Thin,
        200..300 => Weight::ExtraLight,
        300..400 => Weight::Light,
        400..500 => Weight::Normal,
        500..600 => Weight::Medium,
        600..700 => Weight::Semibold,
        700..800 => Weight::Bold,
        800..900 => Weight::ExtraBold,
        900.. => Weight::Black,
    }
}

fn lines(faults: &[Fault]) -> String {
    let line = |Fault { location, message }: &Fault| match location {
        Location::WholeFile => message.clone(),
        Location::Line { number, .. } => format!("{message}. It is in line {number}"),
        Location::Table(place) => format!("{message}. It is in {place}"),
    };
    Vec::from_iter(faults.iter().map(line)).join("\n")
}

fn shaper(fonts: fontdb::Database) -> cosmic_text::FontSystem {
    cosmic_text::FontSystem::new_with_locale_and_db(String::new(), fonts)
}

fn database(font: &[u8]) -> fontdb::Database {
    let mut database = fontdb::Database::new();
    database.load_font_data(font.to_vec());
    database
}

fn system() -> RwLockWriteGuard<'static, FontSystem> {
    font_system()
        .write()
        .unwrap_or_else(PoisonError::into_inner)
}

/// Whether the default font, or any other font in `system`, has a glyph for the character.
fn can_draw(system: &mut cosmic_text::FontSystem, character: char) -> bool {
    const TAB_WIDTH: u16 = 4;
    const NO_GLYPH: u16 = 0;
    let attributes = AttrsList::new(&to_attributes(USUAL));
    let text = character.to_string();
    let line = ShapeLine::new(system, &text, &attributes, Shaping::Advanced, TAB_WIDTH);
    line.spans
        .iter()
        .flat_map(|span| &span.words)
        .flat_map(|word| &word.glyphs)
        .all(|glyph| glyph.glyph_id != NO_GLYPH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_no_font_has_is_named() {
        let missing = |text| missing_characters(&[], [text].into_iter(), |_| Location::WholeFile);
        assert_eq!(missing("\u{f0b7}\tGröße, żółć, ığ, Привет…"), []);
        assert!(missing("a \u{50000}")[0].message.contains("U+50000"));
        let damaged = load("own.ttf", b"\0\x01\0\0 cut short").unwrap_err();
        assert!(damaged.to_string().contains("own.ttf"));
    }
}
