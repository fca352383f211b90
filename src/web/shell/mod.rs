//! The files that make up the page, for a server or for a package. They are built into the program.

mod media;

use maud::{DOCTYPE, Markup, html};
pub use media::{Media, MediaFiles};

use crate::engine::language::{Phrase, markdown};
use crate::engine::plan::Setup;
use crate::player::palette::Palette;

/// Joins some of the page's scripts into one module.
macro_rules! script {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../page/assets/", $name))),+)
    };
}

pub const SERVED_SCRIPT: &str = script!("served.js", "page.js");
pub const ONE_PAGE_SCRIPT: &str = script!("packaged.js", "page.js");
pub const JATOS_SCRIPT: &str = script!("packaged.js", "jatos.js", "page.js");
pub const STYLE: &str = include_str!("../page/assets/page.css");
pub const PROGRAM: &[u8] = include_bytes!("../page/assets/page.wasm.gz");

/// The page's HTML. `head` must bring the style sheet and the script, and `tail` ends the body.
/// The page's title names neither the study nor the puzzle, since either could tell too much.
pub fn document(setup: &Setup, head: Markup, tail: Markup) -> String {
    let words = setup.words();
    let say = |phrase| markdown::parse_label(&words.get(phrase)).words();
    let palette = Palette::of(setup.appearance.theme);
    let direction = if words.is_right_to_left() {
        "rtl"
    } else {
        "ltr"
    };
    let page = html! {
        (DOCTYPE)
        html lang=(setup.language) dir=(direction)
            style={ "background:" (palette.background) ";color:" (palette.ink) } {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="robots" content="noindex";
                // A translator would change the study's wording, and the page under the script.
                meta name="google" content="notranslate";
                title { (say(Phrase::PageTitle)) }
                link rel="icon" href="data:,";
                (head)
            }
            body translate="no" {
                main {
                    h1 .unseen { (say(Phrase::PageTitle)) }
                    #screen data-unfit=(say(Phrase::BrowserUnfit))
                        data-framed=(say(Phrase::CannotSaveHere))
                        data-unreachable=(say(Phrase::NoConnection))
                        data-broken=(say(Phrase::CannotGoOn)) {
                        p .plain { (say(Phrase::Wait)) }
                        noscript { p .plain { (say(Phrase::BrowserUnfit)) } }
                    }
                    #stage aria-hidden="true" {}
                    p #news .unseen aria-live="polite" {}
                }
                (tail)
            }
        }
    };
    page.into_string()
}
