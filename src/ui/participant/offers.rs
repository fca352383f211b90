//! What a participant may ask for during a trial, each by a button or by its key.

use super::{Message, trial_text};
use crate::language::Phrase;
use crate::protocol::{Binding, Bindings, Mode, MoveFeedback, ShowGoal};
use crate::session::{Input, Trial};
use crate::ui::widgets::{Button, Look};

/// Something to ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    Hint,
    GiveUp,
    Feedback,
    Reset,
    Goal,
}

impl Offer {
    pub const ALL: [Offer; 5] = [
        Offer::Hint,
        Offer::GiveUp,
        Offer::Feedback,
        Offer::Reset,
        Offer::Goal,
    ];

    pub fn is_made_in(self, trial: &Trial) -> bool {
        let settings = &trial.shown.settings;
        let is_set = match self {
            Offer::Hint => settings.hints && settings.mode == Mode::Play,
            Offer::GiveUp => settings.give_up && settings.mode.is_a_test(),
            Offer::Feedback => settings.move_feedback == MoveFeedback::OnRequest,
            Offer::Reset => settings.reset,
            Offer::Goal => settings.show_goal == ShowGoal::ON_REQUEST,
        };
        is_set && trial.outcome.is_none()
    }

    pub fn key(self, keys: &Bindings) -> Binding {
        match self {
            Offer::Hint => keys.hint,
            Offer::GiveUp => keys.give_up,
            Offer::Feedback => keys.feedback,
            Offer::Reset => keys.reset,
            Offer::Goal => keys.goal,
        }
    }

    pub fn input(self) -> Input {
        match self {
            Offer::Hint => Input::Hint,
            Offer::GiveUp => Input::GiveUp,
            Offer::Feedback => Input::Feedback,
            Offer::Reset => Input::Reset,
            Offer::Goal => Input::ToggleGoal,
        }
    }

    /// `None` if the trial does not offer it. It is never disabled, since a press would then go
    /// through to the board.
    pub fn button(self, trial: &Trial, look: &Look) -> Option<Button<Message>> {
        if !self.is_made_in(trial) {
            return None;
        }
        let phrase = match self {
            Offer::Hint => Phrase::Hint,
            Offer::GiveUp => Phrase::GiveUp,
            Offer::Feedback => Phrase::Feedback,
            Offer::Reset => Phrase::Reset,
            Offer::Goal if trial.goal.hides_board() => Phrase::ShowBoard,
            Offer::Goal => Phrase::ShowGoal,
        };
        let key = trial_text::key_label(self.key(&look.keys));
        let label = format!("{} ({key})", look.words.get(phrase));
        let button = Button::new(label, Message::Give(self.input()));
        Some(button.in_markdown().small())
    }
}
