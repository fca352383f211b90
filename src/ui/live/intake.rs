//! Before a session exists: the ID, a repeated visit, and consent. Leaving here stores nothing.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use iced::keyboard::key::Named;

use crate::drive::PreparedStudy;
use crate::english::sentence;
use crate::language::Phrase;
use crate::store::{Enrolment, RosterEntry, Standing, Stored, name};
use crate::ui::error::Error;
use crate::ui::input::Signal;
use crate::ui::participant::frame::Frame;
use crate::ui::participant::intake::{self as pages, IntakePage};
use crate::ui::screen::{Farewell, Launch, Next, PageId, Screen, WindowState};
use crate::ui::widgets::{Button, Element, Field, Kit, Look};
use crate::ui::wording;

/// The screen that leads up to a new session.
pub struct Intake {
    study: PreparedStudy,
    look: Rc<Look>,
    enrolment: Enrolment,
    /// A repeated ID and visit has been pointed out already.
    may_repeat: bool,
    stage: Stage,
}

#[derive(strum::IntoStaticStr)]
enum Stage {
    Participant(IntakePage),
    Repeat(Box<RepeatedVisit>),
    /// Waits for the window's first frame, so that no session starts unseen.
    Ready {
        since: Instant,
    },
    Failed(Error),
}

/// The researcher's choice for an ID that has been run before.
struct RepeatedVisit {
    earlier: RosterEntry,
    standing: Standing,
    next_visit: u32,
}

/// What the intake's buttons do.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Participant(pages::Message),
    Resume(PathBuf),
    StartVisit(u32),
    OtherId,
    Close,
}

impl Intake {
    pub fn new(study: PreparedStudy, enrolment: Enrolment) -> Result<Intake, Error> {
        let mut intake = Intake {
            look: Rc::new(Look::of_study(&study.protocol)?),
            study,
            enrolment,
            may_repeat: false,
            stage: Stage::asking_for_id(),
        };
        if !intake.enrolment.participant.is_empty() {
            intake.stage = intake.after_id()?;
        }
        Ok(intake)
    }

    fn after_id(&self) -> Result<Stage, Error> {
        let roster = self.study.roster()?;
        // Somebody who cannot be given a group should not be asked for consent first.
        roster.assign(&self.study.protocol, &self.enrolment)?;
        let Some(earlier) = roster.repeat_of(&self.enrolment) else {
            return Ok(self.after_visit());
        };
        let visits = roster
            .visits(&self.enrolment)
            .map(|entry| entry.header.visit);
        Ok(Stage::Repeat(Box::new(RepeatedVisit {
            earlier: earlier.clone(),
            standing: earlier.standing(),
            next_visit: visits.max().unwrap_or(0).saturating_add(1),
        })))
    }

    fn after_visit(&self) -> Stage {
        match &self.study.protocol.consent {
            Some(text) => Stage::Participant(IntakePage::Consent(text.clone())),
            None => Stage::Ready {
                since: Instant::now(),
            },
        }
    }

    fn submit_id(&mut self) -> Result<(), Error> {
        let Stage::Participant(IntakePage::Id(field)) = &mut self.stage else {
            return Ok(());
        };
        match name::participant_id(&field.text) {
            Ok(id) => {
                self.enrolment.participant = id;
                self.stage = self.after_id()?;
            }
            Err(_) if field.text.trim().is_empty() => {
                field.complaint = Some(self.look.words.get(Phrase::AnswerNeeded));
            }
            Err(cause) => field.complaint = Some(sentence(&cause.to_string())),
        }
        Ok(())
    }

    fn try_update(&mut self, message: Message) -> Result<Next<Message>, Error> {
        match message {
            Message::Participant(pages::Message::SubmitId) => self.submit_id()?,
            Message::Participant(pages::Message::Agree) => return self.start(),
            Message::Participant(pages::Message::Decline) => {
                self.stage = Stage::Participant(IntakePage::Declined);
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
                self.stage = self.after_visit();
            }
            Message::OtherId => self.stage = Stage::asking_for_id(),
        }
        match self.stage {
            Stage::Ready { .. } => self.start(),
            _ => Ok(Next::Stay),
        }
    }

    fn start(&mut self) -> Result<Next<Message>, Error> {
        let live = self.study.start(&self.enrolment, self.may_repeat)?;
        Ok(Next::Replace(Launch::Session(
            Box::new(live),
            self.look.clone(),
        )))
    }

    fn fail(&mut self, cause: Error) -> Next<Message> {
        self.stage = Stage::Failed(cause);
        Next::Stay
    }
}

impl Stage {
    fn asking_for_id() -> Stage {
        Stage::Participant(IntakePage::Id(Field::default()))
    }
}

impl RepeatedVisit {
    fn view<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let header = &self.earlier.header;
        let title = format!(
            "{} has a session for visit {} already",
            header.participant_id, header.visit
        );
        let facts = format!(
            "It began on {}, and is {}. Whatever you choose, its data is kept.",
            self.earlier.started.format("%Y-%m-%d at %H:%M"),
            self.standing
        );
        kit.page([kit.title(title), kit.body(facts)], self.buttons())
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        let visit = self.earlier.header.visit;
        let next = self.next_visit;
        let onwards = Button::new(format!("Start visit {next}"), Message::StartVisit(next));
        let mut buttons = if self.standing == Standing::Unfinished {
            let resume = Message::Resume(self.earlier.folder.clone());
            vec![Button::new("Resume it", resume).main(), onwards]
        } else {
            vec![onwards.main()]
        };
        buttons.extend([
            Button::new(format!("Repeat visit {visit}"), Message::StartVisit(visit)),
            Button::new("Another ID", Message::OtherId),
        ]);
        buttons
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
                kit.embed(Message::Participant, |kit| page.view(kit, name::id_hint))
            }
            Stage::Repeat(repeated) => repeated.view(kit),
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
            Stage::Participant(page) => {
                Button::embed_all(page.buttons(words), Message::Participant)
            }
            Stage::Repeat(repeated) => repeated.buttons(),
            Stage::Ready { .. } => vec![],
            Stage::Failed(_) => vec![Button::new(words.get(Phrase::Close), Message::Close).main()],
        }
    }

    fn update(&mut self, message: Message, _: &WindowState) -> Next<Message> {
        self.try_update(message)
            .unwrap_or_else(|cause| self.fail(cause))
    }

    fn sense(&mut self, signal: &Signal, _: &WindowState) -> Option<Next<Message>> {
        match (signal, &self.stage) {
            (Signal::Frame { .. }, Stage::Ready { .. }) => {
                Some(self.start().unwrap_or_else(|cause| self.fail(cause)))
            }
            (Signal::Key(key), _) if key.is(Named::Escape) => Some(Next::Leave),
            _ => None,
        }
    }

    fn page(&self) -> PageId {
        PageId::named(match &self.stage {
            Stage::Participant(page) => page.into(),
            other => other.into(),
        })
    }

    fn wake(&self) -> Option<Instant> {
        match self.stage {
            Stage::Ready { since } => Some(since),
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

    fn close(&mut self) -> Farewell {
        match &self.stage {
            Stage::Failed(cause) => Some(Err(cause.clone())),
            _ => None,
        }
    }
}
