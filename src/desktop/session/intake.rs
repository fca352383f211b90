//! The screen that leads into a real session or a preview: admission, the experimenter's questions,
//! consent, and the start.
//! Nothing is stored about somebody who leaves here.

use super::admission::{Admission, AdmissionPage, AdmissionStep};
use super::message::Message;
use crate::base::english::sentence;
use crate::data::Enrolment;
use crate::data::preview::Excerpt;
use crate::desktop::error::Error;
use crate::desktop::error::ScreenResult;
use crate::desktop::host::PreparedStudy;
use crate::desktop::host::devices::Devices;
use crate::desktop::host::preview::Preview;
use crate::desktop::screen::{Launch, Next, Screen, WindowState};
use crate::desktop::widgets::{Element, Kit, Look};
use crate::desktop::{paint, wording};
use crate::engine::language::Phrase;
use crate::engine::session::{Agreement, Consent, ConsentInput};
use crate::player::input::{Named, Shortcut, Signal};
use crate::player::screens::consent::ConsentScreen;
use crate::player::screens::intake::declined_view;
use crate::player::screens::{Briefing, pilot_banner};
use crate::player::time::HostTime;
use crate::player::view::{Button, Field, Text, View};
use crate::player::{Needs, Player};
use crate::study::Protocol;

/// The screen that shows until a new session starts.
pub struct Intake {
    purpose: Purpose,
    look: Look,
    stage: Stage,
    briefing: Briefing,
}

enum Purpose {
    Session(Box<Admission>),
    Preview(Box<Preview>),
}

#[derive(strum::IntoStaticStr)]
enum Stage {
    Admission(AdmissionPage),
    /// The experimenter's questions are showing. These consent pages come next.
    Briefing(Option<Box<Consent>>),
    Consent(Box<ConsentScreen>),
    Declined,
    /// Waits for the window's first frame, so that no session starts unseen.
    Ready,
    Failed(Error),
}

impl Intake {
    pub fn of_session(
        study: PreparedStudy,
        enrolment: Enrolment,
        is_over_start_screen: bool,
    ) -> Result<Intake, Error> {
        let look = Look::of_study(&study.protocol)?;
        let admission = Admission::new(study, enrolment, is_over_start_screen);
        let first_step = admission.first_step()?;
        let mut intake = Intake {
            purpose: Purpose::Session(Box::new(admission)),
            look,
            stage: Stage::Ready,
            briefing: Briefing::default(),
        };
        intake.take_step(first_step);
        Ok(intake)
    }

    pub fn of_preview(protocol: &Protocol, excerpt: Excerpt) -> Result<Intake, Error> {
        let look = Look::of_study(protocol)?;
        let preview = Preview::new(protocol, excerpt);
        let (briefing, consent) = preview.first_pages();
        Ok(Intake {
            stage: Stage::first_of(&briefing, consent),
            briefing,
            purpose: Purpose::Preview(Box::new(preview)),
            look,
        })
    }

    fn try_update(&mut self, message: Message, at: HostTime) -> Result<Next<Message>, Error> {
        let step = match (message, &mut self.stage, &mut self.purpose) {
            (Message::Close, ..) => return Ok(Next::Leave),
            (Message::Consent(input), ..) => return self.read_consent(input, at),
            (Message::Admission(choice), Stage::Admission(page), Purpose::Session(admission)) => {
                admission.choose(choice, page, &self.look.styling)?
            }
            (Message::Briefing(message), Stage::Briefing(consent), _) => {
                self.briefing.update(message, &self.look.styling);
                self.stage = Stage::first_of(&self.briefing, consent.take().map(|own| *own));
                None
            }
            (Message::BackToConsent, Stage::Declined, Purpose::Session(admission)) => {
                // The experimenter's answers are kept, since the participant has the computer now.
                if let AdmissionStep::Admit(pages) = admission.admit(&*admission.study.roster()?)? {
                    self.stage = Stage::first_of(&self.briefing, pages.1);
                }
                None
            }
            // The message comes from a page that has gone.
            _ => None,
        };
        let next = step.map_or(Next::Stay, |step| self.take_step(step));
        match self.stage {
            Stage::Ready => self.start(None),
            _ => Ok(next),
        }
    }

    fn take_step(&mut self, step: AdmissionStep) -> Next<Message> {
        self.stage = match step {
            AdmissionStep::Ask(page) => Stage::Admission(page),
            AdmissionStep::Admit(pages) => {
                let (briefing, consent) = *pages;
                self.briefing = briefing;
                Stage::first_of(&self.briefing, consent)
            }
            AdmissionStep::Resume(stored) => return Next::Replace(Launch::Resume(stored)),
        };
        Next::Stay
    }

    fn read_consent(&mut self, input: ConsentInput, at: HostTime) -> Result<Next<Message>, Error> {
        let Stage::Consent(screen) = &mut self.stage else {
            return Ok(Next::Stay);
        };
        screen.update(input, at, self.purpose.devices()?);
        if let Some(agreement) = screen.consent().agreement() {
            return self.start(Some(agreement));
        }
        if screen.consent().is_declined() {
            if self.admission().is_none() {
                return Ok(Next::Leave);
            }
            self.stage = Stage::Declined;
        }
        Ok(Next::Stay)
    }

    fn start(&mut self, agreement: Option<Agreement>) -> Result<Next<Message>, Error> {
        let answers = self.briefing.answers();
        let (live, preview_banner) = match &mut self.purpose {
            Purpose::Session(admission) => {
                let study = &mut admission.study;
                let live = study.start(
                    &admission.enrolment,
                    admission.may_repeat,
                    agreement,
                    answers,
                )?;
                (live, None)
            }
            Purpose::Preview(preview) => (
                preview.start(agreement, answers)?,
                Some(preview.banner.clone()),
            ),
        };
        let player = Player::new(live, self.look.styling.clone(), preview_banner);
        let look = Box::new(self.look.clone());
        Ok(Next::Replace(Launch::Session(Box::new(player), look)))
    }

