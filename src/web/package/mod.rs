//! Writes a study with its media as a package, to be run where this program's server is not: on
//! JATOS, from a single page, or on lab computers that share no drive.

mod disclosures;
mod error;
mod jatos;
mod obstacles;
mod page;
mod stations;

use std::fs;
use std::path::{Path, PathBuf};

use disclosures::disclosure;
pub use error::Error;
pub use obstacles::obstacles;

use crate::base::keyword::keyword_enum;
use crate::data::{Packaged, name};
use crate::engine::session::event::Delivery;
use crate::files::{create_parent, replace};
use crate::study::Protocol;
use page::{PROGRAM_FILE, Parts};

keyword_enum! {
    /// Where a package is to run.
    Target { Jatos, Page, Station }
}

/// What to package, and where to write it.
pub struct Request<'a> {
    /// The session file, and the study that has been read from it.
    pub file: &'a Path,
    pub protocol: &'a Protocol,
    pub target: Target,
    pub out: &'a Path,
    /// How many stations there are, if the target is stations.
    pub stations: usize,
}

/// A package that has been written.
pub struct Package {
    /// A line for the file, or for each station's folder.
    pub written: Vec<String>,
    /// What the researcher should know, and do next.
    pub notes: Vec<String>,
}

impl Target {
    /// The words that follow "packaged".
    pub fn purpose(self) -> &'static str {
        match self {
            Target::Jatos => "for JATOS",
            Target::Page => "as a page",
            Target::Station => "for stations",
        }
    }

    /// The usual name of a study's package.
    pub fn file_name(self, study: &str) -> String {
        let ending = match self {
            Target::Jatos => ".jzip",
            Target::Page => ".html",
            Target::Station => "-stations",
        };
        name::safe(study) + ending
    }
}

pub fn write(request: &Request) -> Result<Package, Error> {
    let Request {
        protocol, target, ..
    } = *request;
    let obstacles = obstacles(protocol, target);
    if !obstacles.is_empty() {
        return Err(Error::Unfit { target, obstacles });
    }
    let record = Packaged::of(protocol).ok_or(Error::BuiltIn)?;
    let delivery = match target {
        Target::Station => return stations::write(request, &record),
        Target::Jatos => Delivery::Jatos,
        Target::Page => Delivery::Page,
    };
    let out = file_to_write(request)?;
    let parts = Parts::of(protocol, record.random_for("study")?.uuid(), delivery);
    let (bytes, advice) = match delivery {
        Delivery::Jatos => (
            jatos::archive(protocol, &parts, &out)?,
            jatos::advice(protocol),
        ),
        _ => (parts.one_page(protocol), page::advice(protocol)),
    };
    record.keep_version(protocol)?;
    create_parent(&out)?;
    replace(&out, &bytes)?;
    let mut notes = advice;
    notes.push(disclosure(protocol));
    notes.push(format!(
        "keep {} beside the session file. It lets you collect this package's results after the \
         study has been edited",
        record.folder.display()
    ));
    let megabytes = bytes.len() as f64 / 1e6;
    Ok(Package {
        written: vec![format!("wrote {} ({megabytes:.1} MB)", out.display())],
        notes,
    })
}

/// Fails rather than replace any file but an earlier package.
fn file_to_write(request: &Request) -> Result<PathBuf, Error> {
    let mut out = request.out.to_owned();
    if out.is_dir() {
        out.push(request.target.file_name(&request.protocol.study));
    }
    let is_package = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(PROGRAM_FILE);
    let is_other_file = |bytes: Vec<u8>| !bytes.is_empty() && !is_package(bytes);
    if out.is_file() && fs::read(&out).is_ok_and(is_other_file) {
        return Err(Error::Occupied(out));
    }
    Ok(out)
}
