//! The screen of the demo, which paints the player's demo.

use super::error::Error;
use super::paint;
use super::screen::{Next, Screen, WindowState};
use super::widgets::{Element, Kit, Look};
use crate::engine::plan::{Plan, Skin};
use crate::engine::tower::Problem;
use crate::player::Needs;
use crate::player::input::Signal;
use crate::player::screens::demo::{Demo, Message};
use crate::study::Assets;

/// The demo, in the window.
pub struct DemoScreen {
    demo: Demo,
    look: Look,
}

impl DemoScreen {
    pub fn new(problem: Problem, skin: Skin, language: String) -> Result<DemoScreen, Error> {
        let mut plan = Plan::default();
        plan.setup.language = language;
        plan.setup.appearance.skin = skin;
        plan.style.rules = problem.rules();
        Ok(DemoScreen {
            demo: Demo::new(problem),
            look: Look::checked(&plan, Assets::default(), |_| None)?,
        })
    }
}

impl Screen for DemoScreen {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        paint::view(kit, self.demo.view(&self.look.styling))
    }

    fn needs(&self) -> Needs {
        self.demo.needs()
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        self.demo.update(message, state.moment.instant);
        match message {
            Message::Close => Next::Leave,
            _ => Next::Stay,
        }
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        Some(self.update(Message::of(signal)?, state))
    }
}
