//! One self-contained HTML page of what participants did.

mod chart;
mod error;
mod estimate;
mod graph;
mod parts;
mod problems;
mod quality;
mod sessions;
mod study;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

pub use error::Error;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::english::counted;
use crate::files::OnPath;
use crate::measure::Scores;
use crate::session::event::Origin;
use crate::store::{self, Collection, Include, Remarks};
use crate::tower::Puzzle;

/// Tells an earlier report, which may be replaced, from anybody else's file.
const SIGNATURE: &str = "Hanoi Lab report";
const SIGNATURE_WITHIN_BYTES: u64 = 500;

/// Writes the page on the sessions in `folder` to `out`. `progress` is told how many sessions have
/// been read, and of how many.
pub fn run(
    folder: &Path,
    out: &Path,
    include: Include,
    progress: &dyn Fn(usize, usize),
) -> Result<Remarks, Error> {
    check_replaceable(out)?;
    let collection = Collection::gather(folder, include)?;
    let mut sessions = Vec::new();
    let remarks = collection.each(progress, |scores| {
        sessions.push(scores);
        Ok::<(), Error>(())
    })?;
    if let Some(parent) = out.parent() {
        fs::create_dir_all(parent).cannot("write", out)?;
    }
    store::replace(out, page(&sessions, &remarks).into_string().as_bytes())?;
    Ok(remarks)
}

fn check_replaceable(out: &Path) -> Result<(), Error> {
    if out.exists() && !is_report(out) {
        return Err(Error::NotAReport(out.to_owned()));
    }
    Ok(())
}

/// What cannot be read is not known to be a report, and so is kept.
pub fn is_report(path: &Path) -> bool {
    has_signature(path).unwrap_or(false)
}

fn has_signature(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let mut start = Vec::new();
    file.take(SIGNATURE_WITHIN_BYTES).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).contains(SIGNATURE))
}

fn page(sessions: &[Scores], remarks: &Remarks) -> Markup {
    let studies: Vec<&[Scores]> = sessions
        .chunk_by(|one, next| one.header.study == next.header.study)
        .collect();
    let names: Vec<&str> = studies
        .iter()
        .map(|study| study[0].header.study.as_str())
        .collect();
    let title = names.join(", ");
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content={ (SIGNATURE) " " (crate::VERSION) };
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "Hanoi Lab: " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (Puzzle::title(&parts::puzzles(sessions))) ": " (title) }
                (banner(sessions, Origin::Simulated, "Simulated data: no person made the moves of"))
                (banner(sessions, Origin::Pilot, "Pilot data: this includes"))
                nav {
                    a href="#study" { "Results" }
                    a href="#quality" { "Data quality" }
                    a href="#problems" { "Problems" }
                    a href="#sessions" { "Sessions" }
                }
                div #study {
                    @for study in &studies {
                        (study::section(study))
                    }
                }
                (quality::section(sessions, remarks))
                (problems::section(sessions))
                (sessions::section(sessions))
                footer { "Made by Hanoi Lab " (crate::VERSION) " from the sessions' logs." }
            }
        }
    }
}

/// A warning that ends in the number of sessions of this origin, if there are any.
fn banner(sessions: &[Scores], origin: Origin, warning: &str) -> Markup {
    let count = sessions
        .iter()
        .filter(|scores| scores.header.origin == origin)
        .count();
    html! {
        @if count > 0 {
            p.banner { (warning) " " (counted(count, "session")) "." }
        }
    }
}
