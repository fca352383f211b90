//! One self-contained HTML page of what participants did.

mod chart;
mod error;
mod graph;
mod methods;
mod parts;
mod problems;
mod quality;
mod sessions;
mod statistics;
mod study;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

pub use error::Error;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sessions::EarlyDrawing;
use study::Study;

use crate::base::english::counted;
use crate::data::{Collection, CollectionOutcome, Member, Progress, Selection, outputs};
use crate::engine::measure::Scores;
use crate::engine::plan::Plan;
use crate::engine::session::event::Origin;
use crate::engine::tower::Puzzle;
use crate::files::{OnPath, absolute, draft, rename_onto, unless_gone, write_to_disk};
use crate::results::export;

/// Tells an earlier report, which may be replaced, from anybody else's file.
const SIGNATURE: &str = "Hanoi Lab report";
const SIGNATURE_WITHIN_BYTES: u64 = 500;

/// Writes the page on the selected sessions to `out`.
pub fn run(
    selection: &Selection,
    out: &Path,
    progress: Progress,
) -> Result<CollectionOutcome, Error> {
    selection.check_key_is_outside(out)?;
    check_unmixed(selection, out)?;
    check_replaceable(out)?;
    let folder = absolute(out).with_file_name("");
    draft::delete_abandoned_in(&folder)?;
    let collection = Collection::gather(selection)?;
    let mut sessions = Sessions::default();
    let early = EarlyDrawing::new(collection.members.len());
    let prepare = |member: &Member, scores| (early.draw(&scores), scores, member.plan());
    let outcome = collection.each(progress, prepare, |(drawing, scores, plan)| {
        sessions.add(scores, plan, drawing);
        Ok::<(), Error>(())
    })?;
    let page = page(&collection, &sessions, &outcome).into_string();

    collection.check_nobody_withdrew()?;
    outputs::remember(&selection.folder, out);
    let draft = export::create_draft(&folder, collection.layout.is_deidentified)?;
    let drafted = draft.path().join("report.html");
    write_to_disk(&drafted, page.as_bytes())
        .and_then(|()| rename_onto(&drafted, out))
        .cannot("write", out)?;
    if let Err(cause) = collection.check_nobody_withdrew() {
        unless_gone(fs::remove_file(out)).cannot("delete", out)?;
        return Err(cause.into());
    }
    Ok(outcome)
}

/// The sessions that could be read, by study, participant and visit.
#[derive(Default)]
struct Sessions {
    /// One for each visit. Every result rests on these alone.
    analysed: Vec<Scores>,
    /// The plan of each analysed session, where it can be read.
    plans: Vec<Option<Plan>>,
    /// The others of visits that were run more than once.
    superseded: Vec<Scores>,
    /// The drawings of the analysed sessions and then of the superseded, where they have been made.
    drawings: Vec<Option<String>>,
}

impl Sessions {
    fn add(&mut self, scores: Scores, plan: Option<Plan>, drawing: Option<String>) {
        if scores.is_superseded {
            self.superseded.push(scores);
            self.drawings.push(drawing);
        } else {
            self.drawings.insert(self.analysed.len(), drawing);
            self.analysed.push(scores);
            self.plans.push(plan);
        }
    }
}

/// A de-identified export's folder is going to be shared.
fn check_unmixed(selection: &Selection, out: &Path) -> Result<(), Error> {
    let out = absolute(out);
    let Some(shared) = out
        .parent()
        .filter(|folder| export::holds_export(folder, true))
    else {
        return Ok(());
    };
    if selection.deidentify.is_none() {
        return Err(Error::BesideDeidentified(shared.to_owned()));
    }
    Ok(selection.check_key_is_outside(shared)?)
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
    let tag = format!(r#"<meta name="generator" content="{SIGNATURE}"#);
    Ok(String::from_utf8_lossy(&start).contains(&tag))
}

fn page(collection: &Collection, all: &Sessions, outcome: &CollectionOutcome) -> Markup {
    let sessions = &all.analysed[..];
    let every_session: Vec<&Scores> = sessions.iter().chain(&all.superseded).collect();
    let studies = Study::each(collection, sessions, &all.plans, &all.superseded);
    let names: Vec<&str> = studies.iter().map(|study| study.name).collect();
    let is_deidentified = collection.layout.is_deidentified;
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
                @if is_deidentified {
                    p.note { "De-identified: codes stand for the IDs, and there are no dates, typed text or notes." }
                }
                nav {
                    a href="#study" { "Participants and results" }
                    a href="#reliability" { "Reliability" }
                    a href="#methods" { "Methods" }
                    a href="#quality" { "Data quality" }
                    a href="#problems" { "Problems" }
                    a href="#sessions" { "Sessions" }
                }
                div #study {
                    @for study in &studies {
                        (study::section(study))
                    }
                }
                div #reliability {
                    @for study in &studies {
                        (study::reliability::section(study))
                    }
                }
                div #methods {
                    @for study in &studies {
                        (methods::section(study))
                    }
                }
                (quality::section(&every_session, outcome, is_deidentified))
                (problems::section(sessions))
                (sessions::section(&every_session, &all.drawings))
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
