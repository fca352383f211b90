//! The design: each block's problems, limits and conditions, and the order of the blocks.

use std::collections::BTreeSet;

use super::conditions;
use super::variants::{Run, range, said_of, tell};
use crate::base::english::{counted, plural, series};
use crate::base::time::Micros;
use crate::engine::plan::{Block, Order, Plan, Repeat, Settings, Task, TrialPlan};
use crate::engine::tower::{Problem, Rules};

pub fn sentences(runs: &[Run]) -> Vec<String> {
    let mut names = Vec::new();
    for block in runs
        .iter()
        .flat_map(|run| run.plan)
        .flat_map(|plan| &plan.blocks)
    {
        if !names.contains(&&block.name) && !block.trials.is_empty() {
            names.push(&block.name);
        }
    }
    // What holds for every block is said once.
    let each_condition = |run: Run| {
        let own = names
            .iter()
            .filter(|name| trials_in(run, name).next().is_some());
        BTreeSet::from_iter(own.map(|name| conditions_in(run, name)))
    };
    let are_alike = names.len() > 1 && runs.iter().all(|&run| each_condition(run).len() <= 1);

    let mut sentences = Vec::new();
    for name in &names {
        let own: Vec<Run> = runs
            .iter()
            .copied()
            .filter(|&run| trials_in(run, name).next().is_some())
            .collect();
        sentences.push(said_of(&own, runs, &problems(name, &own)));
        sentences.extend(tell(&own, |run| {
            course(blocks_called(run.own_plan()?, name).next()?)
        }));
        if !are_alike {
            let clause = |run| {
                Some(format!(
                    "this block's trials had {}",
                    conditions_in(run, name)?
                ))
            };
            sentences.extend(tell(&own, clause));
        }
    }
    if are_alike {
        let clause = |run| {
            Some(format!(
                "every block's trials had {}",
                each_condition(run).pop_first()??
            ))
        };
        sentences.extend(tell(runs, clause));
    }
    sentences.extend(tell(runs, order));
    sentences.extend(tell(runs, |run| {
        run.plan
            .is_none()
            .then(|| "the stored design could not be read".into())
    }));
    sentences
}

/// An import may come back to a block.
fn blocks_called<'a>(plan: &'a Plan, name: &str) -> impl Iterator<Item = &'a Block> + Clone {
    plan.blocks.iter().filter(move |block| block.name == name)
}

/// Each problem once, without an import's later tries.
fn trials_in<'a>(run: Run<'a>, name: &str) -> impl Iterator<Item = &'a TrialPlan> {
    let blocks = run
        .plan
        .into_iter()
        .flat_map(move |plan| blocks_called(plan, name));
    let is_first_try =
        |trial: &&TrialPlan| trial.imported.is_none_or(|own| own.try_number.is_none());
    blocks.flat_map(|block| &block.trials).filter(is_first_try)
}

/// All sessions are taken together, since each may have problems of its own.
fn problems(name: &str, runs: &[Run]) -> String {
    let trials = || runs.iter().flat_map(|&run| trials_in(run, name));
    let problems: BTreeSet<Problem> = trials().flat_map(TrialPlan::problems).collect();
    let all_rules: BTreeSet<Rules> = problems.iter().map(|problem| problem.rules()).collect();
    let has_imports = runs.iter().any(|run| run.scores.is_imported());
    let towers: Vec<String> = all_rules
        .into_iter()
        .map(|rules| tower(rules, &problems, has_imports))
        .collect();
    let count = range(runs.iter().map(|&run| trials_in(run, name).count())).unwrap_or_default();
    let blocks = runs
        .iter()
        .flat_map(|run| run.plan)
        .flat_map(|plan| blocks_called(plan, name));
    let up_to = if blocks.clone().any(may_end_early) {
        "up to "
    } else {
        ""
    };
    let kind = if blocks.clone().all(|block| block.practice) {
        "practice block"
    } else {
        "block"
    };
    let minima = range(problems.iter().map(|problem| problem.minimum())).unwrap_or_default();
    let mut clause = format!(
        "the {kind} “{name}” had {up_to}{} of {}, with a minimum of {}",
        with_noun(&count, "problem"),
        series(&towers, "and"),
        with_noun(&minima, "move")
    );
    clause += goals(&problems);
    let set_of =
        |&run: &Run| BTreeSet::from_iter(trials_in(run, name).flat_map(TrialPlan::problems));
    let sets = BTreeSet::from_iter(runs.iter().map(set_of)).len();
    if sets > 1 {
        clause +=
            &format!("; the problems differed between sessions ({sets} different sets were used)");
    }
    if trials().any(|trial| matches!(trial.task, Task::Choose(..))) {
        clause += "; participants chose the number of disks";
    }
    clause
}

