//! Builds the view of each screen that a participant can see.

mod answer;
mod briefing;
pub mod consent;
mod count;
pub mod demo;
mod experimenter;
pub mod intake;
mod message;
mod offers;
mod pages;
mod question;
mod session;
mod still;
mod trial;
mod trial_text;
mod trouble;

pub(super) use answer::AnswerDraft;
pub use briefing::Briefing;
pub(super) use experimenter::ExperimenterPage;
pub use message::{ExperimenterChoice, Message, SaveRemedy, SoundRemedy};
pub(super) use offers::input_for_offer;
pub use pages::{ending, pilot_banner, title};
pub(super) use session::{
    has_text_field, next_change, session_view, shows_pause, waits_for_experimenter,
};
pub use still::Still;
pub(super) use trouble::{save_failure_view, sound_loss_view};
