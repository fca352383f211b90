//! The Methods sentences about the apparatus: what participants saw, and how they moved the pieces.

use std::collections::BTreeSet;

use super::numbers::{range, shares};
use super::variants::{PlannedSession, describe_variants};
use crate::base::english::{counted, series};
use crate::engine::measure::Apparatus;
use crate::engine::plan::{Control, Mode, Settings};
use crate::engine::session::event::Method;

pub fn sentences(sessions: &[PlannedSession]) -> Vec<String> {
    // A session that ended before its first trial never showed the task, so it is left out.
    let has_trials = |session: &PlannedSession| !session.scores.trials.is_empty();
    let sessions = &Vec::from_iter(sessions.iter().copied().filter(has_trials));
    let is_in_window = |session: &PlannedSession| session.scores.apparatus.browser().is_none();
    let in_window = &Vec::from_iter(sessions.iter().copied().filter(is_in_window));
    let mut displays = [
        describe_variants(in_window, |session| {
            each_apparatus(session, screen)
                .or(Some("no information about the display was recorded".into()))
        }),
        describe_variants(in_window, |session| each_apparatus(session, system)),
        describe_variants(in_window, piece_sizes),
    ]
    .concat();
    if (1..sessions.len()).contains(&in_window.len()) {
        let count = counted(in_window.len(), "session");
        displays.insert(
            0,
            format!("The following was true of the {count} that did not run in a browser."),
        );
    }
    [
        describe_variants(sessions, controls),
        Vec::from_iter(methods_used(sessions)),
        describe_variants(sessions, animation),
        displays,
    ]
    .concat()
}

/// Returns the settings of each trial in a session's plan, or nothing for an imported session.
fn settings<'a>(session: PlannedSession<'a>) -> impl Iterator<Item = &'a Settings> {
    let blocks = session
        .known_plan()
        .into_iter()
        .flat_map(|plan| &plan.blocks);
    blocks
        .flat_map(|block| &block.trials)
        .map(|trial| &trial.settings)
}

fn controls(session: PlannedSession) -> Option<String> {
    let word = |control: &Control| match control {
        Control::Drag => "dragging",
        Control::Click => "clicking",
        Control::Keys => "keys",
    };
    let ways = |trial: &Settings| series(&Vec::from_iter(trial.input.iter().map(word)), "or");
    let moved = settings(session).filter(|trial| trial.mode.has_own_moves());
    let ways = Vec::from_iter(BTreeSet::from_iter(moved.map(ways)));
    (!ways.is_empty()).then(|| {
        format!(
            "pieces could be moved by {}",
            ways.join(", and in other trials by ")
        )
    })
}

fn methods_used(sessions: &[PlannedSession]) -> Option<String> {
    let trials = sessions.iter().flat_map(|session| session.scores.scored());
    let methods = trials
        .flat_map(|trial| &trial.attempts)
        .filter_map(|scored| scored.attempt.method);
    let used = shares(methods.map(|method| match method {
        Method::Drag => "dragging",
        Method::Click => "clicking",
        Method::Keys => "keys",
        Method::Touch => "touch",
    }))?;
    Some(format!(
        "In the scored trials, attempts were made by {used}."
    ))
}

fn animation(session: PlannedSession) -> Option<String> {
    let usual = &session.known_plan()?.setup.appearance;
    let is_animated = |trial: &Settings| trial.appearance.as_ref().unwrap_or(usual).animation;
    let with_moves = settings(session).filter(|trial| trial.mode != Mode::Count);
    let clause = match Vec::from_iter(BTreeSet::from_iter(with_moves.map(is_animated)))[..] {
        [] => return None,
        [true] => "moves were animated",
        [false] => "moves were not animated",
        _ => "moves were animated in some trials only",
    };
    Some(clause.to_owned())
}

/// Describes each apparatus that a session used, in order. There can be several, because a window
/// can be resized, and a session can be resumed on another computer.
fn each_apparatus(
    session: PlannedSession,
    describe: fn(&Apparatus) -> Option<String>,
) -> Option<String> {
    let mut clauses: Vec<String> = session
        .scores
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
    let size = match monitor.monitor_width_mm.zip(monitor.monitor_height_mm) {
        Some((width, height)) => format!("that reported a size of {width} × {height} mm"),
        None => "of unrecorded size".to_owned(),
    };
    let rate = match monitor.refresh_hz {
        Some(hertz) => format!("at {hertz} Hz"),
        None => "at an unrecorded refresh rate".to_owned(),
    };
    Some(format!(
        "the task was shown in {width} × {height} pixels on a monitor {size}, {rate}"
    ))
}

fn system(apparatus: &Apparatus) -> Option<String> {
    let system = apparatus.computer.system.as_ref()?;
    Some(format!("the computer ran {system}"))
}

/// Describes the sizes of the pieces: in millimetres if the size of every monitor is known, and
/// otherwise in pixels.
fn piece_sizes(session: PlannedSession) -> Option<String> {
    let used = &session.scores.apparatus_used;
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
