//! Settles who is to be run and at which visit, by asking for the ID and checking it against the
//! sessions that are stored.

use super::message::{AdmissionChoice, Message};
use super::visit::{self, RepeatedVisit};
use crate::base::english::sentence;
use crate::data::{self, Enrolment, Roster, Stored, VisitWarning, name};
use crate::desktop::host::PreparedStudy;
use crate::engine::language::{Phrase, markdown};
use crate::engine::session::Consent;
use crate::player::Styling;
use crate::player::screens::Briefing;
use crate::player::screens::intake::id_view;
use crate::player::view::{Field, View};

/// A participant on their way into a real session.
pub struct Admission {
    pub study: PreparedStudy,
    pub enrolment: Enrolment,
    /// The researcher has already been told that this ID and visit have a session.
    pub may_repeat: bool,
    /// Leaving would show the participant the researcher's start screen.
    is_over_start_screen: bool,
}

/// A page that has to be answered before a participant is admitted.
#[derive(strum::IntoStaticStr)]
pub enum AdmissionPage {
    Id(Field),
    RepeatedVisit(Box<RepeatedVisit>),
    UnusualVisit(VisitWarning),
    Group,
}

/// What comes next for a participant who is being admitted.
pub enum AdmissionStep {
    Ask(AdmissionPage),
    /// Every check has been passed. These are the experimenter's questions and the consent pages.
    Admit(Box<(Briefing, Option<Consent>)>),
    Resume(Box<Stored>),
}

impl Admission {
    pub fn new(
        study: PreparedStudy,
        enrolment: Enrolment,
        is_over_start_screen: bool,
    ) -> Admission {
        Admission {
            study,
            enrolment,
            may_repeat: false,
            is_over_start_screen,
        }
    }

    /// Asks for the ID if the enrolment has none, and otherwise checks it.
    pub fn first_step(&self) -> Result<AdmissionStep, data::Error> {
        if self.enrolment.participant.is_empty() {
            return Ok(AdmissionStep::Ask(AdmissionPage::Id(Field::default())));
        }
        self.check_id()
    }

    /// Takes a choice that was made on `page`. Returns `None` if that page has to be corrected.
    pub fn choose(
        &mut self,
        choice: AdmissionChoice,
        page: &mut AdmissionPage,
        styling: &Styling,
    ) -> Result<Option<AdmissionStep>, data::Error> {
        Ok(Some(match choice {
            AdmissionChoice::SubmitId => {
                let AdmissionPage::Id(field) = page else {
                    return Ok(None);
                };
                if let Err(cause) = self.enrolment.set_id(&field.text, &self.study.protocol) {
                    field.complaint = Some(if field.text.trim().is_empty() {
                        styling.say(Phrase::AnswerNeeded)
                    } else {
                        markdown::escape(&sentence(&cause.to_string()))
                    });
                    return Ok(None);
                }
                self.check_id()?
            }
            AdmissionChoice::OtherId => {
                // The start screen's choices were made for the first ID. A command's flags hold for any.
                if self.is_over_start_screen {
                    self.enrolment.group = None;
                    self.enrolment.visit = None;
                }
                AdmissionStep::Ask(AdmissionPage::Id(Field::default()))
            }
            AdmissionChoice::Resume(folder) => {
                self.study.release_devices();
                AdmissionStep::Resume(Box::new(Stored::open_unfinished(&folder)?))
            }
            AdmissionChoice::StartVisit(visit) => {
                self.enrolment.visit = Some(visit);
                self.may_repeat =
                    matches!(page, AdmissionPage::RepeatedVisit(told) if told.visit() == visit);
                self.check_visit(&*self.study.roster()?)?
            }
            AdmissionChoice::Group(name) => {
                self.enrolment.group = Some(name);
                self.admit(&*self.study.roster()?)?
            }
            AdmissionChoice::StartAnyway => self.admit(&*self.study.roster()?)?,
        }))
    }

    /// Admits the participant to the consent pages. This fails for somebody who cannot be given a
    /// session, so that they are not asked for consent.
    pub fn admit(&self, roster: &Roster) -> Result<AdmissionStep, data::Error> {
        if roster.lacks_group(&self.study.protocol, &self.enrolment) {
            return Ok(AdmissionStep::Ask(AdmissionPage::Group));
        }
        let (plan, header) = roster.assign(&self.study.protocol, &self.enrolment)?;
        let pages = (Briefing::of(&plan, &header), Consent::of(&plan, header));
        Ok(AdmissionStep::Admit(Box::new(pages)))
    }

