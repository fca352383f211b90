//! What a participant may ask for during a trial.

use super::{Binding, Bindings, Mode, MoveFeedback, Settings, ShowGoal};
use crate::base::keyword::keyword_enum;

keyword_enum! {
    /// Something that a participant can ask for during a trial. Each variant has the name of its
    /// key under `[keys]`.
    Offer { Hint, GiveUp, Feedback, Reset, Goal }
}

impl Offer {
    pub const ALL: [Offer; 5] = [
        Offer::Hint,
        Offer::GiveUp,
        Offer::Feedback,
        Offer::Reset,
        Offer::Goal,
    ];
}

impl Settings {
    pub fn offers(&self, offer: Offer) -> bool {
        match offer {
            Offer::Hint => self.hints && self.mode == Mode::Play,
            Offer::GiveUp => self.give_up && self.mode.is_a_test(),
            Offer::Feedback => self.move_feedback == MoveFeedback::OnRequest,
            Offer::Reset => self.reset,
            Offer::Goal => self.show_goal == ShowGoal::ON_REQUEST,
        }
    }
}

impl Bindings {
    pub fn of_offer(&self, offer: Offer) -> Binding {
        match offer {
            Offer::Hint => self.hint,
            Offer::GiveUp => self.give_up,
            Offer::Feedback => self.feedback,
            Offer::Reset => self.reset,
            Offer::Goal => self.goal,
        }
    }

    /// The keys that have a job only in a trial with these settings, each with its name in a
    /// session file, such as `keys.reset`. The keys for a hint and for giving up are not listed,
    /// because every study reserves them.
    pub fn of_trial(&self, settings: &Settings) -> Vec<(String, Binding)> {
        let mut jobs = Vec::new();
        for offer in [Offer::Feedback, Offer::Reset, Offer::Goal] {
            if settings.offers(offer) {
                jobs.push((format!("keys.{offer}"), self.of_offer(offer)));
            }
        }
        if let Some(probe) = &settings.probe {
            jobs.push(("probe.key".to_owned(), probe.key));
        }
        jobs
    }
}
