//! Finds the fonts for the text in an SVG picture, and checks that a font file can be loaded.

use std::sync::{Arc, LazyLock, OnceLock};

use resvg::usvg::FontResolver;
use resvg::usvg::fontdb::{Database, ID};

use crate::files::media::PictureFault;

static SYSTEM_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| Arc::new(load()));

/// Returns a font resolver that loads the system's fonts only when a text first needs one. The
/// resolver sets `fault` if it finds no font for a text or for a character.
pub fn resolver(fault: &OnceLock<PictureFault>) -> FontResolver<'_> {
    let select = FontResolver::default_font_selector();
    let fall_back = FontResolver::default_fallback_selector();
    let watched = |found: Option<ID>| {
        if found.is_none() {
            fault.get_or_init(|| PictureFault::NoFont);
        }
        found
    };
    FontResolver {
        select_font: Box::new(move |font, fonts| {
            *fonts = Arc::clone(&SYSTEM_FONTS);
            // usvg leaves a text out if neither its own family nor the serif family is installed.
            watched(select(font, fonts).or_else(|| Some(fonts.faces().next()?.id)))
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

fn load() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    #[cfg(target_os = "linux")]
    set_generic_families(&mut fonts);
    fonts
}

/// Asks fontconfig which fonts `serif`, `sans-serif` and `monospace` stand for. fontdb's own
/// choices are right for Windows and macOS, but on Linux it often names fonts that are not
/// installed.
#[cfg(target_os = "linux")]
fn set_generic_families(fonts: &mut Database) -> Option<()> {
    use fontconfig::{FC_FAMILY, Fontconfig, Pattern};

    let system = Fontconfig::new()?;
    let family = |generic| {
        let mut pattern = Pattern::new(&system);
        pattern.add_string(FC_FAMILY, generic);
        let font = pattern.font_match();
        font.get_string(FC_FAMILY).map(str::to_owned)
    };
    fonts.set_serif_family(family(c"serif")?);
    fonts.set_sans_serif_family(family(c"sans-serif")?);
    fonts.set_monospace_family(family(c"monospace")?);
    Some(())
}
