//! The Methods sentences about the design: each block's problems, limits and conditions, and the
//! order of the blocks.

use std::collections::BTreeSet;

use super::conditions;
use super::numbers::range;
use super::variants::{PlannedSession, describe_variants, sentence_about};
use crate::base::english::{plural, series};
use crate::engine::plan::{Block, Order, Plan, Settings, Task, TrialPlan};
use crate::engine::tower::{Problem, Rules};
use crate::study::describe;

pub fn sentences(sessions: &[PlannedSession]) -> Vec<String> {
    let mut names = Vec::new();
    for block in sessions
        .iter()
        .flat_map(|session| session.plan)
        .flat_map(|plan| &plan.blocks)
    {
        if !names.contains(&&block.name) && !block.trials.is_empty() {
            names.push(&block.name);
        }
    }
    // If all blocks have the same conditions, the conditions are stated only once.
    let each_condition = |session: PlannedSession| {
        let played = names
            .iter()
            .filter(|name| trials_in(session, name).next().is_some());
        BTreeSet::from_iter(played.map(|name| conditions_in(session, name)))
    };
    let are_alike = names.len() > 1
        && sessions
            .iter()
            .all(|&session| each_condition(session).len() <= 1);

    let mut sentences = Vec::new();
    for name in &names {
        let with_block: Vec<PlannedSession> = sessions
            .iter()
            .copied()
            .filter(|&session| trials_in(session, name).next().is_some())
            .collect();
        sentences.push(sentence_about(
            &with_block,
            sessions,
            &problems(name, &with_block),
        ));
        sentences.extend(describe_variants(&with_block, |session| {
            procedure(blocks_called(session.known_plan()?, name).next()?)
        }));
        if !are_alike {
            let clause = |session| {
                Some(format!(
                    "this block's trials had {}",
                    conditions_in(session, name)?
                ))
            };
            sentences.extend(describe_variants(&with_block, clause));
        }
    }
    if are_alike {
        let clause = |session| {
            Some(format!(
                "every block's trials had {}",
                each_condition(session).pop_first()??
            ))
        };
        sentences.extend(describe_variants(sessions, clause));
    }
    sentences.extend(describe_variants(sessions, order));
    sentences.extend(describe_variants(sessions, |session| {
        session
            .plan
            .is_none()
            .then(|| "the stored design could not be read".into())
    }));
    sentences
}

/// Returns the blocks of a plan that have this name. An imported session can have several, if it
/// left a block and came back to it.
fn blocks_called<'a>(plan: &'a Plan, name: &str) -> impl Iterator<Item = &'a Block> + Clone {
    plan.blocks.iter().filter(move |block| block.name == name)
}

/// Returns the planned trials of a block, one for each problem. An imported session's later tries
/// at a problem are left out.
fn trials_in<'a>(session: PlannedSession<'a>, name: &str) -> impl Iterator<Item = &'a TrialPlan> {
    let blocks = session
        .plan
        .into_iter()
        .flat_map(move |plan| blocks_called(plan, name));
    let is_first_try = |trial: &&TrialPlan| {
        trial
            .imported
            .is_none_or(|imported| imported.try_number.is_none())
    };
    blocks.flat_map(|block| &block.trials).filter(is_first_try)
}

/// Describes a block's problems. All sessions are described together, because each session may have
/// been given different problems.
fn problems(name: &str, sessions: &[PlannedSession]) -> String {
    let trials = || {
        sessions
            .iter()
            .flat_map(|&session| trials_in(session, name))
    };
    let problems: BTreeSet<Problem> = trials().flat_map(TrialPlan::problems).collect();
    let all_rules: BTreeSet<Rules> = problems.iter().map(|problem| problem.rules()).collect();
    let has_imports = sessions.iter().any(|session| session.scores.is_imported());
    let towers: Vec<String> = all_rules
        .into_iter()
        .map(|rules| tower(rules, &problems, has_imports))
        .collect();
    let count = range(
        sessions
            .iter()
            .map(|&session| trials_in(session, name).count()),
    )
    .unwrap_or_default();
    let blocks = sessions
        .iter()
        .flat_map(|session| session.plan)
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
    let set_of = |&session: &PlannedSession| {
        BTreeSet::from_iter(trials_in(session, name).flat_map(TrialPlan::problems))
    };
    let sets = BTreeSet::from_iter(sessions.iter().map(set_of)).len();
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

/// Says whether the goals were towers or flat, or nothing if there were goals of both kinds.
fn goals(problems: &BTreeSet<Problem>) -> &'static str {
    let is_tower = |problem: &Problem| problem.goal().is_tower();
    match Vec::from_iter(BTreeSet::from_iter(problems.iter().map(is_tower)))[..] {
        [true] => " and a tower as the goal",
        [false] => " and a flat goal (pieces on more than one peg)",
        _ => "",
    }
}

fn tower(rules: Rules, problems: &BTreeSet<Problem>, has_imports: bool) -> String {
    let with_rules = problems.iter().filter(|problem| problem.rules() == rules);
    let pieces = range(with_rules.map(|problem| problem.pieces())).unwrap_or_default();
    let pieces = with_noun(&pieces, rules.puzzle().noun());
    match rules {
        Rules::Hanoi(pegs) => format!("the Tower of Hanoi ({pieces}, {pegs} pegs)"),
        Rules::London(capacities) => {
            // The capacities of imported problems may have been inferred, so they are not stated as
            // fact.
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

/// Describes how a block goes through its problems: their order, repeats, stopping rules and time
/// limit, and any wait before or after.
fn procedure(block: &Block) -> Option<String> {
    let mut parts = Vec::new();
    if block.trials.len() > 1 {
        parts.push(match block.order {
            Order::Fixed => "in a fixed order".to_owned(),
            Order::Random => "in random order".to_owned(),
        });
    }
    parts.extend(describe::procedure(block));
    parts.extend(describe::rest(block));
    (!parts.is_empty()).then(|| format!("this block was run {}", parts.join(", ")))
}

fn conditions_in(session: PlannedSession, name: &str) -> Option<String> {
    let settings: Vec<&Settings> = trials_in(session, name)
        .map(|trial| &trial.settings)
        .collect();
    conditions::of(&settings, session.scores.is_imported())
}

fn order(session: PlannedSession) -> Option<String> {
    let blocks = session
        .plan?
        .blocks
        .iter()
        .filter(|block| !block.trials.is_empty());
    // A Latin square does not move practice blocks, so it has an effect only if there are several
    // other blocks.
    let can_move = blocks.clone().filter(|block| !block.practice).count() > 1;
    let mut names: Vec<String> = blocks.map(|block| format!("“{}”", block.name)).collect();
    // An imported block is stored as two blocks of the same name if only some of its trials are
    // practice.
    names.dedup();
    if names.len() < 2 {
        return None;
    }
    let header = &session.scores.header;
    Some(match header.latin_row.filter(|_| can_move) {
        Some(_) if header.assigned_at_random => {
            "the order of blocks was a row of a Latin square".to_owned()
        }
        Some(_) => "the order of blocks was counterbalanced by a Latin square".to_owned(),
        None => format!("the blocks came in the order {}", names.join(", ")),
    })
}
