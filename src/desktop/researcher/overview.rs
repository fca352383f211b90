//! A table of what each group gets at each visit, with its forecast.
//! Any line of it can be previewed.

use std::cell::RefCell;
use std::sync::Arc;

use iced::widget::container;
use iced::{Fill, Length, Task, padding};
use uuid::Uuid;

use crate::base::english::{counted, sentence, shortened};
use crate::data::forecast::{ExpectedScore, Forecast};
use crate::data::preview::example_blocks;
use crate::desktop::board;
use crate::desktop::tasks::in_background;
use crate::desktop::widgets::desk::{self, COLOURS, Press, PressStyle, Rows, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::engine::blueprint::{BlockOrder, StudyBlock};
use crate::engine::plan::{Block, TrialPlan};
use crate::study::draft::{PreviewStart, Role};
use crate::study::sections::block::{INSTRUCTIONS, TRIALS};
use crate::study::{Protocol, describe};

const LINE_HEIGHT: f32 = 54.0;
const MAX_LINES: usize = 200_000;
/// How many of a block's first trials are compared to find the conditions that the block's line
/// lists.
const TRIALS_COMPARED: usize = 50;

/// The most width, in pixels, that the window needs for everything but a line's description. The
/// three rows of a description hold `CHARACTERS_PER_PIXEL` characters for each remaining pixel.
const AROUND_A_DESCRIPTION: f32 = 660.0;
const CHARACTERS_PER_PIXEL: f32 = 0.43;

const WHO_WIDTH: Length = Length::Fixed(116.0);
const PART_WIDTH: Length = Length::Fixed(180.0);

/// The state of the overview table. The study itself is passed in each time the table is drawn.
pub struct Overview {
    rows: Rows,
    shows_trials: bool,
    /// A cache of example blocks, for each group and visit whose randomly drawn problems have been
    /// shown.
    drawn: RefCell<Vec<(Role, Vec<Block>)>>,
    forecast: Option<Arc<Forecast>>,
    /// Names the forecast that is being worked out, so that one of an earlier study is ignored.
    awaited: Option<Uuid>,
}

/// What a control of the overview does. The screen that contains the overview opens any preview.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Scrolled(f32),
    ToggleTrials,
    Preview(Role, PreviewStart),
    Forecast(Uuid, Arc<Forecast>),
}

