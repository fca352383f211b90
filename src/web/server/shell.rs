//! The files that make up the page. They are built into the program.

use maud::{DOCTYPE, html};

use crate::base::digest::sha256;
use crate::engine::language::{Phrase, markdown};
use crate::engine::plan::Setup;
use crate::player::palette::Palette;

const SCRIPT: &[u8] = include_bytes!("../page/assets/page.js");
const STYLE: &[u8] = include_bytes!("../page/assets/page.css");
const PROGRAM: &[u8] = include_bytes!("../page/assets/page.wasm.gz");

/// A file that anybody may fetch.
#[derive(Clone)]
pub struct PublicFile {
    pub path: String,
    pub media_type: &'static str,
    pub is_gzipped: bool,
    pub bytes: &'static [u8],
}

/// The page's files. Each has a hash of them all in its name, so that a browser may keep it for ever.
pub fn files() -> [PublicFile; 3] {
    let version = sha256(&[SCRIPT, STYLE, PROGRAM].concat());
    let file = |extension, media_type, bytes| PublicFile {
        path: format!("page-{version:.12}.{extension}"),
        media_type,
        is_gzipped: extension == "wasm",
        bytes,
    };
    [
        file("js", "text/javascript; charset=utf-8", SCRIPT),
        file("css", "text/css; charset=utf-8", STYLE),
        file("wasm", "application/wasm", PROGRAM),
    ]
}

/// The HTML that a link opens. Its addresses are relative, so that a proxy may put it on any path.
/// The page's title names neither the study nor the puzzle, since either could tell too much.
pub fn index(setup: &Setup, [script, style, program]: &[PublicFile; 3]) -> String {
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
                link rel="stylesheet" href=(style.path);
                link #program rel="preload" as="fetch" crossorigin href=(program.path);
                script type="module" src=(script.path) {}
            }
            body translate="no" {
                main {
                    h1 .unseen { (say(Phrase::PageTitle)) }
                    #screen data-unfit=(say(Phrase::BrowserUnfit))
                        data-unreachable=(say(Phrase::NoConnection))
                        data-broken=(say(Phrase::CannotGoOn)) {
                        p .plain { (say(Phrase::Wait)) }
                        noscript { p .plain { (say(Phrase::BrowserUnfit)) } }
                    }
                    #stage aria-hidden="true" {}
                    p #news .unseen aria-live="polite" {}
                }
            }
        }
    };
    page.into_string()
}
