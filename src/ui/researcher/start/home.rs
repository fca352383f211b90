//! The start screen's frame: the session files at the side, and the ID, tabs and notices beside
//! them.

use iced::widget::container;
use iced::{Center, Fill, Top};

use super::library::Choice;
use super::prompt::Wanted;
use super::tabs::{Tab, TabContent};
use super::{Message, Notice, Start};
use crate::english::sentence;
use crate::session::event::Origin;
use crate::store::name;
use crate::ui::widgets::{Button, Element, KeySet, Kit, Paged};

const CHOICES_PER_PAGE: usize = 7;
const MAX_NAME_SHOWN: usize = 22;

impl Start {
    /// Tab goes on from the ID, and reaches the side last.
    pub(super) fn home_buttons(&self) -> Vec<Button<Message>> {
        let mut buttons = self.id_buttons();
        buttons.extend(self.tab_buttons());
        if let Some(content) = self.tab_content() {
            buttons.extend(content.buttons());
        }
        buttons.extend(self.editing_buttons());
        buttons.extend(self.paged_choices().arrows(Message::TurnChoices));
        buttons.extend(self.choice_buttons());
        buttons.extend(side_buttons());
        buttons
    }

    pub(super) fn home<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        kit.row([self.side(kit), self.main_part(kit)])
            .spacing(kit.px(24.0))
            .align_y(Top)
            .padding(kit.px(16.0))
            .into()
    }

    fn side<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let choices = self
            .choice_buttons()
            .into_iter()
            .map(|button| kit.button(button));
        let [open, demo, timing] = side_buttons();
        let parts = [
            kit.text(30.0, "Hanoi Lab").into(),
            kit.column(4.0, choices).height(Fill).into(),
            kit.pager(&self.paged_choices(), Message::TurnChoices),
            kit.button(open),
            kit.button_row([demo, timing]).into(),
        ];
        kit.column(8.0, parts)
            .align_x(Center)
            .width(kit.px(216.0))
            .into()
    }

    fn main_part<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let mut parts = vec![
            self.heading(kit),
            self.id_row(kit),
            self.tab_row(kit),
            container(self.content(kit)).height(Fill).clip(true).into(),
        ];
        if let Some(notice) = self.current_notice() {
            let words = match notice {
                Notice::News(news) => kit.text(15.0, sentence(&news)).into(),
                Notice::Alert(fault) => kit.alert(15.0, sentence(&fault)),
            };
            parts.push(
                container(kit.scrolled(words))
                    .max_height(kit.px(110.0))
                    .into(),
            );
        }
        kit.column(12.0, parts).into()
    }

    fn heading<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let mut lines = vec![
            kit.text(22.0, self.chosen.name()).into(),
            kit.quiet(14.0, self.chosen.summary()).into(),
        ];
        if let Ok(study) = &self.study {
            let destination = format!("Data goes to {}", study.folder().display());
            lines.push(kit.quiet(14.0, destination).into());
        }
        let mut parts = vec![kit.column(0.0, lines).width(Fill).into()];
        parts.extend(
            self.editing_buttons()
                .into_iter()
                .map(|button| kit.button(button)),
        );
        kit.row(parts).into()
    }

    fn id_row<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let placeholder = format!("Participant ID for {}", self.chosen.name());
        let mut parts = vec![kit.input(&self.id, &placeholder)];
        parts.extend(
            self.id_buttons()
                .into_iter()
                .map(|button| kit.button(button)),
        );
        parts.push(kit.keys_button(&self.id));
        kit.row(parts).into()
    }

    fn tab_row<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let mut parts: Vec<_> = self.tab_buttons().map(|button| kit.button(button)).into();
        parts.push(kit.gap());
        if let Some(paged) = self.tab_content().and_then(|content| content.paged()) {
            parts.push(kit.pager(&paged, Message::TurnTab));
        }
        kit.row(parts).into()
    }

    fn content<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        match (self.tab_content(), &self.study) {
            (Some(content), _) => content.view(kit),
            (None, Err(refusal)) if !self.id.shows_keys => {
                let faults = kit.text(15.0, refusal.to_string()).width(Fill);
                kit.card(kit.scrolled(faults)).into()
            }
            (None, _) => kit.keys(KeySet::Letters, &self.id),
        }
    }

    /// `None` while the keys on the screen, or the file's faults, take its place.
    fn tab_content(&self) -> Option<TabContent<'_>> {
        match &self.study {
            Ok(study) if !self.id.shows_keys => Some(TabContent {
                tab: self.tab,
                page: self.tab_page,
                study,
                include: self.include,
            }),
            _ => None,
        }
    }

    /// The latest news, else the study's warnings, else advice on the ID.
    fn current_notice(&self) -> Option<Notice> {
        if self.notice.is_some() {
            return self.notice.clone();
        }
        if let Ok(study) = &self.study
            && !study.warnings.is_empty()
        {
            let lines: Vec<String> = study.warnings.iter().map(|line| sentence(line)).collect();
            return Some(Notice::Alert(lines.join("\n")));
        }
        name::id_hint(&self.id.text).map(Notice::News)
    }

    fn paged_choices(&self) -> Paged {
        Paged::new(self.choices.len(), CHOICES_PER_PAGE, self.choices_page)
    }

    fn choice_buttons(&self) -> Vec<Button<Message>> {
        let button = |choice: &Choice| {
            let label: String = choice.name().chars().take(MAX_NAME_SHOWN).collect();
            Button::new(label, Message::Choose(choice.clone()))
                .small()
                .wide()
                .chosen(*choice == self.chosen)
        };
        self.choices[self.paged_choices().shown]
            .iter()
            .map(button)
            .collect()
    }

    fn id_buttons(&self) -> Vec<Button<Message>> {
        let mut buttons = vec![
            Button::new("Start", Message::Begin(Origin::Participant))
                .small()
                .main(),
            Button::new("Pilot", Message::Begin(Origin::Pilot)).small(),
        ];
        if let Ok(study) = &self.study {
            buttons.push(Button::new(format!("Use {}", study.next_id), Message::UseNextId).small());
        }
        buttons
    }

    fn tab_buttons(&self) -> [Button<Message>; 3] {
        [Tab::Trials, Tab::Sessions, Tab::Results].map(|tab| {
            Button::new(tab.to_string(), Message::ShowTab(tab))
                .small()
                .chosen(tab == self.tab)
        })
    }

    fn editing_buttons(&self) -> Vec<Button<Message>> {
        match &self.chosen {
            Choice::BuiltIn(_) => {
                vec![Button::new("Save a copy to edit", Message::CopyToEdit).small()]
            }
            Choice::File(path) => vec![
                Button::new("Edit", Message::OpenOutside(path.clone())).small(),
                Button::new("Reload", Message::Reload).small(),
            ],
        }
    }
}

fn side_buttons() -> [Button<Message>; 3] {
    let buttons = [
        Button::new("Open a session file…", Message::AskFor(Wanted::SessionFile)),
        Button::new("Demo", Message::Demo),
        Button::new("Test timing", Message::TimingTest),
    ];
    buttons.map(|button| button.small().wide())
}
