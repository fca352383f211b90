//! What the participants saw, and how they moved the pieces.

use std::collections::BTreeSet;

use super::variants::{Run, range, shares, tell};
use crate::base::english::series;
use crate::engine::measure::Apparatus;
use crate::engine::plan::{Control, Mode, Settings};
use crate::engine::session::event::Method;

pub fn sentences(runs: &[Run]) -> Vec<String> {
    // One that ended before any trial has shown nothing.
    let has_trials = |run: &Run| !run.scores.trials.is_empty();
    let runs = &Vec::from_iter(runs.iter().copied().filter(has_trials));
    [
        tell(runs, controls),
        Vec::from_iter(methods_used(runs)),
        tell(runs, animation),
        tell(runs, |run| {
            each_used(run, screen).or(Some("no information about the display was recorded".into()))
        }),
        tell(runs, |run| each_used(run, system)),
        tell(runs, piece_sizes),
    ]
    .concat()
}

/// Of each planned trial.
fn settings<'a>(run: Run<'a>) -> impl Iterator<Item = &'a Settings> {
    let blocks = run.own_plan().into_iter().flat_map(|plan| &plan.blocks);
    blocks
        .flat_map(|block| &block.trials)
        .map(|trial| &trial.settings)
}

fn controls(run: Run) -> Option<String> {
    let word = |control: &Control| match control {
        Control::Drag => "dragging",
        Control::Click => "clicking",
        Control::Keys => "keys",
    };
    let ways = |own: &Settings| series(&Vec::from_iter(own.input.iter().map(word)), "or");
    let moved = settings(run).filter(|own| own.mode.has_own_moves());
    let ways = Vec::from_iter(BTreeSet::from_iter(moved.map(ways)));
    (!ways.is_empty()).then(|| {
        format!(
            "pieces could be moved by {}",
            ways.join(", and in other trials by ")
        )
    })
}

fn methods_used(runs: &[Run]) -> Option<String> {
    let trials = runs.iter().flat_map(|run| run.scores.scored());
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

fn animation(run: Run) -> Option<String> {
    let usual = &run.own_plan()?.setup.appearance;
    let is_animated = |own: &Settings| own.appearance.as_ref().unwrap_or(usual).animation;
    let with_moves = settings(run).filter(|own| own.mode != Mode::Count);
    let clause = match Vec::from_iter(BTreeSet::from_iter(with_moves.map(is_animated)))[..] {
        [] => return None,
        [true] => "moves were animated",
        [false] => "moves were not animated",
        _ => "moves were animated in some trials only",
    };
    Some(clause.to_owned())
}

/// A window can be resized, and a session be resumed on another computer.
fn each_used(run: Run, describe: fn(&Apparatus) -> Option<String>) -> Option<String> {
    let mut clauses: Vec<String> = run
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

/// In millimetres if every monitor's size is known.
fn piece_sizes(run: Run) -> Option<String> {
    let used = &run.scores.apparatus_used;
    let scales: Option<Vec<f64>> = used
        .iter()
        .map(|own| own.computer.monitor.millimetres_per_pixel())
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
