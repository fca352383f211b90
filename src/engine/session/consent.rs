//! The pages of consent, and the rules for agreeing. They run before the session starts, because
//! nothing may be stored about somebody who declines.

use super::context::Context;
use super::event::{Event, Header, PageKind, Record, SoundCause};
use super::reader::Reader;
use super::{Input, Screen, ShownPage};
use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::{Page, Pages, Plan};

/// The state machine of the consent pages. Its time starts at 0 with the first page.
pub struct Consent {
    context: Context,
    reader: Reader,
    statements: Vec<Statement>,
    is_declined: bool,
}

/// A statement under the last consent page, which the participant must tick before agreeing.
pub struct Statement {
    pub text: String,
    pub is_ticked: bool,
}

/// What can happen on the consent pages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConsentInput {
    /// Turns to the next page. It does nothing on the last page, so that a second press of Continue
    /// is never taken for agreement.
    Continue,
    Back,
    /// Plays the page's sound again.
    Replay,
    /// Ticks or unticks the statement with this index.
    Toggle(usize),
    Agree,
    Decline,
    /// Time has passed, which may turn a page that has a time limit.
    Wait,
}

/// Proof that a participant has agreed. A session logs consent only if it is started with one.
#[derive(Debug)]
pub struct Agreement {
    pub(super) events: Vec<Event>,
}

impl Consent {
    /// Opens the plan's first consent page, or returns `None` if the plan asks for no consent.
    /// `header` supplies the ID that a page may quote.
    pub fn of(plan: &Plan, header: Header) -> Option<Consent> {
        let mut context = Context::new(header, plan.setup.words(), Timestamp::default());
        let pages = pages_shown(plan.consent.as_ref()?, &context);
        let mut reader = Reader::new(PageKind::Consent);
        reader.open(pages, Micros::ZERO, &mut context);
        let unticked = |text: &String| Statement {
            text: text.clone(),
            is_ticked: false,
        };
        Some(Consent {
            context,
            reader,
            statements: plan.consent_items.iter().map(unticked).collect(),
            is_declined: false,
        })
    }

    pub fn page(&self) -> &ShownPage {
        match self.context.screen() {
            Screen::Page(shown) => shown,
            _ => unreachable!("a reader shows only pages"),
        }
    }

    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    pub fn screens_shown(&self) -> usize {
        self.context.screens_shown()
    }

    /// The pages that have been read so far, and the sounds that have been played.
    pub fn records(&self) -> &[Record] {
        self.context.records()
    }

    /// When the page that is showing turns by itself.
    pub fn deadline(&self) -> Option<Micros> {
        self.reader.deadline(&self.context)
    }

    /// Whether the last page is showing, has had its least time, and has every statement ticked.
    pub fn may_agree(&self, time: Micros) -> bool {
        let page = self.page();
        let is_all_ticked = self.statements.iter().all(|statement| statement.is_ticked);
        page.is_last() && time >= page.free_from && is_all_ticked
    }

    pub fn is_declined(&self) -> bool {
        self.is_declined
    }

    /// Returns the participant's agreement, or `None` if they have not agreed.
    pub fn agreement(&self) -> Option<Agreement> {
        if self.reader.is_open() {
            return None;
        }
        let read = self.records().iter().map(|record| record.event.clone());
        let statements = self.statements.iter().map(|statement| &statement.text);
        Some(Agreement::after(read.collect(), statements))
    }

    /// Takes an input. Once the participant has agreed or declined, all input is ignored.
    pub fn handle(&mut self, time: Micros, input: ConsentInput) {
        if self.is_declined || !self.reader.is_open() {
            return;
        }
        let passed_deadline = self.deadline().filter(|&deadline| deadline <= time);
        match (input, passed_deadline) {
            (ConsentInput::Decline, _) => self.is_declined = true,
            // Any other input was meant for the page that has just run out of time.
            (_, Some(deadline)) => {
                self.reader.expire(deadline, &mut self.context);
            }
            (ConsentInput::Replay, _) => self.context.speak(time, SoundCause::Replay),
            (ConsentInput::Back, _) => self.turn_page(time, &Input::Back),
            (ConsentInput::Continue, _) if !self.page().is_last() => {
                self.turn_page(time, &Input::Continue);
            }
            (ConsentInput::Agree, _) if self.may_agree(time) => {
                self.turn_page(time, &Input::Continue);
            }
            (ConsentInput::Toggle(index), _) if self.page().is_last() => {
                if let Some(statement) = self.statements.get_mut(index) {
                    statement.is_ticked = !statement.is_ticked;
                }
            }
            _ => {}
        }
    }

    fn turn_page(&mut self, time: Micros, input: &Input) {
        self.reader.respond(time, input, &mut self.context);
    }
}

/// The consent pages as the participant sees them.
pub(super) fn pages_shown(written: &Pages, context: &Context) -> Vec<Page> {
    let mut pages = context.filled(written, &[]);
    // A last page that turns by itself would agree in the participant's place.
    if pages.last().is_none_or(|last| last.max_time.is_some()) {
        pages.push(Page::default());
    }
    pages
}

impl Agreement {
    /// The agreement of a simulated participant, who reads no page. It is `None` if the plan asks
    /// for no consent.
    pub fn simulated(plan: &Plan) -> Option<Agreement> {
        plan.consent.as_ref()?;
        Some(Agreement::after(vec![], plan.consent_items.iter()))
    }

    fn after<'a>(mut events: Vec<Event>, ticked: impl Iterator<Item = &'a String>) -> Agreement {
        events.extend(ticked.map(|statement| Event::ConsentItem {
            statement: statement.clone(),
        }));
        events.push(Event::Consent);
        Agreement { events }
    }
}
