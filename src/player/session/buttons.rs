//! What the buttons of a running session do.

use super::{Player, Reply};
use crate::engine::session::Input;
use crate::player::host::{HostWindow, OtherFolder};
use crate::player::screens::{ExperimenterChoice, Message, SaveRemedy, SoundRemedy};
use crate::player::view::Field;

impl Player {
    /// Takes the message of a button that has been pressed.
    pub fn update(&mut self, message: Message, window: &dyn HostWindow) -> Reply {
        match message {
            Message::Give(input) => self.give(input, window),
            Message::Mark { .. } | Message::Tick(_) | Message::NextItem | Message::PointAt(_) => {
                self.answer.change(&message);
            }
            Message::Submit => {
                let screen = self.live.session().screen();
                if let Some(input) = self.answer.submit(screen, &self.styling.words) {
                    self.give(input, window);
                }
            }
            Message::Close => return self.unless_unsaved(Reply::Leave),
            Message::OpenFolder => return Reply::OpenFolder,
            Message::Experimenter(choice) => self.leave_experimenter(choice, window),
            Message::SaveFailure(remedy) => return self.remedy_save_failure(remedy),
            Message::SoundLoss(SoundRemedy::Retry) => self.live.retry_sound(),
            Message::SoundLoss(SoundRemedy::GoOnWithout) => self.live.go_on_without_sound(),
        }
        self.unless_preview_is_over(Reply::Stay)
    }

    /// Does what Ctrl+Shift+E does on the page that is showing.
    pub(super) fn call_experimenter(&mut self, window: &dyn HostWindow) -> Reply {
        if self.cannot_save() {
            return self.remedy_save_failure(SaveRemedy::ShowDetails);
        }
        if self.session().is_over() {
            return Reply::Leave;
        }
        self.give(Input::Pause, window);
        // The session's time may have run out just before the pause, which ends the session.
        if self.session().is_paused() {
            self.experimenter.get_or_insert_default();
        }
        Reply::Stay
    }

    /// Closes the experimenter's page. The session stays paused, for the participant to go on when
    /// they are ready.
    pub(super) fn leave_experimenter(
        &mut self,
        choice: ExperimenterChoice,
        window: &dyn HostWindow,
    ) {
        let page = self.experimenter.as_mut();
        let Some(inputs) = page.and_then(|page| page.inputs(choice)) else {
            return;
        };
        self.experimenter = None;
        for input in inputs {
            self.give(input, window);
        }
    }

    /// A session that has not been saved must not be closed, which could lose its data.
    pub(super) fn unless_unsaved(&self, reply: Reply) -> Reply {
        if self.cannot_save() {
            Reply::Stay
        } else {
            reply
        }
    }

    pub(super) fn unless_preview_is_over(&self, reply: Reply) -> Reply {
        let is_over = self.is_preview_over();
        if is_over { Reply::Leave } else { reply }
    }

    fn remedy_save_failure(&mut self, remedy: SaveRemedy) -> Reply {
        // The folder dialog may be answered after the session has been saved in some other way.
        if !self.cannot_save() {
            return Reply::Stay;
        }
        match remedy {
            SaveRemedy::Browse => return Reply::PickFolder,
            SaveRemedy::ShowDetails => {
                let log = self.live.log();
                let suggestion = || Field::new(log.rescue_folder().to_string_lossy());
                self.other_folder.get_or_insert_with(suggestion);
            }
            SaveRemedy::Retry => self.live.save(),
            SaveRemedy::UseRescueFolder => self.live.save_to(&OtherFolder::Rescue),
            SaveRemedy::UseTypedFolder => {
                let typed = self.other_folder.as_ref().map(|field| field.text.clone());
                self.live
                    .save_to(&OtherFolder::Typed(typed.unwrap_or_default()));
            }
            SaveRemedy::Picked(folder) => self.live.save_to(&OtherFolder::Picked(folder)),
        }
        if !self.cannot_save() {
            self.other_folder = None;
        }
        Reply::Stay
    }
}
