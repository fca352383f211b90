//! The pane beside the form, which shows the selected part as the participant will see it.

use iced::widget::container;
use iced::{Fill, padding};

use super::{Editor, Message};
use crate::base::english::{counted, sentence};
use crate::data::preview::{Glimpse, PreviewError};
use crate::desktop::researcher::miniature::Miniature;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Press, Rows, quiet, text};
use crate::engine::plan::TrialPlan;
use crate::study::draft::{Address, Document};
use crate::study::sections::{block, generate, page, trial};

const MARGIN: f32 = 12.0;
const PROBLEM_HEIGHT: f32 = 60.0;
const PROBLEM_WIDTH: f32 = 320.0;

/// The latest picture, which may lag a moment behind the text.
pub struct LivePreview {
    /// The picture, or why there is none.
    shown: Result<Miniature, String>,
    /// The part that `shown` is of.
    part: Address,
    pub problems: Rows,
    /// How many of the monitor's pixels the picture is wide.
    pub pixels: f32,
}

impl Default for LivePreview {
    fn default() -> LivePreview {
        LivePreview {
            shown: Err(String::new()),
            part: Address::TOP,
            problems: Rows::new("problems", PROBLEM_HEIGHT),
            pixels: 600.0,
        }
    }
}

impl LivePreview {
    /// `glimpse` is `None` while the study has a fault. A part then keeps its last picture, so that
    /// nothing flickers while a value is half typed.
    pub fn show(&mut self, part: Address, glimpse: Option<Result<Glimpse, PreviewError>>) {
        self.shown = match glimpse {
            None if part == self.part && self.shown.is_ok() => return,
            None => Err("The picture appears once the study has no faults.".to_owned()),
            Some(Ok(glimpse)) => Miniature::new(glimpse, self.pixels)
                .ok_or("The study's font cannot be loaded.".to_owned()),
            Some(Err(cause)) => Err(sentence(&format!("{cause}."))),
        };
        self.part = part;
    }
}

impl Editor {
    pub(super) fn live_preview_view<'a>(
        &'a self,
        document: &Document,
        width: f32,
        height: f32,
    ) -> Element<'a, Message> {
        let part = self.draft.selected();
        let inner = width - 2.0 * MARGIN;
        let try_it = Press::link("Try it from here", Message::Preview).without_focus();
        let mut parts = vec![
            desk::row([
                text("What the participant sees").into(),
                desk::gap(),
                try_it.into(),
            ])
            .into(),
        ];
        let has_words = |name| {
            document
                .text_at(&part.key(name))
                .is_some_and(|own| !own.trim().is_empty())
        };
        let is_empty_page = part.table_kind() == Some(&page::KIND)
            && !["text", "file", "audio"].into_iter().any(has_words);
        match &self.live_preview.shown {
            _ if is_empty_page => {
                parts.push(quiet("The page appears here as you type its text.").into());
            }
            Err(cause) => parts.push(quiet(cause).into()),
            Ok(miniature) => {
                parts.push(miniature.view(inner));
                if self.checking.latest.protocol.is_none() {
                    parts.push(
                        quiet("The picture follows again once the study has no faults.").into(),
                    );
                } else if let Some(block) =
                    block_of_problems(part).filter(|_| !miniature.trials.is_empty())
                {
                    parts.push(
                        text(problems_heading(document, &block, miniature.trials.len())).into(),
                    );
                    parts.push(self.problems(document, &block, miniature, (inner, height)));
                }
            }
        }
        desk::side(container(desk::column(8, parts)).padding(MARGIN), width)
    }

    /// Lists a block's problems as boards. One that was made by hand leads to its form.
    fn problems<'a>(
        &self,
        document: &Document,
        block: &Address,
        miniature: &'a Miniature,
        (width, height): (f32, f32),
    ) -> Element<'a, Message> {
        let across = ((width / PROBLEM_WIDTH) as usize).max(1);
        let list = block.key(block::TRIALS.name);
        let is_by_hand = document.has(&list);
        let problem = |(index, trial): (usize, &TrialPlan)| {
            let parts = [miniature.boards(trial), quiet(caption(index, trial)).into()];
            let line = desk::row(parts)
                .padding(padding::all(2))
                .width(width / across as f32 - 12.0);
            let own = list.at(index);
            if is_by_hand {
                Press::row(line, own == *self.draft.selected(), Message::Select(own))
                    .without_focus()
                    .into()
            } else {
                line.into()
            }
        };
        let row = |row: usize| {
            let trials = miniature.trials.iter().enumerate().skip(row * across);
            desk::row(trials.take(across).map(problem))
                .spacing(0)
                .width(Fill)
                .into()
        };
        let count = miniature.trials.len().div_ceil(across);
        self.live_preview
            .problems
            .view(count, height, Message::ProblemsScrolled, row)
    }
}

/// Returns the block whose problems are listed while `part` is selected.
fn block_of_problems(part: &Address) -> Option<Address> {
    let kind = part.table_kind().or(part.list_kind())?;
    let is_about_problems = [&block::KIND, &generate::KIND, &trial::KIND].contains(&kind);
    let block = part
        .ancestors()
        .find(|own| own.table_kind() == Some(&block::KIND));
    block.filter(|_| is_about_problems)
}

fn problems_heading(document: &Document, block: &Address, count: usize) -> String {
    let own = block
        .key(block::GENERATE.name)
        .key(generate::PER_PARTICIPANT.name);
    let is_example = document.get(&own).and_then(|flag| flag.as_bool()) == Some(true);
    let problems = counted(count, "problem");
    if is_example {
        format!("One participant's {problems}")
    } else {
        format!("The block's {problems}")
    }
}

fn caption(index: usize, trial: &TrialPlan) -> String {
    let problem = trial.hardest();
    let name = trial
        .name
        .clone()
        .unwrap_or_else(|| format!("Problem {}", index + 1));
    let mut lines = vec![name, counted(problem.minimum() as usize, "move")];
    let share = problem.predicted_optimal();
    lines.extend(share.map(|share| format!("Predicted: {:.0}% optimal", 100.0 * share)));
    lines.join("\n")
}
