//! The archive that JATOS imports: one folder of files, and one description of the study.

use std::io::{Cursor, Write};
use std::path::Path;

use maud::html;
use serde_json::{Value, json};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::page::{Parts, document};
use crate::base::random::Random;
use crate::files::{FileError, OnPath};
use crate::study::Protocol;
use crate::web::shell::JATOS_SCRIPT;

const PAGE_FILE: &str = "index.html";

/// The kinds of link that the study's batch allows. A general link that works only once is left
/// out, because it would shut out somebody who has closed the page.
const WORKER_TYPES: [&str; 4] = [
    "Jatos",
    "PersonalSingle",
    "PersonalMultiple",
    "GeneralMultiple",
];

/// `out` is named in an error.
pub fn archive(protocol: &Protocol, parts: &Parts, out: &Path) -> Result<Vec<u8>, FileError> {
    // A participant's browser can see the folder's name, so it does not name the study.
    let folder = format!("hanoi-{:.8}", parts.id.to_string());
    let head = html! { script src="jatos.js" {} };
    // JATOS lets a browser keep any file but the HTML, so the study itself goes in there.
    let page = document(protocol, head, JATOS_SCRIPT, [&parts.bundle].into_iter());
    let description = description(protocol, parts, &folder).to_string();
    let write = || -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let deflated = SimpleFileOptions::default();
        let stored = deflated.compression_method(CompressionMethod::Stored);
        zip.start_file(format!("{folder}.jas"), deflated)?;
        zip.write_all(description.as_bytes())?;
        zip.start_file(format!("{folder}/{PAGE_FILE}"), deflated)?;
        zip.write_all(page.as_bytes())?;
        for (name, bytes) in &parts.others {
            zip.start_file(format!("{folder}/{name}"), stored)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().cannot("write", out)
}

/// An import replaces the study that has the same UUID, and the same goes for its component.
fn description(protocol: &Protocol, parts: &Parts, folder: &str) -> Value {
    let uuid_of = |part| Random::new(0, &[&parts.id.to_string(), part]).uuid();
    json!({
        "version": "3",
        "data": {
            "uuid": parts.id,
            // JATOS refuses a title that looks like HTML, and its database may refuse an emoji.
            "title": protocol.study.replace(|sign| matches!(sign, '<' | '>' | '\u{10000}'..), "_"),
            "dirName": folder,
            "active": true,
            "groupStudy": false,
            "linearStudy": false,
            "endRedirectUrl": null,
            "componentList": [{
                "uuid": uuid_of("component"),
                "title": "Session",
                "htmlFilePath": PAGE_FILE,
                "reloadable": true,
                "active": true,
            }],
            "batchList": [{
                "uuid": uuid_of("batch"),
                "title": "Default",
                "active": true,
                "allowedWorkerTypes": WORKER_TYPES,
            }],
        },
    })
}

pub fn advice(protocol: &Protocol) -> Vec<String> {
    vec![format!(
        "import the archive into JATOS, and give out its General Multiple link, to which ?{}=ID may \
         be added. A run that you start inside JATOS is a pilot. To collect, export all results as \
         a JATOS Results Archive",
        protocol.online.id_from
    )]
}
