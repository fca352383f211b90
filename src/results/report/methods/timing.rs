//! How well the sessions were timed.

use super::variants::{Run, range, shares};
use crate::base::english::counted;
use crate::base::time::Micros;
use crate::engine::measure::MoveScore;
use crate::engine::session::event::StampSource;

pub fn sentences(runs: &[Run]) -> Vec<String> {
    let sentences = [
        sources(runs),
        frames(runs),
        late_attempts(runs),
        untimed_trials(runs),
        resumes(runs),
    ];
    sentences.into_iter().flatten().collect()
}

fn attempts<'a>(runs: &[Run<'a>]) -> impl Iterator<Item = &'a MoveScore> {
    let trials = runs.iter().flat_map(|run| &run.scores.trials);
    trials.flat_map(|trial| &trial.attempts)
}

fn sources(runs: &[Run]) -> Option<String> {
    let sources = attempts(runs).filter_map(|scored| scored.attempt.source);
    let clocks = shares(sources.map(|source| match source {
        StampSource::X11 | StampSource::Wayland | StampSource::Windows => {
            "when the operating system delivered it"
        }
        StampSource::X11Server | StampSource::WaylandCompositor => {
            "to the millisecond by the display server"
        }
        StampSource::Window => "when the program's window received it",
    }))?;
    Some(format!("Input was timestamped {clocks}."))
}

fn frames(runs: &[Run]) -> Option<String> {
    let medians = runs
        .iter()
        .filter_map(|run| run.scores.timing?.frame_median_ms);
    let to_tenths = |time: Micros| (time.as_ms() * 10.0).round() / 10.0;
    let medians = range(medians.map(to_tenths))?;
    Some(format!(
        "The median time to draw a frame in a session was {medians} ms."
    ))
}

fn late_attempts(runs: &[Run]) -> Option<String> {
    let watched: Vec<Micros> = attempts(runs)
        .filter_map(|scored| scored.lateness)
        .collect();
    let worst = *watched.iter().max()?;
    let late = watched.iter().filter(|&&by| by > Micros::ZERO).count();
    let all = counted(watched.len(), "attempt");
    Some(if late == 0 {
        format!(
            "The timing of {all} was checked for delays caused by the program stalling, and none \
             was found."
        )
    } else {
        format!(
            "The timing of {all} was checked for delays caused by the program stalling, and {late} \
             may have been affected, by at most {} ms. The scores leave out any time that may be \
             wrong by more than 10%.",
            worst.as_ms().ceil()
        )
    })
}

fn untimed_trials(runs: &[Run]) -> Option<String> {
    let trials = || runs.iter().flat_map(|run| &run.scores.trials);
    let untimed = trials().filter(|trial| !trial.shown().timed).count();
    let all = counted(trials().count(), "trial");
    (untimed > 0).then(|| format!("No times were recorded for {untimed} of the {all}."))
}

fn resumes(runs: &[Run]) -> Option<String> {
    let resumed = runs.iter().filter(|run| run.scores.resumes > 0).count();
    (resumed > 0).then(|| {
        format!(
            "The task was broken off and resumed in {}.",
            counted(resumed, "session")
        )
    })
}
