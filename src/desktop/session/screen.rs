//! The screen of a running session. It paints the player, and carries out the player's replies.

use std::time::Instant;

use crate::desktop::device::Moment;
use crate::desktop::error::ScreenResult;
use crate::desktop::error::{Error, WorkDone};
use crate::desktop::screen::{Next, Screen, WindowState};
use crate::desktop::widgets::{Element, Kit, Look};
use crate::desktop::{paint, tasks};
use crate::engine::session;
use crate::engine::session::event::Status;
use crate::player::input::Signal;
use crate::player::screens::{Message, SaveRemedy};
use crate::player::view::{Button, Field};
use crate::player::{Needs, Player, Reply};

/// A real session or a preview, in the window.
pub struct SessionScreen {
    player: Player,
    look: Look,
}

impl SessionScreen {
    pub fn new(player: Player, mut look: Look) -> SessionScreen {
        look.restyle(&player.styling().style);
        SessionScreen { player, look }
    }

    fn carry_out(&mut self, reply: Reply) -> Next<Message> {
        self.look.restyle(&self.player.styling().style);
        match reply {
            Reply::Stay => Next::Stay,
            Reply::ShowAnswer => Next::ShowAnswer,
            Reply::ExpectDoubleClick => Next::ExpectDoubleClick,
            Reply::OpenFolder => {
                #[expect(
                    clippy::let_underscore_must_use,
                    reason = "the page names the folder, for a machine that has no file manager"
                )]
                let _ = open::that_detached(self.player.live().log().study_folder());
                Next::Stay
            }
            Reply::PickFolder => {
                let picked = |folder| Message::SaveFailure(SaveRemedy::Picked(folder));
                Next::Run(tasks::pick_folder().map(picked))
            }
            Reply::Leave => Next::Leave,
            Reply::Quit => Next::Quit,
        }
    }
}

impl Screen for SessionScreen {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        paint::view(kit, self.player.view())
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        self.player.view().tab_order
    }

    fn needs(&self) -> Needs {
        self.player.needs()
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.player.field()
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        let reply = self.player.update(message, state);
        self.carry_out(reply)
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let reply = self.player.sense(signal, state);
        // Even a key that the player has no use for may have started a trial with another style.
        let next = self.carry_out(reply.unwrap_or(Reply::Stay));
        reply.map(|_| next)
    }

    fn close(&mut self, state: &WindowState) -> ScreenResult {
        let now = Instant::now();
        let moment = state.sensors.late_if_stalled(Moment::in_window(now), now);
        if let Err(cause) = self.player.close(moment.in_host_time(), state) {
            return Some(Err(Error::NotSaved(cause)));
        }
        let screen = self.player.session().screen();
        Some(Ok(WorkDone::Session {
            folder: self.player.live().log().session_folder()?.to_owned(),
            can_resume: *screen == session::Screen::Ended(Status::Interrupted),
        }))
    }
}
