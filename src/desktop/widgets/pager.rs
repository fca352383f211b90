//! A long list, shown a page at a time.

use std::ops::Range;

use super::{Element, Kit};
use crate::player::view::Button;

/// One page of a list. The last page is followed by the first, so any number names a page.
pub struct Paged {
    /// The indices of the items on this page.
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

    /// The buttons that turn back and forwards by one page. A list of one page has none.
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
    /// Draws the buttons that turn a list's pages, with the page's number between them.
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
