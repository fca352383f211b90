//! Tests of the defaults that every new study has.

use crate::engine::plan::Mode;
use crate::study::Protocol;
use crate::study::draft::new_study_text;
use crate::study::templates::{self, Template};
use crate::testing::protocol;

fn new_studies() -> impl Iterator<Item = (&'static str, Protocol)> {
    let new = |design: &Template| {
        (
            design.name,
            protocol(&new_study_text(design, "new")).unwrap(),
        )
    };
    templates::ALL.iter().map(new)
}

#[test]
fn nobody_can_be_stuck_in_a_problem() {
    for (name, study) in new_studies() {
        for block in study.groups.iter().flat_map(|group| &group.blocks) {
            for settings in block.trials.iter().map(|trial| &trial.settings) {
                let has_limit = settings.time_limit.or(block.time_limit).is_some()
                    || settings.move_limit.is_some();
                assert!(
                    settings.mode != Mode::Play || settings.give_up || has_limit,
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn every_group_is_told_once_that_the_practice_is_over() {
    let mut told = 0;
    for (name, study) in new_studies() {
        for (group, visit) in study
            .groups
            .iter()
            .flat_map(|group| (1..=study.visits.unwrap_or(1)).map(move |visit| (group, visit)))
        {
            let blocks = Vec::from_iter(group.blocks_in(visit));
            let Some(last) = blocks.iter().rposition(|block| block.practice) else {
                let mut pages = blocks
                    .iter()
                    .flat_map(|block| &block.instructions)
                    .flat_map(|pages| &pages.0);
                assert!(!pages.any(|page| page.text == "{practice_over}"), "{name}");
                continue;
            };
            let page = &blocks[last + 1].instructions.as_ref().expect(name).0[0];
            assert!(
                page.text == "{practice_over}" || page.audio.is_some(),
                "{name}"
            );
            told += 1;
        }
    }
    assert!(told > 15);
}

#[test]
fn a_study_from_scratch_begins_with_an_easy_practice_problem() {
    let study = protocol(&new_study_text(templates::BLANK, "new")).unwrap();
    let first = &study.groups[0].blocks[0];
    assert!(first.practice && first.trials[0].hardest().minimum() <= 3);
    assert_eq!(study.warnings, []);
}