#[derive(Clone, Copy)]
enum Line<'p> {
    Session(Role),
    Block(Role, &'p StudyBlock),
    Score(&'p ExpectedScore),
    Trial(Role, &'p StudyBlock, usize),
}

impl Default for Overview {
    fn default() -> Overview {
        Overview {
            rows: Rows::new("overview", LINE_HEIGHT),
            shows_trials: false,
            drawn: RefCell::default(),
            forecast: None,
            awaited: None,
        }
    }
}

impl Overview {
    pub fn update(&mut self, message: Message) -> Option<(Role, PreviewStart)> {
        match message {
            Message::Scrolled(offset) => self.rows.offset = offset,
            Message::ToggleTrials => self.shows_trials = !self.shows_trials,
            Message::Preview(role, begin_at) => return Some((role, begin_at)),
            Message::Forecast(id, forecast) if self.awaited == Some(id) => {
                self.forecast = Some(forecast);
            }
            Message::Forecast(..) => {}
        }
        None
    }

    /// Call this whenever the study has been read again, and when the overview appears. `shown` is the
    /// study if the overview is showing. Its forecast is then worked out in the background.
    pub fn refresh(&mut self, shown: Option<&Protocol>) -> Task<Message> {
        self.drawn.get_mut().clear();
        let id = *self.awaited.insert(Uuid::new_v4());
        let Some(protocol) = shown.cloned() else {
            self.forecast = None;
            return Task::none();
        };
        in_background(move || Message::Forecast(id, Arc::new(Forecast::of(&protocol))))
    }

    pub fn view<'a>(&self, kit: &Kit<'a, Message>, protocol: &Protocol) -> Element<'a, Message> {
        let lines = self.lines(protocol);
        let toggle =
            Press::labelled("Show each trial", Message::ToggleTrials).style(PressStyle::Option {
                is_chosen: self.shows_trials,
            });
        let above = desk::row([
            text("What each group gets").into(),
            desk::gap(),
            toggle.into(),
        ]);
        let titles = [
            ("Who", WHO_WIDTH),
            ("Part", PART_WIDTH),
            ("What it is", Fill),
        ];
        let header = desk::header(titles.map(|(title, width)| desk::cell(quiet(title), width)));
        let room = kit.viewport.size.height;
        let rows = self
            .rows
            .view(lines.len(), room, Message::Scrolled, |index| {
                lines[index].view(kit, protocol, self)
            });
        let limits = match &self.forecast {
            Some(forecast) => &forecast.limits,
            None => "Working out the forecast…",
        };
        desk::column(
            8,
            [
                above.into(),
                desk::table(header, rows),
                quiet(limits).into(),
            ],
        )
        .into()
    }

    /// Returns a trial as one group gets it at one visit. The problems of a block that is drawn
    /// anew differ between visits.
    fn trial(
        &self,
        protocol: &Protocol,
        role: Role,
        block: &StudyBlock,
        index: usize,
    ) -> TrialPlan {
        let mut drawn = self.drawn.borrow_mut();
        if block.is_drawn_anew() && !drawn.iter().any(|(known, _)| *known == role) {
            // This cannot fail, because a study that could run out of problems in its planned
            // visits is refused when it is read.
            drawn.push((role, example_blocks(protocol, role).unwrap_or_default()));
        }
        let of_role = drawn.iter().filter(|(known, _)| *known == role);
        let mut blocks = of_role.flat_map(|(_, blocks)| blocks);
        let own = blocks.find(|own| block.is_drawn_anew() && own.name == block.name);
        own.unwrap_or(block).trials[index].clone()
    }

    fn lines<'p>(&'p self, protocol: &'p Protocol) -> Vec<Line<'p>> {
        let mut lines = Vec::new();
        for role in Role::all_in(protocol) {
            lines.push(Line::Session(role));
            for block in protocol.groups[role.group].blocks_in(role.visit) {
                lines.push(Line::Block(role, block));
                let forecast = self.forecast.as_ref();
                let score = forecast.and_then(|forecast| forecast.score(role.group, &block.name));
                lines.extend(score.map(Line::Score));
                if self.shows_trials {
                    lines.extend(
                        (0..block.trials.len()).map(|index| Line::Trial(role, block, index)),
                    );
                }
            }
            if lines.len() > MAX_LINES {
                break;
            }
        }
        lines
    }
}

impl Line<'_> {
    fn view<'a>(
        self,
        kit: &Kit<'a, Message>,
        protocol: &Protocol,
        overview: &Overview,
    ) -> Element<'a, Message> {
        let named = |name: &str| desk::cell(text(name), PART_WIDTH);
        let (who, part, facts, preview) = match self {
            Line::Session(role) => (
                role.describe(protocol),
                named("The whole session"),
                describe_session(role, protocol, overview.forecast.as_deref()),
                Message::Preview(role, PreviewStart::Whole),
            ),
            Line::Score(score) => return score_line(score),
            Line::Block(role, block) => (
                String::new(),
                named(&block.name),
                describe_block(block, protocol),
                Message::Preview(
                    role,
                    PreviewStart::InBlock(block.name.clone(), INSTRUCTIONS.name, 0),
                ),
            ),
            Line::Trial(role, block, index) => {
                let trial = &overview.trial(protocol, role, block, index);
                let problem = trial.hardest();
                let picture = |state| board::picture(kit, problem.rules(), state, 76.0, 32.0);
                let pictures = desk::row([
                    picture(problem.start()),
                    quiet("→").into(),
                    picture(problem.goal()),
                ]);
                (
                    String::new(),
                    container(pictures.spacing(4)).center_x(PART_WIDTH).into(),
                    [vec![describe::problem(trial)], conditions(trial, protocol)]
                        .concat()
                        .join(", "),
                    Message::Preview(
                        role,
                        PreviewStart::InBlock(block.name.clone(), TRIALS.name, index),
                    ),
                )
            }
        };
        let room = (kit.viewport.size.width - AROUND_A_DESCRIPTION).max(100.0);
        let facts = shortened(&facts, (room * CHARACTERS_PER_PIXEL) as usize);
        let facts = container(quiet(facts))
            .center_y(Fill)
            .width(Fill)
            .clip(true);
        let cells = [
            desk::cell(text(who), WHO_WIDTH),
            part,
            facts.padding(padding::horizontal(8)).into(),
            Press::labelled("Preview", preview).into(),
        ];
        let line = desk::row(cells)
            .spacing(0)
            .height(Fill)
            .padding(padding::right(8));
        let rule = matches!(self, Line::Session(_)).then(desk::rule);
        desk::column(0, rule.into_iter().chain([line.into()])).into()
    }
}

