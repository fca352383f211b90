//! The Methods sentences about the apparatus: what participants saw, and how they moved the pieces.

use super::numbers::{range, shares};
use super::variants::{DescribedSession, describe_variants};
use crate::base::english::counted;
use crate::engine::measure::Apparatus;
use crate::engine::session::event::Method;

pub fn sentences(sessions: &[DescribedSession]) -> Vec<String> {
    // A session that ended before its first trial never showed the task, so it is left out.
    let has_trials = |session: &DescribedSession| !session.result.trials.is_empty();
    let sessions = &Vec::from_iter(sessions.iter().copied().filter(has_trials));
    let is_in_window = |session: &DescribedSession| session.facts.apparatus.browser().is_none();
    let in_window = &Vec::from_iter(sessions.iter().copied().filter(is_in_window));
    let mut displays = [
        describe_variants(in_window, |session| each_apparatus(session, screen)),
        describe_variants(in_window, |session| each_apparatus(session, system)),
        describe_variants(in_window, piece_sizes),
    ]
    .concat();
    if !displays.is_empty() && in_window.len() < sessions.len() {
        let count = counted(in_window.len(), "session");
        displays.insert(
            0,
            format!("The following was true of the {count} that did not run in a browser."),
        );
    }
    [
        describe_variants(sessions, |session| session.design()?.controls.clone()),
        Vec::from_iter(methods_used(sessions)),
        describe_variants(sessions, |session| {
            session.design()?.animation.map(String::from)
        }),
        displays,
    ]
    .concat()
}

fn methods_used(sessions: &[DescribedSession]) -> Option<String> {
    let word = |method: &Method| match method {
        Method::Drag => "dragging",
        Method::Click => "clicking",
        Method::Keys => "keys",
        Method::Touch => "touch",
    };
    let methods = sessions.iter().flat_map(|session| &session.facts.methods);
    let used = shares(methods.map(|(method, &count)| (word(method), count)))?;
    Some(format!(
        "In the scored trials, attempts were made by {used}."
    ))
}

/// Describes each apparatus that a session used, in order. There can be several, because a window
/// can be resized, and a session can be resumed on another computer.
fn each_apparatus(
    session: DescribedSession,
    describe: fn(&Apparatus) -> Option<String>,
) -> Option<String> {
    let mut clauses: Vec<String> = session
        .facts
        .apparatus_used
        .iter()
        .filter_map(describe)
        .collect();
    clauses.dedup();
    (!clauses.is_empty()).then(|| clauses.join(", and later "))
}

fn screen(apparatus: &Apparatus) -> Option<String> {
    let window = apparatus.window?;
    let [width, height] = [window.width, window.height].map(|side| (side * window.scale).round());
    let monitor = apparatus.computer.monitor;
    let mut clause = format!("the task was shown in {width} × {height} pixels");
    if let Some((width, height)) = monitor.monitor_width_mm.zip(monitor.monitor_height_mm) {
        clause += &format!(" on a monitor that reported a size of {width} × {height} mm");
    }
    if let Some(hertz) = monitor.refresh_hz {
        clause += &format!(", at {hertz} Hz");
    }
    Some(clause)
}

fn system(apparatus: &Apparatus) -> Option<String> {
    let system = apparatus.computer.system.as_ref()?;
    Some(format!("the computer ran {system}"))
}

/// Describes the sizes of the pieces: in millimetres if the size of every monitor is known, and
/// otherwise in pixels.
fn piece_sizes(session: DescribedSession) -> Option<String> {
    let used = &session.facts.apparatus_used;
    let scales: Option<Vec<f64>> = used
        .iter()
        .map(|apparatus| apparatus.computer.monitor.millimetres_per_pixel())
        .collect();
    let unit = if scales.is_some() { "mm" } else { "pixels" };
    let mut widths = Vec::new();
    let mut heights = Vec::new();
    for (index, apparatus) in used.iter().enumerate() {
        let scale = scales.as_ref().map_or(1.0, |scales| scales[index]);
        let in_unit = |pixels: u32| (f64::from(pixels) * scale).round();
        if let Some(pieces) = apparatus.pieces {
            widths.extend(pieces.width_px.map(in_unit));
            heights.extend(pieces.height_px.map(in_unit));
        }
    }
    Some(format!(
        "the pieces were {} {unit} wide and {} {unit} high",
        range(widths)?,
        range(heights)?
    ))
}
