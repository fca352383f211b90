//! The view of a trial: the board with its counters, its goal and the line beneath it.

use super::{Message, offers, pages, trial_text};
use crate::base::time::Micros;
use crate::engine::language::{Phrase, Words};
use crate::engine::plan::{Control, Mode, Offer, ShowGoal};
use crate::engine::session::Trial;
use crate::player::Styling;
use crate::player::board::Scene;
use crate::player::view::{
    BelowBoard, BoardView, Button, Content, Counter, Goals, Text, TextTone, View,
};

const SECOND: Micros = Micros::ms(1000);

/// Builds the view of a trial that is played on the board. `continue_button` stands beside the
/// trial's result, unless the result goes away by itself.
pub fn view(
    trial: &Trial,
    now: Micros,
    styling: &Styling,
    continue_button: Option<Button<Message>>,
    is_free_play: bool,
) -> View<Message> {
    let offered = |offers: &[Offer]| offers::buttons(offers, trial, styling);
    let tab_order = Vec::from_iter(continue_button);
    let below = match trial_text::result(trial, &styling.words) {
        Some(result) => BelowBoard::Buttons {
            result: Some(Text::phrase(21.0, result)),
            buttons: tab_order.clone(),
        },
        None if trial.goal.hides_board() => BelowBoard::Buttons {
            result: None,
            buttons: offered(&[Offer::Goal]),
        },
        None => BelowBoard::Advice {
            near: offered(&[Offer::Reset]),
            lines: advice(trial, now, styling),
            far: offered(&[Offer::Feedback]),
        },
    };
    let mut far_buttons = Vec::from_iter(pages::pause_button(styling).map(|pause| vec![pause]));
    far_buttons.push(if is_free_play {
        offers::in_free_play(trial, styling)
    } else {
        offered(&[Offer::Hint, Offer::GiveUp])
    });
    let mut view = View::of(Content::Board(Box::new(BoardView {
        scene: (!trial.goal.hides_board()).then(|| scene(trial)),
        counters: counters(trial, now, &styling.words),
        near_buttons: vec![],
        goals: goals(trial, styling),
        far_buttons,
        below,
    })));
    view.tab_order = tab_order;
    view.overlay.flash = trial.probe_signal().map(|_| trial.is_flashing(now));
    view
}

/// When the clock on the screen next changes, the board unlocks, or a probe's flash ends.
pub fn next_change(trial: &Trial, now: Micros) -> Option<Micros> {
    let settings = &trial.shown.settings;
    let mut changes = Vec::new();
    if settings.show_time {
        // A countdown changes at each whole second before its end.
        let elapsed = trial.time_used(now) - settings.time_limit.unwrap_or_default();
        let into_second = Micros(elapsed.0.rem_euclid(SECOND.0));
        changes.push(now + SECOND - into_second);
    }
    if trial.is_locked(now) {
        changes.extend(trial.clock.unlocks_at());
    }
    changes.extend(trial.flash_ends_at(now));
    changes.into_iter().min()
}

pub fn counters(trial: &Trial, now: Micros, words: &Words) -> Vec<Counter> {
    let settings = &trial.shown.settings;
    let has_moves = settings.mode != Mode::Count;
    let mut counters = Vec::new();
    if let Some((number, total)) = trial.shown.progress {
        let place = words.fill(Phrase::OutOf, &[("n", &number), ("total", &total)]);
        let label = if trial.shown.practice {
            Phrase::Practice
        } else {
            Phrase::Problem
        };
        counters.push((label, place));
    }
    if settings.show_moves && has_moves {
        let moves = match trial.move_limit() {
            Some(limit) => words.fill(Phrase::OutOf, &[("n", &trial.counter()), ("total", &limit)]),
            None => trial.counter().to_string(),
        };
        counters.push((Phrase::Moves, moves));
    }
    if settings.show_minimum && has_moves {
        let minimum = trial.shown.problem.minimum();
        counters.push((Phrase::FewestMoves, minimum.to_string()));
    }
    if settings.show_time {
        counters.push(clock(trial, now));
    }
    if settings.show_points && settings.points.is_some() {
        let points = match (trial.running_total(), trial.latest_points) {
            (total, 0) => total.to_string(),
            (total, latest) => format!("{total} ({latest:+})"),
        };
        counters.push((Phrase::Points, points));
    }
    counters
}

