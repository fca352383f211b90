//! The page as a package has it, and the package that is a single HTML file.

use std::io::Read;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::GzEncoder;
use maud::{Markup, PreEscaped, html};
use serde_json::json;
use uuid::Uuid;

use crate::engine::session::event::Delivery;
use crate::study::Protocol;
use crate::web::protocol::Bundle;
use crate::web::shell::{self, Media, ONE_PAGE_SCRIPT, PROGRAM, STYLE};

/// The names by which packaged.js asks for these two. Both are gzipped, but a name in .gz would
/// make some servers say so, and a browser would then unpack them too early.
pub const PROGRAM_FILE: &str = "program.bin";
const BUNDLE_FILE: &str = "bundle.bin";

/// A single page can ask nothing of any host.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src \
                      'unsafe-inline'; img-src blob: data:; connect-src data:; base-uri 'none'";

/// A file that the page loads, with its name.
pub type Part = (String, Arc<[u8]>);

/// All that a packaged page loads.
pub struct Parts {
    pub id: Uuid,
    pub bundle: Part,
    /// The WebAssembly and the media.
    pub others: Vec<Part>,
}

impl Parts {
    pub fn of(protocol: &Protocol, id: Uuid, delivery: Delivery) -> Parts {
        let media = Media::of_study(protocol);
        let bundle = Bundle {
            id,
            delivery,
            version: protocol.source.fingerprint(),
            study: protocol.blueprint.clone(),
            media: media.list,
        };
        let mut packed = Vec::new();
        GzEncoder::new(json!(bundle).to_string().as_bytes(), Compression::default())
            .read_to_end(&mut packed)
            .expect("reading from memory cannot fail");
        let mut others = vec![(PROGRAM_FILE.into(), PROGRAM.into())];
        let files = media.files.into_iter();
        others.extend(files.map(|(sha256, bytes)| (format!("media/{sha256}"), bytes)));
        Parts {
            id,
            bundle: (BUNDLE_FILE.into(), packed.into()),
            others,
        }
    }

    pub fn one_page(&self, protocol: &Protocol) -> Vec<u8> {
        let head = html! { meta http-equiv="Content-Security-Policy" content=(POLICY); };
        let inside = [&self.bundle].into_iter().chain(&self.others);
        document(protocol, head, ONE_PAGE_SCRIPT, inside).into_bytes()
    }
}

/// The page's HTML, with its style sheet, a script and some of its files inside it.
pub fn document<'a>(
    protocol: &Protocol,
    head: Markup,
    script: &str,
    inside: impl Iterator<Item = &'a Part>,
) -> String {
    let head = html! {
        meta name="referrer" content="no-referrer";
        (head)
        style { (PreEscaped(STYLE)) }
    };
    let tail = html! {
        @for (name, bytes) in inside {
            script id=(name) type="application/octet-stream" { (PreEscaped(BASE64_STANDARD.encode(bytes))) }
        }
        script type="module" { (PreEscaped(script)) }
    };
    shell::document(&protocol.setup, head, tail)
}

pub fn advice(protocol: &Protocol) -> Vec<String> {
    let mut notes = vec![
        "send the file to your participants, or put it on a course site. At the end it saves a \
         file, which each of them hands in for you to collect"
            .to_owned(),
    ];
    if protocol.has_anything_to_balance() {
        notes.push(
            "a page cannot know of other participants, so each group and order of blocks is drawn \
             at random, and they will not be equally large"
                .into(),
        );
    }
    notes
}
