//! The page's own files, as the server offers them.

use maud::html;

use crate::base::digest::sha256;
use crate::engine::plan::Setup;
use crate::web::shell::{self, PROGRAM, SERVED_SCRIPT, STYLE};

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
    let [script, style] = [SERVED_SCRIPT, STYLE].map(str::as_bytes);
    let version = sha256(&[script, style, PROGRAM].concat());
    let file = |extension, media_type, bytes| PublicFile {
        path: format!("page-{version:.12}.{extension}"),
        media_type,
        is_gzipped: extension == "wasm",
        bytes,
    };
    [
        file("js", "text/javascript; charset=utf-8", script),
        file("css", "text/css; charset=utf-8", style),
        file("wasm", "application/wasm", PROGRAM),
    ]
}

/// The HTML that a link opens. Its addresses are relative, so that a proxy may put it on any path.
pub fn index(setup: &Setup, [script, style, program]: &[PublicFile; 3]) -> String {
    let head = html! {
        link rel="stylesheet" href=(style.path);
        link #program rel="preload" as="fetch" crossorigin href=(program.path);
        script type="module" src=(script.path) {}
    };
    shell::document(setup, head, html! {})
}