fn score_line<'a>(score: &ExpectedScore) -> Element<'a, Message> {
    let words = quiet(format!("Expect {score}"));
    let words = match score.crowded_end {
        Some(_) => words.color(COLOURS.alert),
        None => words,
    };
    let cells = [
        desk::cell(text(""), WHO_WIDTH),
        desk::cell(quiet("Its forecast"), PART_WIDTH),
        container(words)
            .width(Fill)
            .padding(padding::horizontal(8))
            .into(),
    ];
    desk::row(cells).spacing(0).height(Fill).into()
}

/// Lists a trial's conditions. The `preview_s` setting is called "planning time", as in the editor,
/// because Preview is a button here.
fn conditions(trial: &TrialPlan, protocol: &Protocol) -> Vec<String> {
    let renamed = |condition: String| match condition.strip_prefix("preview ") {
        Some(length) => format!("planning time {length}"),
        None => condition,
    };
    describe::conditions(trial, protocol)
        .into_iter()
        .map(renamed)
        .collect()
}

fn describe_session(role: Role, protocol: &Protocol, forecast: Option<&Forecast>) -> String {
    let mut parts = Vec::new();
    if protocol.consent.is_some() {
        parts.push("consent".to_owned());
    }
    if !protocol.fields.is_empty() {
        parts.push(counted(protocol.fields.len(), "opening question"));
    }
    let blocks = counted(
        protocol.groups[role.group].blocks_in(role.visit).count(),
        "block",
    );
    parts.push(match protocol.block_order {
        BlockOrder::Fixed => blocks,
        BlockOrder::Random => format!("{blocks} in random order"),
        BlockOrder::Latin => format!("{blocks} in a Latin square"),
    });
    if !protocol.debrief.0.is_empty() {
        parts.push("debrief".to_owned());
    }
    let parts = sentence(&parts.join(", "));
    match forecast.and_then(|forecast| forecast.length(role)) {
        Some(length) => format!("{parts}. It takes {length}"),
        None => parts,
    }
}

fn describe_block(block: &StudyBlock, protocol: &Protocol) -> String {
    let trials = block.trials.iter().take(TRIALS_COMPARED);
    let each = trials.map(|trial| conditions(trial, protocol));
    let shared = each.reduce(|mut shared, next| {
        shared.retain(|condition| next.contains(condition));
        shared
    });
    let mut facts = describe::block(block);
    // The block's description already mentions instructions that have several pages.
    if block
        .instructions
        .as_ref()
        .is_some_and(|pages| pages.0.len() == 1 && !pages.0[0].is_empty())
    {
        facts = format!("Instructions, {facts}");
    }
    match shared {
        Some(shared) if !shared.is_empty() => format!("{facts}. Each trial: {}", shared.join(", ")),
        _ => facts,
    }
}
