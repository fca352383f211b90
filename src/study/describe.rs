//! Puts blocks, trials and settings into words, for `hanoi check`, the window and the report.

use super::reader::Section;
use super::{Protocol, StudyBlock};
use crate::base::english::{counted, series};
use crate::base::time::Micros;
use crate::engine::plan::{
    Appearance, Block, Interrupt, MoveLimit, Order, Pages, Probe, Repeat, Settings, Skin, Task,
    TimeRange, TrialPlan, tag_column,
};

/// The settings that the description of a trial puts into words. Any other setting that differs
/// from its default is shown as `key = value`.
const SETTINGS_IN_WORDS: [&str; 19] = [
    "puzzle",
    "pegs",
    "capacities",
    "points",
    "subgoal",
    "interrupt",
    "probe",
    "fixation_ms",
    "blank_ms",
    "trial_questions",
    "tags",
    "sounds",
    "appearance",
    "text",
    "move_limit",
    "time_limit_s",
    "preview_s",
    "advance_s",
    "lockout_ms",
];

pub fn block(block: &StudyBlock) -> String {
    // The patterns name every field, so that the compiler points here when a field is added.
    let StudyBlock {
        plan,
        visits,
        generator,
    } = block;
    let Block {
        name: _,
        style: _,
        instructions,
        quiz,
        quiz_tries,
        trials,
        practice,
        order,
        repeat,
        until_passes,
        stop_after_failures,
        time_limit,
        wait_for_scanner,
        questions,
        rest,
    } = plan;
    let mut facts = vec![counted(trials.len(), "trial")];
    if let Some(visits) = visits {
        facts.push(format!("in visit {}", series(visits, "and")));
    }
    if let Some(Pages(pages)) = instructions
        && pages.len() > 1
    {
        facts.push(format!("after {} pages", pages.len()));
    }
    if !quiz.is_empty() {
        let questions = counted(quiz.len(), "question");
        let times = counted(*quiz_tries as usize, "time");
        facts.push(format!("after a quiz of {questions} up to {times}"));
    }
    if *practice {
        facts.push("practice".into());
    }
    if *order == Order::Random {
        facts.push("in random order".into());
    }
    if let Some(generator) = generator
        && generator.per_participant
    {
        facts.push("drawn anew for each participant".into());
    }
    if block.is_fresh() {
        facts.push("fresh, so each visit has other problems with these minima".into());
    }
    match repeat {
        Repeat::Ask => facts.push("repeated as the participant wishes".into()),
        Repeat::Times(times @ 2..) => facts.push(format!("up to {times} times")),
        Repeat::Times(_) => {}
    }
    if let Some(passes) = until_passes {
        facts.push(format!("until {passes} in a row are passed"));
    }
    if let Some(failures) = stop_after_failures {
        facts.push(format!("until {failures} in a row are failed"));
    }
    if let Some(limit) = time_limit {
        facts.push(format!("for {} s", limit.as_s()));
    }
    if *wait_for_scanner {
        facts.push("started by the scanner".into());
    }
    if !questions.is_empty() {
        facts.push(format!("then {}", counted(questions.len(), "question")));
        let items = questions.iter().map(|question| question.items.len()).sum();
        if items > 0 {
            facts.push(format!("with {}", counted(items, "statement")));
        }
    }
    if *rest > Micros::ZERO {
        facts.push(format!("then a rest of {} s", rest.as_s()));
    }
    facts.join(", ")
}

pub fn problem(trial: &TrialPlan) -> String {
    let task = match trial.task {
        Task::Fixed(_) => trial.task.to_string(),
        Task::Choose(..) => format!("{}{}", trial.task, trial.settings.rules().qualifier()),
    };
    match &trial.name {
        Some(name) => format!("{name}: {task}"),
        None => task,
    }
}

