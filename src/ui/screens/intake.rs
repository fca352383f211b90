//! Before a session exists: the ID, a repeated visit, and consent. Leaving from here stores nothing.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use super::run::{self, Run};
use super::{Action, Context, Next, Page, Screen};
use crate::drive::PreparedStudy;
use crate::english::sentence;
use crate::error::{Error, Result};
use crate::language::Phrase;
use crate::session::event::Origin;
use crate::store::{Enrolment, Entry, Standing, name};
use crate::ui::app::Element;
use crate::ui::input::Signal;
use crate::ui::kit::{Field, Kit, Look};

pub struct Intake {
    booking: PreparedStudy,
    look: Rc<Look>,
    request: Enrolment,
    may_repeat: bool,
    step: Step,
}

#[derive(strum::IntoStaticStr)]
enum Step {
    Id(Field),
    Repeat {
        earlier: Box<Entry>,
        standing: Standing,
        next_visit: u32,
    },
    Consent,
    /// Waits for the window's first frame, so that no session starts unseen.
    Ready(Instant),
    Declined,
    Failed(Error),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Submit,
    Resume(PathBuf),
    Visit(u32),
    OtherId,
    Agree,
    Decline,
}

impl Intake {
    /// An empty ID in `request` is asked for.
    pub fn new(booking: PreparedStudy, request: Enrolment) -> Result<Intake> {
        let look = Rc::new(Look::of_study(&booking.protocol)?);
        let mut intake = Intake {
            booking,
            look,
            request,
            may_repeat: false,
            step: Step::Id(Field::default()),
        };
        if !intake.request.participant.is_empty() {
            intake.step = intake.after_id()?;
        }
        Ok(intake)
    }

    fn after_id(&self) -> Result<Step> {
        let roster = self.booking.roster()?;
        roster.assign(&self.booking.protocol, &self.request)?;
        let last_visit = roster
            .visits(&self.request)
            .map(|entry| entry.header.visit)
            .max()
            .unwrap_or(0);
        Ok(match roster.repeat_of(&self.request) {
            Some(earlier) => Step::Repeat {
                standing: earlier.standing(),
                earlier: Box::new(earlier.clone()),
                next_visit: last_visit.saturating_add(1),
            },
            None => self.after_visit(),
        })
    }

    fn after_visit(&self) -> Step {
        if self.booking.protocol.consent.is_some() {
            Step::Consent
        } else {
            Step::Ready(Instant::now())
        }
    }

    fn submit(&mut self) -> Result<()> {
        let Step::Id(field) = &mut self.step else {
            return Ok(());
        };
        match name::participant_id(&field.text) {
            Ok(id) => {
                self.request.participant = id;
                self.step = self.after_id()?;
            }
            Err(_) if field.text.trim().is_empty() => {
                field.complaint = Some(self.look.words.get(Phrase::AnswerNeeded))
            }
            Err(cause) => field.complaint = Some(sentence(&cause.to_string())),
        }
        Ok(())
    }

    fn try_act(&mut self, act: Act) -> Result<Next> {
        match act {
            Act::Submit => self.submit()?,
            Act::Resume(folder) => {
                self.booking.release_devices();
                return Ok(Next::Replace(super::resume::open(&folder)?));
            }
            Act::Visit(visit) => {
                (self.request.visit, self.may_repeat) = (Some(visit), true);
                self.step = self.after_visit();
            }
            Act::OtherId => self.step = Step::Id(Field::default()),
            Act::Agree => return self.start(),
            Act::Decline => self.step = Step::Declined,
        }
        if let Step::Ready(_) = self.step {
            self.start()
        } else {
            Ok(Next::Stay)
        }
    }

    fn start(&mut self) -> Result<Next> {
        let sitting = self.booking.start(&self.request, self.may_repeat)?;
        Ok(Next::Replace(Box::new(Run::new(
            sitting,
            self.look.clone(),
        ))))
    }

    fn or_fail(&mut self, next: Result<Next>) -> Next {
        next.unwrap_or_else(|cause| {
            self.step = Step::Failed(cause);
            Next::Stay
        })
    }

