//! Draws a trial: the board with its counters, its goal and the line beneath it.

use iced::widget::container;
use iced::{Center, Fill};

use super::pages::{Buttons, giving, pause_button};
use super::{Message, offers, trial_text};
use crate::base::time::Micros;
use crate::desktop::board::{self, Scene, Surroundings};
use crate::desktop::renderer::Row;
use crate::desktop::widgets::{Action, Element, Kit};
use crate::engine::language::{Phrase, Words};
use crate::engine::plan::{Control, Mode, Offer, ShowGoal};
use crate::engine::session::{Input, Trial};

const SECOND: Micros = Micros::ms(1000);

/// `inset` keeps the corners free. `buttons` follow the trial's result.
pub fn view<'a>(
    kit: &Kit<'a, Message>,
    trial: &Trial,
    now: Micros,
    inset: f32,
    buttons: Buttons,
) -> Element<'a, Message> {
    let settings = &trial.shown.settings;
    let scene = Scene {
        trial: trial.shown.number,
        rules: trial.rules(),
        state: trial.state,
        held: trial.held.map(|held| held.pickup.from),
        follows_pointer: trial.is_dragging() && settings.allows(Control::Drag),
        cue: trial.cue(),
    };
    let below = match trial_text::result(trial, &kit.look.words) {
        Some(result) => result_line(kit, &result, buttons),
        None if trial.goal.hides_board() => buttons_of(kit, trial, &[Offer::Goal]).into(),
        None => between_offers(kit, trial, advice(kit, trial, now)),
    };
    let around = Surroundings {
        near: board::counters(kit, counters(trial, now, &kit.look.words)),
        middle: goals(kit, trial),
        far: controls(kit, trial),
        below,
        inset,
    };
    if trial.goal.hides_board() {
        board::empty_stage(kit, around)
    } else {
        board::stage(kit, scene, around)
    }
}

pub fn result_buttons(words: &Words) -> Buttons {
    vec![giving(words, Phrase::Continue, Input::Continue).main()]
}

/// When the clock on the screen next turns, the board unlocks, or a flash ends.
pub fn next_change(trial: &Trial, now: Micros) -> Option<Micros> {
    let settings = &trial.shown.settings;
    let mut changes = Vec::new();
    if settings.show_time {
        // A countdown turns at whole seconds before its end.
        let reading = trial.time_used(now) - settings.time_limit.unwrap_or_default();
        let into_second = Micros(reading.0.rem_euclid(SECOND.0));
        changes.push(now + SECOND - into_second);
    }
    if trial.is_locked(now) {
        changes.extend(trial.clock.unlocks_at());
    }
    changes.extend(trial.flash_ends_at(now));
    changes.into_iter().min()
}

pub fn counters(trial: &Trial, now: Micros, words: &Words) -> Vec<(Phrase, String)> {
    let settings = &trial.shown.settings;
    let has_moves = settings.mode != Mode::Count;
    let mut counters = Vec::new();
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

/// The time left is rounded up, and the time used down.
fn clock(trial: &Trial, now: Micros) -> (Phrase, String) {
    let used = trial.time_used(now);
    let (label, seconds) = match trial.shown.settings.time_limit {
        Some(limit) => (Phrase::TimeLeft, (limit - used).as_s().ceil()),
        None => (Phrase::Time, used.as_s().floor()),
    };
    let seconds = seconds.max(0.0) as u64;
    (label, format!("{}:{:02}", seconds / 60, seconds % 60))
}

/// The subgoal and the goal. They are hidden together, unless the study shows no goal at all.
fn goals<'a>(kit: &Kit<'a, Message>, trial: &Trial) -> Element<'a, Message> {
    let label = if trial.has_reached_subgoal {
        Phrase::SubgoalReached
    } else {
        Phrase::Subgoal
    };
    let mut pictures = Vec::from_iter(trial.subgoal.map(|subgoal| (label, subgoal)));
    if trial.shown.settings.show_goal == ShowGoal::Throughout(false) {
        return board::goals(kit, trial.rules(), pictures);
    }
    pictures.push((Phrase::Goal, trial.shown.problem.goal()));
    if trial.goal.is_shown {
        return board::goals(kit, trial.rules(), pictures);
    }
    let offer = buttons_of(kit, trial, &[Offer::Goal]);
    board::in_place_of_goals(kit, trial.rules(), pictures.len(), offer.into())
}

fn controls<'a>(kit: &Kit<'a, Message>, trial: &Trial) -> Element<'a, Message> {
    let offers = buttons_of(kit, trial, &[Offer::Hint, Offer::GiveUp]);
    let offers = offers.wrap().align_x(kit.far_side());
    kit.column(8.0, pause_button(kit).into_iter().chain([offers.into()]))
        .align_x(kit.far_side())
        .into()
}

/// There is no room for these above the board.
fn between_offers<'a>(
    kit: &Kit<'a, Message>,
    trial: &Trial,
    line: Element<'a, Message>,
) -> Element<'a, Message> {
    let near = buttons_of(kit, trial, &[Offer::Reset]);
    let far = buttons_of(kit, trial, &[Offer::Feedback]);
    let line = container(line).center_x(Fill);
    kit.row([near.into(), line.into(), far.into()]).into()
}

fn buttons_of<'a>(
    kit: &Kit<'a, Message>,
    trial: &Trial,
    offers: &[Offer],
) -> Row<'a, Action<Message>> {
    let buttons = offers
        .iter()
        .filter_map(|&offer| offers::button(offer, trial, kit.look));
    kit.button_row(buttons)
}

fn result_line<'a>(kit: &Kit<'a, Message>, result: &str, buttons: Buttons) -> Element<'a, Message> {
    let words = container(kit.line(21.0, result)).max_width(kit.px(640.0));
    let mut parts = vec![words.into()];
    parts.extend(buttons.into_iter().map(|button| kit.button(button)));
    kit.row(parts).spacing(kit.px(24.0)).into()
}

/// The line under a running trial.
fn advice<'a>(kit: &Kit<'a, Message>, trial: &Trial, now: Micros) -> Element<'a, Message> {
    let say = |phrase| kit.line(21.0, kit.say(phrase));
    if trial.is_interruption_coming() {
        return kit.alerting(say(Phrase::InterruptionWarning));
    }
    let instruction = instruction(trial, now);
    if let Some(is_closer) = trial.feedback_showing() {
        let verdict = if is_closer {
            kit.card(say(Phrase::Closer)).into()
        } else {
            kit.alerting(say(Phrase::NotCloser))
        };
        let instruction = instruction.map(|phrase| kit.line(17.0, kit.say(phrase)));
        let lines = [verdict].into_iter().chain(instruction);
        return kit.column(2.0, lines).align_x(Center).into();
    }
    if let Some(feedback) = trial_text::feedback(trial) {
        return kit.alerting(say(feedback));
    }
    if let Some(phrase) = instruction {
        return say(phrase);
    }
    // Enlarged, this long line would not fit between buttons.
    let settings = &trial.shown.settings;
    let has_buttons = settings.offers(Offer::Reset) || settings.offers(Offer::Feedback);
    let enlargement = if has_buttons {
        kit.look.appearance.text_size.max(1.0)
    } else {
        1.0
    };
    let how = trial_text::how_to_move(settings, kit.look);
    kit.quiet_line(17.0 / enlargement, how)
}

/// What to do just now, where that is not simply to move.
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
