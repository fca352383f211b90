//! The only file that knows every screen. It opens each, and gives them all one type of message.

use iced::{Size, Task};

use super::enlarging::Enlarging;
use crate::desktop::demo::DemoScreen;
use crate::desktop::error::Error;
use crate::desktop::error::ScreenResult;
use crate::desktop::researcher::{editor, replay, start, timing_test};
use crate::desktop::screen::{Launch, Next, Screen, WindowState};
use crate::desktop::session::intake::Intake;
use crate::desktop::session::{IntakeMessage, SessionScreen, resume};
use crate::desktop::widgets::{Element, Kit, Look};
use crate::player::input::Signal;
use crate::player::view::{Button, Field};
use crate::player::{Needs, screens};

/// A message of any screen.
#[derive(Clone, Debug, PartialEq, strum::EnumTryAs)]
pub enum AnyMessage {
    Start(start::Message),
    Editor(editor::Message),
    Intake(IntakeMessage),
    Session(screens::Message),
    Resume(resume::Message),
    Demo(screens::demo::Message),
    Replay(replay::Message),
    TimingTest(timing_test::Close),
    Enlarging(Option<Size>),
}

/// A screen of any kind.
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
            at,
        } => {
            let screen = editor::Editor::new(file, recovered, data).opened_at(at);
            wrap(screen, AnyMessage::Editor, AnyMessage::try_as_editor)
        }
        Launch::Preview(protocol, excerpt) => {
            let screen = Intake::of_preview(&protocol, *excerpt)?;
            wrap(screen, AnyMessage::Intake, AnyMessage::try_as_intake)
        }
        Launch::Intake {
            study,
            enrolment,
            is_over_start_screen,
        } => {
            let screen = Intake::of_session(*study, enrolment, is_over_start_screen)?;
            wrap(screen, AnyMessage::Intake, AnyMessage::try_as_intake)
        }
        Launch::Session(player, look) => {
            let screen = SessionScreen::new(*player, *look);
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
            let screen = DemoScreen::new(problem, skin, language)?;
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

/// A screen that takes and gives `AnyMessage`. It ignores the messages of other screens.
struct Wrapped<S: Screen> {
    screen: S,
    wrap: fn(S::Message) -> AnyMessage,
    unwrap: fn(AnyMessage) -> Option<S::Message>,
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

/// The lint makes sure that a method which is added to the trait is passed on here too.
#[deny(clippy::missing_trait_methods)]
impl<S: Screen<Message: Send>> Screen for Wrapped<S> {
    type Message = AnyMessage;

    fn look(&self) -> &Look {
        self.screen.look()
    }

    fn view<'a>(&'a self, kit: &Kit<'a, AnyMessage>) -> Element<'a, AnyMessage> {
        kit.embed(self.wrap, |kit| self.screen.view(kit))
    }

    fn buttons(&self) -> Vec<Button<AnyMessage>> {
        Button::embed_all(self.screen.buttons(), self.wrap)
    }

    fn needs(&self) -> Needs {
        self.screen.needs()
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.screen.field()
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

    fn appear(&mut self) -> Task<AnyMessage> {
        self.screen.appear().map(self.wrap)
    }

    fn show_error(&mut self, cause: Error) {
        self.screen.show_error(cause);
    }

    fn show_saved(&mut self) {
        self.screen.show_saved();
    }

    fn close(&mut self, state: &WindowState) -> ScreenResult {
        self.screen.close(state)
    }
}
