//! Builds the view of each stage.

use super::{Flow, Message, Stage};
use crate::engine::language::Phrase;
use crate::engine::session::ProblemTotals;
use crate::engine::session::event::Device;
use crate::player::screens::intake::{declined_view, id_view};
use crate::player::screens::{self, SoundRemedy, demo, pilot_banner, title};
use crate::player::view::{Button, PagePart, Text, TextTone, View};
use crate::player::{Interactive, Player};
use crate::web::protocol::Farewell;

/// A view, with whichever messages its buttons have.
pub enum Shown {
    Own(View<Message>),
    Session(View<screens::Message>),
    Demo(View<demo::Message>),
}

impl Flow {
    pub fn shown(&self) -> Shown {
        let view = match (self.obstacle(), &self.stage) {
            (Some(obstacle), _) => self.notice(obstacle, vec![]),
            (None, Stage::Playing(player)) => match self.in_place_of(player) {
                Some(view) => view,
                None => return Shown::Session(player.view()),
            },
            (None, Stage::Demo(demo)) => return Shown::Demo(demo.view(&self.styling)),
            (None, Stage::Calling(call)) if call.is_failing() => {
                self.notice(Phrase::NoConnection, vec![])
            }
            (None, Stage::Joining(joining))
                if self.host.state().outbox.is_failing(joining.session()) =>
            {
                self.notice(Phrase::NoConnection, vec![])
            }
            (None, Stage::Calling(_) | Stage::Joining(_)) => self.notice(Phrase::Wait, vec![]),
            (None, Stage::AskingId(field)) => {
                id_view(field, None, Message::SubmitId, None, &self.styling)
            }
            (None, Stage::Ready) => self.ready(),
            (None, Stage::Returning) => {
                let go_on = self.button(Phrase::GoOn, Message::Resume).main();
                View::page([title(Phrase::Paused, &self.styling)], vec![go_on])
            }
            (None, Stage::Consent(screen)) => screen.view(&self.styling, Message::Consent),
            (None, Stage::Declined) => self.declined(),
            (None, Stage::Ended(farewell, score)) => self.farewell(farewell, *score),
            (None, &Stage::Stopped(reason)) => self.stopped(reason),
        };
        let origin = self.lobby.as_ref().map(|lobby| lobby.origin);
        Shown::Own(view.with_banner(origin.and_then(|origin| pilot_banner(origin, ""))))
    }

    /// The pages that stand in for those of a session which would call for the researcher.
    fn in_place_of(&self, player: &Player) -> Option<View<Message>> {
        if player.session().is_over() {
            let mut body = vec![self.line(Phrase::Sending).into()];
            let mut buttons = Vec::new();
            let is_offline = self.host.state().is_offline();
            if is_offline {
                body.push(self.line(Phrase::NoConnection).alert().into());
            }
            if is_offline && self.file_name().is_some() {
                body.push(self.line(Phrase::SendFile).into());
                buttons.push(self.button(Phrase::SaveFile, Message::Save));
            }
            return Some(View::page(body, buttons));
        }
        player.live().sound_loss()?;
        let retry = Message::Session(screens::Message::SoundLoss(SoundRemedy::Retry));
        Some(self.notice(
            Phrase::NoSound,
            vec![self.button(Phrase::GoOn, retry).main()],
        ))
    }

    fn line(&self, phrase: Phrase) -> Text {
        Text::phrase(23.0, self.styling().say(phrase))
    }

    fn button(&self, label: Phrase, message: Message) -> Button<Message> {
        Button::saying(&self.styling().words, label, message)
    }

    fn notice(&self, phrase: Phrase, buttons: Vec<Button<Message>>) -> View<Message> {
        View::page([self.line(phrase).into()], buttons)
    }

    fn ready(&self) -> View<Message> {
        let newcomer = self.newcomer.as_ref();
        let body = match newcomer.filter(|newcomer| !newcomer.is_id_made_up) {
            Some(newcomer) => vec![
                title(Phrase::ParticipantId, &self.styling),
                Text::body(&newcomer.header.participant_id).into(),
            ],
            None => vec![title(Phrase::PageTitle, &self.styling)],
        };
        View::page(
            body,
            vec![self.button(Phrase::Start, Message::Begin).main()],
        )
    }

    fn return_button(&self, address: Option<&String>) -> Option<Button<Message>> {
        let leave = Message::GoTo(address?.clone());
        Some(self.button(Phrase::ReturnToSite, leave).main())
    }

    fn declined(&self) -> View<Message> {
        let newcomer = self.newcomer.as_ref();
        let address = newcomer.and_then(|newcomer| newcomer.declined_url.as_ref());
        declined_view(Message::Reload, self.return_button(address), &self.styling)
    }

    fn farewell(&self, farewell: &Farewell, score: Option<ProblemTotals>) -> View<Message> {
        let mut body = screens::ending(farewell.status, score, &self.styling);
        let mut buttons = Vec::new();
        if let Some(name) = self.file_name() {
            body.push(self.line(Phrase::HandIn).into());
            body.push(Text::body(&name).into());
            buttons.push(self.button(Phrase::SaveFile, Message::Save));
        }
        if let Some(code) = &farewell.code {
            body.push(self.line(Phrase::CompletionCode).into());
            body.push(PagePart::Text(Text::title(code).in_tone(TextTone::Boxed)));
        }
        buttons.extend(self.return_button(farewell.return_url.as_ref()));
        if let Some(address) = &farewell.again_url {
            buttons.push(self.button(Phrase::Again, Message::GoTo(address.clone())));
        }
        if buttons.is_empty() && farewell.code.is_none() {
            body.push(self.line(Phrase::MayClose).into());
        }
        View::page(body, buttons)
    }

    fn stopped(&self, reason: Phrase) -> View<Message> {
        match reason {
            Phrase::OtherTab | Phrase::CannotGoOn => {
                self.notice(reason, vec![self.button(Phrase::GoOn, Message::Reload)])
            }
            Phrase::WrongDevice => {
                let words = &self.styling.words;
                let name = |device: &Device| match device {
                    Device::Computer => words.get(Phrase::Computer),
                    Device::Tablet => words.get(Phrase::Tablet),
                    Device::Phone => words.get(Phrase::Phone),
                };
                let devices = self.lobby.iter().flat_map(|lobby| &lobby.devices);
                let devices = Vec::from_iter(devices.map(name)).join(" / ");
                let advice = words.fill(reason, &[("devices", &devices)]);
                View::page([Text::phrase(23.0, advice).into()], vec![])
            }
            _ => self.notice(reason, vec![]),
        }
    }
}
