//! The dialog that lists what a withdrawal deletes, and then does it.

use iced::Fill;
use iced::widget::container;

use super::{Dialog, Message, Subject, cancel};
use crate::data::PersonQuery;
use crate::desktop::researcher::start::{self, Response, Start, Tab};
use crate::desktop::screen::Next;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Notice, Press, PressStyle, quiet, text};
use crate::engine::session::event::Header;
use crate::results::withdrawal::{Listing, Withdrawal};

/// The height, in pixels, that the window needs for everything but the list of files.
const AROUND_THE_LIST: f32 = 270.0;

pub fn view<'a>(
    withdrawal: &Withdrawal,
    error: Element<'a, Message>,
    window_height: f32,
) -> Element<'a, Message> {
    let mut lines = Vec::new();
    for (verb, listings) in [
        ("This deletes", withdrawal.deletions()),
        ("This does not delete", withdrawal.leftovers()),
    ] {
        for Listing {
            heading,
            lines: paths,
        } in listings
        {
            lines.push(text(format!("{verb} {heading}")).into());
            lines.push(container(quiet(paths.join("\n"))).padding([0, 16]).into());
        }
    }
    let list = container(desk::scrolled(desk::column(6, lines).width(Fill)));
    let body = [
        list.max_height((window_height - AROUND_THE_LIST).max(60.0))
            .into(),
        text("Withdrawal cannot be undone. To keep the data but leave it out of the results, use Exclude.")
            .into(),
        error,
    ];
    let id = withdrawal.id();
    let delete = Press::labelled(format!("Delete all data of {id}"), Message::Confirm)
        .style(PressStyle::Danger);
    // Cancel has the focus, so that pressing Enter without looking deletes nothing.
    desk::dialog(
        format!("Withdraw {id}?"),
        760.0,
        desk::column(12, body),
        vec![delete, cancel().first()],
    )
}

impl Start {
    pub(in crate::desktop::researcher::start) fn ask_about_withdrawal(
        &mut self,
        session: Header,
    ) -> Response {
        let query = PersonQuery {
            folder: self.study()?.folder(),
            id: session.participant_id,
            origin: Some(session.origin),
        };
        let list = move || Ok(Withdrawal::of(query)?);
        Ok(
            self.wait_for("Looking for their data", list, |start, withdrawal| {
                Ok(start.show_withdrawal(withdrawal))
            }),
        )
    }

    fn show_withdrawal(&mut self, withdrawal: Withdrawal) -> Next<start::Message> {
        self.ask(Dialog::new(
            Subject::Withdrawal(Box::new(withdrawal)),
            vec![],
        ))
    }

    pub(super) fn withdraw(&mut self, confirmed: Withdrawal) -> Response {
        let withdraw = move || match confirmed.carry_out() {
            Ok(done) => outcome(&done),
            Err(cause) => Notice::Alert(format!("the withdrawal is not complete: {cause}")),
        };
        let next = self.run_job(Tab::Sessions, withdraw)?;
        self.close_dialog();
        Ok(next)
    }
}

fn outcome(withdrawal: &Withdrawal) -> Notice {
    let mut news = format!(
        "{} has been withdrawn. The study's results can be made again under Results.",
        withdrawal.id()
    );
    let leftovers = withdrawal.leftovers();
    for Listing { heading, lines } in &leftovers {
        news += &format!("\nNot deleted: {heading}\n    {}", lines.join("\n    "));
    }
    if leftovers.is_empty() {
        Notice::Note(news)
    } else {
        Notice::Warning(news)
    }
}
