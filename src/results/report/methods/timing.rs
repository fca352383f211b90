//! The Methods sentences about how accurately the sessions were timed.

use super::numbers::shares;
use super::variants::DescribedSession;
use crate::base::english::counted;
use crate::engine::session::event::{OnsetSource, StampSource};

pub fn sentences(sessions: &[DescribedSession]) -> Vec<String> {
    let sentences = [
        sources(sessions),
        onsets_of_boards(sessions),
        onsets_of_tones(sessions),
        late_attempts(sessions),
        untimed_trials(sessions),
        resumes(sessions),
    ];
    sentences.into_iter().flatten().collect()
}

fn sources(sessions: &[DescribedSession]) -> Option<String> {
    let words = |source: &StampSource| match source {
        StampSource::X11 | StampSource::Wayland | StampSource::Windows => {
            "when the operating system delivered it"
        }
        StampSource::X11Server | StampSource::WaylandCompositor => {
            "to the millisecond by the display server"
        }
        StampSource::Browser => "with the time that the browser gave the event",
        StampSource::Macos => "with the time that the operating system gave the event",
        StampSource::Window => "when the program's window received it",
    };
    let sources = sessions.iter().flat_map(|session| &session.facts.sources);
    let clocks = shares(sources.map(|(source, &count)| (words(source), count)))?;
    Some(format!("Input was timestamped {clocks}."))
}

fn onsets_of_boards(sessions: &[DescribedSession]) -> Option<String> {
    let words = |source: &OnsetSource| match source {
        OnsetSource::WaylandPresentation | OnsetSource::X11Present | OnsetSource::WindowsDwm => {
            Some("when the system reported that its first frame had reached the screen")
        }
        OnsetSource::Window => Some("when the display server had taken its first frame"),
        OnsetSource::Browser => Some("when the browser had laid out its first frame"),
        OnsetSource::SoundOutput => None,
    };
    let sources = sessions
        .iter()
        .flat_map(|session| &session.facts.onset_sources);
    let moments = shares(sources.filter_map(|(source, &count)| Some((words(source)?, count))))?;
    Some(format!("A trial began {moments}."))
}

fn onsets_of_tones(sessions: &[DescribedSession]) -> Option<String> {
    let words = |is_timed_by_output| {
        if is_timed_by_output {
            "from the time at which the sound output reported playing it"
        } else {
            "from the time at which it was requested, and so includes the sound output's delay"
        }
    };
    let tones = sessions.iter().flat_map(|session| &session.facts.tones);
    let starts = shares(tones.map(|(&is_timed, &count)| (words(is_timed), count)))?;
    Some(format!("The latency to a tone was measured {starts}."))
}

fn late_attempts(sessions: &[DescribedSession]) -> Option<String> {
    let watched: usize = sessions
        .iter()
        .map(|session| session.facts.watched_attempts)
        .sum();
    let lateness = Vec::from_iter(sessions.iter().flat_map(|session| &session.facts.lateness));
    let outcome = match lateness.iter().max() {
        None => "none was found.".to_owned(),
        Some(worst) => format!(
            "{} may have been affected, by at most {} ms. The scores leave out any time that may be \
             wrong by more than 10%.",
            lateness.len(),
            worst.as_ms().ceil()
        ),
    };
    let all = counted(watched, "attempt");
    let check = "was checked for delays caused by the program stalling";
    (watched > 0).then(|| format!("The timing of {all} {check}, and {outcome}"))
}

fn untimed_trials(sessions: &[DescribedSession]) -> Option<String> {
    let trials = || sessions.iter().flat_map(|session| &session.result.trials);
    match (
        trials().filter(|trial| !trial.is_timed).count(),
        trials().count(),
    ) {
        (0, _) => None,
        (untimed, all) if untimed == all => Some("No times were recorded.".to_owned()),
        (untimed, all) => Some(format!(
            "No times were recorded for {untimed} of the {all} trials."
        )),
    }
}

fn resumes(sessions: &[DescribedSession]) -> Option<String> {
    let resumed = sessions
        .iter()
        .filter(|session| session.facts.resumes > 0 && session.facts.apparatus.browser().is_none())
        .count();
    (resumed > 0).then(|| {
        format!(
            "The task was broken off and resumed in {}.",
            counted(resumed, "session")
        )
    })
}
