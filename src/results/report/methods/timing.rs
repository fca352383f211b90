//! The Methods sentences about how accurately the sessions were timed.

use super::numbers::{range, shares};
use super::variants::PlannedSession;
use crate::base::english::counted;
use crate::base::time::Micros;
use crate::engine::measure::MoveScore;
use crate::engine::session::event::StampSource;

pub fn sentences(sessions: &[PlannedSession]) -> Vec<String> {
    let sentences = [
        sources(sessions),
        frames(sessions),
        late_attempts(sessions),
        untimed_trials(sessions),
        resumes(sessions),
    ];
    sentences.into_iter().flatten().collect()
}

fn attempts<'a>(sessions: &[PlannedSession<'a>]) -> impl Iterator<Item = &'a MoveScore> {
    let trials = sessions.iter().flat_map(|session| &session.scores.trials);
    trials.flat_map(|trial| &trial.attempts)
}

fn sources(sessions: &[PlannedSession]) -> Option<String> {
    let sources = attempts(sessions).filter_map(|scored| scored.attempt.source);
    let clocks = shares(sources.map(|source| match source {
        StampSource::X11 | StampSource::Wayland | StampSource::Windows => {
            "when the operating system delivered it"
        }
        StampSource::X11Server | StampSource::WaylandCompositor => {
            "to the millisecond by the display server"
        }
        StampSource::Browser => "with the time that the browser gave the event",
        StampSource::Window => "when the program's window received it",
    }))?;
    Some(format!("Input was timestamped {clocks}."))
}

fn frames(sessions: &[PlannedSession]) -> Option<String> {
    let medians = sessions
        .iter()
        .filter_map(|session| session.scores.timing?.frame_median_ms);
    let to_tenths = |time: Micros| (time.as_ms() * 10.0).round() / 10.0;
    let medians = range(medians.map(to_tenths))?;
    Some(format!(
        "The median time to draw a frame in a session was {medians} ms."
    ))
}

fn late_attempts(sessions: &[PlannedSession]) -> Option<String> {
    let watched: Vec<Micros> = attempts(sessions)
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

fn untimed_trials(sessions: &[PlannedSession]) -> Option<String> {
    let trials = || sessions.iter().flat_map(|session| &session.scores.trials);
    let untimed = trials().filter(|trial| !trial.shown().timed).count();
    let all = counted(trials().count(), "trial");
    (untimed > 0).then(|| format!("No times were recorded for {untimed} of the {all}."))
}

fn resumes(sessions: &[PlannedSession]) -> Option<String> {
    let resumed = sessions
        .iter()
        .filter(|session| {
            session.scores.resumes > 0 && session.scores.apparatus.browser().is_none()
        })
        .count();
    (resumed > 0).then(|| {
        format!(
            "The task was broken off and resumed in {}.",
            counted(resumed, "session")
        )
    })
}
