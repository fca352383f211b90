//! Lays out the start screen: the list of studies, the heading, the tabs and the footer.

use iced::widget::container;
use iced::{Fill, Top};

use super::{Message, Start, Tab, studies};
use crate::base::english::sentence;
use crate::data::studies::choice::Choice;
use crate::desktop::widgets::desk::{self, Notice, Press, quiet, text};
use crate::desktop::widgets::{Element, Kit};

const TABS: [Tab; 4] = [Tab::Run, Tab::Design, Tab::Sessions, Tab::Results];

impl Start {
    pub(super) fn frame<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let mut tabs = TABS.to_vec();
        tabs.extend(self.online.as_ref().map(|_| Tab::Online));
        let mut parts = vec![
            kit.embed(Message::Studies, |_| self.heading()),
            desk::tabs(&tabs, self.tab, Message::ShowTab),
            desk::rule(),
            container(self.content(kit)).height(Fill).into(),
        ];
        parts.extend(self.foot());
        let side = kit.embed(Message::Studies, |_| self.studies_view());
        let main = desk::column(8, parts).padding([12, 16]);
        let dialog = self
            .dialog
            .as_ref()
            .map(|dialog| kit.embed(Message::Dialog, |kit| dialog.view(kit)));
        desk::with_dialog(
            desk::row([side, main.into()]).spacing(0).align_y(Top),
            dialog,
        )
    }

    fn heading<'a>(&self) -> Element<'a, studies::Message> {
        let lines = [
            desk::heading(self.chosen.name()),
            quiet(self.chosen.summary()),
        ];
        let lines = desk::column(0, lines.map(|line| desk::one_line(line).into()));
        let mut parts = vec![lines.into()];
        let edit = match &self.chosen {
            Choice::BuiltIn(_) => "Edit a copy",
            Choice::File(path) => {
                let remove = studies::Message::RemoveFromList(path.clone());
                parts.push(Press::labelled("Remove from list", remove).into());
                "Edit study"
            }
        };
        parts.push(Press::labelled(edit, studies::Message::Edit).into());
        desk::row(parts).into()
    }

    fn content<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        match (&self.study, self.tab) {
            (_, Tab::Online) => match &self.online {
                Some(online) => {
                    kit.embed(Message::Online, |kit| online.view(kit.viewport.size.height))
                }
                None => quiet("Starting…").into(),
            },
            (Some(Err(error)), _) => {
                let faults = text(sentence(&error.to_string())).width(Fill);
                desk::card(desk::scrolled(faults)).into()
            }
            // An ID can be typed while the study is still being read.
            (_, Tab::Run) => self.run.view(kit, self.study().ok()),
            (None, _) => quiet("Reading the study and its sessions…").into(),
            (Some(Ok(study)), Tab::Design) => kit.embed(Message::Design, |kit| {
                let width = kit.viewport.size.width - studies::WIDTH - 44.0;
                self.design.view(kit, &study.protocol, width)
            }),
            (Some(Ok(study)), Tab::Sessions) => {
                kit.embed(Message::Sessions, |kit| self.sessions.view(kit, study))
            }
            (Some(Ok(study)), Tab::Results) => self.results.view(study, !self.sessions.is_empty()),
        }
    }

    /// Builds the footer. It shows what is being waited for, or else the latest notice, or else the
    /// study's warnings.
    fn foot<'a>(&self) -> Option<Element<'a, Message>> {
        if let Some(doing) = self.work.awaited {
            let cancel = Press::labelled("Cancel", Message::StopWaiting);
            return Some(desk::row([quiet(format!("{doing}…")).into(), cancel.into()]).into());
        }
        let warnings = self.study().map_or(&[][..], |study| &study.warnings);
        let is_due = self.tab == Tab::Run && !warnings.is_empty();
        // A mere note must not hide a warning from somebody who is about to start a session.
        if let Some((tab, notice)) = &self.notice
            && *tab == self.tab
        {
            return Some(match notice {
                Notice::Note(note) if is_due => {
                    Notice::Warning(format!("{note}\n{}", sentence(&warnings.join("\n")))).view()
                }
                _ => notice.view(),
            });
        }
        let lines: Vec<String> = warnings.iter().map(|line| sentence(line)).collect();
        is_due.then(|| Notice::Warning(lines.join("\n")).view())
    }
}
