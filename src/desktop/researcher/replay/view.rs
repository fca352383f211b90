//! Draws the replay: the board, the details of the latest attempt, the timeline and the buttons.

use iced::Right;
use iced::widget::slider::{self, HandleShape};
use iced::widget::stack;

use super::playhead::Playhead;
use super::{Message, Replay, SPEEDS, pointer, recent_events};
use crate::base::english::counted;
use crate::base::keyword::in_words;
use crate::base::time::Micros;
use crate::desktop::board::{self, Surroundings};
use crate::desktop::widgets::{Action, Element, Kit};
use crate::engine::language::Phrase;
use crate::engine::measure::{MoveScore, TrialScore};
use crate::engine::plan::Task;
use crate::player::view::Button;
use crate::player::view::Goals;

pub fn buttons(replay: &Replay) -> [Button<Message>; 7] {
    let playhead = &replay.playhead;
    let toggle = if replay.playing.is_some() {
        "Pause"
    } else {
        "Play"
    };
    let place = format!("Trial {} of {}…", playhead.index + 1, playhead.trials.len());
    let buttons = [
        Button::new("← Step", Message::StepBack),
        Button::new(toggle, Message::TogglePlaying).main(),
        Button::new("Step →", Message::StepForwards),
        Button::new("Slower", Message::ChangeSpeed(-1)),
        Button::new("Faster", Message::ChangeSpeed(1)),
        Button::new(place, Message::TogglePicker),
        Button::new("Close", Message::Close),
    ];
    buttons.map(Button::small)
}

pub fn view<'a>(kit: &Kit<'a, Message>, replay: &Replay) -> Element<'a, Message> {
    let playhead = &replay.playhead;
    let trial = playhead.trial();
    let [back, toggle, forwards, slower, faster, pick, close] =
        buttons(replay).map(|button| kit.button(button));
    let controls = kit.row([
        back,
        toggle,
        forwards,
        kit.gap(),
        kit.text(16.0, position(playhead)).into(),
        kit.gap(),
        slower,
        kit.text(16.0, format!("{}×", SPEEDS[replay.speed])).into(),
        faster,
    ]);
    let summary = format!("{}, {}", trial.shown().block, result_of(trial));
    let far = [
        kit.row([pick, close]).into(),
        kit.quiet(15.0, &replay.title).into(),
        kit.quiet(15.0, summary).into(),
        kit.text(15.0, recent_events::line(playhead)).into(),
    ];
    let mut goals = Vec::from_iter(trial.trial.subgoal.map(|board| (Phrase::Subgoal, board)));
    goals.push((Phrase::Goal, trial.problem().goal()));
    let around = Surroundings {
        near: attempt_details(kit, playhead),
        middle: board::goals(kit, &Goals::shown(trial.problem().rules(), goals)),
        far: kit.column(4.0, far).align_x(Right).into(),
        below: kit
            .column(2.0, [timeline(kit, playhead), controls.into()])
            .into(),
        inset: 0.0,
    };
    let stage = board::stage(kit, Some(playhead.scene()), around);
    stack![stage, pointer::overlay(kit, playhead)].into()
}

/// Says how a trial ended, such as "time limit after 12 moves".
pub fn result_of(score: &TrialScore) -> String {
    let outcome = score.trial.outcome.map(in_words).unwrap_or_default();
    if let Some(answer) = score.trial.count {
        return format!("{outcome} {answer}");
    }
    let moves = counted(score.trial.moves as usize, "move");
    format!("{outcome} after {moves}")
}

fn position(playhead: &Playhead) -> String {
    let untimed = if playhead.trial().shown().timed {
        ""
    } else {
        " (untimed)"
    };
    format!(
        "{:.1} of {:.1} s{untimed}",
        playhead.time.as_s(),
        playhead.length().as_s()
    )
}

fn timeline<'a>(kit: &Kit<'a, Message>, playhead: &Playhead) -> Element<'a, Message> {
    let palette = kit.look.palette;
    let unit = kit.px(1.0);
    let end = playhead.length().as_ms().ceil().max(1.0);
    let seek = |ms| Action::Screen(Message::Seek(Micros::from_ms(ms)));
    slider::Slider::new(0.0..=end, playhead.time.as_ms(), seek)
        .height(32.0 * unit)
        .style(move |theme, status| {
            let mut style = slider::default(theme, status);
            style.rail.backgrounds = (palette.accent.into(), palette.line.into());
            style.rail.width = 5.0 * unit;
            style.handle.background = palette.accent.into();
            style.handle.shape = HandleShape::Circle {
                radius: 12.0 * unit,
            };
            style
        })
        .into()
}

/// Shows the measures of the latest attempted move, as moves.csv has them.
fn attempt_details<'a>(kit: &Kit<'a, Message>, playhead: &Playhead) -> Element<'a, Message> {
    let trial = playhead.trial();
    let heading = format!(
        "Attempt {} of {}",
        playhead.attempts_made,
        trial.attempts.len()
    );
    let Some(scored) = playhead.latest_attempt() else {
        let problem = Task::Fixed(trial.problem()).to_string();
        let lines = [
            kit.text(19.0, heading).into(),
            kit.quiet(15.0, problem).into(),
        ];
        return kit.column(2.0, lines).into();
    };
    let mut lines = vec![
        kit.text(19.0, format!("{heading}: {}", route(scored)))
            .into(),
    ];
    if scored.is_violation() {
        lines.push(kit.alert(15.0, verdict(scored)));
    } else {
        lines.push(kit.text(15.0, verdict(scored)).into());
    }
    for line in measures(scored) {
        lines.push(kit.quiet(15.0, line).into());
    }
    kit.column(2.0, lines).into()
}

fn route(scored: &MoveScore) -> String {
    let attempt = scored.attempt;
    let puzzle = scored.problem.rules().puzzle();
    let Some(from) = attempt.from else {
        return format!("unknown {}", puzzle.noun());
    };
    let piece = match attempt.disk {
        Some(piece) => puzzle.name_of(piece),
        None => format!("no {}", puzzle.noun()),
    };
    match attempt.to {
        Some(to) => format!("{piece}, {from} → {to}"),
        None => format!("{piece}, {from}"),
    }
}

fn verdict(scored: &MoveScore) -> String {
    match scored.attempt.reason {
        Some(reason) => format!("{}: {}", scored.attempt.verdict(), in_words(reason)),
        None if scored.is_optimal() => "legal, optimal".to_owned(),
        None => "legal, not optimal".to_owned(),
    }
}

fn measures(scored: &MoveScore) -> Vec<String> {
    let distance = format!(
        "distance {} → {}",
        scored.distance_before, scored.distance_after
    );
    let Some(times) = scored.times else {
        return vec![distance];
    };
    let in_ms = |name: &str, time: Micros| format!("{name} {:.0} ms", time.as_ms());
    let mut parts = Vec::new();
    if let Some(time) = times.think() {
        parts.push(in_ms("thinking", time));
    }
    if let Some(time) = times.movement() {
        parts.push(in_ms("moving", time));
    }
    let latency = in_ms("latency", times.since_attempt.elapsed);
    vec![distance, latency, parts.join(", ")]
}
