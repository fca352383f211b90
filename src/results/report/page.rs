//! The HTML page as a whole: its head, its banners and the order of its sections.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::signature::SIGNATURE;
use super::study::{self, StudyData};
use super::{methods, played, problems, quality, sessions};
use crate::base::english::counted;
use crate::data::{DataSet, DataSetOutcome};
use crate::engine::measure::Scores;
use crate::engine::plan::Plan;
use crate::engine::session::event::Origin;
use crate::engine::tower::Puzzle;

const SIMULATED_WARNING: &str = "Simulated data: a program, not a person, made the moves in";
const PILOT_WARNING: &str = "Pilot data: this report includes pilot runs, which make up";

/// The sessions that could be read, sorted by study, participant and visit.
#[derive(Default)]
pub struct Sessions {
    /// One session for each visit of each participant. All results are computed from these sessions
    /// alone.
    analysed: Vec<Scores>,
    /// The plan of each analysed session, or `None` where the plan cannot be read.
    plans: Vec<Option<Plan>>,
    /// The sessions that the results leave out because another session of the same visit is used
    /// instead.
    superseded: Vec<Scores>,
    /// The HTML of each analysed session and then of each superseded one, or `None` where a session
    /// has not been drawn yet.
    drawings: Vec<Option<String>>,
}

impl Sessions {
    pub fn add(&mut self, scores: Scores, plan: Option<Plan>, drawing: Option<String>) {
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

pub fn render(data_set: &DataSet, all: &Sessions, outcome: &DataSetOutcome) -> Markup {
    let sessions = &all.analysed[..];
    let every_session: Vec<&Scores> = sessions.iter().chain(&all.superseded).collect();
    let studies = StudyData::each(data_set, sessions, &all.plans, &all.superseded);
    let names: Vec<&str> = studies.iter().map(|study| study.name).collect();
    let is_deidentified = data_set.layout.is_deidentified;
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
                h1 { (Puzzle::title(&played::puzzles(sessions))) ": " (title) }
                (banner(sessions, Origin::Simulated, SIMULATED_WARNING))
                (banner(sessions, Origin::Pilot, PILOT_WARNING))
                @if is_deidentified {
                    p.note {
                        "This report is de-identified: IDs are replaced by codes, and dates and "
                        "notes are left out. So are typed answers, unless they were kept on "
                        "purpose or are numbers in a narrow range."
                    }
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

/// Renders a banner if any sessions have this origin. The number of those sessions completes the
/// sentence that `warning` begins.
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
