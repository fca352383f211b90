//! The pages of consent. They come before a session exists, since declining stores nothing.

use super::context::Context;
use super::event::{Event, Header, PageKind, Record, SoundCause};
use super::reader::Reader;
use super::{Input, Screen, ShownPage};
use crate::base::time::{Micros, Timestamp};
use crate::engine::language::Words;
use crate::engine::plan::{Page, Pages};

/// A small machine of its own, whose time starts at 0. To continue from its last page is to agree.
pub struct Consent {
    context: Context,
    reader: Reader,
}

impl Consent {
    /// `header` only says who is reading.
    pub fn new(pages: &Pages, header: Header, words: Words) -> Consent {
        let mut context = Context::new(header, words, Timestamp::default());
        let mut pages = context.filled(pages, &[]);
        // Even with nothing left to read, it is for the participant to agree.
        if pages.last().is_none_or(|last| last.max_time.is_some()) {
            pages.push(Page::default());
        }
        let mut reader = Reader::new(PageKind::Consent);
        reader.open(pages, Micros::ZERO, &mut context);
        Consent { context, reader }
    }

    pub fn page(&self) -> &ShownPage {
        match self.context.screen() {
            Screen::Page(shown) => shown,
            _ => unreachable!("a reader shows only pages"),
        }
    }

    pub fn screens_shown(&self) -> usize {
        self.context.screens_shown()
    }

    pub fn records(&self) -> &[Record] {
        self.context.records()
    }

    /// What has been read and heard, for the session's log.
    pub fn events(&self) -> Vec<Event> {
        let records = self.records().iter();
        records.map(|record| record.event.clone()).collect()
    }

    pub fn is_given(&self) -> bool {
        !self.reader.is_open()
    }

    pub fn deadline(&self) -> Option<Micros> {
        self.reader.deadline(&self.context)
    }

    pub fn handle(&mut self, time: Micros, input: &Input) {
        if let Some(deadline) = self.deadline()
            && deadline <= time
        {
            // The input was meant for the page that has just gone.
            self.reader.expire(deadline, &mut self.context);
        } else if *input == Input::Replay {
            self.context.speak(time, SoundCause::Replay);
        } else {
            self.reader.respond(time, input, &mut self.context);
        }
    }
}
