//! The Methods sentences about the design: each block's problems, limits and conditions, and the
//! order of the blocks.

use std::collections::{BTreeMap, BTreeSet};

use super::design::BlockDesign;
use super::numbers::range;
use super::variants::{DescribedSession, describe_variants, sentence_about};
use crate::base::english::{plural, series};
use crate::engine::tower::{Problem, Puzzle, Rules};

pub fn sentences(sessions: &[DescribedSession]) -> Vec<String> {
    let designs = sessions.iter().filter_map(|session| session.design());
    let mut names = Vec::new();
    let mut puzzles = BTreeSet::new();
    for block in designs.flat_map(|design| &design.blocks) {
        puzzles.extend(
            block
                .problems
                .keys()
                .map(|problem| problem.rules().puzzle()),
        );
        if !names.contains(&&block.name) {
            names.push(&block.name);
        }
    }
    // If all blocks have the same conditions, the conditions are stated only once.
    let each_condition = |session: DescribedSession| {
        let blocks = session
            .design()
            .into_iter()
            .flat_map(|design| &design.blocks);
        BTreeSet::from_iter(blocks.map(|block| block.conditions.clone()))
    };
    let are_alike = names.len() > 1
        && sessions
            .iter()
            .all(|&session| each_condition(session).len() <= 1);

    let mut sentences = Vec::from_iter(puzzles.into_iter().map(rules_of).map(String::from));
    for name in names {
        let with_block = Vec::from_iter(
            sessions
                .iter()
                .copied()
                .filter(|&session| block_of(session, name).is_some()),
        );
        sentences.push(sentence_about(
            &with_block,
            sessions,
            &problems(name, &with_block),
        ));
        sentences.extend(describe_variants(&with_block, |session| {
            block_of(session, name)?.procedure.clone()
        }));
        if !are_alike {
            sentences.extend(describe_variants(&with_block, |session| {
                let conditions = block_of(session, name)?.conditions.as_ref()?;
                Some(format!("this block's trials had {conditions}"))
            }));
        }
    }
    if are_alike {
        sentences.extend(describe_variants(sessions, |session| {
            let conditions = each_condition(session).pop_first()??;
            Some(format!("every block's trials had {conditions}"))
        }));
    }
    sentences.extend(describe_variants(sessions, |session| {
        match session.design() {
            Some(design) => design.order.clone(),
            None => Some("the stored design could not be read".to_owned()),
        }
    }));
    sentences
}

fn rules_of(puzzle: Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Hanoi => {
            "In the Tower of Hanoi, disks are moved between pegs, one at a time, until they match a \
             goal, and no disk may be put on a smaller one."
        }
        Puzzle::London => {
            "In the Tower of London, balls are moved between pegs, one at a time, until they match a \
             goal, and each peg holds a limited number of balls."
        }
    }
}

fn block_of<'a>(session: DescribedSession<'a>, name: &str) -> Option<&'a BlockDesign> {
    session.design()?.block(name)
}

/// Describes a block's problems. All sessions are described together, because each session may have
/// been given different problems.
fn problems(name: &str, sessions: &[DescribedSession]) -> String {
    let blocks = Vec::from_iter(
        sessions
            .iter()
            .filter_map(|&session| block_of(session, name)),
    );
    let minima = BTreeMap::from_iter(blocks.iter().flat_map(|block| block.problems.clone()));
    let problems = BTreeSet::from_iter(minima.keys().copied());
    let all_rules: BTreeSet<Rules> = problems.iter().map(|problem| problem.rules()).collect();
    let has_imports = sessions.iter().any(|session| session.result.is_imported());
    let towers = Vec::from_iter(
        all_rules
            .into_iter()
            .map(|rules| tower(rules, &problems, has_imports)),
    );
    let count = range(blocks.iter().map(|block| block.trial_count)).unwrap_or_default();
    let up_to = if blocks.iter().any(|block| block.may_end_early) {
        "up to "
    } else {
        ""
    };
    let kind = if blocks.iter().all(|block| block.is_practice) {
        "practice block"
    } else {
        "block"
    };
    let minima = range(minima.into_values()).unwrap_or_default();
    let mut clause = format!(
        "the {kind} “{name}” had {up_to}{} of {}, with a minimum of {}",
        with_noun(&count, "problem"),
        series(&towers, "and"),
        with_noun(&minima, "move")
    );
    clause += goals(&problems);
    let sets = BTreeSet::from_iter(blocks.iter().map(|block| &block.problems)).len();
    if sets > 1 {
        clause += &format!(
            ". Its problems differed between sessions, and {} were used in all",
            problems.len()
        );
    }
    if blocks.iter().any(|block| block.has_choice_of_disks) {
        clause += ". Participants chose the number of disks from that range";
    }
    clause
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
