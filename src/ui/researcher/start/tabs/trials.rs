//! The tab that shows each trial's start and goal.

use iced::Fill;
use iced::widget::text::Wrapping;

use crate::english::counted;
use crate::protocol::{Block, Group, Mode, Task, TrialPlan};
use crate::ui::board;
use crate::ui::researcher::start::Message;
use crate::ui::researcher::start::study::Study;
use crate::ui::widgets::{Element, Kit, Paged};

const CARDS_PER_ROW: usize = 3;
const CARDS_PER_PAGE: usize = 9;

/// A trial, and where it stands in the study.
struct ListedTrial<'s> {
    /// `None` if every group has it.
    group: Option<&'s str>,
    block: &'s str,
    number: usize,
    trial: &'s TrialPlan,
}

pub fn paged(study: &Study, page: i32) -> Paged {
    Paged::new(list(&study.protocol.groups).len(), CARDS_PER_PAGE, page)
}

pub fn view<'a>(kit: &Kit<'a, Message>, study: &Study, page: i32) -> Element<'a, Message> {
    let trials = list(&study.protocol.groups);
    let shown = Paged::new(trials.len(), CARDS_PER_PAGE, page).shown;
    let row = |trials: &[ListedTrial]| {
        let mut cards: Vec<_> = trials.iter().map(|listed| card(kit, listed)).collect();
        cards.resize_with(CARDS_PER_ROW, || kit.gap());
        kit.row(cards).into()
    };
    kit.column(8.0, trials[shown].chunks(CARDS_PER_ROW).map(row))
        .into()
}

/// A block whose problems every group has is listed once.
fn list(groups: &[Group]) -> Vec<ListedTrial<'_>> {
    let mut listed = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        for block in &group.blocks {
            let is_shared = groups.iter().all(|other| has_block(other, block));
            if is_shared && index > 0 {
                continue;
            }
            for (number, trial) in (1..).zip(&block.trials) {
                listed.push(ListedTrial {
                    group: (!is_shared).then_some(&group.name),
                    block: &block.name,
                    number,
                    trial,
                });
            }
        }
    }
    listed
}

/// With the same name and problems, whatever its settings are.
fn has_block(group: &Group, wanted: &Block) -> bool {
    let task = |trial: &TrialPlan| trial.task;
    group.blocks.iter().any(|block| {
        block.name == wanted.name
            && block
                .trials
                .iter()
                .map(task)
                .eq(wanted.trials.iter().map(task))
    })
}

fn card<'a>(kit: &Kit<'a, Message>, listed: &ListedTrial) -> Element<'a, Message> {
    let problem = listed.trial.task.hardest();
    let pictures = kit.row([
        board::picture(kit, problem.start(), 96.0, 44.0),
        kit.quiet(14.0, "→").into(),
        board::picture(kit, problem.goal(), 96.0, 44.0),
    ]);
    let lines = [
        kit.text(14.0, title(listed))
            .wrapping(Wrapping::None)
            .into(),
        pictures.spacing(kit.px(6.0)).into(),
        kit.quiet(14.0, caption(listed.trial)).into(),
    ];
    kit.card(kit.column(1.0, lines))
        .width(Fill)
        .clip(true)
        .into()
}

fn title(listed: &ListedTrial) -> String {
    let name = listed
        .trial
        .name
        .clone()
        .unwrap_or(listed.number.to_string());
    match listed.group {
        Some(group) => format!("{group}: {} {name}", listed.block),
        None => format!("{} {name}", listed.block),
    }
}

fn caption(trial: &TrialPlan) -> String {
    let Task::Fixed(problem) = trial.task else {
        return trial.task.to_string();
    };
    let moves = counted(problem.minimum() as usize, "move");
    match trial.settings.mode {
        Mode::Play => format!("minimum {moves}"),
        mode @ (Mode::Demo | Mode::Follow) => format!("{mode}, {moves}"),
    }
}
