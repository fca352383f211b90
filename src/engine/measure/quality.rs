//! A session's quality flags, which say what to look into before trusting its numbers.

use std::collections::BTreeSet;

use super::late::is_late;
use super::{Apparatus, Scores, TOO_FAST, TOO_SLOW};
use crate::base::english::counted;
use crate::base::time::Micros;
use crate::engine::session::event::{Delivery, Intervention, Outcome, StampSource, Status};

/// A frame counts as slow if drawing it takes longer than one refresh of a 60 Hz display.
const SLOW_FRAME: Micros = Micros(16_700);

/// A browser's clock counts as coarse if its step is longer than this. Only settings against
/// fingerprinting make it so.
const COARSE_STEP: Micros = Micros::ms(2);

impl Scores {
    /// The session's quality flags, each as a short phrase.
    pub fn quality_flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if let Some(reason) = &self.exclusion {
            flags.push(format!("excluded: {reason}"));
        }
        if self.is_superseded {
            flags.push("this visit was run more than once, and another session is used".to_owned());
        }
        // The ID that was first recorded is not named, because it may belong to somebody who has
        // withdrawn.
        if self.is_corrected {
            flags.push("the ID or the visit was corrected".to_owned());
        }
        if self.has_corrected_group {
            flags.push("the group was corrected".to_owned());
        }
        flags.extend(flags_of_events(self));
        flags.extend(flags_of_responses(self));
        flags.extend(late_rows(self));
        if self.header.assigned_at_random && self.header.delivery == Some(Delivery::Jatos) {
            flags.push("assigned at random, because JATOS's batch session was not reached".into());
        }
        flags.extend(self.flags_beside_log());
        for cause in causes_of_coarse_timing(self) {
            flags.push(format!("coarse timing: {cause}"));
        }
        flags.extend_from_slice(&self.faults);
        flags
    }

    /// The flags that come from what has been noted beside the log.
    pub fn flags_beside_log(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if let Some(ahead) = self.clock_disagreement.map(Micros::as_s) {
            let direction = if ahead > 0.0 { "ahead of" } else { "behind" };
            flags.push(format!(
                "the log's clock ran {:.0} s {direction} the server's, so its times may be wrong",
                ahead.abs()
            ));
        }
        if self.stray_rows > 0 {
            flags.push(format!(
                "a part may have been played twice: stray.csv has {} from a copy of the \
                 session that went on differently",
                counted(self.stray_rows, "row")
            ));
        }
        flags
    }
}

fn flags_of_events(scores: &Scores) -> Vec<String> {
    let mut flags = Vec::new();
    if scores.status() == Status::Interrupted {
        flags.push("interrupted".to_owned());
    }
    let resumed = match scores.apparatus.browser() {
        Some(_) => "the page was reloaded or opened again",
        None => "resumed",
    };
    for (what, count) in [
        (resumed, scores.resumes),
        ("the tab was hidden during a trial", scores.times_hidden),
        ("the computer slept", scores.suspends),
        ("lost focus", scores.focus_losses()),
    ] {
        if count > 0 {
            flags.push(format!("{what} {}", counted(count as usize, "time")));
        }
    }
    let outcomes = scores.trials.iter().map(|score| score.trial.outcome);
    let unfinished = outcomes
        .filter(|&outcome| outcome == Some(Outcome::Unfinished))
        .count();
    // Only an import is flagged. In a session that was run here, an unfinished trial is the normal
    // result of a block's time limit.
    if scores.is_imported() && unfinished > 0 {
        flags.push(format!(
            "{} unfinished, and left out of the scores",
            counted(unfinished, "trial")
        ));
    }
    if scores.has_changed_computer {
        flags.push("resumed with a different operating system or monitor".to_owned());
    }
    for (action, block) in &scores.interventions {
        flags.push(match action {
            Intervention::StopTrial => format!("a trial of {block} was stopped as not solved"),
            Intervention::SkipTrial => format!("a trial of {block} was skipped"),
            Intervention::RepeatTrial => format!("a trial of {block} was repeated"),
            Intervention::SkipBlock => format!("the rest of {block} was skipped"),
            Intervention::EndSession => "the experimenter ended it".to_owned(),
        });
    }
    flags
}

