//! Checks that each trial's skin, pictures and text of the rules suit its puzzle.

use std::collections::BTreeMap;

use crate::base::english::counted;
use crate::engine::blueprint::Group;
use crate::engine::language::Phrase;
use crate::engine::plan::{Setup, Skin, TrialPlan};
use crate::study::reader::Entries;

pub fn check(top: Entries, setup: &Setup, groups: &[Group]) {
    let trials: Vec<&TrialPlan> = groups.iter().flat_map(Group::trials).collect();
    for trial in &trials {
        if let Some(message) = why_skin_does_not_suit(trial) {
            top.faults.add(top.place_within("skin"), message);
        }
    }
    check_pictures_are_shown(top, &trials);
    warn_of_shared_rules(top, setup, &trials);
}

fn why_skin_does_not_suit(trial: &TrialPlan) -> Option<String> {
    let appearance = trial.settings.appearance.as_ref()?;
    let problem = trial.hardest();
    let puzzle = problem.rules().puzzle();
    let pictures = appearance.pictures.len();
    match appearance.skin {
        skin if !skin.suits(puzzle) => Some(format!(
            "the `skin` {skin} shows sizes, and London's balls have none: give its trials \
             appearance = {{ skin = \"disks\" }}"
        )),
        Skin::Pictures if pictures < problem.pieces().into() => Some(format!(
            "the `skin` pictures needs a picture for each of {}, and `pictures` lists {pictures}",
            counted(problem.pieces().into(), puzzle.noun())
        )),
        _ => None,
    }
}

fn check_pictures_are_shown(top: Entries, trials: &[&TrialPlan]) {
    let appearances = || trials.iter().flat_map(|trial| &trial.settings.appearance);
    let are_listed = appearances().any(|own| !own.pictures.is_empty());
    let are_shown = appearances().any(|own| own.skin == Skin::Pictures);
    // Another fault may have removed the trial that the pictures were meant for.
    if are_listed && !are_shown && top.faults.is_empty() {
        let message = "`pictures` would be shown in no trial: they need skin = \"pictures\"";
        top.faults.add(top.place_within("pictures"), message);
    }
}

/// Warns if one custom text of the rules is shown for different puzzles or skins. The custom text
/// replaces the built-in rules of each, and the rules of one are wrong for another.
fn warn_of_shared_rules(top: Entries, setup: &Setup, trials: &[&TrialPlan]) {
    let mut first_vocabularies = BTreeMap::new();
    for trial in trials {
        let nearest = trial.settings.text.get(&Phrase::Rules);
        let Some(wording) = nearest.or(setup.text.get(&Phrase::Rules)) else {
            continue;
        };
        let vocabulary = trial.settings.vocabulary();
        let first = *first_vocabularies
            .entry(wording.forms())
            .or_insert(vocabulary);
        if first != vocabulary {
            let message = format!(
                "the same text of the `rules` is shown for {first} and for {vocabulary}: write each text in its block's \
                 own `text`"
            );
            return top.faults.warn(top.place_within("rules"), message);
        }
    }
}