fn may_end_early(block: &Block) -> bool {
    let has_rule = block.until_passes.is_some() || block.stop_after_failures.is_some();
    block.trials.len() > 1 && (has_rule || block.time_limit.is_some())
}

/// Where they are all of one kind.
fn goals(problems: &BTreeSet<Problem>) -> &'static str {
    let is_tower = |problem: &Problem| problem.goal().is_tower();
    match Vec::from_iter(BTreeSet::from_iter(problems.iter().map(is_tower)))[..] {
        [true] => " and a tower as the goal",
        [false] => " and a flat goal (pieces on more than one peg)",
        _ => "",
    }
}

fn tower(rules: Rules, problems: &BTreeSet<Problem>, has_imports: bool) -> String {
    let own = problems.iter().filter(|problem| problem.rules() == rules);
    let pieces = range(own.map(|problem| problem.pieces())).unwrap_or_default();
    let pieces = with_noun(&pieces, rules.puzzle().noun());
    match rules {
        Rules::Hanoi(pegs) => format!("the Tower of Hanoi ({pieces}, {pegs} pegs)"),
        Rules::London(capacities) => {
            // An import's capacities may have been inferred.
            let pegs = if has_imports {
                "scored assuming pegs"
            } else {
                "pegs"
            };
            let held = series(capacities.each(), "and");
            format!("the Tower of London ({pieces}, {pegs} that held {held})")
        }
    }
}

fn with_noun(range: &str, noun: &str) -> String {
    format!("{range} {}", plural(noun, range != "1"))
}

/// How the block goes through its problems.
fn course(block: &Block) -> Option<String> {
    let mut parts = Vec::new();
    if block.trials.len() > 1 {
        parts.push(match block.order {
            Order::Fixed => "in a fixed order".to_owned(),
            Order::Random => "in random order".to_owned(),
        });
    }
    match block.repeat {
        Repeat::Ask => parts.push("as often as the participant wished".into()),
        Repeat::Times(times @ 2..) => parts.push(format!("up to {times} times")),
        Repeat::Times(_) => {}
    }
    let in_a_row = |count: u32, verb| {
        format!(
            "until {} in a row had been {verb}",
            counted(count as usize, "problem")
        )
    };
    parts.extend(block.until_passes.map(|count| in_a_row(count, "passed")));
    parts.extend(
        block
            .stop_after_failures
            .map(|count| in_a_row(count, "failed")),
    );
    parts.extend(
        block
            .time_limit
            .map(|limit| format!("for at most {} s", limit.as_s())),
    );
    if block.wait_for_scanner {
        parts.push("starting at a scanner pulse".into());
    }
    if block.rest > Micros::ZERO {
        parts.push(format!("with a rest of {} s afterwards", block.rest.as_s()));
    }
    (!parts.is_empty()).then(|| format!("this block was run {}", parts.join(", ")))
}

fn conditions_in(run: Run, name: &str) -> Option<String> {
    let settings: Vec<&Settings> = trials_in(run, name).map(|trial| &trial.settings).collect();
    conditions::of(&settings, run.scores.is_imported())
}

fn order(run: Run) -> Option<String> {
    let blocks = run
        .plan?
        .blocks
        .iter()
        .filter(|block| !block.trials.is_empty());
    // Practice keeps its place.
    let can_move = blocks.clone().filter(|block| !block.practice).count() > 1;
    let mut names: Vec<String> = blocks.map(|block| format!("“{}”", block.name)).collect();
    // An import's block is two if only some of it is practice.
    names.dedup();
    if names.len() < 2 {
        return None;
    }
    Some(match run.scores.header.latin_row.filter(|_| can_move) {
        Some(_) => "the order of blocks was counterbalanced by a Latin square".to_owned(),
        None => format!("the blocks came in the order {}", names.join(", ")),
    })
}
