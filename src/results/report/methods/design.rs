//! Puts one session's plan into the clauses that the Methods are made of.

use std::collections::{BTreeMap, BTreeSet};

use super::{conditions, questions};
use crate::base::english::series;
use crate::engine::plan::{Block, Control, Mode, Order, Plan, Repeat, Settings, Task, TrialPlan};
use crate::engine::session::event::{Header, Origin};
use crate::engine::tower::Problem;
use crate::study::describe;

/// A session's plan in words. An imported session's plan has this program's defaults in place of the
/// other program's settings, which are not known, so nothing is said of those.
pub struct Design {
    /// The blocks that have trials.
    pub blocks: Vec<BlockDesign>,
    pub order: Option<String>,
    pub controls: Option<String>,
    pub animation: Option<&'static str>,
    pub questions: Vec<String>,
}

/// All the blocks of a plan that have one name. An imported session can have several, if it left a
/// block and came back to it.
pub struct BlockDesign {
    pub name: String,
    pub is_practice: bool,
    pub may_end_early: bool,
    pub has_choice_of_disks: bool,
    pub trial_count: usize,
    /// Each problem that the block can show, with its minimum.
    pub problems: BTreeMap<Problem, u32>,
    pub procedure: Option<String>,
    pub conditions: Option<String>,
}

impl Design {
    pub fn of(plan: &Plan, header: &Header) -> Design {
        let is_imported = header.origin == Origin::Imported;
        let played = Vec::from_iter(plan.blocks.iter().filter(|block| !block.trials.is_empty()));
        let mut blocks: Vec<BlockDesign> = Vec::new();
        for block in &played {
            if blocks.iter().all(|known| known.name != block.name) {
                let namesakes = played
                    .iter()
                    .copied()
                    .filter(|other| other.name == block.name);
                blocks.push(BlockDesign::of(&Vec::from_iter(namesakes), is_imported));
            }
        }
        let trials = played.iter().flat_map(|block| &block.trials);
        let known_settings =
            Vec::from_iter(trials.filter(|_| !is_imported).map(|trial| &trial.settings));
        Design {
            blocks,
            order: order(&played, header),
            controls: controls(&known_settings),
            animation: animation(plan, &known_settings),
            questions: questions::clauses(plan),
        }
    }

    pub fn block(&self, name: &str) -> Option<&BlockDesign> {
        self.blocks.iter().find(|block| block.name == name)
    }
}

impl BlockDesign {
    fn of(blocks: &[&Block], is_imported: bool) -> BlockDesign {
        let is_first_try = |trial: &&TrialPlan| {
            trial
                .imported
                .is_none_or(|imported| imported.try_number.is_none())
        };
        let trials = Vec::from_iter(
            blocks
                .iter()
                .flat_map(|block| &block.trials)
                .filter(is_first_try),
        );
        let settings = Vec::from_iter(trials.iter().map(|trial| &trial.settings));
        let problems = trials.iter().flat_map(|trial| trial.problems());
        BlockDesign {
            name: blocks[0].name.clone(),
            is_practice: blocks.iter().all(|block| block.practice),
            may_end_early: blocks.iter().any(|block| may_end_early(block)),
            has_choice_of_disks: trials
                .iter()
                .any(|trial| matches!(trial.task, Task::Choose(..))),
            trial_count: trials.len(),
            problems: problems
                .map(|problem| (problem, problem.minimum()))
                .collect(),
            procedure: procedure(blocks[0]).filter(|_| !is_imported),
            conditions: conditions::of(&settings, is_imported),
        }
    }
}

fn may_end_early(block: &Block) -> bool {
    let has_rule = block.until_passes.is_some() || block.stop_after_failures.is_some();
    block.trials.len() > 1 && (has_rule || block.time_limit.is_some())
}

/// Describes how a block draws and goes through its problems: their order, repeats, stopping rules and time
/// limit, and any wait before or after.
fn procedure(block: &Block) -> Option<String> {
    let mut clauses = Vec::new();
    if let Some(listed) = block.sampled_from {
        clauses.push(format!(
            "its problems were drawn for each session from a list of {listed}, evenly over their \
             minimum numbers of moves"
        ));
    }
    if block.is_matched {
        clauses.push(
            "its parallel forms were matched on minimum moves and on the difficulty that a model of \
             adults' moves predicts"
                .to_owned(),
        );
    }
    if block.trials.len() > 1 {
        clauses.push(match block.order {
            Order::Fixed => "its problems came in a fixed order".to_owned(),
            Order::Random => "its problems came in random order".to_owned(),
        });
    }
    let mut phrases = describe::procedure(block);
    phrases.extend(describe::rest(block));
    if !phrases.is_empty() {
        let verb = if block.repeat == Repeat::Ask {
            "was"
        } else {
            "was run"
        };
        clauses.push(format!("the block {verb} {}", phrases.join(", ")));
    }
    (!clauses.is_empty()).then(|| clauses.join(", and "))
}

fn order(blocks: &[&Block], header: &Header) -> Option<String> {
    // A Latin square does not move practice blocks, so it has an effect only if there are several
    // other blocks.
    let can_move = blocks.iter().filter(|block| !block.practice).count() > 1;
    let mut names: Vec<String> = blocks
        .iter()
        .map(|block| format!("“{}”", block.name))
        .collect();
    // An imported block is stored as two blocks of the same name if only some of its trials are
    // practice.
    names.dedup();
    if names.len() < 2 {
        return None;
    }
    Some(match header.latin_row.filter(|_| can_move) {
        Some(_) if header.assigned_at_random => {
            "the order of blocks was a row of a Latin square".to_owned()
        }
        Some(_) => "the order of blocks was counterbalanced by a Latin square".to_owned(),
        None => format!("the blocks came in the order {}", names.join(", ")),
    })
}

fn controls(settings: &[&Settings]) -> Option<String> {
    let word = |control: &Control| match control {
        Control::Drag => "dragging",
        Control::Click => "clicking",
        Control::Keys => "keys",
    };
    let ways = |trial: &&Settings| series(&Vec::from_iter(trial.input.iter().map(word)), "or");
    let moved = settings.iter().filter(|trial| trial.mode.has_own_moves());
    let ways = Vec::from_iter(BTreeSet::from_iter(moved.map(ways)));
    (!ways.is_empty()).then(|| {
        format!(
            "pieces could be moved by {}",
            ways.join(", and in other trials by ")
        )
    })
}

fn animation(plan: &Plan, settings: &[&Settings]) -> Option<&'static str> {
    let usual = &plan.setup.appearance;
    let is_animated = |trial: &&Settings| trial.appearance.as_ref().unwrap_or(usual).animation;
    let with_moves = settings.iter().filter(|trial| trial.mode != Mode::Count);
    match Vec::from_iter(BTreeSet::from_iter(with_moves.map(is_animated)))[..] {
        [] => None,
        [true] => Some("moves were animated"),
        [false] => Some("moves were not animated"),
        _ => Some("moves were animated in some trials only"),
    }
}
