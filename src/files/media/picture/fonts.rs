//! The fonts for an SVG picture's text.

use std::sync::{Arc, LazyLock, OnceLock};

use resvg::usvg::FontResolver;
use resvg::usvg::fontdb::{Database, Family, ID};

use crate::files::media::Defect;

const SANS_SERIF: [&str; 4] = ["Arial", "Liberation Sans", "Noto Sans", "DejaVu Sans"];
const SERIF: [&str; 4] = [
    "Times New Roman",
    "Liberation Serif",
    "Noto Serif",
    "DejaVu Serif",
];
const MONOSPACE: [&str; 4] = [
    "Courier New",
    "Liberation Mono",
    "Noto Sans Mono",
    "DejaVu Sans Mono",
];

static SYSTEM_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| Arc::new(load()));

/// It lists the system's fonts only when the first text asks for one. `defect` is set if a text or
/// a character finds none.
pub fn resolver(defect: &OnceLock<Defect>) -> FontResolver<'_> {
    let select = FontResolver::default_font_selector();
    let fall_back = FontResolver::default_fallback_selector();
    let watched = |found: Option<ID>| {
        if found.is_none() {
            defect.get_or_init(|| Defect::NoFont);
        }
        found
    };
    FontResolver {
        select_font: Box::new(move |font, fonts| {
            *fonts = Arc::clone(&SYSTEM_FONTS);
            watched(select(font, fonts))
        }),
        select_fallback: Box::new(move |character, tried, fonts| {
            watched(fall_back(character, tried, fonts))
        }),
    }
}

/// Whether the bytes are a font that can be loaded.
pub fn is_whole_font(bytes: &[u8]) -> bool {
    let mut fonts = Database::new();
    fonts.load_font_data(bytes.to_vec());
    !fonts.is_empty()
}

/// Text is dropped if its generic family names a font that is not installed. Text in an unknown
/// family gets the serif one.
fn load() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let Some(any) = families(&fonts).min().map(str::to_owned) else {
        return fonts;
    };
    let sans_serif = installed(&fonts, Family::SansSerif, &SANS_SERIF).unwrap_or(any);
    let or_sans_serif =
        |generic, usual| installed(&fonts, generic, usual).unwrap_or_else(|| sans_serif.clone());
    let serif = or_sans_serif(Family::Serif, &SERIF);
    let monospace = or_sans_serif(Family::Monospace, &MONOSPACE);
    fonts.set_sans_serif_family(sans_serif);
    fonts.set_serif_family(serif);
    fonts.set_monospace_family(monospace);
    fonts
}

/// The first of the usual families that is installed, or else the system's own choice.
fn installed(fonts: &Database, generic: Family, usual: &[&str]) -> Option<String> {
    let mut wanted = usual.iter().copied().chain([fonts.family_name(&generic)]);
    let found = wanted.find(|&name| families(fonts).any(|family| family == name));
    found.map(str::to_owned)
}

fn families(fonts: &Database) -> impl Iterator<Item = &str> {
    let names = fonts.faces().flat_map(|face| &face.families);
    names.map(|(name, _language)| name.as_str())
}
