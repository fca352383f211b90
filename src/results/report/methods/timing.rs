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
            "as the system delivered it"
        }
        StampSource::X11Server | StampSource::WaylandCompositor => {
            "to the millisecond by the display server"
        }
        StampSource::Window => "as the window received it",
    }))?;
    Some(format!("Input was timed {clocks}."))
}

fn frames(runs: &[Run]) -> Option<String> {
    let medians = runs
        .iter()
        .filter_map(|run| run.scores.timing?.frame_median_ms);
    let to_tenths = |time: Micros| (time.as_ms() * 10.0).round() / 10.0;
    let medians = range(medians.map(to_tenths))?;
    Some(format!(
        "A session's median time to draw a frame was {medians} ms."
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
            "No stall of the program affected the times of any of the {all} that were checked for that."
        )
    } else {
        format!(
            "Stalls of the program may have affected the times of {late} of the {all} that were \
             checked for that, by at most {} ms; the scores leave out any time that \
             may be wrong by more than a tenth.",
            worst.as_ms().ceil()
        )
    })
}

fn untimed_trials(runs: &[Run]) -> Option<String> {
    let trials = || runs.iter().flat_map(|run| &run.scores.trials);
    let untimed = trials().filter(|trial| !trial.shown().timed).count();
    let all = counted(trials().count(), "trial");
    (untimed > 0).then(|| format!("There are no times for {untimed} of the {all}."))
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
