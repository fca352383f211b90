//! Tests that an edit changes no more of the design than was asked for.

use std::path::Path;

use super::{at, changed, typing};
use crate::data::preview::Glimpse;
use crate::engine::blueprint::StudyBlock;
use crate::engine::tower::Rules;
use crate::study::draft::{Check, Draft, DraftChange, Focus};
use crate::study::{Fault, Protocol, Role};
use crate::testing::protocol;

const REPLACED: &str = "
block = [{ name = 'test', trials.disks = 4 }, { trials.disks = 2 }]
group = [
    { name = 'hard', blocks = ['block2', 'test'] },
    { name = 'easy', block = { name = 'test', trials.disks = 3 } },
    { name = 'brief', blocks = 'test' },
]";

/// Describes each group's blocks by their names and numbers of disks.
fn design(draft: &Draft) -> Vec<String> {
    let study = protocol(draft.text()).unwrap();
    let describe =
        |block: &StudyBlock| format!("{} {}", block.name, block.trials[0].hardest().pieces());
    let groups = study.groups.iter();
    groups
        .map(|group| Vec::from_iter(group.blocks.iter().map(describe)).join(", "))
        .collect()
}

#[test]
fn a_blocks_new_name_carries_to_its_replacements_and_to_the_lists_that_name_it() {
    for path in ["block 0 name", "group 1 block 0 name"] {
        let retyped = ["", "T", "Test"].map(|text| typing(path, text));
        assert_eq!(
            design(&changed(REPLACED, &retyped)),
            ["block2 2, Test 4", "Test 3, block2 2", "Test 4"]
        );
    }
    let named = changed(REPLACED, &[typing("block 1 name", "short")]);
    assert_eq!(design(&named)[0], "short 2, test 4");
}

#[test]
fn a_groups_own_block_gives_way_to_a_shared_one_that_takes_its_name() {
    let study = "block = { name = 'test', trials.disks = 4 }
                 group = { name = 'a', blocks = ['extra', 'test'], block = { name = 'extra', trials.disks = 1 } }";
    assert_eq!(
        design(&changed(study, &[typing("block 0 name", "extra")])),
        ["extra2 1, extra 4"]
    );
}

#[test]
fn a_renamed_block_of_a_study_with_data_keeps_its_generated_problems() {
    let mut draft =
        Draft::new("visits = 2\n[[block]]\ngenerate = { count = 4, disks = 4, fresh = true }");
    draft.groups_with_data = vec![String::new()];
    let problems = |draft: &Draft| problems_at(draft.text(), 2);
    let before = problems(&draft);
    draft.change(&typing("block 0 name", "main")).unwrap();
    assert_eq!(problems(&draft), before);
}

#[test]
fn a_block_that_goes_by_its_number_keeps_that_name_when_it_is_moved() {
    let moved = changed(REPLACED, &[DraftChange::MoveUp(at("block 1"))]);
    assert_eq!(design(&moved)[0], "block2 2, test 4");

    let mut with_data = Draft::new("block = [{ trials.disks = 1 }, { trials.disks = 2 }]");
    with_data.groups_with_data = vec![String::new()];
    with_data
        .change(&DraftChange::MoveUp(at("block 1")))
        .unwrap();
    assert_eq!(design(&with_data), ["block2 2, block1 1"]);
}

#[test]
fn a_reworded_choice_stays_missing_and_right() {
    let study = "block.questions = { name = 'q', choices = ['a', 'b', 'c'], values = [1, 2], \
                 missing = ['c'], correct = 'b' }";
    let draft = changed(
        study,
        &[typing("block 0 questions 0 choices", "a\nB\nunsure")],
    );
    let question = &protocol(draft.text()).unwrap().groups[0].blocks[0].questions[0];
    assert_eq!(question.form.codes(), [Some(1.0), Some(2.0), None]);
    assert_eq!(question.correct, Some(vec!["B".to_owned()]));
}

#[test]
fn a_group_that_has_data_keeps_its_old_name_among_its_earlier_ones() {
    let mut draft = Draft::new(REPLACED);
    draft.groups_with_data = vec!["Hard".into()];
    let mut rename = |path, name| {
        draft.select(&at(""));
        draft.change(&typing(path, name)).unwrap();
        let groups = protocol(draft.text()).unwrap().blueprint.groups.into_iter();
        Vec::from_iter(groups.map(|group| group.formerly.join(" ")))
    };
    assert_eq!(rename("group 0 name", "long"), ["hard", "", ""]);
    assert_eq!(rename("group 0 name", "longer"), ["hard", "", ""]);
    assert_eq!(rename("group 1 name", "simple"), ["hard", "", ""]);
    assert_eq!(rename("group 0 name", "hard"), ["", "", ""]);
}

#[test]
fn another_source_of_trials_keeps_the_puzzle() {
    let boards = "start = 'RG/B/0', goal = 'R/B/G'";
    let studies = [
        format!("settings.puzzle = 'london'\n[[block]]\ntrials = {{ {boards} }}"),
        format!("[[block]]\ntrials = [{{ puzzle = 'london', {boards} }}]"),
    ];
    let steps = ["block 0 generate", "block 0 trials"].map(|key| DraftChange::UseSource(at(key)));
    for study in studies {
        for count in 1..=steps.len() {
            let draft = changed(&study, &steps[..count]);
            let problem = protocol(draft.text()).unwrap().groups[0].blocks[0].trials[0].hardest();
            assert!(matches!(problem.rules(), Rules::London(_)));
            assert_eq!(problem.pieces(), 3, "{}", draft.text());
        }
    }
}

#[test]
fn each_visit_of_a_fresh_block_shows_its_own_problems() {
    let study = "visits = 2\nblock.generate = { count = 4, disks = 3, fresh = true }";
    let [first, second] = [1, 2].map(|visit| problems_at(study, visit));
    assert_eq!(first.len(), 4);
    assert!(first.iter().all(|problem| !second.contains(problem)));
}

#[test]
fn a_character_that_cannot_be_drawn_is_a_fault_at_its_page() {
    let study = "consent = ['Fine.', { text = 'Not ☃' }]\nblock.trials.disks = 1";
    let without_snowman = |protocol: &Protocol| {
        let location = protocol.source.location_of('☃');
        let message = "no font".to_owned();
        vec![Fault { location, message }]
    };
    let check = Check::of(study, Path::new("s.toml"), without_snowman);
    assert!(check.protocol.is_none());
    assert_eq!(check.messages[0].address, at("consent 1 text"));
    assert!(check.messages[0].is_fault);
}

#[test]
fn a_block_with_no_name_never_moves_into_the_name_of_another() {
    let text = "block = [{ trials.disks = 1 }, { name = 'block2', trials.disks = 2 }]";
    let draft = changed(text, &[DraftChange::Duplicate(at("block 0"))]);
    assert_eq!(design(&draft), ["block1 1, block3 1, block2 2"]);
}

/// The problems that the live preview lists for the first block.
fn problems_at(text: &str, visit: u32) -> Vec<crate::engine::tower::Problem> {
    let role = Role { group: 0, visit };
    let glimpse = Glimpse::of(&protocol(text).unwrap(), &Focus::BOARD, role).unwrap();
    Vec::from_iter(glimpse.trials.iter().map(|trial| trial.hardest()))
}
