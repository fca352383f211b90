//! Turns a fact about each session into sentences about all of them, which say which sessions
//! differ.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::design::Design;
use super::facts::SessionFacts;
use crate::base::english::{counted, plural, sentence, series};
use crate::results::analysis::session::SessionResult;

/// The most variants of one fact that get a sentence each. Rarer variants are only counted.
const MAX_VARIANTS: usize = 8;

/// A session's results, with the further facts that the Methods need.
#[derive(Clone, Copy)]
pub struct DescribedSession<'a> {
    pub result: &'a SessionResult,
    pub facts: &'a SessionFacts,
}

impl<'a> DescribedSession<'a> {
    pub fn design(self) -> Option<&'a Design> {
        self.facts.design.as_ref()
    }
}

/// Returns a sentence for each different clause that `clause_of` gives. A sentence says which
/// sessions it is about, unless it is about all of them.
pub fn describe_variants<'a>(
    sessions: &[DescribedSession<'a>],
    clause_of: impl Fn(DescribedSession<'a>) -> Option<String>,
) -> Vec<String> {
    let mut variants: Vec<(String, Vec<DescribedSession>)> = Vec::new();
    for &session in sessions {
        let Some(clause) = clause_of(session) else {
            continue;
        };
        match variants.iter_mut().find(|(known, _)| *known == clause) {
            Some((_, alike)) => alike.push(session),
            None => variants.push((clause, vec![session])),
        }
    }
    variants.sort_by_cached_key(|(_, alike)| (Reverse(alike.len()), scope(alike, sessions)));
    let rare = variants.split_off(variants.len().min(MAX_VARIANTS));

    let mut sentences = Vec::new();
    for (clause, alike) in variants {
        sentences.push(sentence_about(&alike, sessions, &clause));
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

/// Turns a clause into a sentence that says which sessions it is about, unless `some` are all of
/// them.
pub fn sentence_about(some: &[DescribedSession], all: &[DescribedSession], clause: &str) -> String {
    match scope(some, all) {
        Some(scope) => format!("{scope}, {clause}."),
        None => format!("{}.", sentence(clause)),
    }
}

/// Returns words that identify `some` of the sessions: their groups or visits if those pick out
/// exactly these sessions, and otherwise their number. Returns `None` if `some` are all of the
/// sessions.
fn scope(some: &[DescribedSession], all: &[DescribedSession]) -> Option<String> {
    if some.len() == all.len() {
        return None;
    }
    let groups: BTreeSet<&str> = some
        .iter()
        .map(|session| session.result.header.group.as_str())
        .collect();
    let visits: BTreeSet<u32> = some
        .iter()
        .map(|session| session.result.header.visit)
        .collect();
    let is_in_groups =
        |session: &&DescribedSession| groups.contains(session.result.header.group.as_str());
    let is_at_visits = |session: &&DescribedSession| visits.contains(&session.result.header.visit);
    let named = |noun: &str, names: Vec<String>| {
        format!(
            "{} {}",
            plural(noun, names.len() > 1),
            series(&names, "and")
        )
    };
    let of_groups = named(
        "the group",
        groups.iter().map(|name| format!("“{name}”")).collect(),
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