/// Describes each setting of a trial that differs from the default.
pub fn conditions(trial: &TrialPlan, protocol: &Protocol) -> Vec<String> {
    let settings = &trial.settings;
    let mut facts = Vec::new();
    if let Some(limit) = trial.move_limit() {
        facts.push(format!("move limit {limit}"));
    } else if let Some(MoveLimit::Factor(factor)) = settings.move_limit {
        facts.push(format!("move limit {factor} times the minimum"));
    }
    if let Some(limit) = settings.time_limit {
        facts.push(format!("time limit {} s", limit.as_s()));
    }
    if settings.preview > Micros::ZERO {
        facts.push(format!("preview {} s", settings.preview.as_s()));
    }
    if let Some(stay) = settings.advance {
        facts.push(format!("advance after {} s", stay.in_units(1000.0)));
    }
    if settings.lockout > Micros::ZERO {
        facts.push(format!("lockout {} ms", settings.lockout.as_ms()));
    }
    if trial.exempt {
        facts.push("exempt".into());
    }
    facts.extend(surroundings(settings, protocol));
    facts.extend(manipulations(trial));
    for (key, value) in settings.changed() {
        if !SETTINGS_IN_WORDS.contains(&key) {
            facts.push(format!("{key} = {value}"));
        }
    }
    facts
}

/// Describes what accompanies a trial's board: questions, tags, sounds, appearance and wording.
fn surroundings(settings: &Settings, protocol: &Protocol) -> Vec<String> {
    let mut facts = Vec::new();
    for (name, range) in [("fixation", settings.fixation), ("blank", settings.blank)] {
        if range != TimeRange::ZERO {
            facts.push(format!("{name} {} ms", range.in_units(1.0)));
        }
    }
    if !settings.trial_questions.is_empty() {
        let questions = counted(settings.trial_questions.len(), "question");
        facts.push(format!("then {questions}"));
    }
    for (tag, level) in &settings.tags {
        facts.push(format!("{} = {level}", tag_column(tag)));
    }
    let events = settings.sounds.events();
    if !events.is_empty() {
        facts.push(format!("sounds ({})", events.join(", ")));
    }
    if settings.skin() != Skin::Disks {
        facts.push(format!("skin {}", settings.skin()));
    }
    let but_for_skin = Appearance {
        skin: settings.skin(),
        ..protocol.setup.appearance.clone()
    };
    if settings.appearance != Some(but_for_skin) {
        facts.push("its own appearance".into());
    }
    if !settings.text.is_empty() {
        facts.push("its own wording".into());
    }
    facts
}

fn manipulations(trial: &TrialPlan) -> Vec<String> {
    let settings = &trial.settings;
    let mut facts = Vec::new();
    if let Some(points) = &settings.points {
        let worth = |(key, value)| format!("{key} {value}");
        let worths: Vec<String> = points.changed().into_iter().map(worth).collect();
        facts.push(format!("points ({})", worths.join(", ")));
    }
    if let Some(subgoal) = settings.subgoal {
        facts.push(match trial.task.fixed() {
            Some(problem) => format!("subgoal {}", subgoal.of(problem)),
            None => "a subgoal".into(),
        });
    }
    facts.extend(settings.interrupt.as_ref().map(interruption));
    facts.extend(settings.probe.as_ref().map(probe));
    facts
}

fn interruption(interrupt: &Interrupt) -> String {
    let mut parts = vec![match interrupt.after_move.unwrap_or_default() {
        (least, most) if least == most => format!("after move {least}"),
        (least, most) => format!("after move {least} to {most}"),
    }];
    if interrupt.warning > Micros::ZERO {
        parts.push(format!("warning {} ms", interrupt.warning.as_ms()));
    }
    let page_count = interrupt.page.0.len();
    for (count, noun) in [
        (page_count, "page"),
        (interrupt.questions.len(), "question"),
    ] {
        if count > 0 {
            parts.push(counted(count, noun));
        }
    }
    if let Some(duration) = interrupt.duration {
        parts.push(format!("for {} s", duration.in_units(1000.0)));
    }
    format!("interrupted ({})", parts.join(", "))
}

fn probe(probe: &Probe) -> String {
    let Probe { signal, key, .. } = probe;
    let every = probe.every.unwrap_or_default().in_units(1000.0);
    let window = probe.response_window().as_ms();
    format!("probe ({signal} every {every} s, key {key} within {window} ms)")
}
