//! Carries a disk about a full board for a few seconds, and times the window while it does.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use iced::Point;
use iced::keyboard::key::Named;
use iced::widget::space;

use crate::device::fitness::Fitness;
use crate::files::FileError;
use crate::puzzle::{MAX_DISKS, Peg, State};
use crate::ui::board::{self, Scene, Surroundings};
use crate::ui::error::Error;
use crate::ui::input::{FRAME, Signal};
use crate::ui::screen::{Farewell, Next, Screen, WindowState};
use crate::ui::widgets::{Button, Element, Kit, Look};

/// The first frames fill caches and wait for the window to reach its size.
const WARM_UP: usize = 40;
const SAMPLES: usize = 180;

/// The screen of `hanoi timing`.
pub struct TimingTest {
    look: Look,
    data: PathBuf,
    closes_itself: bool,
    next_frame: Instant,
    /// When the frame being timed began. The next is asked for at once.
    drawing_since: Option<Instant>,
    /// How long each timed frame took, and how late it began.
    frames: Vec<Duration>,
    delays: Vec<Duration>,
    verdict: Option<Result<Fitness, FileError>>,
}

/// The message of its only button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Close;

impl TimingTest {
    pub fn new(data: PathBuf, closes_itself: bool) -> TimingTest {
        TimingTest {
            look: Look::default(),
            data,
            closes_itself,
            next_frame: Instant::now(),
            drawing_since: None,
            frames: vec![],
            delays: vec![],
            verdict: None,
        }
    }

    fn frame(&mut self, state: &WindowState) {
        let now = state.moment.instant;
        if let Some(since) = self.drawing_since.take() {
            self.frames.push(now - since);
            self.next_frame = now + FRAME;
            return;
        }
        self.delays.push(now - self.next_frame);
        self.drawing_since = Some(now);
        // The disk goes round an ellipse, as if it were dragged.
        let angle = self.delays.len() as f32 / 12.0;
        let window = state.viewport.size;
        state.viewport.pointer.set(Point::new(
            window.width * (0.5 + 0.35 * angle.cos()),
            window.height * (0.55 + 0.15 * angle.sin()),
        ));
    }

    fn judge(&mut self, state: &WindowState) {
        let frames = self.frames.split_off(WARM_UP);
        let delays = self.delays.split_off(WARM_UP);
        let has_stamps = state.sensors.stamper.is_fed();
        self.verdict = Some(Fitness::measure(frames, delays, &self.data, has_stamps));
    }
}

impl Screen for TimingTest {
    type Message = Close;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Close>) -> Element<'a, Close> {
        let verdict = match &self.verdict {
            None => return busy_board(kit),
            Some(Ok(fitness)) => kit.text(19.0, fitness.to_string()).into(),
            Some(Err(cause)) => kit.alert(19.0, cause.to_string()),
        };
        kit.page([verdict], self.buttons())
    }

    fn buttons(&self) -> Vec<Button<Close>> {
        match self.verdict {
            Some(_) => vec![Button::new("Close", Close).main()],
            None => vec![],
        }
    }

    fn update(&mut self, _: Close, _: &WindowState) -> Next<Close> {
        Next::Leave
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Close>> {
        match signal {
            Signal::Key(key) if key.is(Named::Escape) => return Some(Next::Leave),
            Signal::Frame { .. } => self.frame(state),
            _ => return None,
        }
        if self.frames.len() == WARM_UP + SAMPLES {
            self.judge(state);
        }
        let is_done = self.verdict.is_some() && self.closes_itself;
        Some(if is_done { Next::Leave } else { Next::Stay })
    }

    fn wake(&self) -> Option<Instant> {
        self.verdict.is_none().then_some(self.next_frame)
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn close(&mut self) -> Farewell {
        Some(match self.verdict.take()? {
            Ok(fitness) => Ok(fitness.to_string()),
            Err(cause) => Err(Error::File(cause)),
        })
    }
}

/// The most that a session ever has to draw.
fn busy_board<'a>(kit: &Kit<'a, Close>) -> Element<'a, Close> {
    let scene = Scene {
        held: Some(Peg::A),
        follows_pointer: true,
        ..Scene::of(State::tower(MAX_DISKS, Peg::A))
    };
    let around = Surroundings {
        near: space().into(),
        middle: board::goal(kit, State::tower(MAX_DISKS, Peg::B)),
        far: space().into(),
        below: kit.body("Testing this machine. Please leave it alone for a few seconds."),
        inset: 0.0,
    };
    board::stage(kit, scene, around)
}
