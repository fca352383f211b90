//! The main results of a study: a few sentences and one figure.

mod numbers;
mod outline;
mod question;
mod sentences;
mod warnings;

use outline::Outline;
pub use sentences::Statement;
use sentences::{COUNTING_WORDS, MeasureWords, PLAYING_WORDS};

use super::comparison::{self, Comparison, TrialFilter};
use super::contrasts::Contrasts;
use super::groups::Groups;
use super::series::Panel;
use super::session::SessionResult;
use crate::results::statistics::MIN_FOR_INTERVAL;

/// The kinds of scored trial, each with its measures. The first kind that a study has is compared.
const KINDS: [(TrialFilter, &[MeasureWords]); 2] = [
    (|trial| trial.is_scored, &PLAYING_WORDS),
    (|trial| trial.is_scored_count, &COUNTING_WORDS),
];

/// The figure shows the first two measures: the leading score and the time.
const PANELS: usize = 2;

pub const NOT_ADJUSTED: &str = "The differences are estimates, and their 95% confidence intervals \
    (CI) are not adjusted for their number. Where nothing truly differs, one in twenty will still \
    exclude zero.";

const NO_RESULTS: &str = "There are no results yet, because no trial could be scored. Practice \
    trials, demonstrations, trials with cued moves to follow, and interrupted or unfinished trials \
    are not scored.";

/// What a reader of a study's results wants to know first.
#[derive(Default)]
pub struct MainResults {
    /// How all participants did.
    pub overview: String,
    /// A paragraph for each question that the study's design asks.
    pub findings: Vec<Vec<Statement>>,
    /// What in this study's data could make the findings mislead, such as dropouts.
    pub warnings: Vec<String>,
    /// How to read the findings' intervals.
    pub note: Option<String>,
    /// The names of the figure's rows, which all of its panels share.
    pub rows: Vec<String>,
    pub panels: Vec<Panel>,
}

impl MainResults {
    /// `sessions` must be of one study, with one session for each visit of each participant, and be
    /// sorted by participant.
    pub fn of(sessions: &[&SessionResult]) -> MainResults {
        let groups = Groups::of(sessions.iter().map(|session| session.header.group.as_str()));
        let kinds =
            KINDS.map(|(is_wanted, words)| (comparison::blocks(sessions, is_wanted), words));
        let kinds = Vec::from_iter(kinds.iter().filter(|(blocks, _)| !blocks.is_empty()));
        let Some((blocks, words)) = kinds.first() else {
            return MainResults {
                overview: NO_RESULTS.to_owned(),
                ..MainResults::default()
            };
        };
        let overviews = kinds
            .iter()
            .map(|(blocks, words)| sentences::overview(blocks, words));
        let outline = Outline::of(&Contrasts::of(blocks, &groups), &groups);
        let has_visits = sessions.iter().any(|session| session.header.visit > 1);
        let findings = outline
            .questions
            .iter()
            .map(|question| sentences::finding(question, words, has_visits));
        let findings = Vec::from_iter(findings.filter(|statements| !statements.is_empty()));
        MainResults {
            overview: Vec::from_iter(overviews).join(" "),
            note: note(&findings),
            findings,
            warnings: warnings::about(sessions, &outline.whole, &groups),
            rows: comparison::labels(&outline.rows),
            panels: panels(&words[..PANELS], &outline.rows, &groups),
        }
    }
}

fn note(findings: &[Vec<Statement>]) -> Option<String> {
    findings.first()?;
    let has_intervals = findings
        .iter()
        .flatten()
        .any(|statement| statement.has_interval);
    Some(if has_intervals {
        format!(
            "{NOT_ADJUSTED} “No clear difference” means that the interval includes zero, which \
             does not show that there is no difference."
        )
    } else {
        format!(
            "There are no confidence intervals yet. One needs at least {MIN_FOR_INTERVAL} participants on \
             each side, with scores that vary."
        )
    })
}

fn panels(words: &[MeasureWords], rows: &[Comparison], groups: &Groups) -> Vec<Panel> {
    let panels = words
        .iter()
        .map(|words| Panel::of(&words.measure, rows, groups));
    panels.filter(Panel::has_values).collect()
}
