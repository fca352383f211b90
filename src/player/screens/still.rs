//! One screen of a study as it first appears, for the editor to show. It takes no input.

use super::consent::ConsentScreen;
use super::{AnswerDraft, Message, session_view};
use crate::base::time::Micros;
use crate::engine::language::Phrase;
use crate::engine::plan::Style;
use crate::engine::session::{Consent, Session};
use crate::player::Styling;
use crate::player::view::{Content, View};

/// The first screen of a consent or a session that is never run.
pub enum Still {
    Consent(Box<ConsentScreen>),
    /// The numbers are a trial's place in its whole block, from which it has been cut out.
    Session(Box<Session>, Option<(usize, usize)>),
}

impl Still {
    pub fn of_consent(consent: Consent) -> Still {
        Still::Consent(Box::new(ConsentScreen::new(consent)))
    }

    /// How the screen differs from the study's usual look, if it may.
    pub fn style(&self) -> Option<&Style> {
        match self {
            Still::Consent(_) => None,
            Still::Session(session, _) => Some(session.style()),
        }
    }

    pub fn view(&self, styling: &Styling) -> View<Message> {
        match self {
            Still::Consent(screen) => screen.view(styling, |_| Message::Close),
            Still::Session(session, place) => {
                let answer = AnswerDraft::for_screen(session.screen(), &styling.keys);
                let mut view =
                    session_view(session, &answer, Micros::ZERO, styling, Default::default);
                view.overlay.patch = session.plan().setup.markers.photodiode;
                if let (Content::Board(board), Some((n, total))) = (&mut view.content, place)
                    && let Some((Phrase::Problem | Phrase::Practice, words)) =
                        board.counters.first_mut()
                {
                    *words = styling
                        .words
                        .fill(Phrase::OutOf, &[("n", n), ("total", total)]);
                }
                view
            }
        }
    }
}
