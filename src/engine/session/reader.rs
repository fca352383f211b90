//! Leads the participant through some pages, forwards and back. Every step that shows pages uses
//! it.

use super::context::Context;
use super::event::{Event, PageExit, PageKind, PageView};
use super::flow::Flow;
use super::{Input, Screen, ShownPage};
use crate::base::time::Micros;
use crate::engine::plan::Page;

/// The pages that the participant is reading. Its methods return `Flow::GoOn` once the last page
/// has been left.
pub struct Reader {
    kind: PageKind,
    /// The pages being read. The list is empty when none of them is showing.
    pages: Vec<Page>,
    index: usize,
    /// How many of the pages have been read once, and so no longer have a minimum time.
    pages_read: usize,
}

impl Reader {
    pub fn new(kind: PageKind) -> Reader {
        Reader {
            kind,
            pages: vec![],
            index: 0,
            pages_read: 0,
        }
    }

    /// Shows the first page, or goes on at once if there is none.
    pub fn open(&mut self, pages: Vec<Page>, time: Micros, context: &mut Context) -> Flow {
        *self = Reader {
            pages,
            ..Reader::new(self.kind)
        };
        if !self.is_open() {
            return Flow::GoOn;
        }
        self.show(time, context);
        Flow::Wait
    }

    pub fn kind(&self) -> PageKind {
        self.kind
    }

    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn respond(&mut self, time: Micros, input: &Input, context: &mut Context) -> Flow {
        let time = time.max(context.time());
        if !self.is_open() || context.time_presented(time) < self.least_time() {
            return Flow::Wait;
        }
        match input {
            Input::Continue => self.turn(PageExit::Continue, time, context),
            Input::Back if self.index > 0 => self.turn(PageExit::Back, time, context),
            _ => Flow::Wait,
        }
    }

    pub fn deadline(&self, context: &Context) -> Option<Micros> {
        let limit = self.pages.get(self.index)?.max_time?;
        context.watch.when(context.presented_at() + limit)
    }

    pub fn expire(&mut self, time: Micros, context: &mut Context) -> Flow {
        self.turn(PageExit::TimeLimit, time, context)
    }

    /// Takes the pages away before they have all been read.
    pub fn leave(&mut self, time: Micros, context: &mut Context) {
        self.close(PageExit::Ended, time, context);
    }

    pub fn close(&mut self, exit: PageExit, time: Micros, context: &mut Context) {
        if self.is_open() {
            self.log_view(exit, time, context);
            self.pages.clear();
        }
    }

    fn turn(&mut self, exit: PageExit, time: Micros, context: &mut Context) -> Flow {
        self.log_view(exit, time, context);
        self.pages_read = self.pages_read.max(self.index + 1);
        if exit == PageExit::Back {
            self.index -= 1;
        } else if self.index + 1 < self.pages.len() {
            self.index += 1;
        } else {
            self.pages.clear();
            return Flow::GoOn;
        }
        self.show(time, context);
        Flow::Wait
    }

    fn least_time(&self) -> Micros {
        if self.index < self.pages_read {
            Micros::ZERO
        } else {
            self.pages[self.index].min_time
        }
    }

    fn show(&self, time: Micros, context: &mut Context) {
        let shown = ShownPage {
            page: self.pages[self.index].clone(),
            index: self.index,
            count: self.pages.len(),
            free_from: context.watch.read(time) + self.least_time(),
            is_among_spoken: self.pages.iter().any(|page| page.audio.is_some()),
        };
        context.present(time, Screen::Page(shown));
    }

    fn log_view(&self, exit: PageExit, time: Micros, context: &mut Context) {
        let view = PageView {
            kind: self.kind,
            block: context.block.clone(),
            trial: trial_of_page(self.kind, context),
            page: self.index + 1,
            shown_ms: context.time_presented(time),
            exit,
        };
        context.log(time, Event::Page(view));
    }
}

/// The number of the trial that a page of this kind comes before, or interrupts.
pub fn trial_of_page(kind: PageKind, context: &Context) -> Option<u32> {
    match kind {
        PageKind::TrialInstructions => Some(context.next_trial_number()),
        PageKind::Interruption => Some(context.last_trial_number()),
        _ => None,
    }
}
