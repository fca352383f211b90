//! A part of a study, played as a participant would meet it. Nothing is stored.

use std::time::Instant;

use iced::keyboard::key::Named;
use iced::widget::stack;

use super::consent::ConsentStage;
use super::session::{self, SessionScreen};
use crate::data::preview::Excerpt;
use crate::desktop::error::Error;
use crate::desktop::input::Signal;
use crate::desktop::participant::consent;
use crate::desktop::participant::frame::banner;
use crate::desktop::running::{Devices, LiveSession};
use crate::desktop::screen::{Next, PageId, Screen, WindowState};
use crate::desktop::widgets::{Button, Element, Field, Kit, Look};
use crate::engine::plan::Binding;
use crate::engine::session::{Consent, Input};
use crate::study::Protocol;

/// The screen of a preview. It leaves by itself when there is no more to show.
pub struct Preview {
    banner: String,
    stage: Stage,
}

enum Stage {
    Consent(Box<BeforeSession>),
    Session(Box<SessionScreen>),
}

struct BeforeSession {
    consent: ConsentStage,
    look: Look,
    /// `None` once they have been handed on.
    rest: Option<(Excerpt, Devices)>,
}

/// What a button of a preview does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Consent(consent::Message),
    Session(session::Message),
}

impl Preview {
    pub fn new(protocol: &Protocol, excerpt: Excerpt) -> Result<Preview, Error> {
        let look = Look::of_study(protocol)?;
        let (devices, faults) = Devices::open_any(&excerpt.plan, &protocol.source.assets)?;
        let header = &excerpt.header;
        let mut facts = vec!["PREVIEW".to_owned()];
        if !header.group.is_empty() {
            facts.push(format!("group {}", header.group));
        }
        if protocol.visits.is_some() {
            facts.push(format!("visit {}", header.visit));
        }
        if !faults.is_empty() {
            facts.push("this computer has no sound".to_owned());
        }
        let banner = format!("{}. Nothing is stored. Esc goes back.", facts.join(", "));
        let stage = match Consent::of(&excerpt.plan, header.clone()) {
            Some(consent) => Stage::Consent(Box::new(BeforeSession {
                consent: ConsentStage::new(consent, protocol),
                look,
                rest: Some((excerpt, devices)),
            })),
            None => Stage::playing(excerpt, devices, look),
        };
        Ok(Preview { banner, stage })
    }

    fn read_consent(&mut self, message: consent::Message, at: Instant) {
        let Stage::Consent(before) = &mut self.stage else {
            return;
        };
        before.consent.update(message, at);
        let read = &before.consent.consent;
        if let Some((_, devices)) = &mut before.rest {
            devices.playback.follow_consent(read);
        }
        if read.agreement().is_some()
            && let Some((excerpt, devices)) = before.rest.take()
        {
            self.stage = Stage::playing(excerpt, devices, before.look.clone());
        }
    }

    fn unless_over(&self, next: Next<session::Message>) -> Next<Message> {
        match &self.stage {
            Stage::Session(screen) if screen.session().is_over() => Next::Leave,
            _ => next.map(Message::Session),
        }
    }

    fn session(&self) -> Option<&SessionScreen> {
        match &self.stage {
            Stage::Session(screen) => Some(screen),
            Stage::Consent(_) => None,
        }
    }
}

impl Stage {
    fn playing(excerpt: Excerpt, devices: Devices, look: Look) -> Stage {
        let live = LiveSession::preview(excerpt.plan, excerpt.header, devices);
        Stage::Session(Box::new(SessionScreen::new(live, look)))
    }
}

impl Screen for Preview {
    type Message = Message;

    fn look(&self) -> &Look {
        match &self.stage {
            Stage::Consent(before) => &before.look,
            Stage::Session(screen) => screen.look(),
        }
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let page = match &self.stage {
            Stage::Consent(before) => kit.embed(Message::Consent, |kit| before.consent.view(kit)),
            // Its last screen would say that the data is saved.
            Stage::Session(screen) if screen.session().is_over() => kit.page([], vec![]),
            Stage::Session(screen) => kit.embed(Message::Session, |kit| screen.view(kit)),
        };
        stack![page, banner(kit, &self.banner)].into()
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        match &self.stage {
            Stage::Consent(before) => {
                Button::embed_all(before.consent.buttons(&before.look.words), Message::Consent)
            }
            Stage::Session(screen) => Button::embed_all(screen.buttons(), Message::Session),
        }
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        let mut next = Next::Stay;
        match (message, &mut self.stage) {
            (Message::Consent(consent::Message::Decline), _) => return Next::Leave,
            (Message::Consent(message), _) => self.read_consent(message, state.moment.instant),
            (Message::Session(message), Stage::Session(screen)) => {
                next = screen.update(message, state);
            }
            (Message::Session(_), Stage::Consent(_)) => {}
        }
        self.unless_over(next)
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let next = match (signal, &mut self.stage) {
            (Signal::CloseRequested, _) => Next::Leave,
            (Signal::Key(key), _) if key.is(Named::Escape) => Next::Leave,
            (_, Stage::Session(screen)) => screen.sense(signal, state)?,
            (Signal::Frame { .. }, Stage::Consent(_)) => {
                self.read_consent(consent::Message::Give(Input::Tick), state.moment.instant);
                Next::Stay
            }
            (_, Stage::Consent(_)) => return None,
        };
        Some(self.unless_over(next))
    }

    fn page(&self) -> PageId {
        match &self.stage {
            Stage::Consent(before) => before.consent.page(),
            Stage::Session(screen) => screen.page(),
        }
    }

    fn wake(&self) -> Option<Instant> {
        match &self.stage {
            Stage::Consent(before) => before.consent.wake(),
            Stage::Session(screen) => screen.wake(),
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.stage {
            Stage::Consent(_) => None,
            Stage::Session(screen) => screen.field(),
        }
    }

    fn keys_of_trial(&self) -> Vec<Binding> {
        self.session()
            .map(Screen::keys_of_trial)
            .unwrap_or_default()
    }

    fn is_dragging(&self) -> bool {
        self.session().is_some_and(Screen::is_dragging)
    }

    fn hides_pointer(&self) -> bool {
        self.session().is_some_and(Screen::hides_pointer)
    }
}
