//! The replay's board, figures, timeline and trial picker.

use iced::widget::slider;
use iced::{Center, Right};

use super::{Act, Replay, SPEEDS};
use crate::english::counted;
use crate::measure::{MoveScore, TrialScore};
use crate::protocol::Task;
use crate::time::Micros;
use crate::ui::app::{Element, Message};
use crate::ui::kit::Kit;
use crate::ui::screens::Action;

pub const PER_PAGE: usize = 6;

impl Replay {
    pub(super) fn player<'a>(&self, kit: &Kit<'a>) -> Element<'a> {
        let (reel, trial) = (&self.reel, self.reel.trial());
        let button = |label: &str, act: Act| kit.button(label, act).small();
        let controls = [
            button("← Step", Act::Step { forwards: false }).into(),
            button(
                if self.playing.is_some() {
                    "Pause"
                } else {
                    "Play"
                },
                Act::Toggle,
            )
            .main()
            .into(),
            button("Step →", Act::Step { forwards: true }).into(),
            kit.gap(),
            kit.text(
                16.0,
                format!(
                    "{:.1} of {:.1} s{}",
                    reel.time.as_s(),
                    reel.length().as_s(),
                    if trial.shown().timed {
                        ""
                    } else {
                        " (untimed)"
                    }
                ),
            )
            .into(),
            kit.gap(),
            button("Slower", Act::Faster(-1)).into(),
            kit.text(16.0, format!("{}×", SPEEDS[self.speed])).into(),
            button("Faster", Act::Faster(1)).into(),
        ];
        let below = kit.column(2.0, [self.timeline(kit), kit.row(controls).into()]);
        let pick = button(
            &format!("Trial {} of {}…", reel.index + 1, reel.trials.len()),
            Act::Pick,
        )
        .into();
        let far = [
            kit.row([pick, kit.button("Close", Action::Leave).small().into()])
                .into(),
            kit.quiet(15.0, &self.name).into(),
            kit.quiet(15.0, format!("{}, {}", trial.shown().block, result(trial)))
                .into(),
        ];
        let above = [
            self.figures(kit),
            kit.goal(trial.problem().goal()),
            kit.column(4.0, far).align_x(Right).into(),
        ];
        kit.stage(reel.scene(), above, below.into(), 0.0)
    }

    fn timeline<'a>(&self, kit: &Kit<'a>) -> Element<'a> {
        let (palette, unit) = (kit.look.palette, kit.px(1.0));
        let seek = |ms| Message::Action(Act::Seek(Micros::from_ms(ms)).into());
        let timeline = slider(
            0.0..=self.reel.length().as_ms().ceil().max(1.0),
            self.reel.time.as_ms(),
            seek,
        )
        .height(32.0 * unit);
        let style = move |theme: &_, status| {
            let mut style = slider::default(theme, status);
            (style.rail.backgrounds, style.rail.width) =
                ((palette.accent.into(), palette.line.into()), 5.0 * unit);
            (style.handle.background, style.handle.shape) = (
                palette.accent.into(),
                slider::HandleShape::Circle {
                    radius: 12.0 * unit,
                },
            );
            style
        };
        timeline.style(style).into()
    }

    /// The row of moves.csv that the board has just shown.
    fn figures<'a>(&self, kit: &Kit<'a>) -> Element<'a> {
        let heading = format!(
            "Attempt {} of {}",
            self.reel.made,
            self.reel.trial().attempts.len()
        );
        let Some(scored @ MoveScore { attempt, .. }) = self.reel.latest() else {
            return kit
                .column(
                    2.0,
                    [
                        kit.text(19.0, heading).into(),
                        kit.quiet(15.0, Task::Fixed(self.reel.trial().problem()).to_string())
                            .into(),
                    ],
                )
                .into();
        };
        let disk = attempt
            .disk
            .map_or("no disk".into(), |disk| format!("disk {disk}"));
        let to = attempt.to.map(|to| format!(" → {to}")).unwrap_or_default();
        let verdict = match attempt.reason {
            Some(reason) => format!(
                "{}: {}",
                attempt.verdict(),
                reason.to_string().replace('_', " ")
            ),
            None => format!(
                "legal, {}",
                if scored.is_optimal() {
                    "optimal"
                } else {
                    "not optimal"
                }
            ),
        };
        let ms = |name: &str, time: Option<Micros>| {
            time.map(|time| format!("{name} {:.0} ms", time.as_ms()))
        };
        let parts = scored.times.map(|times| {
            Vec::from_iter(
                [
                    ms("thinking", times.think()),
                    ms("moving", times.movement()),
                ]
                .into_iter()
                .flatten(),
            )
            .join(", ")
        });
        let lines = [
            Some(format!(
                "distance {} → {}",
                scored.distance_before, scored.distance_after
            )),
            ms(
                "latency",
                scored.times.map(|times| times.since_attempt.elapsed),
            ),
            parts,
        ];
        let head = [
            kit.text(19.0, format!("{heading}: {disk}, {}{to}", attempt.from))
                .into(),
            if scored.is_violation() {
                kit.alert(15.0, verdict)
            } else {
                kit.text(15.0, verdict).into()
            },
        ];
        kit.column(
            2.0,
            head.into_iter().chain(
                lines
                    .into_iter()
                    .flatten()
                    .map(|line| kit.quiet(15.0, line).into()),
            ),
        )
        .into()
    }

    pub(super) fn trial_picker<'a>(&self, kit: &Kit<'a>, page: i32) -> Element<'a> {
        let trials: Vec<(usize, &TrialScore)> = self.reel.trials.iter().enumerate().collect();
        let (shown, pager) = kit.paged(&trials, PER_PAGE, page, Act::Turn);
        let rows = shown.iter().map(|&(index, trial)| {
            let label = format!(
                "{}. {}: {}; {}",
                trial.shown().number,
                trial.shown().block,
                Task::Fixed(trial.problem()),
                result(trial)
            );
            kit.button(label, Act::Open(index))
                .small()
                .wide()
                .chosen(index == self.reel.index)
                .into()
        });
        kit.page(
            [kit.column(8.0, rows).align_x(Center).into(), pager],
            [kit.button("Back", Act::Pick).main().into()],
        )
    }
}

fn result(score: &TrialScore) -> String {
    let outcome = score
        .trial
        .outcome
        .map(|outcome| outcome.to_string().replace('_', " "))
        .unwrap_or_default();
    format!(
        "{outcome} after {}",
        counted(score.trial.moves as usize, "move")
    )
}
