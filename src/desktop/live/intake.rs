//! Before a session exists: the ID, the visit, and consent. Leaving here stores nothing.

use std::path::PathBuf;
use std::time::Instant;

use iced::keyboard::key::Named;

use super::consent::ConsentStage;
use super::visit::{DoubtfulVisit, RepeatedVisit};
use crate::base::english::sentence;
use crate::data::{Enrolment, Roster, Stored, name};
use crate::desktop::error::Error;
use crate::desktop::input::{Shortcut, Signal};
use crate::desktop::participant::consent;
use crate::desktop::participant::frame::Frame;
use crate::desktop::participant::intake as pages;
use crate::desktop::participant::intake::IntakePage;
use crate::desktop::running::PreparedStudy;
use crate::desktop::screen::{Farewell, Launch, Next, PageId, Screen, WindowState};
use crate::desktop::widgets::{Button, Element, Field, Kit, Look};
use crate::desktop::wording;
use crate::engine::language::{Phrase, markdown};
use crate::engine::session::{Consent, Input};

/// The screen that leads up to a new session.
pub struct Intake {
    study: PreparedStudy,
    look: Look,
    enrolment: Enrolment,
    /// A repeated ID and visit has been pointed out already.
    may_repeat: bool,
    is_over_start_screen: bool,
    stage: Stage,
}

#[derive(strum::IntoStaticStr)]
enum Stage {
    Participant(IntakePage),
    Repeat(Box<RepeatedVisit>),
    Doubt(DoubtfulVisit),
    Consent(Box<ConsentStage>),
    /// Waits for the window's first frame, so that no session starts unseen.
    Ready {
        since: Instant,
    },
    Failed(Error),
}

/// What the intake's buttons do.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Participant(pages::Message),
    Resume(PathBuf),
    StartVisit(u32),
    StartAnyway,
    Consent(consent::Message),
    OtherId,
    Close,
}

impl Intake {
    pub fn new(
        study: PreparedStudy,
        enrolment: Enrolment,
        is_over_start_screen: bool,
    ) -> Result<Intake, Error> {
        let mut intake = Intake {
            look: Look::of_study(&study.protocol)?,
            study,
            enrolment,
            may_repeat: false,
            is_over_start_screen,
            stage: Stage::asking_for_id(),
        };
        if !intake.enrolment.participant.is_empty() {
            intake.stage = intake.after_id()?;
        }
        Ok(intake)
    }

    fn after_id(&self) -> Result<Stage, Error> {
        let roster = self.study.roster_for(&self.enrolment)?;
        match RepeatedVisit::of(&roster, &self.enrolment) {
            Some(repeated) => Ok(Stage::Repeat(Box::new(repeated))),
            None => self.after_visit(&roster),
        }
    }

    fn after_visit(&self, roster: &Roster) -> Result<Stage, Error> {
        let Some(warning) = roster.visit_warning(&self.study.protocol, &self.enrolment) else {
            return self.after_checks(roster);
        };
        Ok(Stage::Doubt(DoubtfulVisit {
            participant: self.enrolment.participant.clone(),
            visit: self.enrolment.visit.unwrap_or(1),
            warning,
        }))
    }

    fn after_checks(&self, roster: &Roster) -> Result<Stage, Error> {
        let protocol = &self.study.protocol;
        // Somebody who cannot be given a session should not be asked for consent first.
        let (plan, header) = roster.assign(protocol, &self.enrolment)?;
        Ok(match Consent::of(&plan, header) {
            Some(consent) => Stage::Consent(Box::new(ConsentStage::new(consent, protocol))),
            None => Stage::Ready {
                since: Instant::now(),
            },
        })
    }

    fn submit_id(&mut self) -> Result<(), Error> {
        let Stage::Participant(IntakePage::Id(field)) = &mut self.stage else {
            return Ok(());
        };
        match self.enrolment.set_id(&field.text, &self.study.protocol) {
            Ok(()) => self.stage = self.after_id()?,
            Err(_) if field.text.trim().is_empty() => {
                field.complaint = Some(self.look.words.get(Phrase::AnswerNeeded));
            }
            Err(cause) => field.complaint = Some(markdown::escape(&sentence(&cause.to_string()))),
        }
        Ok(())
    }

    fn try_update(&mut self, message: Message, at: Instant) -> Result<Next<Message>, Error> {
        match message {
            Message::Participant(pages::Message::SubmitId) => self.submit_id()?,
            Message::Consent(consent::Message::Decline) => {
                self.study.play_consent(None);
                self.stage = Stage::Participant(IntakePage::Declined);
            }
            Message::Consent(message) => {
                if let Stage::Consent(stage) = &mut self.stage {
                    stage.update(message, at);
                }
            }
            Message::StartAnyway | Message::Participant(pages::Message::BackToConsent) => {
                self.stage = self.after_checks(&self.study.roster()?)?;
            }
            Message::Participant(pages::Message::Close) | Message::Close => return Ok(Next::Leave),
            Message::Resume(folder) => {
                self.study.release_devices();
                let stored = Stored::open_unfinished(&folder)?;
                return Ok(Next::Replace(Launch::Resume(Box::new(stored))));
            }
            Message::StartVisit(visit) => {
                self.enrolment.visit = Some(visit);
                self.may_repeat = true;
                self.stage = self.after_visit(&self.study.roster()?)?;
            }
            Message::OtherId => self.stage = Stage::asking_for_id(),
        }
        match &self.stage {
            Stage::Ready { .. } => self.start(),
            Stage::Consent(stage) if stage.consent.agreement().is_some() => self.start(),
            Stage::Consent(stage) => {
                self.study.play_consent(Some(&stage.consent));
                Ok(Next::Stay)
            }
            _ => Ok(Next::Stay),
        }
    }

