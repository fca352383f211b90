//! The font of a session, and whether this machine can draw its text.

use std::collections::BTreeSet;
use std::sync::{PoisonError, RwLockWriteGuard};

use iced::Font;
use iced::advanced::graphics::text::cosmic_text::fontdb;
use iced::advanced::graphics::text::{
    FIRA_SANS_REGULAR, FontSystem, cosmic_text, font_system, to_attributes,
};

use crate::error::{Error, Result};

/// It is built in, and covers Latin, Greek and Cyrillic. The system's fonts fill in the rest.
pub const USUAL: Font = Font::with_name("Fira Sans");

/// Lists the system's fonts while the window opens.
pub fn preload() {
    std::thread::spawn(font_system);
}

pub fn load(name: &str, bytes: &[u8]) -> Result<Font> {
    let own = database(bytes);
    let face = own.faces().next().filter(|face| !face.families.is_empty());
    let face =
        face.ok_or_else(|| Error::Input(format!("the font {name} is missing or damaged")))?;
    system().load_font(bytes.to_vec().into());
    use iced::font::{Style, Weight::*};
    let weights = [
        Thin, ExtraLight, Light, Normal, Medium, Semibold, Bold, ExtraBold, Black,
    ];
    let style = match face.style {
        fontdb::Style::Normal => Style::Normal,
        fontdb::Style::Italic => Style::Italic,
        fontdb::Style::Oblique => Style::Oblique,
    };
    let weight = weights[usize::from(face.weight.0.clamp(100, 900) / 100 - 1)];
    Ok(Font {
        weight,
        style,
        ..Font::with_name(face.families[0].0.clone().leak())
    })
}

pub fn check<'a>(font: Font, texts: impl Iterator<Item = &'a str>) -> Result<()> {
    let unusual: BTreeSet<char> = texts
        .flat_map(str::chars)
        .filter(|c| !c.is_ascii() && !c.is_whitespace())
        .collect();
    // Most sessions need only the built-in font, and so need not wait for the system's to be listed.
    let mut built_in =
        cosmic_text::FontSystem::new_with_locale_and_db(String::new(), database(FIRA_SANS_REGULAR));
    let is_missing = |&character: &char| {
        !can_draw(&mut built_in, USUAL, character) && !can_draw(system().raw(), font, character)
    };
    let missing: Vec<char> = unusual.into_iter().filter(is_missing).take(5).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let codes = Vec::from_iter(
        missing
            .iter()
            .map(|&character| format!("{character} (U+{:04X})", character as u32)),
    );
    Err(Error::Failure(format!(
        "this machine has no font for some of the session's text, such as {}. Install one (the Noto fonts cover most \
         scripts), or name a font file with `font` under [appearance]",
        codes.join(", ")
    )))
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
    let attributes = cosmic_text::AttrsList::new(&to_attributes(font));
    let line = cosmic_text::ShapeLine::new(
        system,
        &character.to_string(),
        &attributes,
        cosmic_text::Shaping::Advanced,
        4,
    );
    line.spans
        .iter()
        .flat_map(|span| &span.words)
        .flat_map(|word| &word.glyphs)
        .all(|glyph| glyph.glyph_id != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_no_font_has_is_named() {
        assert!(check(USUAL, ["Größe, żółć, ığ, Привет…"].into_iter()).is_ok());
        assert!(
            check(USUAL, ["a \u{50000}"].into_iter())
                .unwrap_err()
                .to_string()
                .contains("U+50000")
        );
        assert!(
            load("own.ttf", b"\0\x01\0\0 cut short")
                .unwrap_err()
                .to_string()
                .contains("own.ttf")
        );
    }
}
