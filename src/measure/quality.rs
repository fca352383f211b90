//! A session's quality flags: what to look into before trusting its numbers.

use std::collections::BTreeSet;

use super::{Scores, TOO_FAST};
use crate::english::counted;
use crate::session::event::{Intervention, StampSource, Status};
use crate::time::Micros;

/// One frame of a 60 Hz display.
const SLOW_FRAME: Micros = Micros(16_700);

impl Scores {
    /// Each in a few words.
    pub fn concerns(&self) -> Vec<String> {
        let mut concerns = Vec::new();
        if let Some(reason) = &self.exclusion {
            concerns.push(format!("excluded: {reason}"));
        }
        // The ID as it was recorded may be that of somebody who has withdrawn, so it is not named.
        if self.is_corrected {
            concerns.push("its ID or visit was corrected".to_owned());
        }
        concerns.extend(concerns_of_course(self));
        concerns.extend(concerns_of_responses(self));
        for cause in causes_of_coarse_timing(self) {
            concerns.push(format!("coarse timing: {cause}"));
        }
        concerns.extend_from_slice(&self.faults);
        concerns
    }
}

fn concerns_of_course(scores: &Scores) -> Vec<String> {
    let mut concerns = Vec::new();
    if scores.status() == Status::Interrupted {
        concerns.push("interrupted".to_owned());
    }
    for (what, count) in [
        ("resumed", scores.resumes),
        ("the computer slept", scores.suspends),
        ("lost focus", scores.focus_losses()),
    ] {
        if count > 0 {
            concerns.push(format!("{what} {}", counted(count as usize, "time")));
        }
    }
    for (action, block) in &scores.interventions {
        concerns.push(match action {
            Intervention::SkipTrial => format!("a trial of {block} was skipped"),
            Intervention::RepeatTrial => format!("a trial of {block} was repeated"),
            Intervention::SkipBlock => format!("the rest of {block} was skipped"),
            Intervention::EndSession => "the experimenter ended it".to_owned(),
        });
    }
    concerns
}

fn concerns_of_responses(scores: &Scores) -> Vec<String> {
    let mut concerns = Vec::new();
    for (block, _) in scores.quizzes.iter().filter(|(_, passed)| !passed) {
        concerns.push(format!("failed the quiz of {block}"));
    }
    let outside_quizzes = scores
        .answers
        .iter()
        .filter(|answer| answer.quiz_try.is_none());
    let wrong: BTreeSet<&str> = outside_quizzes
        .filter(|answer| answer.is_correct == Some(false))
        .map(|answer| answer.question.as_str())
        .collect();
    for question in wrong {
        concerns.push(format!("a wrong answer to {question}"));
    }
    let too_fast = scores.too_fast().unwrap_or(0);
    if too_fast > 0 {
        let attempts = counted(too_fast, "attempt");
        concerns.push(format!("{attempts} under {} ms", TOO_FAST.as_ms()));
    }
    concerns
}

fn causes_of_coarse_timing(scores: &Scores) -> Vec<String> {
    let attempts = || scores.trials.iter().flat_map(|trial| &trial.attempts);
    let timed_by = |source: StampSource| {
        attempts()
            .filter(|scored| scored.attempt.source == Some(source))
            .count()
    };
    let mut causes = Vec::new();
    // A slow window matters only to the input that it timed.
    if let Some(timing) = scores.timing
        && timed_by(StampSource::Window) > 0
    {
        if let Some(frame) = timing.frame_median_ms
            && frame > SLOW_FRAME
        {
            causes.push(format!("a frame took {frame} ms"));
        }
        if let Some(longest) = timing.longest_stall_ms {
            let stalls = counted(timing.stalls as usize, "stall");
            causes.push(format!("{stalls}, the longest {longest} ms"));
        }
    }
    let by_server = timed_by(StampSource::X11Server);
    let is_over_a_quarter = by_server * 4 > attempts().count();
    if is_over_a_quarter {
        let coarse = counted(by_server, "attempt");
        causes.push(format!("{coarse} timed to the millisecond only"));
    }
    causes
}
