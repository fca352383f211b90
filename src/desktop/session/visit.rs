//! The pages that ask the researcher about a visit that is repeated, unplanned or out of order,
//! and about a new participant's group.

use super::message::{AdmissionChoice, Message};
use crate::data::{Enrolment, Roster, RosterEntry, Standing, VisitWarning};
use crate::player::view::{Button, Text, View};
use crate::study::Protocol;

/// An earlier session that has the same ID and visit as the one that is about to start.
pub struct RepeatedVisit {
    earlier: RosterEntry,
    standing: Standing,
    next_visit: u32,
}

impl RepeatedVisit {
    /// Finds an earlier session of the same ID and visit, if there is one.
    pub fn of(roster: &Roster, enrolment: &Enrolment) -> Option<RepeatedVisit> {
        let earlier = roster.repeat_of(enrolment)?;
        let visits = roster.visits(enrolment).map(|entry| entry.header.visit);
        Some(RepeatedVisit {
            earlier: earlier.clone(),
            standing: earlier.standing(),
            next_visit: visits.max().unwrap_or(0).saturating_add(1),
        })
    }

    /// The visit that has a session already.
    pub fn visit(&self) -> u32 {
        self.earlier.header.visit
    }

    pub fn view(&self) -> View<Message> {
        let header = &self.earlier.header;
        let title = format!(
            "{} has been here for visit {}",
            header.participant_id, header.visit
        );
        let facts = format!(
            "It began on {}, and is {}. Whatever you choose, its data is kept.",
            self.earlier.started.format("%Y-%m-%d at %H:%M"),
            self.standing
        );
        let body = [Text::title(title).into(), Text::body(facts).into()];
        View::page(body, self.buttons())
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        let start = |verb, visit| {
            let choice = AdmissionChoice::StartVisit(visit);
            Button::new(format!("{verb} visit {visit}"), choice.into())
        };
        let onwards = start("Start", self.next_visit);
        let mut buttons = if self.earlier.can_be_resumed(self.standing) {
            let resume = AdmissionChoice::Resume(self.earlier.folder.clone());
            vec![Button::new("Resume it", resume.into()).main(), onwards]
        } else {
            vec![onwards.main()]
        };
        buttons.extend([
            start("Repeat", self.visit()),
            Button::new("Another ID", AdmissionChoice::OtherId.into()),
        ]);
        buttons
    }
}

/// The page that asks whether to start a visit that does not fit the study's plan. Enter starts
/// nothing there, because it has probably been pressed without looking.
pub fn warning_view(enrolment: &Enrolment, warning: VisitWarning) -> View<Message> {
    let visit = enrolment.visit.unwrap_or(1);
    let title = format!("Should {} do visit {visit}?", enrolment.participant);
    let anyway = format!("Start visit {visit} anyway");
    let buttons = vec![
        Button::new("Cancel", Message::Close).main(),
        Button::new(anyway, AdmissionChoice::StartAnyway.into()),
    ];
    let body = [Text::title(title), Text::body(warning.to_string())];
    View::page(body.map(Into::into), buttons)
}

/// The page that asks for a new participant's group, if it has not been named beforehand. Enter
/// chooses none of them.
pub fn group_view(enrolment: &Enrolment, protocol: &Protocol) -> View<Message> {
    let title = format!("Which group is {} in?", enrolment.participant);
    let names = protocol.groups.iter().map(|group| &group.name);
    let buttons = names.map(|name| Button::new(name, AdmissionChoice::Group(name.clone()).into()));
    View::page([Text::title(title).into()], buttons.collect())
}
