//! The only file that knows every screen. It opens each, and hides their differences.

use std::time::Instant;

use iced::{Size, Task};

use super::enlarging::Enlarging;
use crate::desktop::error::Error;
use crate::desktop::input::{Key, Signal};
use crate::desktop::live::{intake, preview, resume, session};
use crate::desktop::participant::demo;
use crate::desktop::researcher::{editor, replay, start, timing_test};
use crate::desktop::screen::{Farewell, Launch, Next, PageId, Screen, WindowState};
use crate::desktop::widgets::{Button, Element, Field, Kit, Look};
use crate::engine::plan::{Binding, Plan, Skin};
use crate::engine::tower::Problem;
use crate::study::Assets;

/// A message of any screen.
#[derive(Clone, Debug, PartialEq, strum::EnumTryAs)]
pub enum AnyMessage {
    Start(start::Message),
    Editor(editor::Message),
    Preview(preview::Message),
    Intake(intake::Message),
    Session(session::Message),
    Resume(resume::Message),
    Demo(demo::Message),
    Replay(replay::Message),
    TimingTest(timing_test::Close),
    Enlarging(Option<Size>),
}

/// Any screen.
pub type AnyScreen = Box<dyn Screen<Message = AnyMessage>>;

pub fn open_screen(launch: Launch) -> Result<AnyScreen, Error> {
    Ok(match launch {
        Launch::Start { data, first } => {
            let screen = start::Start::new(data, first);
            wrap(screen, AnyMessage::Start, AnyMessage::try_as_start)
        }
        Launch::Editor {
            file,
            recovered,
            data,
        } => {
            let screen = editor::Editor::new(file, recovered, data);
            wrap(screen, AnyMessage::Editor, AnyMessage::try_as_editor)
        }
        Launch::Preview(protocol, excerpt) => {
            let screen = preview::Preview::new(&protocol, *excerpt)?;
            wrap(screen, AnyMessage::Preview, AnyMessage::try_as_preview)
        }
        Launch::Intake {
            study,
            enrolment,
            is_over_start_screen,
        } => {
            let screen = intake::Intake::new(*study, enrolment, is_over_start_screen)?;
            wrap(screen, AnyMessage::Intake, AnyMessage::try_as_intake)
        }
        Launch::Session(live, look) => {
            let screen = session::SessionScreen::new(*live, *look);
            wrap(screen, AnyMessage::Session, AnyMessage::try_as_session)
        }
        Launch::Resume(stored) => match resume::open(*stored)? {
            resume::Resumed::Running(session) => open_screen(session)?,
            resume::Resumed::Blocked(screen) => {
                wrap(*screen, AnyMessage::Resume, AnyMessage::try_as_resume)
            }
        },
        Launch::Demo {
            problem,
            skin,
            language,
        } => {
            let screen = demo::Demo::new(problem, demo_look(problem, skin, language)?);
            wrap(screen, AnyMessage::Demo, AnyMessage::try_as_demo)
        }
        Launch::Replay(stored) => {
            let screen = replay::Replay::new(*stored)?;
            wrap(screen, AnyMessage::Replay, AnyMessage::try_as_replay)
        }
        Launch::TimingTest {
            data,
            closes_itself,
        } => {
            let screen = timing_test::TimingTest::new(data, closes_itself);
            wrap(
                screen,
                AnyMessage::TimingTest,
                AnyMessage::try_as_timing_test,
            )
        }
    })
}

/// The blank screen that stands in for `next` while the window grows.
pub fn enlarging_before(next: &AnyScreen) -> AnyScreen {
    let screen = Enlarging::new(next.look().palette);
    wrap(screen, AnyMessage::Enlarging, AnyMessage::try_as_enlarging)
}

impl AnyMessage {
    /// A session's next question has the same buttons, and Enter must not skip that one too.
    pub fn clears_focus(&self) -> bool {
        matches!(
            self,
            AnyMessage::Session(_) | AnyMessage::Preview(preview::Message::Session(_))
        )
    }
}

/// A screen that takes and gives `AnyMessage`. It ignores those of other screens.
struct Wrapped<S: Screen> {
    screen: S,
    wrap: fn(S::Message) -> AnyMessage,
    unwrap: fn(AnyMessage) -> Option<S::Message>,
}

fn demo_look(problem: Problem, skin: Skin, language: String) -> Result<Look, Error> {
    let mut plan = Plan::default();
    plan.setup.language = language;
    plan.setup.appearance.skin = skin;
    plan.style.rules = problem.rules();
    Ok(Look::checked(&plan, Assets::default(), |_| None)?)
}

fn wrap<S: Screen<Message: Send> + 'static>(
    screen: S,
    wrap: fn(S::Message) -> AnyMessage,
    unwrap: fn(AnyMessage) -> Option<S::Message>,
) -> AnyScreen {
    Box::new(Wrapped {
        screen,
        wrap,
        unwrap,
    })
}

impl<S: Screen<Message: Send>> Screen for Wrapped<S> {
    type Message = AnyMessage;

    fn view<'a>(&'a self, kit: &Kit<'a, AnyMessage>) -> Element<'a, AnyMessage> {
        kit.embed(self.wrap, |kit| self.screen.view(kit))
    }

    fn buttons(&self) -> Vec<Button<AnyMessage>> {
        Button::embed_all(self.screen.buttons(), self.wrap)
    }

    fn update(&mut self, message: AnyMessage, state: &WindowState) -> Next<AnyMessage> {
        match (self.unwrap)(message) {
            Some(own) => self.screen.update(own, state).map(self.wrap),
            None => Next::Stay,
        }
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<AnyMessage>> {
        Some(self.screen.sense(signal, state)?.map(self.wrap))
    }

    fn overhear(&mut self, key: &Key, state: &WindowState) {
        self.screen.overhear(key, state);
    }

    fn look(&self) -> &Look {
        self.screen.look()
    }

    fn page(&self) -> PageId {
        self.screen.page()
    }

    fn wake(&self) -> Option<Instant> {
        self.screen.wake()
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.screen.field()
    }

    fn reserved_key(&self, at: Instant) -> Option<Binding> {
        self.screen.reserved_key(at)
    }

    fn keys_of_trial(&self) -> Vec<Binding> {
        self.screen.keys_of_trial()
    }

    fn is_dragging(&self) -> bool {
        self.screen.is_dragging()
    }

    fn hides_pointer(&self) -> bool {
        self.screen.hides_pointer()
    }

    fn fills_monitor(&self) -> bool {
        self.screen.fills_monitor()
    }

    fn cannot_open(&mut self, cause: Error) {
        self.screen.cannot_open(cause);
    }

    fn appear(&mut self) -> Task<AnyMessage> {
        self.screen.appear().map(self.wrap)
    }

    fn come_back(&mut self, failure: Option<Error>) {
        self.screen.come_back(failure);
    }

    fn close(&mut self, state: &WindowState) -> Farewell {
        self.screen.close(state)
    }
}