    /// Builds the view of a page of the admission. `close` is `None` where only the experimenter
    /// may leave the page that asks for the ID.
    pub fn view(
        &self,
        page: &AdmissionPage,
        close: Option<Message>,
        styling: &Styling,
    ) -> View<Message> {
        match page {
            AdmissionPage::Id(field) => {
                let submit = AdmissionChoice::SubmitId.into();
                id_view(field, name::id_hint(&field.text), submit, close, styling)
            }
            AdmissionPage::Group => visit::group_view(&self.enrolment, &self.study.protocol),
            AdmissionPage::RepeatedVisit(repeated) => repeated.view(),
            &AdmissionPage::UnusualVisit(warning) => visit::warning_view(&self.enrolment, warning),
        }
    }

    pub fn is_kiosk(&self) -> bool {
        self.study.protocol.setup.kiosk
    }

    /// Whether leaving would show a real participant the start screen, with the study's name on it.
    pub fn hides_start_screen(&self) -> bool {
        let is_real = self.enrolment.origin.is_real() && !self.study.protocol.is_free_play();
        self.is_over_start_screen && is_real
    }

    fn check_id(&self) -> Result<AdmissionStep, data::Error> {
        let roster = self.study.roster_for(&self.enrolment)?;
        match RepeatedVisit::of(&roster, &self.enrolment).map(Box::new) {
            Some(repeated) => Ok(AdmissionStep::Ask(AdmissionPage::RepeatedVisit(repeated))),
            None => self.check_visit(&roster),
        }
    }

    fn check_visit(&self, roster: &Roster) -> Result<AdmissionStep, data::Error> {
        match roster.visit_warning(&self.study.protocol, &self.enrolment) {
            Some(warning) => Ok(AdmissionStep::Ask(AdmissionPage::UnusualVisit(warning))),
            None => self.admit(roster),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::desktop::host::StartError;
    use crate::engine::session::event::Origin;
    use crate::testing::protocol;

    #[test]
    fn another_id_does_not_get_the_group_and_visit_that_were_chosen_for_the_first() {
        let data = tempfile::tempdir().unwrap();
        let protocol = protocol("visits = 2\ngroup.name = 'a'\nblock.trials.disks = 1").unwrap();
        let styling = Styling::new(&protocol.setup, Default::default());
        let enrolment = Enrolment {
            group: Some("a".into()),
            visit: Some(2),
            ..Enrolment::new("P1".into(), Origin::Participant)
        };
        let study = PreparedStudy::new(protocol, data.path().into()).unwrap();
        let mut admission = Admission::new(study, enrolment, true);
        admission
            .choose(
                AdmissionChoice::OtherId,
                &mut AdmissionPage::Group,
                &styling,
            )
            .unwrap();
        assert_eq!(
            (admission.enrolment.group, admission.enrolment.visit),
            (None, None)
        );
    }

    #[test]
    fn only_a_visit_that_is_repeated_on_purpose_may_have_been_started_in_another_window() {
        for (visit, is_refused) in [(1, false), (2, true)] {
            let data = tempfile::tempdir().unwrap();
            let protocol = protocol("visits = 2\nblock.trials.disks = 1").unwrap();
            let styling = Styling::new(&protocol.setup, Default::default());
            let study = || PreparedStudy::new(protocol.clone(), data.path().into()).unwrap();
            let start = |enrolment: &Enrolment, may_repeat| {
                study()
                    .start(enrolment, may_repeat, None, Default::default())
                    .err()
            };
            let enrolment = Enrolment::new("P1".into(), Origin::Participant);
            assert!(start(&enrolment, false).is_none());

            let mut admission = Admission::new(study(), enrolment, false);
            let Ok(AdmissionStep::Ask(mut page)) = admission.first_step() else {
                panic!("the earlier session was not pointed out");
            };
            let choice = AdmissionChoice::StartVisit(visit);
            admission.choose(choice, &mut page, &styling).unwrap();
            assert!(start(&admission.enrolment, true).is_none());
            let refusal = start(&admission.enrolment, admission.may_repeat);
            assert_eq!(
                matches!(refusal, Some(StartError::StartedElsewhere(_))),
                is_refused
            );
        }
    }
}
