//! One step of a session in the overview: its card, and its details.

use iced::widget::{container, space};
use iced::{Fill, padding};

use super::findings::Findings;
use super::summary::LINE_LENGTH;
use super::{Message, Request};
use crate::base::english::{counted, shortened};
use crate::data::forecast::{CrowdedEnd, ExpectedScore};
use crate::desktop::board;
use crate::desktop::widgets::desk::{self, COLOURS, Press, PressStyle, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::engine::blueprint::StudyBlock;
use crate::engine::language::markdown::parse_label;
use crate::engine::plan::{AskedOf, Pages, Question};
use crate::engine::tower::{Problem, State};
use crate::player::geometry::Size;
use crate::study::draft::PreviewStart;
use crate::study::sections::block::INSTRUCTIONS;
use crate::study::sections::top_level::{CONSENT, DEBRIEF, FIELDS};
use crate::study::{Protocol, Role};

pub const WIDTH: f32 = 176.0;
pub const HEIGHT: f32 = 124.0;
const BOARD: Size = Size::new(68.0, 32.0);

/// Something that a participant goes through.
pub enum Step<'p> {
    Consent(&'p Pages),
    /// The number is the index of the first among all the opening questions.
    Questions(usize, Vec<&'p Question>),
    Block(&'p StudyBlock),
    Debrief(&'p Pages),
}

impl<'p> Step<'p> {
    pub fn all(protocol: &'p Protocol, role: Role) -> Vec<Step<'p>> {
        let is_return = role.visit > 1;
        let consent = protocol
            .consent
            .as_ref()
            .filter(|_| !(is_return && protocol.consent_once));
        let questions = |is_participants: bool| {
            let all = protocol.fields.iter().enumerate();
            let own = all.filter(|(_, field)| {
                field.asked_of.is_participant() == is_participants && !(is_return && field.once)
            });
            let (indices, fields): (Vec<usize>, Vec<&Question>) = own.unzip();
            Some(Step::Questions(*indices.first()?, fields))
        };
        let mut steps = Vec::from_iter(
            [
                questions(false),
                consent.map(Step::Consent),
                questions(true),
            ]
            .into_iter()
            .flatten(),
        );
        steps.extend(
            protocol.groups[role.group]
                .blocks_in(role.visit)
                .map(Step::Block),
        );
        steps.extend((!protocol.debrief.0.is_empty()).then_some(Step::Debrief(&protocol.debrief)));
        steps
    }

    pub fn card<'a>(
        &self,
        kit: &Kit<'a, Message>,
        role: Role,
        findings: &Findings,
    ) -> Element<'a, Message> {
        let pages = |pages: &Pages| vec![counted(pages.0.len(), "page")];
        let (title, facts) = match self {
            Step::Consent(own) => ("Consent", pages(own)),
            Step::Debrief(own) => ("Debrief", pages(own)),
            Step::Questions(_, fields) => {
                let title = match fields[0].asked_of {
                    AskedOf::Participant => "Opening questions",
                    AskedOf::Experimenter => "For the experimenter",
                };
                let prompt =
                    |field: &&Question| shortened(&parse_label(&field.prompt).words(), LINE_LENGTH);
                (title, fields.iter().map(prompt).collect())
            }
            Step::Block(block) => {
                let summary = findings.summary(role, block);
                (
                    block.name.as_str(),
                    summary.map_or(vec![], |own| own.facts.clone()),
                )
            }
        };
        let mut lines = vec![desk::one_line(text(title)).into()];
        if let Step::Block(block) = self
            && let Some(trial) = block.trials.first()
        {
            let problem = findings.first_problem(role, block);
            let appearance = trial.settings.appearance.as_ref();
            let picture = |state: fn(Problem) -> State| match problem {
                Some(own) => {
                    board::picture_as_in(kit, appearance, (own.rules(), state(own)), BOARD)
                }
                None => space().width(BOARD.width).height(BOARD.height).into(),
            };
            lines.push(
                desk::row([
                    picture(Problem::start),
                    quiet("→").into(),
                    picture(Problem::goal),
                ])
                .spacing(4)
                .into(),
            );
        }
        lines.extend(
            facts
                .into_iter()
                .take(5)
                .map(|fact| desk::one_line(quiet(fact)).into()),
        );
        if let Some(score) = self.score(role, findings) {
            let words = match score.crowded_end {
                Some(CrowdedEnd::Ceiling) => quiet("Some may solve all").color(COLOURS.alert),
                Some(CrowdedEnd::Floor) => quiet("Some may solve none").color(COLOURS.alert),
                Some(CrowdedEnd::OutOfTime) => quiet("Too little time").color(COLOURS.alert),
                None => quiet(format!(
                    "Expect {:.0}% optimal",
                    100.0 * score.optimal_share
                )),
            };
            lines.push(desk::one_line(words).into());
        }
        let content = container(desk::column(1, lines))
            .padding([6, 8])
            .width(WIDTH)
            .height(HEIGHT)
            .clip(true);
        let open = Message::Ask(Request::Open(role, self.beginning()));
        Press::row(content, false, open)
            .style(PressStyle::Card { is_chosen: false })
            .into()
    }

    /// Describes the step in full, beside a button that previews it.
    pub fn details<'a>(&self, role: Role, findings: &Findings) -> Element<'a, Message> {
        let mut lines = Vec::new();
        if let Step::Block(block) = self {
            let summary = findings.summary(role, block);
            lines.extend(summary.map(|own| quiet(&own.details).into()));
        }
        lines.extend(self.score(role, findings).map(|score| {
            let colour = if score.crowded_end.is_some() {
                COLOURS.alert
            } else {
                COLOURS.ink
            };
            quiet(format!("Expect {score}")).color(colour).into()
        }));
        let words = container(desk::column(6, lines))
            .width(Fill)
            .clip(true)
            .padding(padding::horizontal(12));
        let preview = Press::labelled(
            "Preview",
            Message::Ask(Request::Preview(role, self.beginning())),
        );
        desk::row([words.into(), preview.into()]).into()
    }

    fn beginning(&self) -> PreviewStart {
        match self {
            Step::Consent(_) => PreviewStart::Top(CONSENT.name, 0),
            Step::Questions(first, _) => PreviewStart::Top(FIELDS.name, *first),
            Step::Debrief(_) => PreviewStart::Top(DEBRIEF.name, 0),
            Step::Block(block) => PreviewStart::InBlock(block.name.clone(), INSTRUCTIONS.name, 0),
        }
    }

    fn score<'f>(&self, role: Role, findings: &'f Findings) -> Option<&'f ExpectedScore> {
        match self {
            Step::Block(block) => findings.forecast.as_ref()?.score(role.group, &block.name),
            _ => None,
        }
    }
}
