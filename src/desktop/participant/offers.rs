//! The button and the input of each thing that a participant may ask for.

use super::{Message, trial_text};
use crate::desktop::widgets::{Button, Look};
use crate::engine::language::Phrase;
use crate::engine::plan::Offer;
use crate::engine::session::{Input, Trial};

pub fn input(offer: Offer) -> Input {
    match offer {
        Offer::Hint => Input::Hint,
        Offer::GiveUp => Input::GiveUp,
        Offer::Feedback => Input::Feedback,
        Offer::Reset => Input::Reset,
        Offer::Goal => Input::ToggleGoal,
    }
}

/// `None` unless the trial is running and offers it. It is never disabled, since a press would
/// then go through to the board.
pub fn button(offer: Offer, trial: &Trial, look: &Look) -> Option<Button<Message>> {
    if trial.outcome.is_some() || !trial.shown.settings.offers(offer) {
        return None;
    }
    let phrase = match offer {
        Offer::Hint => Phrase::Hint,
        Offer::GiveUp => Phrase::GiveUp,
        Offer::Feedback => Phrase::Feedback,
        Offer::Reset => Phrase::Reset,
        Offer::Goal if trial.goal.hides_board() => Phrase::ShowBoard,
        Offer::Goal => Phrase::ShowGoal,
    };
    let key = trial_text::key_label(look.keys.of_offer(offer));
    let label = format!("{} ({key})", look.words.get(phrase));
    let button = Button::new(label, Message::Give(input(offer)));
    Some(button.in_markdown().small())
}
