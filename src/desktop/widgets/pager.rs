//! A long list, shown a page at a time.

use std::ops::Range;

use super::{Button, Element, Kit};

/// One page of a list. Pages go round, so any number names one.
pub struct Paged {
    /// The indices of the items on it.
    pub shown: Range<usize>,
    page: usize,
    pages: usize,
}

impl Paged {
    pub fn new(items: usize, per_page: usize, page: i32) -> Paged {
        let pages = items.div_ceil(per_page).max(1);
        let page = page.rem_euclid(pages as i32) as usize;
        let first = page * per_page;
        Paged {
            shown: first..items.min(first + per_page),
            page,
            pages,
        }
    }

    /// The buttons that turn it by -1 and by 1. A single page has none.
    pub fn arrows<M>(&self, turn: fn(i32) -> M) -> Vec<Button<M>> {
        if self.pages == 1 {
            return vec![];
        }
        vec![
            Button::new("←", turn(-1)).small(),
            Button::new("→", turn(1)).small(),
        ]
    }
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// The arrows, with the page's number between them.
    pub fn pager(&self, paged: &Paged, turn: fn(i32) -> M) -> Element<'a, M> {
        let arrows = paged.arrows(turn).into_iter();
        let mut parts: Vec<_> = arrows.map(|arrow| self.button(arrow)).collect();
        if !parts.is_empty() {
            let place = format!("{} of {}", paged.page + 1, paged.pages);
            parts.insert(1, self.quiet(15.0, place).into());
        }
        self.row(parts).into()
    }
}
