//! The pages of consent, joined to a clock.

use std::time::Instant;

use crate::base::time::Micros;
use crate::desktop::participant::consent::{ConsentView, Message};
use crate::desktop::screen::PageId;
use crate::desktop::widgets::{Button, Element, Kit};
use crate::engine::language::Words;
use crate::engine::session::{Consent, ConsentInput, Input, ShownPage};
use crate::study::Protocol;

/// Consent while it is being read.
pub struct ConsentStage {
    pub consent: Consent,
    view: ConsentView,
    made: Instant,
    /// `None` until it is first drawn.
    began: Option<Instant>,
    /// Since then, as of the latest signal.
    now: Micros,
}

impl ConsentStage {
    pub fn new(consent: Consent, protocol: &Protocol) -> ConsentStage {
        ConsentStage {
            consent,
            view: ConsentView::new(&protocol.consent_items),
            made: Instant::now(),
            began: None,
            now: Micros::ZERO,
        }
    }

    pub fn view<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        self.view.view(kit, self.shown(), self.now)
    }

    pub fn buttons(&self, words: &Words) -> Vec<Button<Message>> {
        self.view.buttons(self.shown(), self.now, words)
    }

    /// `at` is when the message was caused. Declining is for the caller to deal with.
    pub fn update(&mut self, message: Message, at: Instant) {
        let since = at.saturating_duration_since(*self.began.get_or_insert(at));
        self.now = self.now.max(since.into());
        let input = match message {
            Message::Tick(index) => {
                self.view.toggle(index);
                ConsentInput::Toggle(index)
            }
            Message::Agree => ConsentInput::Agree,
            Message::Decline => ConsentInput::Decline,
            Message::Give(Input::Continue) => ConsentInput::Continue,
            Message::Give(Input::Back) => ConsentInput::Back,
            Message::Give(Input::Replay) => ConsentInput::Replay,
            Message::Give(_) => ConsentInput::Wait,
        };
        self.consent.handle(self.now, input);
    }

    /// When the page may be left, or goes on by itself.
    pub fn wake(&self) -> Option<Instant> {
        // The first page's time and sound begin with the first frame.
        let Some(began) = self.began else {
            return Some(self.made);
        };
        let free_from = Some(self.shown().free_from).filter(|&time| time > self.now);
        let soonest = free_from.or(self.consent.deadline())?;
        Some(began + soonest.into())
    }

    pub fn page(&self) -> PageId {
        PageId {
            number: self.consent.screens_shown(),
            ..PageId::named("consent")
        }
    }

    fn shown(&self) -> &ShownPage {
        self.consent.page()
    }
}
