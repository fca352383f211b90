//! The board with its counters, its goal and the line beneath it.

use iced::widget::space;

use super::Run;
use super::pages::PATCH;
use crate::language::Phrase;
use crate::protocol::{Control, Feedback, Mode, Pass};
use crate::session::event::{Outcome, Reason};
use crate::session::{Input, Screen, Trial};
use crate::time::Micros;
use crate::ui::app::Element;
use crate::ui::board::Scene;
use crate::ui::kit::Kit;

const SECOND: i64 = 1_000_000;

impl Run {
    pub(super) fn board<'a>(&self, kit: &Kit<'a>, trial: &Trial) -> Element<'a> {
        let settings = &trial.shown.settings;
        let scene = Scene {
            take: trial.shown.number,
            state: trial.state,
            held: trial.held.map(|held| held.pickup.from),
            follows_pointer: self
                .session()
                .trial()
                .is_some_and(|trial| trial.is_dragging())
                && settings.allows(Control::Drag),
            cue: trial.cue(),
        };
        let goal = if settings.show_goal {
            kit.goal(trial.shown.problem.goal())
        } else {
            space().into()
        };
        let inset = if self.session().plan().setup.markers.photodiode.is_some() {
            PATCH
        } else {
            0.0
        };
        kit.stage(
            scene,
            [self.counters(kit, trial), goal, self.controls(kit, trial)],
            self.message(kit, trial),
            inset,
        )
    }

    /// When the clock on the screen next turns, or the board unlocks.
    pub(super) fn next_change(&self) -> Option<Micros> {
        let trial = self
            .session()
            .trial()
            .filter(|_| *self.session().screen() == Screen::Board)?;
        let settings = &trial.shown.settings;
        let shown = trial.time_used(self.now) - settings.time_limit.unwrap_or_default();
        let turn = settings
            .show_time
            .then(|| self.now + Micros(SECOND - shown.0.rem_euclid(SECOND)));
        turn.into_iter()
            .chain(trial.unlocks_at().filter(|_| trial.is_locked(self.now)))
            .min()
    }

    fn counters<'a>(&self, kit: &Kit<'a>, trial: &Trial) -> Element<'a> {
        let (settings, used) = (&trial.shown.settings, trial.time_used(self.now));
        let moves = match trial.move_limit() {
            Some(limit) => kit
                .look
                .words
                .fill(Phrase::OutOf, &[("n", &trial.counter()), ("total", &limit)]),
            None => trial.counter().to_string(),
        };
        let (clock, seconds) = match settings.time_limit {
            Some(limit) => (
                Phrase::TimeLeft,
                ((limit - used).0.max(0) + SECOND - 1) / SECOND,
            ),
            None => (Phrase::Time, used.0 / SECOND),
        };
        let counters = [
            settings.show_moves.then_some((Phrase::Moves, moves)),
            settings.show_minimum.then(|| {
                (
                    Phrase::FewestMoves,
                    trial.shown.problem.minimum().to_string(),
                )
            }),
            settings
                .show_time
                .then(|| (clock, format!("{}:{:02}", seconds / 60, seconds % 60))),
        ];
        kit.counters(counters.into_iter().flatten())
    }

    fn controls<'a>(&self, kit: &Kit<'a>, trial: &Trial) -> Element<'a> {
        let (settings, keys) = (&trial.shown.settings, &kit.look.keys);
        let offered = [
            (settings.hints, Phrase::Hint, &keys.hint, Input::Hint),
            (
                settings.give_up,
                Phrase::GiveUp,
                &keys.give_up,
                Input::GiveUp,
            ),
        ];
        let is_playing = settings.mode == Mode::Play && trial.outcome.is_none();
        let buttons = offered
            .into_iter()
            .filter(|&(is_on, ..)| is_on && is_playing)
            .map(|(_, phrase, key, input)| {
                kit.button(
                    format!("{} ({})", kit.say(phrase), key.to_string().to_uppercase()),
                    input,
                )
                .small()
                .unfocusable()
                .into()
            });
        kit.column(
            8.0,
            [
                self.pause_button(kit),
                kit.row(buttons).wrap().align_x(kit.far_side()).into(),
            ],
        )
        .align_x(kit.far_side())
        .into()
    }

    fn message<'a>(&self, kit: &Kit<'a>, trial: &Trial) -> Element<'a> {
        let settings = &trial.shown.settings;
        if let Some(outcome) = trial.outcome {
            let waits = *self.session().screen() == Screen::Result { until: None };
            let go_on = waits.then(|| {
                kit.button(kit.say(Phrase::Continue), Input::Continue)
                    .main()
                    .into()
            });
            let words = iced::widget::container(kit.body(self.verdict(kit, trial, outcome)))
                .max_width(kit.px(640.0));
            return kit
                .row([words.into()].into_iter().chain(go_on))
                .spacing(kit.px(24.0))
                .into();
        }
        let reason = trial
            .last_attempt
            .filter(|_| trial.held.is_none())
            .and_then(|attempt| attempt.reason);
        let rebuke = match (reason, settings.feedback) {
            (_, Feedback::None) => None,
            (Some(Reason::NotCued), _) => Some(Phrase::NotCued),
            (Some(Reason::CoveredDisk | Reason::LargerOnSmaller), Feedback::Brief) => {
                Some(Phrase::NotAllowed)
            }
            (Some(Reason::CoveredDisk), _) => Some(Phrase::CoveredDisk),
            (Some(Reason::LargerOnSmaller), _) => Some(Phrase::LargerOnSmaller),
            _ => None,
        };
        match rebuke {
            Some(phrase) => kit.alert(21.0, kit.say(phrase)),
            None if trial.is_locked(self.now) => {
                kit.body(kit.say(if trial.moves == 0 && settings.mode == Mode::Play {
                    Phrase::Preview
                } else {
                    Phrase::Wait
                }))
            }
            None if trial.cue().is_some() => kit.body(kit.say(Phrase::Cue)),
            None => kit
                .centred(17.0, how_to_move(kit, trial))
                .color(kit.look.palette.quiet_ink)
                .into(),
        }
    }

    fn verdict(&self, kit: &Kit, trial: &Trial, outcome: Outcome) -> String {
        let (settings, is_optimal) = (
            &trial.shown.settings,
            trial.moves == trial.shown.problem.minimum(),
        );
        let first = match outcome {
            _ if settings.mode != Mode::Play && outcome == Outcome::Solved => {
                return kit.say(Phrase::Done);
            }
            Outcome::Solved if settings.show_moves => kit
                .look
                .words
                .fill(Phrase::Solved, &[("n", &trial.counter())]),
            Outcome::Solved => kit.say(Phrase::SolvedUncounted),
            Outcome::MoveLimit => kit.say(Phrase::MoveLimit),
            Outcome::GaveUp => kit.say(Phrase::GaveUp),
            Outcome::TimeLimit | Outcome::Unfinished | Outcome::Interrupted => {
                kit.say(Phrase::TimeLimit)
            }
        };
        // A study that hides the minimum does not want it given away here.
        let is_judged =
            outcome == Outcome::Solved && (settings.show_minimum || settings.pass == Pass::Optimal);
        let rest = [
            (is_judged && is_optimal && trial.counter() == trial.moves).then_some(Phrase::Optimal),
            (is_judged && !is_optimal && settings.pass == Pass::Optimal)
                .then_some(Phrase::NotOptimal),
            trial.has_another_try().then_some(Phrase::TryAgain),
        ];
        Vec::from_iter(
            [first]
                .into_iter()
                .chain(rest.into_iter().flatten().map(|phrase| kit.say(phrase))),
        )
        .join(" ")
    }
}

fn how_to_move(kit: &Kit, trial: &Trial) -> String {
    let settings = &trial.shown.settings;
    if settings.mode == Mode::Demo {
        return kit.say(Phrase::HowDemo);
    }
    // In right-to-left text the keys are still listed as the pegs stand, from the left.
    let mut keys = kit
        .look
        .keys
        .pegs
        .each_ref()
        .map(|key| key.to_string().to_uppercase());
    if kit.look.is_right_to_left {
        keys.reverse();
    }
    let [a, b, c] = &keys;
    let ways = [
        (Control::Drag, kit.say(Phrase::HowDrag)),
        (Control::Click, kit.say(Phrase::HowClick)),
        (
            Control::Keys,
            kit.look
                .words
                .fill(Phrase::HowKeys, &[("a", a), ("b", b), ("c", c)]),
        ),
    ];
    Vec::from_iter(
        ways.into_iter()
            .filter(|&(control, _)| settings.allows(control))
            .map(|(_, way)| way),
    )
    .join("  ·  ")
}
