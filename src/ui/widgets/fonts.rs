//! The font of a session, and whether this machine can draw its text.

use std::collections::BTreeSet;
use std::sync::{PoisonError, RwLockWriteGuard};

use iced::Font;
use iced::advanced::graphics::text::cosmic_text::{self, AttrsList, ShapeLine, Shaping, fontdb};
use iced::advanced::graphics::text::{FIRA_SANS_REGULAR, FontSystem, font_system, to_attributes};
use iced::font::{Style, Weight};

/// It is built in, and covers Latin, Greek and Cyrillic. The system's fonts fill in the rest.
pub const USUAL: Font = Font::with_name("Fira Sans");

const MAX_CHARACTERS_NAMED: usize = 5;

/// Why a session's text cannot be drawn.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FontError {
    #[error("the font {0} is missing or damaged")]
    Damaged(String),
    #[error(
        "this machine has no font for some of the session's text, such as {}. Install one (the \
         Noto fonts cover most scripts), or name a font file with `font` under [appearance]",
        with_codes(.0)
    )]
    MissingCharacters(Vec<char>),
}

/// Lists the system's fonts while the window opens.
pub fn preload() {
    std::thread::spawn(font_system);
}

pub fn load(name: &str, bytes: &[u8]) -> Result<Font, FontError> {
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

pub fn check<'a>(font: Font, texts: impl Iterator<Item = &'a str>) -> Result<(), FontError> {
    let unusual: BTreeSet<char> = texts
        .flat_map(str::chars)
        .filter(|character| !character.is_ascii() && !character.is_whitespace())
        .collect();
    // Most sessions need only the built-in font, and so need not wait for the system's.
    let mut built_in =
        cosmic_text::FontSystem::new_with_locale_and_db(String::new(), database(FIRA_SANS_REGULAR));
    let missing: Vec<char> = unusual
        .into_iter()
        .filter(|&character| !can_draw(&mut built_in, USUAL, character))
        .filter(|&character| !can_draw(system().raw(), font, character))
        .take(MAX_CHARACTERS_NAMED)
        .collect();
    if missing.is_empty() {
        Ok(())
    } else {
        Err(FontError::MissingCharacters(missing))
    }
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

fn with_codes(characters: &[char]) -> String {
    let with_code = |&character: &char| format!("{character} (U+{:04X})", u32::from(character));
    let named: Vec<String> = characters.iter().map(with_code).collect();
    named.join(", ")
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

fn can_draw(system: &mut cosmic_text::FontSystem, font: Font, character: char) -> bool {
    const TAB_WIDTH: u16 = 4;
    const NO_GLYPH: u16 = 0;
    let attributes = AttrsList::new(&to_attributes(font));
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
        assert!(check(USUAL, ["Größe, żółć, ığ, Привет…"].into_iter()).is_ok());
        let missing = check(USUAL, ["a \u{50000}"].into_iter()).unwrap_err();
        assert!(missing.to_string().contains("U+50000"));
        let damaged = load("own.ttf", b"\0\x01\0\0 cut short").unwrap_err();
        assert!(damaged.to_string().contains("own.ttf"));
    }
}
