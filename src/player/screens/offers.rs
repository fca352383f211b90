//! The button and the input of each thing that a participant may ask for during a trial.

use super::{Message, trial_text};
use crate::engine::language::Phrase;
use crate::engine::plan::Offer;
use crate::engine::session::{Input, Trial};
use crate::player::Styling;
use crate::player::view::Button;

pub fn input_for_offer(offer: Offer) -> Input {
    match offer {
        Offer::Hint => Input::Hint,
        Offer::GiveUp => Input::GiveUp,
        Offer::Feedback => Input::Feedback,
        Offer::Reset => Input::Reset,
        Offer::Goal => Input::ToggleGoal,
    }
}

/// The buttons of those `offers` that the trial makes, for as long as it is running. They are never
/// disabled, because a press on a disabled button would go through to the board.
pub fn buttons(offers: &[Offer], trial: &Trial, styling: &Styling) -> Vec<Button<Message>> {
    let is_made = |offer: &Offer| trial.outcome.is_none() && trial.shown.settings.offers(*offer);
    let made = offers.iter().copied().filter(is_made);
    made.map(|offer| button(offer, label(offer, trial), styling))
        .collect()
}

/// In free play, giving up leads straight back to the choice of disks, and its button says so.
pub fn in_free_play(trial: &Trial, styling: &Styling) -> Vec<Button<Message>> {
    let give_up = buttons(&[Offer::GiveUp], trial, styling).into_iter();
    give_up
        .map(|_| button(Offer::GiveUp, Phrase::ChooseAgain, styling))
        .collect()
}

fn label(offer: Offer, trial: &Trial) -> Phrase {
    match offer {
        Offer::Hint => Phrase::Hint,
        Offer::GiveUp => Phrase::GiveUp,
        Offer::Feedback => Phrase::Feedback,
        Offer::Reset => Phrase::Reset,
        Offer::Goal if trial.goal.hides_board() => Phrase::ShowBoard,
        Offer::Goal => Phrase::ShowGoal,
    }
}

fn button(offer: Offer, phrase: Phrase, styling: &Styling) -> Button<Message> {
    let key = trial_text::key_label(styling.keys.of_offer(offer));
    let label = format!("{} ({key})", styling.say(phrase));
    let button = Button::new(label, Message::Give(input_for_offer(offer)));
    button.in_markdown().small()
}