fn scene(trial: &Trial) -> Scene {
    Scene {
        trial: trial.shown.number,
        rules: trial.rules(),
        state: trial.state,
        held: trial.held.map(|held| held.pickup.from),
        follows_pointer: trial.is_dragging() && trial.shown.settings.allows(Control::Drag),
        cue: trial.cue(),
    }
}

/// The clock on the screen. The time left is rounded up, and the time used is rounded down.
fn clock(trial: &Trial, now: Micros) -> Counter {
    let used = trial.time_used(now);
    let (label, seconds) = match trial.shown.settings.time_limit {
        Some(limit) => (Phrase::TimeLeft, (limit - used).as_s().ceil()),
        None => (Phrase::Time, used.as_s().floor()),
    };
    let seconds = seconds.max(0.0) as u64;
    (label, format!("{}:{:02}", seconds / 60, seconds % 60))
}

/// The subgoal is hidden whenever the goal is, unless the study never shows the goal.
fn goals(trial: &Trial, styling: &Styling) -> Goals<Message> {
    let label = if trial.has_reached_subgoal {
        Phrase::SubgoalReached
    } else {
        Phrase::Subgoal
    };
    let mut pictures = Vec::from_iter(trial.subgoal.map(|subgoal| (label, subgoal)));
    let has_goal = trial.shown.settings.show_goal != ShowGoal::Throughout(false);
    if has_goal {
        pictures.push((Phrase::Goal, trial.shown.problem.goal()));
    }
    let is_hidden = has_goal && !trial.goal.is_shown;
    Goals {
        rules: trial.rules(),
        pictures,
        hidden_behind: is_hidden.then(|| offers::buttons(&[Offer::Goal], trial, styling)),
    }
}

/// The one or two lines under the board of a running trial.
fn advice(trial: &Trial, now: Micros, styling: &Styling) -> Vec<Text> {
    let say = |phrase| Text::phrase(21.0, styling.say(phrase));
    if trial.is_interruption_coming() {
        return vec![say(Phrase::InterruptionWarning).alert()];
    }
    let instruction = instruction(trial, now);
    if let Some(is_closer) = trial.feedback_showing() {
        let mut lines = vec![if is_closer {
            say(Phrase::Closer).in_tone(TextTone::Boxed)
        } else {
            say(Phrase::NotCloser).alert()
        }];
        lines.extend(instruction.map(|phrase| Text::phrase(17.0, styling.say(phrase))));
        return lines;
    }
    if let Some(feedback) = trial_text::feedback(trial) {
        return vec![say(feedback).alert()];
    }
    if let Some(phrase) = instruction {
        return vec![say(phrase)];
    }
    // The line on how to move is long. If it were enlarged, it would not fit between buttons.
    let settings = &trial.shown.settings;
    let has_buttons = settings.offers(Offer::Reset) || settings.offers(Offer::Feedback);
    let enlargement = if has_buttons {
        styling.appearance.text_size.max(1.0)
    } else {
        1.0
    };
    let how = trial_text::how_to_move(settings, styling);
    vec![Text::phrase(17.0 / enlargement, how).quiet()]
}

/// What the participant should do now, if that is anything but to choose a move freely.
fn instruction(trial: &Trial, now: Micros) -> Option<Phrase> {
    if !trial.is_locked(now) {
        return trial.cue().map(|_| Phrase::Cue);
    }
    let is_planning = trial.moves == 0 && trial.shown.settings.mode == Mode::Play;
    Some(if is_planning {
        Phrase::Preview
    } else {
        Phrase::Wait
    })
}