    fn repeat<'a>(
        &self,
        kit: &Kit<'a>,
        earlier: &Entry,
        standing: Standing,
        next_visit: u32,
    ) -> Element<'a> {
        let (id, visit) = (&earlier.header.participant_id, earlier.header.visit);
        let can_resume = standing == Standing::Unfinished;
        let onwards = kit.button(format!("Start visit {next_visit}"), Act::Visit(next_visit));
        let resume = can_resume.then(|| {
            kit.button("Resume it", Act::Resume(earlier.folder.clone()))
                .main()
                .into()
        });
        let buttons = resume.into_iter().chain([
            if can_resume { onwards } else { onwards.main() }.into(),
            kit.button(format!("Repeat visit {visit}"), Act::Visit(visit))
                .into(),
            kit.button("Another ID", Act::OtherId).into(),
        ]);
        let when = earlier.started.format("%Y-%m-%d at %H:%M");
        let body = [
            kit.title(format!("{id} has a session for visit {visit} already")),
            kit.body(format!(
                "It began on {when}, and is {standing}. Whatever you choose, its data is kept."
            )),
        ];
        kit.page(body, buttons)
    }
}

impl Screen for Intake {
    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        let button = |phrase, act: Act| kit.button(kit.say(phrase), act);
        let close = || {
            [kit.button(kit.say(Phrase::Close), Action::Leave)
                .main()
                .into()]
        };
        let page = match &self.step {
            Step::Id(field) => {
                let hint = name::id_hint(&field.text).map(|hint| kit.quiet(16.0, hint).into());
                let body = [kit.title(kit.say(Phrase::ParticipantId))]
                    .into_iter()
                    .chain(kit.field(field))
                    .chain(hint);
                kit.page(
                    body,
                    [
                        button(Phrase::Start, Act::Submit).main().into(),
                        kit.button(kit.say(Phrase::Close), Action::Leave).into(),
                    ],
                )
            }
            Step::Repeat {
                earlier,
                standing,
                next_visit,
            } => self.repeat(kit, earlier, *standing, *next_visit),
            Step::Consent => kit.page(
                self.booking
                    .protocol
                    .consent
                    .iter()
                    .map(|text| kit.prose(text)),
                [
                    button(Phrase::Agree, Act::Agree)
                        .main()
                        .after_reading()
                        .into(),
                    button(Phrase::Decline, Act::Decline).into(),
                ],
            ),
            Step::Ready(_) => kit.page([], []),
            Step::Declined => kit.page([kit.title(kit.say(Phrase::Declined))], close()),
            Step::Failed(cause) => kit.page(
                [
                    kit.title("The session cannot start"),
                    kit.alert(19.0, sentence(&cause.to_string())),
                ],
                close(),
            ),
        };
        run::framed(kit, page, self.request.origin == Origin::Pilot, None, None)
    }

    fn page(&self) -> Page {
        Page::named((&self.step).into())
    }

    fn act(&mut self, action: Action, _: &Context) -> Next {
        let Action::Intake(act) = action else {
            return Next::Stay;
        };
        let next = self.try_act(act);
        self.or_fail(next)
    }

    fn sense(&mut self, signal: &Signal, _: &Context) -> Option<Next> {
        match (signal, &self.step) {
            (Signal::Frame { .. }, Step::Ready(_)) => {
                let next = self.start();
                Some(self.or_fail(next))
            }
            (Signal::Key(key), _) if key.is("escape") => Some(Next::Leave),
            _ => None,
        }
    }

    fn wake(&self) -> Option<Instant> {
        if let Step::Ready(since) = self.step {
            Some(since)
        } else {
            None
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        if let Step::Id(field) = &mut self.step {
            Some(field)
        } else {
            None
        }
    }

    fn fills_monitor(&self) -> bool {
        true
    }

    fn close(&mut self) -> Option<Result<String>> {
        if let Step::Failed(cause) = &self.step {
            Some(Err(cause.clone()))
        } else {
            None
        }
    }
}
