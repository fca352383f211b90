//! The Methods sentences about the sessions that ran in browsers. Their devices are nearly all
//! different, so they are summed up and not listed.

use super::numbers::{range, shares};
use super::variants::DescribedSession;
use crate::base::english::counted;
use crate::engine::session::event::{Delivery, Device};

pub fn sentences(sessions: &[DescribedSession]) -> Vec<String> {
    let online = Vec::from_iter(
        sessions
            .iter()
            .copied()
            .filter(|session| session.facts.apparatus.browser().is_some()),
    );
    let sentences = [equipment, windows, packages, draws, breaks].map(|sentence| sentence(&online));
    sentences.into_iter().flatten().collect()
}

fn equipment(online: &[DescribedSession]) -> Option<String> {
    let browsers = || {
        online
            .iter()
            .filter_map(|session| session.facts.apparatus.browser())
    };
    let word = |device| match device {
        Device::Computer => "computers",
        Device::Tablet => "tablets",
        Device::Phone => "phones",
    };
    let devices = shares(browsers().map(|browser| (word(browser.device), 1)))?;
    let is_of_version = |sign: char| sign.is_ascii_digit() || sign == ' ';
    let names =
        shares(browsers().map(|browser| (browser.name.trim_end_matches(is_of_version), 1)))?;
    let steps = range(browsers().map(|browser| browser.clock_step_ms.as_ms()))?;
    Some(format!(
        "The task ran in a web browser in {}, on {devices}, using {names}. The browser's clock had \
         steps of {steps} ms.",
        counted(online.len(), "session")
    ))
}

fn windows(online: &[DescribedSession]) -> Option<String> {
    let used = online
        .iter()
        .flat_map(|session| &session.facts.apparatus_used);
    let windows = Vec::from_iter(used.filter_map(|apparatus| apparatus.window));
    let widths = range(windows.iter().map(|window| window.width.round()))?;
    let heights = range(windows.iter().map(|window| window.height.round()))?;
    Some(format!(
        "The browser's window was {widths} CSS pixels wide and {heights} high."
    ))
}

fn packages(online: &[DescribedSession]) -> Option<String> {
    let kinds = [
        (Delivery::Jatos, "through JATOS"),
        (Delivery::Page, "as a file that the participant handed in"),
    ];
    let ways = Vec::from_iter(kinds.into_iter().filter_map(|(delivery, way)| {
        let is_of_kind =
            |session: &&DescribedSession| session.result.header.delivery == Some(delivery);
        let count = online.iter().filter(is_of_kind).count();
        (count > 0).then(|| format!("{way} for {}", counted(count, "session")))
    }));
    (!ways.is_empty()).then(|| format!("The data came {}.", ways.join(", and ")))
}

fn draws(online: &[DescribedSession]) -> Option<String> {
    let headers = online.iter().map(|session| &session.result.header);
    let drawn = headers.filter(|header| header.assigned_at_random);
    let with_square = drawn.filter(|header| header.latin_row.is_some()).count();
    (with_square > 0).then(|| {
        format!(
            "In {}, the order of blocks was drawn at random, without balancing.",
            counted(with_square, "session")
        )
    })
}

fn breaks(online: &[DescribedSession]) -> Option<String> {
    online.first()?;
    let sessions = |has_any: fn(&DescribedSession) -> bool| {
        counted(
            online.iter().filter(|session| has_any(session)).count(),
            "session",
        )
    };
    Some(format!(
        "The page was reloaded or opened again in {}. It was hidden during a trial, which paused \
         the trial and removed the board, in {}.",
        sessions(|session| session.facts.resumes > 0),
        sessions(|session| session.facts.times_hidden > 0)
    ))
}
