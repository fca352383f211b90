//! The timing test. For a few seconds it moves a disk about a full board and presses a key in its
//! own window, and it times the frames and the key presses.

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use crate::player::input::Named;
use iced::widget::space;

use crate::desktop::board::{self, Surroundings};
use crate::desktop::device::Injection;
use crate::desktop::device::fitness::{Fitness, Observed};
use crate::desktop::error::ScreenResult;
use crate::desktop::error::{Error, WorkDone};
use crate::desktop::screen::{Next, Screen, WindowState};
use crate::desktop::widgets::{Element, Kit, Look};
use crate::engine::language::Phrase;
use crate::engine::tower::{MAX_DISKS, Peg, Rules, State};
use crate::files::FileError;
use crate::player::Needs;
use crate::player::board::Scene;
use crate::player::geometry::Point;
use crate::player::host::HostWindow;
use crate::player::input::Signal;
use crate::player::time::FRAME;
use crate::player::time::HostTime;
use crate::player::view::Button;
use crate::player::view::Goals;

/// How many frames go unmeasured at the start, while caches fill and the window reaches its size.
const WARM_UP: usize = 40;
const SAMPLES: usize = 180;

/// The screen of `hanoi timing`.
pub struct TimingTest {
    look: Look,
    data: PathBuf,
    closes_itself: bool,
    next_frame: HostTime,
    frames_drawn: usize,
    /// How long each frame took, after the warm-up.
    frames: Vec<Duration>,
    keys: Keys,
    verdict: Option<Result<Fitness, FileError>>,
}

/// Whether the timing test can press keys in its own window.
enum Keys {
    Impossible,
    Pressed(Injection),
    /// Another window has the keyboard focus, so the test must press no keys.
    Elsewhere,
}

/// The message of the timing test's only button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Close;

impl TimingTest {
    pub fn new(data: PathBuf, closes_itself: bool) -> TimingTest {
        TimingTest {
            look: Look::default(),
            data,
            closes_itself,
            next_frame: HostTime::AT_ONCE,
            frames_drawn: 0,
            frames: vec![],
            keys: Keys::Impossible,
            verdict: None,
        }
    }

    fn frame(&mut self, state: &WindowState) {
        let sensors = &state.sensors;
        self.next_frame = state.moment.instant + FRAME;
        self.frames_drawn += 1;
        // Each injected key brings frames in which nothing has moved, and those must not count.
        let longest = sensors.pace.take().longest();
        if self.frames_drawn > WARM_UP {
            self.frames.extend(longest.map(Duration::from));
        }
        if self.frames_drawn == WARM_UP {
            sensors.heartbeat.beats().delays = Some(vec![]);
            self.keys = match sensors.key_presser() {
                Some(_) if !sensors.stamper.has_focus() => Keys::Elsewhere,
                Some(presser) => Keys::Pressed(Injection::start(presser)),
                None => Keys::Impossible,
            };
        }
        // The disk goes round an ellipse, as if it were dragged.
        let angle = self.frames_drawn as f32 / 12.0;
        let window = state.viewport.size;
        state.viewport.pointer.set(Point::new(
            window.width * (0.5 + 0.35 * angle.cos()),
            window.height * (0.55 + 0.15 * angle.sin()),
        ));
    }

    fn judge(&mut self, state: &WindowState) {
        let sensors = &state.sensors;
        let input_errors = match mem::replace(&mut self.keys, Keys::Impossible) {
            Keys::Pressed(injection) => Some(injection.errors()),
            Keys::Elsewhere => Some(vec![]),
            Keys::Impossible => None,
        };
        let delays = sensors.heartbeat.beats().delays.take();
        let computer = state.computer();
        let observed = Observed {
            frames: mem::take(&mut self.frames),
            delays: delays.unwrap_or_default(),
            input_errors,
            has_system_stamps: sensors.stamper.is_fed(),
            is_display_kept_on: sensors.is_display_kept_on(),
            computer: computer.unwrap_or_default(),
        };
        self.verdict = Some(Fitness::measure(observed, &self.data));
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
        match (signal, &mut self.keys) {
            (Signal::Key(key), _) if key.is(Named::Escape) => return Some(Next::Leave),
            (Signal::Key(key), Keys::Pressed(injection)) if key.is(Named::ArrowRight) => {
                injection.receive(state.moment.instant.into());
            }
            (Signal::Focus(false), Keys::Pressed(_)) => self.keys = Keys::Elsewhere,
            (Signal::Frame { .. }, _) => self.frame(state),
            _ => return None,
        }
        if self.frames.len() == SAMPLES {
            self.judge(state);
        }
        let is_done = self.verdict.is_some() && self.closes_itself;
        Some(if is_done { Next::Leave } else { Next::Stay })
    }

    fn needs(&self) -> Needs {
        Needs {
            wake: self.verdict.is_none().then_some(self.next_frame),
            fills_monitor: true,
            ..Needs::default()
        }
    }

    fn close(&mut self, _: &WindowState) -> ScreenResult {
        Some(match self.verdict.take()? {
            Ok(fitness) => Ok(WorkDone::Verdict(fitness.to_string())),
            Err(cause) => Err(Error::File(cause)),
        })
    }
}

/// Draws a board with the most disks, which is the most that a session ever has to draw.
fn busy_board<'a>(kit: &Kit<'a, Close>) -> Element<'a, Close> {
    let scene = Scene {
        held: Some(Peg::A),
        follows_pointer: true,
        ..Scene::of(Rules::CLASSIC, State::tower(MAX_DISKS, Peg::A))
    };
    let around = Surroundings {
        near: space().into(),
        middle: board::goals(
            kit,
            &Goals::shown(
                Rules::CLASSIC,
                vec![(Phrase::Goal, State::tower(MAX_DISKS, Peg::B))],
            ),
        ),
        far: space().into(),
        below: kit.body("Testing this machine. Please leave it alone for a few seconds."),
        inset: 0.0,
    };
    board::stage(kit, Some(scene), around)
}
