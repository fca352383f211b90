//! The Methods sentences about the sessions that ran in browsers. Their devices are nearly all
//! different, so they are summed up and not listed.

use super::numbers::{range, shares};
use super::variants::PlannedSession;
use crate::base::english::counted;
use crate::engine::measure::Scores;
use crate::engine::session::event::Device;

pub fn sentences(sessions: &[PlannedSession]) -> Vec<String> {
    let all = sessions.iter().map(|session| session.scores);
    let online = Vec::from_iter(all.filter(|scores| scores.apparatus.browser().is_some()));
    let sentences = [equipment(&online), windows(&online), breaks(&online)];
    sentences.into_iter().flatten().collect()
}

fn equipment(online: &[&Scores]) -> Option<String> {
    let browsers = || {
        online
            .iter()
            .filter_map(|scores| scores.apparatus.browser())
    };
    let devices = shares(browsers().map(|browser| match browser.device {
        Device::Computer => "computers",
        Device::Tablet => "tablets",
        Device::Phone => "phones",
    }))?;
    let is_of_version = |sign: char| sign.is_ascii_digit() || sign == ' ';
    let names = shares(browsers().map(|browser| browser.name.trim_end_matches(is_of_version)))?;
    let steps = range(browsers().map(|browser| browser.clock_step_ms.as_ms()))?;
    Some(format!(
        "The task ran in a web browser in {}, on {devices}, using {names}. The browser's clock had \
         steps of {steps} ms.",
        counted(online.len(), "session")
    ))
}

fn windows(online: &[&Scores]) -> Option<String> {
    let used = online.iter().flat_map(|scores| &scores.apparatus_used);
    let windows = Vec::from_iter(used.filter_map(|apparatus| apparatus.window));
    let widths = range(windows.iter().map(|window| window.width.round()))?;
    let heights = range(windows.iter().map(|window| window.height.round()))?;
    Some(format!(
        "The browser's window was {widths} CSS pixels wide and {heights} high."
    ))
}

fn breaks(online: &[&Scores]) -> Option<String> {
    online.first()?;
    let sessions = |has_any: fn(&Scores) -> bool| {
        counted(
            online.iter().filter(|scores| has_any(scores)).count(),
            "session",
        )
    };
    Some(format!(
        "The page was reloaded or opened again in {}. It was hidden during a trial, which paused \
         the trial and removed the board, in {}.",
        sessions(|scores| scores.resumes > 0),
        sessions(|scores| scores.times_hidden > 0)
    ))
}
