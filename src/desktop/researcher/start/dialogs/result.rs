//! The dialog that says what packaging or collecting has done.

use std::path::PathBuf;

use iced::Fill;
use iced::widget::container;

use super::{Collecting, Dialog, Message, Subject};
use crate::base::english::sentence;
use crate::desktop::researcher::start::{self, Start};
use crate::desktop::screen::Next;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Notice, Press, quiet, text};

/// The height, in pixels, that the window needs for everything but the lines.
const AROUND_THE_LINES: f32 = 200.0;

/// Only so many troubles are laid out, because thousands would stall the window.
const MAX_TROUBLES: usize = 200;

/// What has been done.
#[derive(Default)]
pub(super) struct ResultView {
    pub title: &'static str,
    pub lines: Vec<String>,
    pub troubles: Vec<String>,
    pub notes: Vec<String>,
    /// A folder that can be opened.
    pub folder: Option<PathBuf>,
    /// The collection that would also add the people who were left out as perhaps withdrawn.
    pub with_those_in_doubt: Option<Collecting>,
}

impl ResultView {
    pub(super) fn view<'a>(
        &self,
        error: Element<'a, Message>,
        window_height: f32,
    ) -> Element<'a, Message> {
        let mut lines = Vec::from_iter(self.lines.iter().map(|line| text(sentence(line)).into()));
        let troubles = self.troubles.iter().take(MAX_TROUBLES);
        lines.extend(troubles.map(|trouble| Notice::Warning(sentence(trouble)).view()));
        if let Some(more @ 1..) = self.troubles.len().checked_sub(MAX_TROUBLES) {
            lines.push(text(format!("There are {more} more.")).into());
        }
        lines.extend(
            self.notes
                .iter()
                .map(|note| quiet(sentence(note) + ".").into()),
        );
        let list = container(desk::scrolled(desk::column(8, lines).width(Fill)));
        let list = list.max_height((window_height - AROUND_THE_LINES).max(60.0));
        let mut buttons = Vec::new();
        if self.folder.is_some() {
            buttons.push(Press::labelled("Open the folder", Message::OpenFolder));
        }
        if self.with_those_in_doubt.is_some() {
            buttons.push(Press::labelled(
                "They have not withdrawn: add them",
                Message::Confirm,
            ));
        }
        buttons.push(Press::labelled("Close", Message::Cancel).first());
        desk::dialog(
            self.title,
            760.0,
            desk::column(12, [list.into(), error]),
            buttons,
        )
    }
}

impl Start {
    pub(super) fn show_result(&mut self, result: ResultView) -> Next<start::Message> {
        self.ask(Dialog::new(Subject::Result(Box::new(result)), vec![]))
    }
}
