//! The report as a whole: what it keeps of each session, its banners and the order of its sections.

use maud::{Markup, html};
use rayon::prelude::*;

use super::methods::{self, SessionFacts};
use super::problems::{self, AllPaths};
use super::quality::{self, Quality};
use super::sessions::{self, Drawings};
use super::study::{self, StudyData};
use super::{frame, main_results, played};
use crate::base::english::counted;
use crate::data::{DataSet, DataSetOutcome, Member};
use crate::engine::measure::{Layout, Scores};
use crate::engine::session::event::Origin;
use crate::engine::tower::Puzzle;
use crate::results::analysis::session::SessionResult;

const SIMULATED_WARNING: &str = "Simulated data: a program, not a person, made the moves in";
const PILOT_WARNING: &str = "Pilot data: this report includes pilot runs, which make up";

/// What the report keeps of one session. The single moves and the plan are let go, because those of
/// a large study would fill the memory.
pub struct Entry {
    result: SessionResult,
    facts: SessionFacts,
    quality: Quality,
    /// The columns of the questions that were asked before the first block.
    fields: Vec<String>,
    /// The HTML of the session's trials, unless the page has no room for it.
    drawing: Option<String>,
}

/// All that the report is made from.
#[derive(Default)]
pub struct Contents {
    /// The sessions that could be read, sorted by study, participant and visit.
    entries: Vec<Entry>,
    paths: AllPaths,
}

impl Entry {
    pub fn of<'a>(
        member: &'a Member,
        scores: &Scores,
        layout: &Layout,
        drawings: &Drawings<'a>,
    ) -> Entry {
        let fields = scores.fields(layout).into_iter();
        Entry {
            result: SessionResult::of(scores),
            facts: SessionFacts::of(scores, member.plan().as_ref()),
            quality: Quality::of(scores),
            fields: fields.map(|(column, _)| column.name.into_owned()).collect(),
            drawing: drawings.draw(member, scores),
        }
    }

    /// Whether the results use this session. They use one for each visit of each participant.
    fn is_analysed(&self) -> bool {
        !self.result.is_superseded
    }
}

impl Contents {
    pub fn add(&mut self, entry: Entry, scores: &Scores) {
        if entry.is_analysed() {
            self.paths.add(scores);
        }
        self.entries.push(entry);
    }
}

/// The sections that each study has.
struct StudySections {
    main_results: Markup,
    results: Markup,
    participants: Markup,
    reliability: Markup,
    methods: Markup,
}

impl StudySections {
    fn of(study: &StudyData, entries: &[Entry], is_only_study: bool) -> StudySections {
        let analysed = entries.iter().filter(|entry| entry.is_analysed());
        let facts = Vec::from_iter(analysed.map(|entry| &entry.facts));
        let titled = |title: &str, content: Markup| {
            html! {
                h2 { (title) @if !is_only_study { " of " (study.name) } }
                (content)
            }
        };
        let (results, reliability) = rayon::join(
            || study::results(study),
            || study::reliability::section(study),
        );
        StudySections {
            main_results: titled("Main results", main_results::section(&study.sessions)),
            results: titled("Results", results),
            participants: titled("Participants", study::participants(study)),
            reliability: titled("Reliability", reliability),
            methods: titled("Methods", methods::section(study, &facts)),
        }
    }
}

fn study_data<'a>(data_set: &'a DataSet, entries: &'a [Entry]) -> StudyData<'a> {
    let sessions = entries.iter().map(|entry| &entry.result);
    let fields = entries.iter().flat_map(|entry| &entry.fields);
    StudyData::new(data_set, sessions.collect(), fields.collect())
}

pub fn render(data_set: &DataSet, contents: &Contents, outcome: &DataSetOutcome) -> Markup {
    let entries = &contents.entries;
    let by_study =
        entries.chunk_by(|one, next| one.result.header.study == next.result.header.study);
    let studies = Vec::from_iter(by_study.map(|entries| (study_data(data_set, entries), entries)));
    let sections: Vec<StudySections> = studies
        .par_iter()
        .map(|(study, entries)| StudySections::of(study, entries, studies.len() == 1))
        .collect();
    let of_each_study = |id: &str, section_of: fn(&StudySections) -> &Markup| {
        html! {
            div id=(id) { @for sections in &sections { (section_of(sections)) } }
        }
    };
    let analysed = Vec::from_iter(studies.iter().flat_map(|(study, _)| study.sessions.clone()));
    let qualities = Vec::from_iter(entries.iter().map(|entry| &entry.quality));
    let drawn = Vec::from_iter(
        entries
            .iter()
            .map(|entry| (&entry.result, entry.drawing.as_deref())),
    );
    let title = Vec::from_iter(studies.iter().map(|(study, _)| study.name)).join(", ");
    let is_deidentified = data_set.layout.is_deidentified;
    let content = html! {
        h1 { (Puzzle::title(&played::puzzles(&analysed))) ": " (title) }
        (banner(&analysed, Origin::Simulated, SIMULATED_WARNING))
        (banner(&analysed, Origin::Pilot, PILOT_WARNING))
        (navigation())
        (of_each_study("main", |study| &study.main_results))
        @if is_deidentified {
            p.note {
                "This report is de-identified: IDs are replaced by codes, and dates and "
                "notes are left out. So are typed answers, unless they were kept on "
                "purpose or are numbers in a narrow range."
            }
        }
        (of_each_study("participants", |study| &study.participants))
        (of_each_study("results", |study| &study.results))
        (of_each_study("reliability", |study| &study.reliability))
        (of_each_study("methods", |study| &study.methods))
        (quality::section(&qualities, outcome, is_deidentified))
        (problems::section(&analysed, &contents.paths))
        (sessions::section(&drawn))
    };
    frame::page(&title, "report", is_deidentified, &content)
}

fn navigation() -> Markup {
    html! {
        nav {
            a href="#participants" { "Participants" }
            a href="#results" { "Results" }
            a href="#reliability" { "Reliability" }
            a href="#methods" { "Methods" }
            a href="#quality" { "Data quality" }
            a href="#problems" { "Problems" }
            a href="#sessions" { "Sessions" }
        }
    }
}

/// Renders a banner if any sessions have this origin. The number of those sessions completes the
/// sentence that `warning` begins.
fn banner(sessions: &[&SessionResult], origin: Origin, warning: &str) -> Markup {
    let count = sessions
        .iter()
        .filter(|session| session.header.origin == origin)
        .count();
    html! {
        @if count > 0 {
            p.banner { (warning) " " (counted(count, "session")) "." }
        }
    }
}
