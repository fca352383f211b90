//! A picture of the session's flow for each group and visit, with its forecast. Each step is a card,
//! which leads to its part of the study.

mod step;

use std::collections::BTreeMap;
use std::sync::Arc;

use iced::widget::container;
use iced::{Fill, Task, padding};
use step::Step;
use uuid::Uuid;

use crate::base::english::sentence;
use crate::data::forecast::Forecast;
use crate::data::preview::first_problems;
use crate::desktop::tasks::in_background;
use crate::desktop::widgets::desk::{self, Press, Rows, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::engine::blueprint::{BlockOrder, StudyBlock};
use crate::engine::tower::Problem;
use crate::study::draft::PreviewStart;
use crate::study::{Protocol, Role};

const LINE_HEIGHT: f32 = step::HEIGHT + 14.0;
const WHO_WIDTH: f32 = 150.0;
const ARROW_WIDTH: f32 = 22.0;
const MAX_EXAMPLES: usize = 40;
const MAX_LINES: usize = 200_000;

/// The first problem of each block, for the groups and visits whose problems are drawn anew.
type Examples = Vec<(Role, BTreeMap<String, Problem>)>;

/// The state of the overview. The study itself is passed in each time the overview is drawn.
pub struct Overview {
    rows: Rows,
    shows_details: bool,
    forecast: Option<Arc<Forecast>>,
    examples: Examples,
    /// Names the forecast that is being worked out, so that one of an earlier study is ignored.
    awaited: Option<Uuid>,
}

/// What a control of the overview does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Scrolled(f32),
    ToggleDetails,
    Ask(Request),
    Forecast(Uuid, Arc<Forecast>),
    Examples(Uuid, Examples),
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
            forecast: None,
            examples: vec![],
            awaited: None,
        }
    }
}

impl Overview {
    pub fn update(&mut self, message: Message) -> Option<Request> {
        match message {
            Message::Scrolled(offset) => self.rows.offset = offset,
            Message::ToggleDetails => self.shows_details = !self.shows_details,
            Message::Ask(request) => return Some(request),
            Message::Forecast(id, forecast) if self.awaited == Some(id) => {
                self.forecast = Some(forecast);
            }
            Message::Examples(id, examples) if self.awaited == Some(id) => self.examples = examples,
            Message::Forecast(..) | Message::Examples(..) => {}
        }
        None
    }

    /// Call this whenever the study has been read again, and when the overview appears. `shown` is the
    /// study if the overview is showing. Its forecast is then worked out in the background.
    pub fn refresh(&mut self, shown: Option<&Protocol>) -> Task<Message> {
        let id = *self.awaited.insert(Uuid::new_v4());
        self.examples.clear();
        let Some(protocol) = shown.cloned().map(Arc::new) else {
            self.forecast = None;
            return Task::none();
        };
        let study = protocol.clone();
        let examples = move || {
            let mut roles = Role::all_in(&study);
            roles.retain(|role| {
                study.groups[role.group]
                    .blocks_in(role.visit)
                    .any(StudyBlock::is_drawn_anew)
            });
            let drawn = roles
                .into_iter()
                .take(MAX_EXAMPLES)
                .map(|role| (role, first_problems(&study, role)));
            Message::Examples(id, drawn.collect())
        };
        let forecast = move || Message::Forecast(id, Arc::new(Forecast::of(&protocol)));
        in_background(examples).chain(in_background(forecast))
    }

    /// `width` is how many pixels the overview gets.
    pub fn view<'a>(
        &self,
        kit: &Kit<'a, Message>,
        protocol: &Protocol,
        width: f32,
    ) -> Element<'a, Message> {
        let across = match self.shows_details {
            true => 1,
            false => (((width - WHO_WIDTH) / (step::WIDTH + ARROW_WIDTH)) as usize).max(1),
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
            BlockOrder::Random => " The blocks, apart from practice, come in random order.",
            BlockOrder::Latin => {
                " The order of the blocks, apart from practice, is counterbalanced."
            }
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
        let forecast = self.forecast.as_deref();
        let steps = Step::all(protocol, role).into_iter().enumerate();
        for (index, step) in steps.filter(|(index, _)| shown.contains(index)) {
            let arrow = quiet(if index == 0 { "" } else { "→" }).size(16);
            parts.push(container(arrow).center_x(ARROW_WIDTH).into());
            parts.push(step.card(kit, protocol, role, forecast, &self.examples));
            if self.shows_details {
                parts.push(step.details(protocol, role, forecast));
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
        let length = self.forecast.as_ref().and_then(|own| own.length(role));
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
