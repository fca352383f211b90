//! Lays out the Online tab. It may be on a projector, so it names nobody's group.

use std::time::Duration;

use iced::{Fill, Top};

use super::qr_code::qr_code;
use super::{Message, OnlineTab};
use crate::base::english::{counted, sentence};
use crate::base::sync::lock;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Notice, Press, PressStyle, quiet, text};
use crate::engine::session::event::Status;
use crate::web::server::Progress;

/// Only so many of the latest people are listed. The counts are of them all.
const MAX_LISTED: usize = 200;

/// Somebody who has sent nothing for this long is shown as silent.
const SILENCE: Duration = Duration::from_secs(120);

const SHARED: &str = "Any device on this network can take part. The connection is not encrypted. If \
                      a device cannot connect, let Hanoi Lab through this computer's firewall.";

impl OnlineTab {
    /// `height` is the window's, which decides the size of the QR code.
    pub fn view<'a>(&self, height: f32) -> Element<'a, Message> {
        let code = qr_code(self.link(), 0.45 * height).filter(|_| self.is_shared());
        let beside = desk::column(10, [self.link_card(), self.people()]).width(Fill);
        desk::row([beside.into()].into_iter().chain(code))
            .align_y(Top)
            .padding([8, 0])
            .into()
    }

    fn link_card<'a>(&self) -> Element<'a, Message> {
        let link = self.link();
        let study = &self.server.service().protocol().study;
        let kind = if self.is_pilot { "A pilot of " } else { "" };
        let mut lines = vec![
            text(format!("{kind}{study} is running at")).into(),
            text(link).size(26).into(),
        ];
        if !self.links_of_groups.is_empty() {
            let option = |(index, (name, _)): (usize, &(String, String))| {
                Press::option(name, index == self.group, Message::ShowGroup(index)).into()
            };
            let options = self.links_of_groups.iter().enumerate().map(option);
            let label = text("Each group has its own link:").into();
            lines.push(desk::row([label].into_iter().chain(options)).wrap().into());
        }
        let others = self.links[1..].iter();
        lines.extend(others.map(|other| quiet(format!("It is also at {other}")).into()));
        let share = if self.is_shared() {
            lines.push(quiet(SHARED).into());
            Press::labelled("Keep to this computer", Message::Share(false))
        } else {
            let advice = "So far only this computer can open the link. Share it, and you get \
                          a link and a QR code for other devices.";
            lines.push(Notice::Warning(advice.into()).view());
            Press::labelled("Share on the local network", Message::Share(true))
                .style(PressStyle::Main)
        };
        let buttons = [
            share.first(),
            Press::labelled("Open", Message::Open(link.clone())),
            Press::labelled("Copy", Message::Copy(link.clone())),
            Press::labelled("Stop", Message::Stop),
        ];
        lines.push(desk::row(buttons.map(Into::into)).wrap().into());
        let trouble = lock(&self.trouble).clone();
        lines.extend(trouble.map(|trouble| Notice::Warning(sentence(&trouble)).view()));
        desk::card(desk::column(8, lines))
            .padding(14)
            .width(Fill)
            .into()
    }

    fn people<'a>(&self) -> Element<'a, Message> {
        let count = |ending| {
            self.people
                .iter()
                .filter(|one| one.ending == ending)
                .count()
        };
        let counts = format!(
            "{} under way, {} complete, {} ended early",
            count(None),
            count(Some(Status::Completed)),
            count(Some(Status::Interrupted))
        );
        let line = |one: &Progress| {
            let who = match one.visit {
                1 => one.id.clone(),
                visit => format!("{}, visit {visit}", one.id),
            };
            let cells = [
                desk::cell(text(who), Fill),
                desk::cell(quiet(in_words(one)), Fill),
            ];
            desk::row(cells).height(desk::ROW_HEIGHT).into()
        };
        let lines = self.people.iter().rev().take(MAX_LISTED).map(line);
        let list = desk::scrolled(desk::column(0, lines)).height(Fill);
        desk::column(4, [text(counts).into(), list.into()]).into()
    }
}

fn in_words(progress: &Progress) -> String {
    let trials = counted(progress.trials, "trial");
    let silence = progress.last_heard.elapsed();
    match progress.ending {
        Some(Status::Completed) => format!("complete, after {trials}"),
        Some(Status::Interrupted) => format!("ended early, after {trials}"),
        None if silence > SILENCE => {
            format!(
                "{trials} done, silent for {} minutes",
                silence.as_secs() / 60
            )
        }
        None => format!("{trials} done"),
    }
}
