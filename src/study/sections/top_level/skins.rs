//! Checks that each trial's skin, pictures, balls and text of the rules suit its puzzle.

use std::collections::BTreeMap;

use crate::base::english::counted;
use crate::engine::blueprint::Group;
use crate::engine::language::Phrase;
use crate::engine::plan::{Setup, Skin, TrialPlan};
use crate::engine::tower::{Puzzle, ball_letter};
use crate::study::reader::Entries;

pub fn check(top: Entries, setup: &Setup, groups: &[Group]) {
    let trials: Vec<&TrialPlan> = groups.iter().flat_map(Group::trials).collect();
    for trial in &trials {
        if let Some(message) = why_skin_does_not_suit(trial) {
            top.faults.add(top.place_within("skin"), message);
        }
        check_balls(top, trial);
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

/// Checks that each of a trial's balls has a look of its own.
fn check_balls(top: Entries, trial: &TrialPlan) {
    let Some(appearance) = &trial.settings.appearance else {
        return;
    };
    if trial.settings.puzzle != Puzzle::London || appearance.skin == Skin::Pictures {
        return;
    }
    let balls = trial.hardest().pieces();
    let letter_count = appearance.ball_letters.as_ref().map_or(0, Vec::len);
    for (key, listed) in [
        ("ball_colours", appearance.ball_colours.len()),
        ("ball_letters", letter_count),
    ] {
        if (1..balls.into()).contains(&listed) {
            let message = format!("`{key}` lists {listed}, but a problem has {balls} balls");
            return top.faults.add(top.place_within(key), message);
        }
    }
    let look = |ball| {
        (
            appearance.colour_of(Puzzle::London, ball),
            appearance.letter_on(ball),
        )
    };
    let key = if letter_count > 0 || appearance.ball_colours.is_empty() {
        "ball_letters"
    } else {
        "ball_colours"
    };
    for ball in 1..=balls {
        if (1..ball).any(|other| look(other) == look(ball)) {
            let message =
                "two balls have the same colour and letter, so nobody could tell them apart";
            return top.faults.add(top.place_within(key), message);
        }
        let is_its_letter =
            |other: &u8| appearance.letter_on(ball) == Some(ball_letter(*other).into());
        if let Some(other) = (1..=balls)
            .find(is_its_letter)
            .filter(|&other| other != ball)
        {
            let message = format!(
                "ball {ball} shows the letter {}, but written boards and the data call it {}, and use \
                 {0} for ball {other}. List the balls in another order if the letters should agree",
                ball_letter(other),
                ball_letter(ball)
            );
            top.faults.warn(top.place_within(key), message);
        }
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