fn flags_of_responses(scores: &Scores) -> Vec<String> {
    let mut flags = Vec::new();
    for (block, _) in scores.quizzes.iter().filter(|(_, passed)| !passed) {
        flags.push(format!("failed the quiz of {block}"));
    }
    // Wrong answers during an interruption are not flagged, because those questions are a task in
    // which mistakes are expected.
    let attention_checks = scores
        .answers
        .iter()
        .filter(|answer| answer.quiz_try.is_none() && answer.timed_out.is_none());
    let wrong: BTreeSet<&str> = attention_checks
        .filter(|answer| answer.is_correct == Some(false))
        .map(|answer| answer.question.as_str())
        .collect();
    for question in wrong {
        flags.push(format!("a wrong answer to {question}"));
    }
    let too_fast = scores.too_fast().unwrap_or(0);
    if too_fast > 0 {
        let attempts = counted(too_fast, "attempt");
        flags.push(format!("{attempts} under {} ms", TOO_FAST.as_ms()));
    }
    for score in &scores.trials {
        let too_slow = score.attempts.iter().filter(|scored| scored.is_too_slow());
        let minutes = TOO_SLOW.as_s() / 60.0;
        let trial = score.shown().number;
        flags.extend(too_slow.map(|scored| {
            let attempt = scored.number;
            format!("attempt {attempt} of trial {trial} took over {minutes} minutes")
        }));
    }
    flags
}

/// The quality flag that lists the rows with `maybe_late`, if there are any.
fn late_rows(scores: &Scores) -> Option<String> {
    let is_flagged = |lateness| is_late(lateness) == Some(true);
    let mut rows = Vec::new();
    for score in &scores.trials {
        let trial = score.shown().number;
        let attempts = score.attempts.iter();
        let late = attempts.filter(|scored| is_flagged(scored.lateness));
        let numbers: Vec<String> = late.map(|scored| scored.number.to_string()).collect();
        match numbers.as_slice() {
            [] if is_flagged(score.lateness) => rows.push(format!("trial {trial}")),
            [] => {}
            [only] => rows.push(format!("trial {trial} (attempt {only})")),
            several => rows.push(format!("trial {trial} (attempts {})", several.join(", "))),
        }
    }
    let answers = scores.answers.iter();
    let late_answers = answers.filter(|answer| is_flagged(answer.lateness)).count();
    let pages = scores.pages.iter();
    let late_pages = pages.filter(|page| is_flagged(page.lateness)).count();
    let probes = scores.trials.iter().flat_map(|score| &score.probes);
    let late_probes = probes.filter(|probe| is_flagged(probe.lateness)).count();
    for (count, row) in [
        (late_answers, "answer"),
        (late_pages, "page"),
        (late_probes, "probe"),
    ] {
        if count > 0 {
            rows.push(counted(count, row));
        }
    }
    let worst = scores.late_times.since(Micros::ZERO)?.as_ms().ceil();
    let where_late = rows.join(", ");
    (!rows.is_empty()).then(|| format!("times may be up to {worst} ms late in {where_late}"))
}

fn causes_of_coarse_timing(scores: &Scores) -> Vec<String> {
    let attempts = || scores.trials.iter().flat_map(|trial| &trial.attempts);
    let sources = || attempts().filter_map(|scored| scored.attempt.source);
    let mut causes = Vec::new();
    // A slow window affects only the inputs that the window itself timed.
    if let Some(timing) = scores.timing
        && sources().any(|source| source == StampSource::Window)
    {
        if let Some(frame) = timing.frame_median_ms
            && frame > SLOW_FRAME
        {
            causes.push(format!("the median frame took {frame} ms to draw"));
        }
        // Data format 1 does not say which rows a stall touched.
        if let Some(longest) = timing.longest_stall_ms
            && scores.header.format == 1
        {
            let stalls = counted(timing.stalls as usize, "stall");
            causes.push(format!("{stalls}, the longest {longest} ms"));
        }
    }
    let browsers = scores.apparatus_used.iter().filter_map(Apparatus::browser);
    let longest_step = browsers.map(|browser| browser.clock_step_ms).max();
    if let Some(step) = longest_step.filter(|&step| step > COARSE_STEP) {
        causes.push(format!(
            "the browser's clock had steps of {} ms",
            step.as_ms()
        ));
    }
    // Many inputs timed by the X server are a sign of a busy computer. Inputs timed by a Wayland
    // compositor are normal, and are not flagged.
    let by_server = sources()
        .filter(|&source| source == StampSource::X11Server)
        .count();
    let is_over_a_quarter = by_server * 4 > attempts().count();
    if is_over_a_quarter {
        let coarse = counted(by_server, "attempt");
        causes.push(format!("{coarse} timed to the millisecond only"));
    }
    causes
}