    fn start(&mut self) -> Result<Next<Message>, Error> {
        let consent = match &self.stage {
            Stage::Consent(stage) => Some(&stage.consent),
            _ => None,
        };
        let live = self
            .study
            .start(&self.enrolment, self.may_repeat, consent)?;
        Ok(Next::Replace(Launch::Session(
            Box::new(live),
            Box::new(self.look.clone()),
        )))
    }

    /// Whether the page is a participant's, which only the experimenter's chord may leave.
    fn waits_for_experimenter(&self) -> bool {
        let protocol = &self.study.protocol;
        let hides_start_screen =
            self.is_over_start_screen && self.enrolment.origin.counts() && !protocol.is_free_play();
        match self.stage {
            Stage::Participant(IntakePage::Id(_)) => protocol.setup.kiosk,
            Stage::Participant(IntakePage::Declined) | Stage::Consent(_) => {
                protocol.setup.kiosk || hides_start_screen
            }
            Stage::Repeat(_) | Stage::Doubt(_) | Stage::Ready { .. } | Stage::Failed(_) => false,
        }
    }

    fn ask_to_leave(&self) -> Next<Message> {
        if self.waits_for_experimenter() {
            Next::Stay
        } else {
            Next::Leave
        }
    }

    fn fail(&mut self, cause: Error) -> Next<Message> {
        self.cannot_open(cause);
        Next::Stay
    }
}

impl Stage {
    fn asking_for_id() -> Stage {
        Stage::Participant(IntakePage::Id(Field::default()))
    }
}

impl Screen for Intake {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let page = match &self.stage {
            Stage::Participant(page) => {
                let buttons = page.buttons(&self.look.words, self.waits_for_experimenter());
                kit.embed(Message::Participant, |kit| {
                    page.view(kit, name::id_hint, buttons)
                })
            }
            Stage::Repeat(repeated) => repeated.view(kit),
            Stage::Doubt(doubtful) => doubtful.view(kit),
            Stage::Consent(stage) => kit.embed(Message::Consent, |kit| stage.view(kit)),
            Stage::Ready { .. } => kit.page([], vec![]),
            Stage::Failed(cause) => {
                let title = kit.title("The session cannot start");
                let cause = kit.alert(19.0, sentence(&wording::error(cause)));
                kit.page([title, cause], self.buttons())
            }
        };
        Frame::new(self.enrolment.origin).around(kit, page)
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        let words = &self.look.words;
        match &self.stage {
            Stage::Participant(page) => Button::embed_all(
                page.buttons(words, self.waits_for_experimenter()),
                Message::Participant,
            ),
            Stage::Repeat(repeated) => repeated.buttons(),
            Stage::Doubt(doubtful) => doubtful.buttons(),
            Stage::Consent(stage) => Button::embed_all(stage.buttons(words), Message::Consent),
            Stage::Ready { .. } => vec![],
            Stage::Failed(_) => vec![Button::saying(words, Phrase::Close, Message::Close).main()],
        }
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        self.try_update(message, state.moment.instant)
            .unwrap_or_else(|cause| self.fail(cause))
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        match (signal, &self.stage) {
            (Signal::Frame { .. }, Stage::Ready { .. }) => {
                Some(self.start().unwrap_or_else(|cause| self.fail(cause)))
            }
            (Signal::Frame { .. }, Stage::Consent(_)) => {
                let tick = consent::Message::Give(Input::Tick);
                Some(self.update(Message::Consent(tick), state))
            }
            (Signal::Shortcut(Shortcut::Experimenter), _) => Some(Next::Leave),
            (Signal::CloseRequested, _)
                if self.waits_for_experimenter() && !self.study.protocol.setup.kiosk =>
            {
                Some(Next::Quit)
            }
            (Signal::CloseRequested, _) => Some(self.ask_to_leave()),
            (Signal::Key(key), _) if key.is(Named::Escape) => Some(self.ask_to_leave()),
            _ => None,
        }
    }

    fn page(&self) -> PageId {
        match &self.stage {
            Stage::Participant(page) => PageId::named(page.into()),
            Stage::Consent(stage) => stage.page(),
            other => PageId::named(other.into()),
        }
    }

    fn wake(&self) -> Option<Instant> {
        match &self.stage {
            Stage::Ready { since } => Some(*since),
            Stage::Consent(stage) => stage.wake(),
            _ => None,
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.stage {
            Stage::Participant(IntakePage::Id(field)) => Some(field),
            _ => None,
        }
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn cannot_open(&mut self, cause: Error) {
        self.stage = Stage::Failed(cause);
    }

    fn close(&mut self, _: &WindowState) -> Farewell {
        match &self.stage {
            Stage::Failed(cause) => Some(Err(cause.clone())),
            _ => None,
        }
    }
}
