//! Puts blocks, trials and settings into words, for `hanoi check`, the window and the report.

use super::Protocol;
use super::reader::Section;
use crate::base::english::{counted, series, span};
use crate::base::time::Micros;
use crate::engine::blueprint::StudyBlock;
use crate::engine::plan::{
    Appearance, Block, Interrupt, MoveLimit, Order, Pages, Points, Probe, Repeat, Settings, Skin,
    Task, TimeRange, TrialPlan, tag_column,
};
use crate::engine::tower::Puzzle;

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
        sample,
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
        questions,
        is_matched,
        // Only a participant's plan has this. A study has `sample`.
        sampled_from: _,
        // `procedure` and `rest` describe the remaining fields.
        repeat: _,
        until_passes: _,
        stop_after_failures: _,
        time_limit: _,
        wait_for_scanner: _,
        rest: _,
    } = plan;
    let mut facts = vec![counted(trials.len(), "trial")];
    facts.extend(
        generator
            .iter()
            .flat_map(|generator| generator.demands.in_words())
            .map(|demand| format!("each with {demand}")),
    );
    if let Some(sample) = sample {
        facts.push(format!(
            "of which each participant gets {sample}, drawn evenly over the minima"
        ));
    }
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
    if block.is_per_participant() {
        facts.push("drawn anew for each participant".into());
    }
    if block.is_fresh() {
        facts.push("fresh (each visit has other problems with the same minimum moves)".into());
    }
    if *is_matched {
        facts.push("matched on predicted difficulty".into());
    }
    facts.extend(procedure(plan));
    if !questions.is_empty() {
        facts.push(format!("then {}", counted(questions.len(), "question")));
        let items = questions.iter().map(|question| question.items.len()).sum();
        if items > 0 {
            facts.push(format!("with {}", counted(items, "statement")));
        }
    }
    facts.extend(rest(plan));
    facts.join(", ")
}

/// Describes a block's repetitions, stopping rules and time limit, and any wait for a scanner.
/// The phrases have no tense, so they suit both a planned block and one that has been run.
pub fn procedure(block: &Block) -> Vec<String> {
    let mut phrases = Vec::new();
    match block.repeat {
        Repeat::Ask => phrases.push("repeated at the participant's request".into()),
        Repeat::Times(times @ 2..) => phrases.push(format!("up to {times} times")),
        Repeat::Times(_) => {}
    }
    for (count, noun) in [
        (block.until_passes, "passed problem"),
        (block.stop_after_failures, "failed problem"),
    ] {
        let problems = count.map(|count| counted(count as usize, noun));
        phrases.extend(problems.map(|problems| format!("ending after {problems} in a row")));
    }
    if let Some(limit) = block.time_limit {
        phrases.push(format!("for at most {} s", limit.as_s()));
    }
    if block.wait_for_scanner {
        phrases.push("starting at a scanner pulse".into());
    }
    phrases
}

/// Describes the rest that follows a block and its questions, if there is one.
pub fn rest(block: &Block) -> Option<String> {
    let seconds = block.rest.as_s();
    (block.rest > Micros::ZERO).then(|| format!("with a rest of {seconds} s afterwards"))
}

pub fn problem(trial: &TrialPlan) -> String {
    let task = match trial.task {
        Task::Fixed(problem) => match problem.predicted_optimal() {
            Some(share) => format!("{}, predicted {:.0}% optimal", trial.task, 100.0 * share),
            None => trial.task.to_string(),
        },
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
    facts.extend(balls(settings));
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
    facts.extend(settings.points.as_ref().map(points));
    if let Some(subgoal) = settings.subgoal {
        facts.push(match trial.task.fixed() {
            Some(problem) => format!("subgoal {}", subgoal.of(problem)),
            None => "a subgoal".into(),
        });
    }
    if let Some(interrupt) = &settings.interrupt {
        let (least, most) = interrupt.after_move.unwrap_or_default();
        let after = span(least, most);
        let mut details = interruption_details(interrupt);
        if let pages @ 1.. = interrupt.page.0.len() {
            details += &format!(", showing {}", counted(pages, "page"));
        }
        facts.push(interruption(interrupt.every, &after, &details));
    }
    if let Some(probe) = &settings.probe {
        facts.push(format!("{} with the key {}", second_task(probe), probe.key));
    }
    facts
}

/// Describes the colours and letters of London's balls, if the study has chosen its own.
pub fn balls(settings: &Settings) -> Option<String> {
    let appearance = settings.appearance.as_ref()?;
    let mut phrases = Vec::new();
    if !appearance.ball_colours.is_empty() {
        phrases.push(format!("in {}", series(&appearance.ball_colours, "and")));
    }
    phrases.extend(
        appearance
            .ball_letters
            .as_ref()
            .map(|letters| match &letters[..] {
                [] => "with no letters".to_owned(),
                _ => format!("marked {}", series(letters, "and")),
            }),
    );
    let is_shown = settings.puzzle == Puzzle::London && !phrases.is_empty();
    is_shown.then(|| format!("balls ({})", phrases.join(", ")))
}

pub fn points(points: &Points) -> String {
    let worths = [
        (points.solved, "for success"),
        (points.closer, "for a move closer to the goal"),
        (points.other, "for any other move"),
        (points.spare_move, "for each move to spare"),
        (points.subgoal, "for the subgoal"),
        (points.violation, "for a violation"),
        (points.hint, "for a hint"),
        (points.feedback, "for a request for feedback"),
    ];
    let set = worths.into_iter().filter(|(worth, _)| *worth != 0);
    let mut parts: Vec<String> = set.map(|(worth, what)| format!("{worth} {what}")).collect();
    for (number, worth) in (1..).zip(&points.by_try) {
        parts.push(format!("{worth} for a pass at try {number}"));
    }
    format!("points ({})", series(&parts, "and"))
}

pub fn second_task(probe: &Probe) -> String {
    let signal = probe.signal;
    let every = probe.every.unwrap_or_default().in_units(1000.0);
    let window = probe.response_window().as_ms();
    format!("a second task (a key press within {window} ms of a {signal}, every {every} s)")
}

/// Describes an interruption. Unless it comes `every` so many moves, `after` is the number of the
/// move that it follows, or a range of such numbers. `details` comes from `interruption_details`.
pub fn interruption(every: Option<u32>, after: &str, details: &str) -> String {
    match every {
        None => format!("an interruption (after move {after}{details})"),
        Some(1) => format!("interruptions (after each move{details})"),
        Some(moves) => format!("interruptions (after every {moves} moves{details})"),
    }
}

/// Describes an interruption's warning, length and questions. Each part begins with a comma.
pub fn interruption_details(interrupt: &Interrupt) -> String {
    let mut details = String::new();
    if interrupt.warning > Micros::ZERO {
        details += &format!(", announced {} ms before", interrupt.warning.as_ms());
    }
    if let Some(duration) = interrupt.duration {
        details += &format!(", for {} s", duration.in_units(1000.0));
    }
    if !interrupt.questions.is_empty() {
        details += &format!(", with {}", counted(interrupt.questions.len(), "question"));
    }
    details
}
