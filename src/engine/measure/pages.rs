//! The rows and columns of pages.csv.

use strum::VariantNames;

use super::Cell;
use super::column::{Column, columns};
use super::late::{Lateness, is_late};
use crate::engine::session::event::{PageExit, PageKind, PageView};

/// One visit to one page, with what is measured of it.
#[derive(Clone, Debug)]
pub struct PageScore {
    pub view: PageView,
    pub lateness: Lateness,
}

/// The columns of pages.csv that are about the page.
pub const COLUMNS: &[Column<PageScore>] = columns! { page =>
    /// The block's name. Empty for consent and the debrief.
    block: Text = page.view.block.as_deref();

    /// The trial that the page came before or interrupted. Empty for any other page. Join by block too: if
    /// the block's time ran out first, a later block's trial has this number.
    trial: Integer = page.view.trial;

    /// What the page is a part of. retry is the instructions again after a wrong answer in a quiz,
    /// with the notice of that as its first page.
    kind: Category(PageKind::VARIANTS) = Cell::word(Some(page.view.kind));

    /// The page's place among those that are read together, from 1.
    page: Integer = page.view.page;

    /// How long the page was shown this time, without pauses.
    shown_ms: Milliseconds = page.view.shown_ms;

    /// How it was left: by a button, by its max_s or an interruption's duration_s, or as its block or the session ended.
    exit: Category(PageExit::VARIANTS) = Cell::word(Some(page.view.exit));

    /// The program stalled before the page was drawn, at its max_s, or at an input that shown_ms may
    /// rest on. Empty as in moves.csv, and for consent.
    maybe_late: Flag = is_late(page.lateness);
};
