//! The tab that starts a session. A participant may see it over the experimenter's shoulder, so it
//! lists nobody who has been run, and names groups only where the experimenter has to choose one.

use iced::Fill;
use iced::widget::container;

use super::error::StartScreenError;
use super::study::Study;
use super::{Response, Start, Tab, online};
use crate::base::english::sentence;
use crate::base::text;
use crate::data::studies::library;
use crate::data::{Enrolment, name};
use crate::desktop::PreparedStudy;
use crate::desktop::device::test_signal;
use crate::desktop::screen::{Launch, Next};
use crate::desktop::widgets::desk::{self, Notice, Press, PressStyle, quiet, text};
use crate::desktop::widgets::{Action, Element, Kit};
use crate::engine::blueprint::Group;
use crate::engine::session::event::Origin;
use crate::player::view::{Field, KeySet};

/// What has been typed on the Run tab.
#[derive(Default)]
pub struct RunTab {
    pub id: Field,
    /// The experimenter's name, which is kept from one session to the next.
    experimenter: String,
    group: Option<String>,
    /// `None` stands for the participant's next visit, which is confirmed if it is not their first.
    visit: Option<u32>,
}

/// What a control of the Run tab does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Begin(Origin),
    UseId(String),
    Group(String),
    Visit(Option<u32>),
    Experimenter(String),
    TestMarkers,
    Serve(Origin),
    Package,
    Collect,
}

impl RunTab {
    pub fn view<'a>(
        &self,
        kit: &Kit<'a, super::Message>,
        study: Option<&Study>,
    ) -> Element<'a, super::Message> {
        let mut parts = vec![kit.embed(super::Message::Run, |kit| self.here(kit, study))];
        parts.push(kit.embed(super::Message::Run, |_| elsewhere(study)));
        if let Some(study) = study {
            parts.push(quiet(format!("Data goes to {}", study.folder().display())).into());
        }
        let chord = "In a session, Ctrl+Shift+E lets you stop or skip a trial, write a note or end the \
             session. After a participant's last screen, it brings you back here.";
        parts.push(quiet(chord).into());
        desk::scrolled(
            desk::column(10, parts)
                .padding([8, 0])
                .width(Fill)
                .max_width(760),
        )
        .into()
    }

    /// Forgets who was about to be run, so that no choice carries over to the next person.
    pub fn forget_participant(&mut self) {
        self.id = Field::default();
        self.forget_choices();
    }

    pub fn forget_choices(&mut self) {
        self.group = None;
        self.visit = None;
    }

    fn group_row<'a>(&self, study: &Study, typed: &Enrolment) -> Element<'a, Message> {
        let protocol = &study.protocol;
        if let Some(stored) = study.roster.group_of(typed) {
            let words = format!(
                "{}, as at their earlier visit",
                protocol.present_name(stored)
            );
            return labelled("Group", [container(text(words)).padding([4, 2]).into()]);
        }
        let option = |group: &Group| {
            let is_chosen = self.group.as_ref() == Some(&group.name);
            Press::option(&group.name, is_chosen, Message::Group(group.name.clone())).into()
        };
        labelled("Group", protocol.groups.iter().map(option))
    }

    fn visit_row<'a>(
        &self,
        study: &Study,
        typed: &Enrolment,
        planned: u32,
    ) -> Element<'a, Message> {
        let latest = study
            .roster
            .visits(typed)
            .map(|entry| entry.header.visit)
            .max();
        let next = match latest {
            _ if typed.participant.is_empty() => "Whichever is next".to_owned(),
            None => "Next: visit 1, as this ID is new".to_owned(),
            Some(visit) => format!("Next: visit {}", visit + 1),
        };
        let numbered = (1..=planned).map(|visit| (visit.to_string(), Some(visit)));
        let option = |(label, visit)| {
            Press::option(label, self.visit == visit, Message::Visit(visit)).into()
        };
        labelled(
            "Visit",
            [(next, None)].into_iter().chain(numbered).map(option),
        )
    }

    fn here<'a>(&self, kit: &Kit<'a, Message>, study: Option<&Study>) -> Element<'a, Message> {
        let start = Message::Begin(Origin::Participant);
        let mut buttons = vec![
            Press::labelled("Start the session", start.clone())
                .style(PressStyle::Main)
                .into(),
            Press::labelled("Pilot", Message::Begin(Origin::Pilot)).into(),
            quiet("A pilot needs no ID, and is left out of the results.")
                .width(Fill)
                .into(),
        ];
        if let Some(id) = study.and_then(|study| study.next_id.clone()) {
            buttons
                .push(Press::labelled(format!("Use the next ID, {id}"), Message::UseId(id)).into());
        }
        let experimenter = desk::line_box("Optional", &self.experimenter, Message::Experimenter)
            .on_submit(Action::Screen(start.clone()));
        let label = match study.and_then(|study| study.protocol.station.as_ref()) {
            Some(station) => format!(
                "Participant ID. At this station a new one begins with {}",
                station.name
            ),
            None => "Participant ID".into(),
        };
        let mut parts = vec![
            text(label).into(),
            desk::field_box(&self.id, "Type an ID, and press Enter", start),
        ];
        if let Some(study) = study {
            let typed = Enrolment::new(text::trim(&self.id.text).to_owned(), Origin::Participant);
            if study.protocol.needs_group_named() {
                parts.push(self.group_row(study, &typed));
            }
            if let Some(planned @ 2..) = study.protocol.visits {
                parts.push(self.visit_row(study, &typed, planned));
            }
        }
        parts.push(desk::row(buttons).into());
        parts.extend(name::id_hint(&self.id.text).map(|hint| quiet(hint).into()));
        if self.id.shows_keys {
            parts.push(kit.keys(KeySet::Letters, &self.id));
        }
        parts.push(desk::rule());
        let mut setup = vec![text("Experimenter").into(), experimenter.width(240).into()];
        if study.is_some_and(|study| study.protocol.setup.markers.has_outputs()) {
            setup.push(Press::labelled("Send test markers", Message::TestMarkers).into());
        }
        parts.push(desk::row(setup).into());
        desk::card(desk::column(10, parts)).padding(16).into()
    }
}

