//! One self-contained HTML page of what participants did.

mod chart;
mod estimate;
mod graph;
mod measures;
mod problems;
mod quality;
mod sessions;
mod study;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::english::counted;
use crate::error::{Error, OnPath, Result};
use crate::measure::Scores;
use crate::session::event::{Header, Origin};
use crate::store::{self, Collection, Include, Remarks};

/// Tells an earlier report, which may be replaced, from anybody else's file.
const SIGNATURE: &str = "Hanoi Lab report";

const MAX_PROBLEMS: usize = 30;

pub fn run(
    folder: &Path,
    out: &Path,
    include: Include,
    progress: &dyn Fn(usize, usize),
) -> Result<Remarks> {
    check_replaceable(out)?;
    let mut sessions = Vec::new();
    let remarks = Collection::gather(folder, include)?.each(progress, |scores| {
        sessions.push(scores);
        Ok(())
    })?;
    out.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .cannot("write", out)?;
    store::replace(out, page(&sessions, &remarks).into_string().as_bytes())?;
    Ok(remarks)
}

fn check_replaceable(out: &Path) -> Result<()> {
    let mut start = Vec::new();
    let _ = fs::File::open(out).and_then(|file| file.take(500).read_to_end(&mut start));
    if out.exists() && !String::from_utf8_lossy(&start).contains(SIGNATURE) {
        return Err(Error::Input(format!(
            "{} exists and is not a report: choose another name",
            out.display()
        )));
    }
    Ok(())
}

fn page(sessions: &[Scores], remarks: &Remarks) -> Markup {
    let studies: Vec<&[Scores]> = sessions
        .chunk_by(|a, b| a.header.study == b.header.study)
        .collect();
    let names =
        Vec::from_iter(studies.iter().map(|study| study[0].header.study.as_str())).join(", ");
    let banners = [
        (
            Origin::Simulated,
            "Simulated data: no person made the moves of",
        ),
        (Origin::Pilot, "Pilot data: this includes"),
    ];
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content={ (SIGNATURE) " " (crate::VERSION) };
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "Hanoi Lab: " (names) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Tower of Hanoi: " (names) }
                @for (origin, words) in banners {
                    @let count = sessions.iter().filter(|scores| scores.header.origin == origin).count();
                    @if count > 0 { p.banner { (words) " " (counted(count, "session")) "." } }
                }
                nav {
                    a href="#study" { "Results" } a href="#quality" { "Data quality" }
                    a href="#problems" { "Problems" } a href="#sessions" { "Sessions" }
                }
                div #study { @for study in &studies { (study::section(study)) } }
                (quality::section(sessions, remarks))
                (problems::section(sessions))
                (sessions::section(sessions))
                footer { "Made by Hanoi Lab " (crate::VERSION) " from the sessions' logs." }
            }
        }
    }
}

/// `svg` has been escaped by whatever drew it.
fn figure(svg: String, caption: impl maud::Render) -> Markup {
    html! {
        figure {
            (PreEscaped(svg))
            figcaption { (caption) " " a.save href="#" download="figure.svg" onclick=(SAVE) { "Save SVG" } }
        }
    }
}

const SAVE: &str = "href='data:image/svg+xml,'+\
                    encodeURIComponent(new XMLSerializer().serializeToString(parentNode.previousSibling))";

fn table<Row: IntoIterator<Item: maud::Render>>(
    class: &str,
    header: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> Markup {
    html! {
        table class=(class) {
            thead { tr { @for title in header { th { (title) } } } }
            tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
        }
    }
}

fn most_played<Key, Trials>(
    problems: BTreeMap<Key, Trials>,
    count: impl Fn(&Trials) -> usize,
) -> Vec<(Key, Trials)> {
    let mut problems = Vec::from_iter(problems);
    problems.sort_by_key(|(_, trials)| Reverse(count(trials)));
    problems.truncate(MAX_PROBLEMS);
    problems
}

fn session_name(scores: &Scores) -> String {
    let Header {
        participant_id,
        visit,
        origin,
        ..
    } = &scores.header;
    match origin {
        Origin::Participant | Origin::Imported => format!("{participant_id}, visit {visit}"),
        Origin::Pilot | Origin::Simulated => format!("{participant_id}, visit {visit} ({origin})"),
    }
}

fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("–".into(), |value| format!("{value:.decimals$}"))
}
