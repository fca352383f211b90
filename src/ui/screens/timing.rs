//! Carries a disk about a full board for a few seconds, and times the window while it does.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use iced::Point;
use iced::widget::space;

use super::{Action, Context, Next, Screen};
use crate::device::fitness::Fitness;
use crate::error::{Error, Result};
use crate::puzzle::{MAX_DISKS, Peg, State};
use crate::ui::app::Element;
use crate::ui::board::Scene;
use crate::ui::input::{FRAME, Signal};
use crate::ui::kit::{Kit, Look};

/// The first frames fill caches and wait for the window to reach its size.
const WARM_UP: usize = 40;
const SAMPLES: usize = 180;

pub struct Timing {
    look: Look,
    data: PathBuf,
    closes_itself: bool,
    due: Instant,
    /// When the frame being timed began. The next is asked for at once.
    drawing_since: Option<Instant>,
    frames: Vec<Duration>,
    delays: Vec<Duration>,
    verdict: Option<Result<String>>,
}

impl Timing {
    pub fn new(data: PathBuf, closes_itself: bool) -> Timing {
        let (look, due) = (Look::default(), Instant::now());
        Timing {
            look,
            data,
            closes_itself,
            due,
            drawing_since: None,
            frames: vec![],
            delays: vec![],
            verdict: None,
        }
    }

    fn frame(&mut self, context: &Context) {
        let now = context.moment.instant;
        if let Some(since) = self.drawing_since.take() {
            self.frames.push(now - since);
            self.due = now + FRAME;
            return;
        }
        self.delays.push(now - self.due);
        self.drawing_since = Some(now);
        let (angle, size) = (self.delays.len() as f32 / 12.0, context.size);
        context.sensors.pointer.set(Point::new(
            size.width * (0.5 + 0.35 * angle.cos()),
            size.height * (0.55 + 0.15 * angle.sin()),
        ));
    }
}

impl Screen for Timing {
    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        let Some(verdict) = &self.verdict else {
            let scene = Scene {
                held: Some(Peg::A),
                follows_pointer: true,
                ..Scene::of(State::tower(MAX_DISKS, Peg::A))
            };
            let above = [
                space().into(),
                kit.goal(State::tower(MAX_DISKS, Peg::B)),
                space().into(),
            ];
            return kit.stage(
                scene,
                above,
                kit.body("Testing this machine. Please leave it alone for a few seconds."),
                0.0,
            );
        };
        let words = verdict.as_ref().map_or_else(
            |cause| kit.alert(19.0, cause.to_string()),
            |verdict| kit.text(19.0, verdict).into(),
        );
        kit.page([words], [kit.button("Close", Action::Leave).main().into()])
    }

    fn sense(&mut self, signal: &Signal, context: &Context) -> Option<Next> {
        match signal {
            Signal::Key(key) if key.is("escape") => return Some(Next::Leave),
            Signal::Frame { .. } => self.frame(context),
            _ => return None,
        }
        if self.frames.len() == WARM_UP + SAMPLES {
            let (frames, delays) = (
                self.frames.split_off(WARM_UP),
                self.delays.split_off(WARM_UP),
            );
            let fitness =
                Fitness::measure(frames, delays, &self.data, context.sensors.stamper.is_fed());
            self.verdict = Some(
                fitness
                    .map(|fitness| fitness.to_string())
                    .map_err(|cause| Error::Failure(cause.to_string())),
            );
        }
        Some(if self.verdict.is_some() && self.closes_itself {
            Next::Leave
        } else {
            Next::Stay
        })
    }

    fn wake(&self) -> Option<Instant> {
        self.verdict.is_none().then_some(self.due)
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn close(&mut self) -> Option<Result<String>> {
        self.verdict.take()
    }
}