fn labelled<'a>(
    label: &str,
    options: impl IntoIterator<Item = Element<'a, Message>>,
) -> Element<'a, Message> {
    desk::row([
        text(label).width(50).into(),
        desk::row(options).wrap().into(),
    ])
    .into()
}

/// The ways to run a study other than at this computer.
fn elsewhere<'a>(study: Option<&Study>) -> Element<'a, Message> {
    let line = |buttons: [(&str, Message); 2], about: &str| {
        let buttons = buttons.map(|(label, message)| Press::labelled(label, message).into());
        desk::row([
            desk::row(buttons).width(222).into(),
            quiet(about).width(Fill).into(),
        ])
        .into()
    };
    let mut lines = vec![line(
        [
            ("Run online", Message::Serve(Origin::Participant)),
            ("Pilot online", Message::Serve(Origin::Pilot)),
        ],
        "For a class or a clinic: any browser on your network can open a link to this computer.",
    )];
    if study.is_some_and(|study| !study.protocol.is_free_play()) {
        lines.push(line(
            [("Package…", Message::Package), ("Collect…", Message::Collect)],
            "Send the study to JATOS, a course site or other computers, and bring its sessions back.",
        ));
    }
    desk::card(desk::column(8, lines)).padding([10, 16]).into()
}

impl Start {
    pub(super) fn update_run(&mut self, message: Message) -> Response {
        match message {
            Message::Begin(origin) => return self.begin(origin),
            Message::UseId(id) => {
                self.run.id = Field::new(id);
                self.page += 1;
            }
            // The focus goes back to the ID, where Enter starts the session.
            Message::Group(name) => {
                self.run.group = Some(name);
                self.page += 1;
            }
            Message::Visit(visit) => {
                self.run.visit = visit;
                self.page += 1;
            }
            Message::Experimenter(name) => self.run.experimenter = name,
            Message::TestMarkers => return self.test_markers(),
            Message::Serve(origin) => return self.update_online(online::Message::Start(origin)),
            Message::Package => return self.ask_about_package(),
            Message::Collect => return Ok(self.ask_for_sources()),
        }
        Ok(Next::Stay)
    }

    /// Sends the test markers as a job, so that no session can start while the test holds the
    /// serial port.
    fn test_markers(&mut self) -> Response {
        let markers = self.study()?.protocol.setup.markers.clone();
        let advice = test_signal::advice(&markers);
        let response = self.run_job(Tab::Run, move || match test_signal::send(&markers) {
            Ok(sent) => Notice::Note(sent),
            Err(cause) => Notice::Alert(sentence(&cause.to_string())),
        })?;
        if let Some(advice) = advice {
            self.notice = Some((Tab::Run, Notice::Note(sentence(&advice))));
        }
        Ok(response)
    }

    fn begin(&mut self, origin: Origin) -> Response {
        self.page += 1;
        let mut enrolment = Enrolment::new(String::new(), origin);
        enrolment.visit = self.run.visit;
        if !text::trim(&self.run.experimenter).is_empty() {
            let name = text::name(&self.run.experimenter);
            enrolment.experimenter = Some(
                name.map_err(|cause| StartScreenError::Typed("the experimenter's name", cause))?,
            );
        }
        let typed = self.run.id.text.clone();
        let choice = self.chosen.clone();
        let data = self.data.clone();
        let group = self.run.group.clone();
        let known_roster = self.study().ok().map(|study| study.known_roster.clone());
        let prepare = move || {
            // The file may have been edited since it was shown.
            let protocol = choice.load()?;
            let is_data_named = data.is_some();
            let data = library::data_folder(&choice, &protocol, data);
            let mut study = PreparedStudy::new(protocol, data)?;
            study.is_data_named = is_data_named;
            study.offer_roster(known_roster.unwrap_or_default());
            if origin == Origin::Pilot && typed.trim().is_empty() {
                let roster = study.roster()?;
                let mut ids = roster.free_ids(&study.protocol, origin, "pilot1");
                enrolment.participant = ids.next().unwrap_or_default();
            } else {
                enrolment.set_id(&typed, &study.protocol)?;
            }
            // The roster is read now, so that a network drive that hangs does so here and not in
            // front of the participant.
            if study.roster()?.lacks_group(&study.protocol, &enrolment) {
                let missing = || StartScreenError::NoGroup(enrolment.participant.clone());
                enrolment.group = Some(group.ok_or_else(missing)?);
            }
            study.roster_for(&enrolment)?;
            library::remember(&choice, &study.protocol);
            Ok((study, enrolment))
        };
        Ok(
            self.wait_for("Starting", prepare, |start, (study, enrolment)| {
                start.hand_over(Launch::Intake {
                    study: Box::new(study),
                    enrolment,
                    is_over_start_screen: true,
                })
            }),
        )
    }

    /// Opens a participant's screen. The start screen is first cleared of all that the participant
    /// should not see when their screen closes.
    pub(super) fn hand_over(&mut self, launch: Launch) -> Response {
        self.work.check_idle()?;
        self.tab = Tab::Run;
        self.run.forget_participant();
        self.dialog = None;
        self.notice = None;
        if let Some(Ok(study)) = &mut self.study {
            study.next_id = None;
        }
        Ok(Next::Open(launch))
    }
}
