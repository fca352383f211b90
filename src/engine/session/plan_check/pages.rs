//! Checks the participant's way through some pages, and the time spent on each.

use super::fault::Departure;
use super::{difference, timing};
use crate::base::time::Micros;
use crate::engine::plan::Page;
use crate::engine::session::context::Context;
use crate::engine::session::event::{PageExit, PageView};
use crate::engine::session::reader;

/// The participant's place among some pages.
#[derive(Clone, Copy, Default)]
pub struct PagePosition {
    index: usize,
    /// How many pages have been left once already, and so have had their least time.
    pages_read: usize,
}

impl PagePosition {
    /// The number of the page that is showing, from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    pub fn is_at(self, view: &PageView) -> bool {
        view.page == self.number()
    }

    /// Follows the participant off the page that is showing. Returns true if that ends the pages.
    /// `time_on_page` is as much of the page's logged time as the log's other times allow.
    pub fn turn(
        &mut self,
        view: &PageView,
        time_on_page: Micros,
        pages: &[Page],
    ) -> Result<bool, Departure> {
        let page = &pages[self.index];
        let not_allowed = |reason| Departure::NotAllowed {
            logged: format!("a page that was left by `{}`", view.exit),
            reason,
        };
        match (view.exit, page.max_time) {
            (PageExit::TimeLimit, None) => return Err(not_allowed("the page has no time limit")),
            (PageExit::TimeLimit, Some(limit)) => {
                timing::check_at_least("the page", view.shown_ms, limit)?;
            }
            _ if self.index < self.pages_read => {}
            _ => timing::check_at_least("the page", time_on_page, page.min_time)?,
        }
        if let Some(limit) = page.max_time {
            timing::check_at_most("the page", view.shown_ms, limit)?;
        }
        self.pages_read = self.pages_read.max(self.number());
        self.index = match view.exit {
            PageExit::Back => (self.index.checked_sub(1))
                .ok_or_else(|| not_allowed("it is the first of its pages"))?,
            _ => self.index + 1,
        };
        Ok(self.index == pages.len())
    }
}

/// Checks the block and the trial that a page is said to belong to.
pub fn check_place(view: &PageView, format: u32, context: &Context) -> Result<(), Departure> {
    let mut due = PageView {
        block: context.block.clone(),
        trial: reader::trial_of_page(view.kind, context),
        ..view.clone()
    };
    // Up to data format 2, a trial that was cut came again under the next number.
    if format <= 2 && context.has_trial_to_resume {
        due.trial = due.trial.map(|number| number.saturating_add(1));
    }
    difference::check("this page", view, &due)
}
