//! Draws a trial: the board with its counters, its goal and the line beneath it.

use iced::widget::{container, space};

use super::pages::{Buttons, giving, pause_button};
use super::{Message, trial_text};
use crate::language::{Phrase, Words};
use crate::protocol::{Binding, Control, Mode};
use crate::session::{Input, Trial};
use crate::time::Micros;
use crate::ui::board::{self, Scene, Surroundings};
use crate::ui::widgets::{Button, Element, Kit};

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
        state: trial.state,
        held: trial.held.map(|held| held.pickup.from),
        follows_pointer: trial.is_dragging() && settings.allows(Control::Drag),
        cue: trial.cue(),
    };
    let goal = if settings.show_goal {
        board::goal(kit, trial.shown.problem.goal())
    } else {
        space().into()
    };
    let below = match trial_text::result(trial, &kit.look.words) {
        Some(result) => result_line(kit, &result, buttons),
        None => advice(kit, trial, now),
    };
    let around = Surroundings {
        near: board::counters(kit, counters(trial, now, &kit.look.words)),
        middle: goal,
        far: controls(kit, trial),
        below,
        inset,
    };
    board::stage(kit, scene, around)
}

pub fn result_buttons(words: &Words) -> Buttons {
    vec![giving(words, Phrase::Continue, Input::Continue).main()]
}

/// When the clock on the screen next turns, or the board unlocks.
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
        changes.extend(trial.unlocks_at());
    }
    changes.into_iter().min()
}

fn counters(trial: &Trial, now: Micros, words: &Words) -> Vec<(Phrase, String)> {
    let settings = &trial.shown.settings;
    let mut counters = Vec::new();
    if settings.show_moves {
        let moves = match trial.move_limit() {
            Some(limit) => words.fill(Phrase::OutOf, &[("n", &trial.counter()), ("total", &limit)]),
            None => trial.counter().to_string(),
        };
        counters.push((Phrase::Moves, moves));
    }
    if settings.show_minimum {
        let minimum = trial.shown.problem.minimum();
        counters.push((Phrase::FewestMoves, minimum.to_string()));
    }
    if settings.show_time {
        counters.push(clock(trial, now));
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

fn controls<'a>(kit: &Kit<'a, Message>, trial: &Trial) -> Element<'a, Message> {
    let settings = &trial.shown.settings;
    let keys = &kit.look.keys;
    let offer = |label: Phrase, key: Binding, input: Input| {
        let label = format!("{} ({})", kit.say(label), trial_text::key_label(key));
        Button::new(label, Message::Give(input))
            .in_markdown()
            .small()
    };
    let is_playing = settings.mode == Mode::Play && trial.outcome.is_none();
    let mut offers = Vec::new();
    if is_playing && settings.hints {
        offers.push(offer(Phrase::Hint, keys.hint, Input::Hint));
    }
    if is_playing && settings.give_up {
        offers.push(offer(Phrase::GiveUp, keys.give_up, Input::GiveUp));
    }
    let offers = kit.button_row(offers).wrap().align_x(kit.far_side());
    kit.column(8.0, pause_button(kit).into_iter().chain([offers.into()]))
        .align_x(kit.far_side())
        .into()
}

fn result_line<'a>(kit: &Kit<'a, Message>, result: &str, buttons: Buttons) -> Element<'a, Message> {
    let words = container(kit.line(21.0, result)).max_width(kit.px(640.0));
    let mut parts = vec![words.into()];
    parts.extend(buttons.into_iter().map(|button| kit.button(button)));
    kit.row(parts).spacing(kit.px(24.0)).into()
}

/// The line under a running trial.
fn advice<'a>(kit: &Kit<'a, Message>, trial: &Trial, now: Micros) -> Element<'a, Message> {
    if let Some(feedback) = trial_text::feedback(trial) {
        return kit.alerting(kit.line(21.0, kit.say(feedback)));
    }
    if trial.is_locked(now) {
        let is_planning = trial.moves == 0 && trial.shown.settings.mode == Mode::Play;
        return kit.line(
            21.0,
            kit.say(if is_planning {
                Phrase::Preview
            } else {
                Phrase::Wait
            }),
        );
    }
    if trial.cue().is_some() {
        return kit.line(21.0, kit.say(Phrase::Cue));
    }
    let how = trial_text::how_to_move(&trial.shown.settings, kit.look);
    kit.quiet_line(17.0, how)
}
