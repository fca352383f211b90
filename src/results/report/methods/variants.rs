//! Says one thing of many sessions, and who differs in it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use crate::base::english::{counted, plural, sentence, series};
use crate::engine::measure::Scores;
use crate::engine::plan::Plan;
use crate::results::report::study::Study;

/// The rarer ones are only counted.
const MAX_VARIANTS: usize = 8;

/// A session as it was planned and as it went.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub scores: &'a Scores,
    pub plan: Option<&'a Plan>,
}

impl<'a> Run<'a> {
    pub fn all(study: &Study<'a>) -> Vec<Run<'a>> {
        let run = |(scores, plan): (_, &'a Option<Plan>)| Run {
            scores,
            plan: plan.as_ref(),
        };
        study.sessions.iter().zip(study.plans).map(run).collect()
    }

    /// An import's plan has our defaults, where the other program's settings are not known.
    pub fn own_plan(self) -> Option<&'a Plan> {
        self.plan.filter(|_| !self.scores.is_imported())
    }
}

/// A sentence for each different clause. Unless it holds for all, it says for which sessions.
pub fn tell<'a>(runs: &[Run<'a>], clause_of: impl Fn(Run<'a>) -> Option<String>) -> Vec<String> {
    let mut variants: Vec<(String, Vec<Run>)> = Vec::new();
    for &run in runs {
        let Some(clause) = clause_of(run) else {
            continue;
        };
        match variants.iter_mut().find(|(known, _)| *known == clause) {
            Some((_, alike)) => alike.push(run),
            None => variants.push((clause, vec![run])),
        }
    }
    variants.sort_by_cached_key(|(_, alike)| (Reverse(alike.len()), scope(alike, runs)));
    let rare = variants.split_off(variants.len().min(MAX_VARIANTS));

    let mut sentences = Vec::new();
    for (clause, alike) in variants {
        sentences.push(said_of(&alike, runs, &clause));
    }
    let others: usize = rare.iter().map(|(_, alike)| alike.len()).sum();
    if others > 0 {
        sentences.push(format!(
            "Further variations, which are not listed here, occurred in {}.",
            counted(others, "session")
        ));
    }
    sentences
}

/// The clause as a sentence, which names the sessions that it holds for unless they are all.
pub fn said_of(some: &[Run], all: &[Run], clause: &str) -> String {
    match scope(some, all) {
        Some(scope) => format!("{scope}, {clause}."),
        None => format!("{}.", sentence(clause)),
    }
}

/// Names some of the sessions: by their groups or their visit where that is exact. `None` for all.
fn scope(some: &[Run], all: &[Run]) -> Option<String> {
    if some.len() == all.len() {
        return None;
    }
    let groups: BTreeSet<&str> = some
        .iter()
        .map(|run| run.scores.header.group.as_str())
        .collect();
    let visits: BTreeSet<u32> = some.iter().map(|run| run.scores.header.visit).collect();
    let is_in_groups = |run: &&Run| groups.contains(run.scores.header.group.as_str());
    let is_at_visits = |run: &&Run| visits.contains(&run.scores.header.visit);
    let named = |noun: &str, names: Vec<String>| {
        format!(
            "{} {}",
            plural(noun, names.len() > 1),
            series(&names, "and")
        )
    };
    let of_groups = named(
        "the group",
        groups.iter().map(ToString::to_string).collect(),
    );
    let of_visits = named("visit", visits.iter().map(ToString::to_string).collect());
    let have_names = !groups.contains("");
    Some(
        if have_names && all.iter().filter(is_in_groups).count() == some.len() {
            format!("In {of_groups}")
        } else if all.iter().filter(is_at_visits).count() == some.len() {
            format!("At {of_visits}")
        } else if have_names
            && all.iter().filter(is_in_groups).filter(is_at_visits).count() == some.len()
        {
            format!("In {of_groups} at {of_visits}")
        } else {
            format!("In {} of the {} sessions", some.len(), all.len())
        },
    )
}

/// "3", or "3 to 5". `None` if there are no values.
pub fn range<T: PartialOrd + Display + Copy>(
    values: impl IntoIterator<Item = T>,
) -> Option<String> {
    let mut values = values.into_iter();
    let mut least = values.next()?;
    let mut most = least;
    for value in values {
        if value < least {
            least = value;
        } else if value > most {
            most = value;
        }
    }
    Some(if least == most {
        least.to_string()
    } else {
        format!("{least} to {most}")
    })
}

/// "dragging (80%) and keys (20%)", or only the name if there is one. `None` if there is none.
pub fn shares(names: impl Iterator<Item = &'static str>) -> Option<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let total: usize = counts.values().sum();
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let share = |&(name, count): &(&str, usize)| {
        format!("{name} ({:.1}%)", 100.0 * count as f64 / total as f64)
    };
    match counts[..] {
        [] => None,
        [(only, _)] => Some(only.to_owned()),
        _ => Some(series(&Vec::from_iter(counts.iter().map(share)), "and")),
    }
}
