//! A picture of the session's flow for each group and visit, with its forecast. Each step is a card,
//! which leads to its part of the study.

mod findings;
mod step;
mod summary;

use std::sync::Arc;

use findings::{Finding, Findings};
use iced::widget::container;
use iced::{Fill, Task, padding};
use step::Step;
use uuid::Uuid;

use crate::base::english::sentence;
use crate::desktop::widgets::desk::{self, Press, Rows, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::engine::blueprint::BlockOrder;
use crate::study::draft::PreviewStart;
use crate::study::{Protocol, Role};

const LINE_HEIGHT: f32 = step::HEIGHT + 14.0;
const WHO_WIDTH: f32 = 150.0;
const ARROW_WIDTH: f32 = 22.0;
const MAX_LINES: usize = 200_000;

/// The state of the overview. The study itself is passed in each time the overview is drawn.
pub struct Overview {
    rows: Rows,
    shows_details: bool,
    findings: Findings,
    /// The study that the findings are about, with an ID by which those of an earlier one are ignored.
    studied: Option<(Uuid, Arc<Protocol>)>,
}

/// What a control of the overview does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Scrolled(f32),
    ToggleDetails,
    Ask(Request),
    Found(Uuid, Finding),
}

/// What the overview asks of the screen that contains it.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Preview(Role, PreviewStart),
    /// Opens the part at which such a preview would begin.
    Open(Role, PreviewStart),
}

impl Default for Overview {
    fn default() -> Overview {
        Overview {
            rows: Rows::new("overview", LINE_HEIGHT),
            shows_details: false,
            findings: Findings::default(),
            studied: None,
        }
    }
}

impl Overview {
    pub fn update(&mut self, message: Message) -> Option<Request> {
        match message {
            Message::Scrolled(offset) => self.rows.offset = offset,
            Message::ToggleDetails => self.shows_details = !self.shows_details,
            Message::Ask(request) => return Some(request),
            Message::Found(id, finding) => {
                if self.studied.as_ref().is_some_and(|(own, _)| *own == id) {
                    self.findings.add(finding);
                }
            }
        }
        None
    }

    /// Call this whenever the study has been read again, and when the overview appears. `shown` is the
    /// study if the overview is showing. If it has changed, its findings are worked out in the background.
    pub fn refresh(&mut self, shown: Option<&Protocol>) -> Task<Message> {
        let is_new = |protocol: &&Protocol| {
            let studied = self.studied.as_ref();
            studied.is_none_or(|(_, own)| !own.source.has_same_bytes(&protocol.source))
        };
        let Some(protocol) = shown.filter(is_new) else {
            return Task::none();
        };
        let id = Uuid::new_v4();
        let (_, protocol) = self.studied.insert((id, Arc::new(protocol.clone())));
        self.findings = Findings::default();
        Findings::work_out(protocol).map(move |finding| Message::Found(id, finding))
    }

    /// `width` is how many pixels the overview gets.
    pub fn view<'a>(
        &self,
        kit: &Kit<'a, Message>,
        protocol: &Protocol,
        width: f32,
    ) -> Element<'a, Message> {
        let fitting = ((width - WHO_WIDTH) / (step::WIDTH + ARROW_WIDTH)) as usize;
        let across = if self.shows_details {
            1
        } else {
            fitting.max(1)
        };
        // Each line has its group and visit, and the index of its first step.
        let lines_of = |role| {
            (0..Step::all(protocol, role).len())
                .step_by(across)
                .map(move |first| (role, first))
        };
        let lines = Vec::from_iter(
            Role::all_in(protocol)
                .into_iter()
                .flat_map(lines_of)
                .take(MAX_LINES),
        );
        let line = |index: usize| {
            let (role, first) = lines[index];
            self.line(kit, protocol, role, first..first + across)
        };
        let order = match protocol.block_order {
            BlockOrder::Fixed => "",
            BlockOrder::Random => " The blocks of test problems come in random order.",
            BlockOrder::Latin => " The order of the blocks of test problems is counterbalanced.",
        };
        let above = desk::row([
            text(format!(
                "What each participant goes through. Press a step to open it.{order}"
            ))
            .width(Fill)
            .into(),
            Press::tick_box("Show details", self.shows_details, Message::ToggleDetails).into(),
        ]);
        let rows = self.rows.view(
            lines.len(),
            kit.viewport.size.height,
            Message::Scrolled,
            line,
        );
        let limits = self
            .findings
            .forecast
            .as_ref()
            .map_or("Working out the forecast…", |own| &own.limits);
        desk::column(8, [above.into(), rows, quiet(limits).into()]).into()
    }

    fn line<'a>(
        &self,
        kit: &Kit<'a, Message>,
        protocol: &Protocol,
        role: Role,
        shown: std::ops::Range<usize>,
    ) -> Element<'a, Message> {
        let is_first = shown.start == 0;
        let who = desk::column(
            3,
            is_first
                .then(|| self.who(protocol, role))
                .into_iter()
                .flatten(),
        );
        let mut parts = vec![who.width(WHO_WIDTH - ARROW_WIDTH).height(Fill).into()];
        let steps = Step::all(protocol, role).into_iter().enumerate();
        for (index, step) in steps.filter(|(index, _)| shown.contains(index)) {
            let arrow = quiet(if index == 0 { "" } else { "→" }).size(16);
            parts.push(container(arrow).center_x(ARROW_WIDTH).into());
            parts.push(step.card(kit, role, &self.findings));
            if self.shows_details {
                parts.push(step.details(role, &self.findings));
            }
        }
        let line = desk::row(parts)
            .spacing(0)
            .padding(padding::top(6).right(12))
            .height(step::HEIGHT + 6.0);
        desk::column(
            0,
            is_first.then(desk::rule).into_iter().chain([line.into()]),
        )
        .into()
    }

    fn who<'a>(&self, protocol: &Protocol, role: Role) -> [Element<'a, Message>; 3] {
        let forecast = self.findings.forecast.as_ref();
        let length = forecast.and_then(|own| own.length(role));
        let preview = Message::Ask(Request::Preview(role, PreviewStart::Whole));
        [
            desk::one_line(text(sentence(&role.describe(protocol)))).into(),
            quiet(sentence(
                &length.map(|own| own.to_string()).unwrap_or_default(),
            ))
            .height(Fill)
            .into(),
            Press::labelled("Preview", preview).into(),
        ]
    }
}
