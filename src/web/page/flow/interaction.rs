//! What the buttons, keys and presses of each stage do.

use super::joining::Call;
use super::{Flow, Message, Shown, Stage};
use crate::engine::language::Phrase;
use crate::engine::session::ConsentInput;
use crate::player::host::HostWindow;
use crate::player::input::{KeyName, Named, Signal};
use crate::player::screens::demo;
use crate::player::view::{Button, Field};
use crate::player::{Interactive, Needs, Reply, Styling};

impl Interactive for Flow {
    type Message = Message;

    fn styling(&self) -> &Styling {
        self.player()
            .map_or(&self.styling, |player| player.styling())
    }

    fn needs(&self) -> Needs {
        if let Some(obstacle) = self.obstacle() {
            return Needs::of_page("obstacle", obstacle as usize);
        }
        match &self.stage {
            Stage::Playing(player) => player.needs(),
            Stage::Consent(screen) => screen.needs(),
            Stage::Demo(demo) => demo.needs(),
            other => Needs::of_page(other.into(), 0),
        }
    }

    fn tab_order(&self) -> Vec<Button<Message>> {
        match self.shown() {
            Shown::Own(view) => view.tab_order,
            Shown::Session(view) => Button::embed_all(view.tab_order, Message::Session),
            Shown::Demo(view) => Button::embed_all(view.tab_order, Message::Demo),
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.stage {
            Stage::AskingId(field) => Some(field),
            Stage::Playing(player) => player.field(),
            _ => None,
        }
    }

    fn update(&mut self, message: Message, window: &dyn HostWindow) -> Reply {
        self.has_pressed = true;
        if self.lobby.as_ref().is_some_and(|lobby| lobby.full_screen) {
            self.host.state().commands.full_screen = true;
        }
        match (message, &mut self.stage) {
            (Message::Session(message), Stage::Playing(player)) => {
                return player.update(message, window);
            }
            (Message::SubmitId, Stage::AskingId(field)) if field.text.trim().is_empty() => {
                field.complaint = Some(self.styling.say(Phrase::AnswerNeeded));
            }
            (Message::SubmitId, Stage::AskingId(field)) => {
                let call = Call::hello(Some(field.text.clone()));
                self.go_to(Stage::Calling(call));
            }
            (Message::Begin, _) => self.welcome(),
            (Message::Resume, _) => self.enrol(),
            (Message::Consent(input), _) => self.read_consent(input, window),
            (Message::Demo(demo::Message::Close), _) => self.leave_for("./".into()),
            (Message::Demo(message), Stage::Demo(demo)) => {
                demo.update(message, window.moment().instant);
            }
            (Message::GoTo(address), _) => self.leave_for(address),
            (Message::Save, _) => self.save_file(),
            (Message::Reload, _) => self.host.state().commands.reload = true,
            // The message comes from a page that has gone.
            (Message::Session(_) | Message::SubmitId | Message::Demo(_), _) => {}
        }
        Reply::Stay
    }

    fn sense(&mut self, signal: &Signal, window: &dyn HostWindow) -> Option<Reply> {
        let is_about_the_tab = matches!(signal, Signal::Visible(_) | Signal::Focus(_));
        if self.obstacle().is_some() && !is_about_the_tab {
            return None;
        }
        match (&mut self.stage, signal) {
            (Stage::Playing(player), _) => player.sense(signal, window),
            (Stage::Consent(_), Signal::Frame { .. }) => {
                self.read_consent(ConsentInput::Wait, window);
                Some(Reply::Stay)
            }
            // A key such as F5 keeps its job in the browser.
            (Stage::Demo(_), Signal::Key(key))
                if matches!(key.name, KeyName::Named(Named::Other(_))) =>
            {
                None
            }
            (Stage::Demo(_), _) => {
                let message = Message::Demo(demo::Message::of(signal)?);
                Some(self.update(message, window))
            }
            _ => None,
        }
    }
}

impl Flow {
    fn read_consent(&mut self, input: ConsentInput, window: &dyn HostWindow) {
        let Stage::Consent(screen) = &mut self.stage else {
            return;
        };
        screen.update(input, window.moment().instant, &mut self.host.clone());
        if screen.consent().is_declined() {
            self.forget_typed_id();
            self.go_to(Stage::Declined);
        } else if let Some(agreement) = screen.consent().agreement() {
            self.agreement = Some(agreement);
            self.enrol();
        }
    }

    fn leave_for(&self, address: String) {
        self.host.state().commands.go_to = Some(address);
    }
}
