//! What the researcher is asked before a visit that is repeated, unplanned or out of order.

use super::intake::Message;
use crate::data::{Enrolment, Roster, RosterEntry, Standing, VisitWarning};
use crate::desktop::widgets::{Button, Element, Kit};

/// The researcher's choice for an ID that has been run before.
pub struct RepeatedVisit {
    earlier: RosterEntry,
    standing: Standing,
    next_visit: u32,
}

/// The researcher's choice for a visit that does not fit the study's plan.
pub struct DoubtfulVisit {
    pub participant: String,
    pub visit: u32,
    pub warning: VisitWarning,
}

impl RepeatedVisit {
    /// `None` for somebody who has no such session.
    pub fn of(roster: &Roster, enrolment: &Enrolment) -> Option<RepeatedVisit> {
        let earlier = roster.repeat_of(enrolment)?;
        let visits = roster.visits(enrolment).map(|entry| entry.header.visit);
        Some(RepeatedVisit {
            earlier: earlier.clone(),
            standing: earlier.standing(),
            next_visit: visits.max().unwrap_or(0).saturating_add(1),
        })
    }

    pub fn view<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let header = &self.earlier.header;
        let title = format!(
            "{} has a session for visit {} already",
            header.participant_id, header.visit
        );
        let facts = format!(
            "It began on {}, and is {}. Whatever you choose, its data is kept.",
            self.earlier.started.format("%Y-%m-%d at %H:%M"),
            self.standing
        );
        kit.page([kit.title(title), kit.body(facts)], self.buttons())
    }

    pub fn buttons(&self) -> Vec<Button<Message>> {
        let visit = self.earlier.header.visit;
        let next = self.next_visit;
        let onwards = Button::new(format!("Start visit {next}"), Message::StartVisit(next));
        let mut buttons = if self.earlier.can_be_resumed(self.standing) {
            let resume = Message::Resume(self.earlier.folder.clone());
            vec![Button::new("Resume it", resume).main(), onwards]
        } else {
            vec![onwards.main()]
        };
        buttons.extend([
            Button::new(format!("Repeat visit {visit}"), Message::StartVisit(visit)),
            Button::new("Another ID", Message::OtherId),
        ]);
        buttons
    }
}

impl DoubtfulVisit {
    pub fn view<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let title = format!("Should {} do visit {}?", self.participant, self.visit);
        let body = [kit.title(title), kit.body(self.warning.to_string())];
        kit.page(body, self.buttons())
    }

    /// Enter starts nothing, since it was probably pressed without looking.
    pub fn buttons(&self) -> Vec<Button<Message>> {
        let anyway = format!("Start visit {} anyway", self.visit);
        vec![
            Button::new("Cancel", Message::Close).main(),
            Button::new(anyway, Message::StartAnyway),
        ]
    }
}
