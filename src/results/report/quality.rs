//! The Data quality section: what an analyst should check before trusting a session's numbers.

use maud::{Markup, html};

use super::markup::{folded_if_long, session_name, table};
use crate::base::english::counted;
use crate::data::{DataSetOutcome, Note, Warning};
use crate::engine::measure::Scores;
use crate::engine::session::event::Window;

const BROWSER_TITLES: [&str; 8] = [
    "Session",
    "Browser",
    "Device",
    "System",
    "Window",
    "Clock step (ms)",
    "Reloads",
    "Hidden in a trial",
];

/// One session's rows in the section's tables.
pub struct Quality {
    /// The session's name, and what to check in it. `None` if there is nothing.
    concerns: Option<[String; 2]>,
    /// The cells under [`BROWSER_TITLES`], for a session that ran in a browser.
    browser: Option<[String; 8]>,
}

impl Quality {
    pub fn of(scores: &Scores) -> Quality {
        let name = session_name(&scores.header, scores.is_superseded);
        let mut concerns = scores.quality_flags();
        concerns.extend(scores.notes.iter().map(|note| format!("note: {note}")));
        Quality {
            concerns: (!concerns.is_empty()).then(|| [name.clone(), concerns.join("; ")]),
            browser: browser_row(name, scores),
        }
    }
}

pub fn section(sessions: &[&Quality], outcome: &DataSetOutcome, is_deidentified: bool) -> Markup {
    let rows = Vec::from_iter(
        sessions
            .iter()
            .filter_map(|session| session.concerns.as_ref()),
    );
    let browsers = Vec::from_iter(
        sessions
            .iter()
            .filter_map(|session| session.browser.as_ref()),
    );
    // A de-identified report shows no faults, because each fault names a session's folder, and a
    // folder's name has an ID and a date in it.
    let faults = if is_deidentified {
        &[]
    } else {
        &outcome.faults[..]
    };
    let is_shown = |note: &&Note| match note {
        // This note names a folder that has the ID of somebody who has withdrawn.
        Note::Withdrawn(_) => false,
        _ => note.is_anonymous() || !is_deidentified,
    };
    let notes: Vec<&Note> = outcome.notes.iter().filter(is_shown).collect();
    let on_sessions = outcome
        .notes
        .iter()
        .filter(|note| !matches!(note, Note::NewKey(_)));
    let withheld = on_sessions.count() - notes.len() + outcome.faults.len() - faults.len();
    html! {
        h2 #quality { "Data quality" }
        @if rows.is_empty() {
            p {
                "No session needs a closer look. None was interrupted or resumed, lost the "
                "window's focus, failed a check, or had implausible latencies, times delayed by a "
                "stall, or imprecise timing."
            }
        } @else {
            @let table = table("quality", &["Session", "What to check"], rows.iter().copied());
            (folded_if_long("Show the sessions that need a closer look", rows.len(), table))
        }
        @if !browsers.is_empty() {
            p { (counted(browsers.len(), "session")) " ran in a browser." }
            @let table = table("browsers", &BROWSER_TITLES, browsers.iter().copied());
            (folded_if_long("Show each browser", browsers.len(), table))
        }
        ul {
            @for fault in faults {
                li {
                    strong { "Could not be used: " }
                    (fault.to_string())
                }
            }
            @for note in notes {
                li { "Note: " (note.to_string()) (remedy(note)) }
            }
            @if withheld > 0 {
                li {
                    "This list leaves out " (counted(withheld, "note"))
                    " that would name a person or a folder."
                }
            }
        }
    }
}

/// Describes the browser of a session's last sitting.
fn browser_row(name: String, scores: &Scores) -> Option<[String; 8]> {
    let apparatus = &scores.apparatus;
    let browser = apparatus.browser()?;
    let size = |window: Window| format!("{:.0} × {:.0}", window.width, window.height);
    Some([
        name,
        browser.name.clone(),
        browser.device.to_string(),
        apparatus.computer.system.clone().unwrap_or_default(),
        apparatus.window.map(size).unwrap_or_default(),
        browser.clock_step_ms.as_ms().to_string(),
        scores.resumes.to_string(),
        scores.times_hidden.to_string(),
    ])
}

/// Says what can be done about a note. The remedy names neither a flag nor a button, because a
/// report can be made from the command line or from the window.
fn remedy(note: &Note) -> &'static str {
    match note {
        Note::PilotsLeftOut(_) | Note::SimulatedLeftOut(_) | Note::ExcludedLeftOut(_) => {
            " (the report can be made again with them included)"
        }
        Note::Session {
            warning: Warning::Cut,
            ..
        } => ". The session can be resumed",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_about_sessions_that_were_left_out_says_that_they_can_be_included() {
        let outcome = DataSetOutcome {
            notes: vec![Note::PilotsLeftOut(2)],
            ..DataSetOutcome::default()
        };
        let html = section(&[], &outcome, false).into_string();
        let note = "left out 2 pilot sessions (the report can be made again with them included)";
        assert!(html.contains(note), "{html}");
    }
}
