//! The Methods sentences about the sessions that ran in browsers. Their devices are nearly all
//! different, so they are summed up and not listed.

use super::numbers::{range, shares};
use super::variants::PlannedSession;
use crate::base::english::counted;
use crate::engine::measure::Scores;
use crate::engine::session::event::{Delivery, Device};

pub fn sentences(sessions: &[PlannedSession]) -> Vec<String> {
    let all = sessions.iter().map(|session| session.scores);
    let online = Vec::from_iter(all.filter(|scores| scores.apparatus.browser().is_some()));
    let sentences = [equipment, windows, packages, draws, breaks].map(|sentence| sentence(&online));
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

fn packages(online: &[&Scores]) -> Option<String> {
    let kinds = [
        (Delivery::Jatos, "through JATOS"),
        (Delivery::Page, "as a file that the participant handed in"),
    ];
    let ways = Vec::from_iter(kinds.into_iter().filter_map(|(delivery, way)| {
        let is_of_kind = |scores: &&&Scores| scores.header.delivery == Some(delivery);
        let count = online.iter().filter(is_of_kind).count();
        (count > 0).then(|| format!("{way} for {}", counted(count, "session")))
    }));
    (!ways.is_empty()).then(|| format!("The data came {}.", ways.join(", and ")))
}

fn draws(online: &[&Scores]) -> Option<String> {
    let headers = online.iter().map(|scores| &scores.header);
    let drawn = Vec::from_iter(headers.filter(|header| header.assigned_at_random));
    let first = drawn.first()?;
    let what = match (first.groups.len() > 1, first.latin_row.is_some()) {
        (true, true) => "the group and the order of blocks were",
        (true, false) => "the group was",
        (false, _) => "the order of blocks was",
    };
    Some(format!(
        "In {}, {what} drawn at random, without balancing.",
        counted(drawn.len(), "session")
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