    fn admission(&self) -> Option<&Admission> {
        match &self.purpose {
            Purpose::Session(admission) => Some(admission),
            Purpose::Preview(_) => None,
        }
    }

    /// Whether the page that is showing can be left only with the experimenter's Ctrl+Shift+E.
    fn waits_for_experimenter(&self) -> bool {
        self.admission().is_some_and(|admission| match self.stage {
            Stage::Admission(AdmissionPage::Id(_)) => admission.is_kiosk(),
            Stage::Consent(_) | Stage::Declined => {
                admission.is_kiosk() || admission.hides_start_screen()
            }
            Stage::Admission(_) | Stage::Briefing(_) | Stage::Ready | Stage::Failed(_) => false,
        })
    }

    fn unless_failed(&mut self, result: Result<Next<Message>, Error>) -> Next<Message> {
        result.unwrap_or_else(|cause| {
            self.show_error(cause);
            Next::Stay
        })
    }

    fn describe(&self) -> View<Message> {
        let styling = &self.look.styling;
        let close = (!self.waits_for_experimenter()).then_some(Message::Close);
        let view = match (&self.stage, self.admission()) {
            (Stage::Admission(page), Some(admission)) => admission.view(page, close, styling),
            (Stage::Consent(screen), _) => screen.view(styling, Message::Consent),
            (Stage::Declined, _) => {
                let close = close.map(|close| Button::saying(&styling.words, Phrase::Close, close));
                declined_view(Message::BackToConsent, close, styling)
            }
            (Stage::Failed(cause), _) => {
                let title = Text::title("The session cannot start");
                let cause = Text::plain(19.0, sentence(&wording::error(cause))).alert();
                let close = Button::saying(&styling.words, Phrase::Close, Message::Close);
                View::page([title.into(), cause.into()], vec![close.main()])
            }
            (Stage::Ready | Stage::Admission(_) | Stage::Briefing(_), _) => View::page([], vec![]),
        };
        view.with_banner(match &self.purpose {
            Purpose::Session(admission) => pilot_banner(admission.enrolment.origin, ""),
            Purpose::Preview(preview) => Some(preview.banner.clone()),
        })
    }
}

impl Purpose {
    fn devices(&mut self) -> Result<&mut Devices, Error> {
        match self {
            Purpose::Session(admission) => Ok(admission.study.devices()?),
            Purpose::Preview(preview) => Ok(&mut preview.devices),
        }
    }
}

impl Stage {
    /// The first stage that has anything left to ask.
    fn first_of(briefing: &Briefing, consent: Option<Consent>) -> Stage {
        match consent {
            _ if !briefing.is_done() => Stage::Briefing(consent.map(Box::new)),
            Some(consent) => Stage::Consent(Box::new(ConsentScreen::new(consent))),
            None => Stage::Ready,
        }
    }
}

impl Screen for Intake {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        if let Stage::Briefing(_) = self.stage {
            let view = self.briefing.view(&self.look.styling);
            return kit.embed(Message::Briefing, |kit| paint::view(kit, view));
        }
        paint::view(kit, self.describe())
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        if let Stage::Briefing(_) = self.stage {
            let view = self.briefing.view(&self.look.styling);
            return Button::embed_all(view.tab_order, Message::Briefing);
        }
        self.describe().tab_order
    }

    fn needs(&self) -> Needs {
        let needs = match &self.stage {
            Stage::Admission(page) => Needs::of_page(page.into(), 0),
            Stage::Briefing(_) => self.briefing.needs(),
            Stage::Consent(screen) => screen.needs(),
            other => Needs {
                wake: matches!(other, Stage::Ready).then_some(HostTime::AT_ONCE),
                ..Needs::of_page(other.into(), 0)
            },
        };
        Needs {
            fills_monitor: self.admission().is_some(),
            ..needs
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.stage {
            Stage::Admission(AdmissionPage::Id(field)) => Some(field),
            Stage::Briefing(_) => self.briefing.field(),
            _ => None,
        }
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        let result = self.try_update(message, state.moment.instant);
        self.unless_failed(result)
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let is_kiosk = self.admission().is_some_and(Admission::is_kiosk);
        match signal {
            Signal::Frame { .. } => {
                let result = match self.stage {
                    Stage::Ready => self.start(None),
                    _ => self.read_consent(ConsentInput::Wait, state.moment.instant),
                };
                return Some(self.unless_failed(result));
            }
            Signal::Shortcut(Shortcut::Experimenter) => return Some(Next::Leave),
            // The window may be closed, but must not return to the start screen.
            Signal::CloseRequested if self.waits_for_experimenter() && !is_kiosk => {
                return Some(Next::Quit);
            }
            Signal::CloseRequested => {}
            Signal::Key(key) if key.is(Named::Escape) => {}
            Signal::Key(key) if matches!(self.stage, Stage::Briefing(_)) => {
                return self
                    .briefing
                    .press(key, &self.look.styling)
                    .then_some(Next::ShowAnswer);
            }
            _ => return None,
        }
        Some(if self.waits_for_experimenter() {
            Next::Stay
        } else {
            Next::Leave
        })
    }

    fn show_error(&mut self, cause: Error) {
        self.stage = Stage::Failed(cause);
    }

    fn close(&mut self, _: &WindowState) -> ScreenResult {
        match &self.stage {
            Stage::Failed(cause) => Some(Err(cause.clone())),
            _ => None,
        }
    }
}
