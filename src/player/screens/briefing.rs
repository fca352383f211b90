//! The questions that the experimenter answers before handing over. They come before the consent
//! pages, so their answers are only held in memory until the session starts.

use std::collections::BTreeMap;

use super::{AnswerDraft, Message, question};
use crate::engine::plan::Plan;
use crate::engine::session::event::Header;
use crate::engine::session::{Input, Screen};
use crate::player::input::{Activity, Key};
use crate::player::view::{Field, View};
use crate::player::{Needs, Styling};

/// The experimenter's questions, while they are being answered.
#[derive(Default)]
pub struct Briefing {
    /// The screens of the questions that are left, the next one last.
    left: Vec<Screen>,
    /// The participant's ID and visit, with their group if the experimenter has chosen it.
    who: String,
    draft: AnswerDraft,
    answers: BTreeMap<String, Vec<String>>,
}

impl Briefing {
    pub fn of(plan: &Plan, header: &Header) -> Briefing {
        let own = plan
            .fields
            .iter()
            .filter(|field| !field.asked_of.is_participant());
        let mut briefing = Briefing {
            left: own.rev().cloned().map(Screen::Question).collect(),
            who: if header.was_group_named && !header.group.is_empty() {
                format!("{}, {}", header.title(), header.group)
            } else {
                header.title()
            },
            ..Briefing::default()
        };
        briefing.begin_question();
        briefing
    }

    pub fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    /// The answers so far, by the questions' names.
    pub fn answers(&self) -> BTreeMap<String, Vec<String>> {
        self.answers.clone()
    }

    pub fn needs(&self) -> Needs {
        let mut needs = Needs::of_page("briefing", self.answers.len());
        needs.page.activity = Activity::Answering;
        needs
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        let is_typed =
            matches!(self.left.last()?, Screen::Question(asked) if asked.form.is_typed());
        is_typed.then_some(&mut self.draft.field)
    }

    /// Returns whether the key has changed the answer.
    pub fn press(&mut self, key: &Key, styling: &Styling) -> bool {
        let screen = self.left.last();
        screen.is_some_and(|screen| self.draft.press(key, screen, styling))
    }

    pub fn update(&mut self, message: Message, styling: &Styling) {
        let input = match (message, self.left.last()) {
            (Message::Give(input), _) => Some(input),
            (Message::Submit, Some(screen)) => self.draft.submit(screen, &styling.words),
            (other, _) => return self.draft.change(&other),
        };
        if let Some(Input::Answer(given)) = input
            && let Some(Screen::Question(asked)) = self.left.pop()
        {
            self.answers.insert(asked.name, given);
            self.begin_question();
        }
    }

    pub fn view(&self, styling: &Styling) -> View<Message> {
        let Some(Screen::Question(asked)) = self.left.last() else {
            return View::page([], vec![]);
        };
        let mut banner = format!("FOR THE EXPERIMENTER: {}.", self.who);
        if self.left.len() == 1 {
            banner += " Hand over after this answer. When called back, press Ctrl+Shift+E.";
        }
        question::view(asked, &self.draft, styling).with_banner(Some(banner))
    }

    /// The experimenter has a whole keyboard, even where the participant has a button box.
    fn begin_question(&mut self) {
        if let Some(screen) = self.left.last() {
            self.draft = AnswerDraft::for_screen(screen, &Default::default());
        }
    }
}
