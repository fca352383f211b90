//! Tests of what the options and tick boxes of a form do to the study.

use super::at;
use crate::engine::plan::Control as Way;
use crate::study::Protocol;
use crate::study::draft::{Control, Draft, DraftChange, Offer, field};
use crate::testing::protocol;

fn control(draft: &Draft, path: &'static str) -> Control {
    field(draft.document().unwrap(), at(path)).unwrap().control
}

fn offers(draft: &Draft, path: &'static str) -> Vec<Offer> {
    match control(draft, path) {
        Control::TickBox { is_ticked, change } => vec![Offer {
            label: field(draft.document().unwrap(), at(path)).unwrap().label,
            is_chosen: is_ticked,
            change,
        }],
        Control::Options(offers) | Control::TickBoxes(offers) => offers,
        Control::Ordered(rows) => rows.into_iter().map(|(offer, _)| offer).collect(),
        other => panic!("{other:?}"),
    }
}

fn chosen(draft: &Draft, path: &'static str) -> Vec<String> {
    let chosen = offers(draft, path)
        .into_iter()
        .filter(|offer| offer.is_chosen);
    chosen.map(|offer| offer.label).collect()
}

/// Presses a switch, and returns the study as it then is.
fn press(draft: &mut Draft, path: &'static str, label: &str) -> Protocol {
    let offer = offers(draft, path)
        .into_iter()
        .find(|offer| offer.label == label);
    draft.change(&offer.expect(label).change).unwrap();
    protocol(draft.text()).unwrap()
}

const PLAIN: &str = "[[block]]\ntrials = [{ disks = 2 }]\n";

#[test]
fn ticking_a_box_twice_leaves_nothing_in_the_file() {
    let mut draft = Draft::new(PLAIN);
    let study = press(&mut draft, "block 0 hints", "Offer hints");
    assert!(study.groups[0].blocks[0].trials[0].settings.hints);
    press(&mut draft, "block 0 hints", "Offer hints");
    assert_eq!(draft.text(), PLAIN);
}

#[test]
fn a_block_can_tick_a_box_back_against_one_group() {
    let mut draft = Draft::new(&format!("group = {{ name = 'a', hints = true }}\n{PLAIN}"));
    press(&mut draft, "block 0 hints", "Offer hints");
    let study = press(&mut draft, "block 0 hints", "Offer hints");
    assert!(!study.groups[0].blocks[0].trials[0].settings.hints);
}

#[test]
fn the_ways_to_move_are_tick_boxes_of_which_one_stays_ticked() {
    let mut draft = Draft::new(PLAIN);
    assert_eq!(
        chosen(&draft, "settings input"),
        ["Dragging", "Clicking", "Keys"]
    );
    press(&mut draft, "settings input", "Dragging");
    press(&mut draft, "settings input", "Clicking");
    let study = press(&mut draft, "settings input", "Keys");
    assert_eq!(
        study.groups[0].blocks[0].trials[0].settings.input,
        [Way::Keys]
    );
    assert_eq!(chosen(&draft, "block 0 input"), ["Keys"]);
}

#[test]
fn a_blocks_visits_are_ticked_and_all_of_them_are_not_listed() {
    let text = format!("visits = 3\n{PLAIN}{PLAIN}");
    let mut draft = Draft::new(&text);
    let study = press(&mut draft, "block 0 visits", "Visit 2");
    assert_eq!(study.groups[0].blocks[0].visits, Some(vec![1, 3]));
    assert_eq!(chosen(&draft, "block 0 visits"), ["Visit 1", "Visit 3"]);
    press(&mut draft, "block 0 visits", "Visit 2");
    assert_eq!(draft.text(), text);
}

#[test]
fn a_groups_blocks_are_ticked_and_moved() {
    let mut draft = Draft::new(&format!("group.name = 'a'\n{}", PLAIN.repeat(3)));
    press(&mut draft, "group 0 blocks", "block2");
    let Control::Ordered(rows) = control(&draft, "group 0 blocks") else {
        panic!("the blocks have an order");
    };
    draft.change(rows[1].1.as_ref().unwrap()).unwrap();
    let study = protocol(draft.text()).unwrap();
    let names = Vec::from_iter(study.groups[0].blocks.iter().map(|block| &block.name));
    assert_eq!(names, ["block3", "block1"]);
}

#[test]
fn a_correct_answer_is_picked_from_the_choices_even_if_they_are_numbers() {
    let question = "field = { name = 'a', choices = ['3', '1', 'a, \"b\"'] }";
    let mut draft = Draft::new(&format!("{question}\n{PLAIN}"));
    for label in ["1", "a, \"b\""] {
        let study = press(&mut draft, "field 0 correct", label);
        assert_eq!(study.fields[0].correct, Some(vec![label.to_owned()]));
        assert_eq!(chosen(&draft, "field 0 correct"), [label]);
    }
    press(&mut draft, "field 0 type", "Several choices");
    press(&mut draft, "field 0 correct", "3");
    assert_eq!(chosen(&draft, "field 0 correct"), ["3", "a, \"b\""]);
}

#[test]
fn a_question_shows_the_type_that_its_keys_imply_and_drops_those_of_an_earlier_type() {
    let mut draft = Draft::new(&format!(
        "field = {{ name = 'a', choices = ['x', 'y'] }}\n{PLAIN}"
    ));
    assert_eq!(chosen(&draft, "field 0 type"), ["One choice"]);
    press(&mut draft, "field 0 type", "Number");
    assert!(!draft.text().contains("choices"));
}

#[test]
fn examples_follow_a_change_of_puzzle_but_other_problems_are_kept() {
    let mut draft = Draft::new(&format!(
        "{PLAIN}practice = true\n[[block]]\ntrials = [{{ disks = 3 }}]\n"
    ));
    let minima = |study: Protocol| {
        let trials = study.groups[0].trials();
        Vec::from_iter(trials.map(|trial| trial.hardest().minimum()))
    };
    assert_eq!(
        minima(press(&mut draft, "settings puzzle", "Tower of London")),
        [2, 4]
    );
    assert_eq!(
        minima(press(&mut draft, "settings puzzle", "Tower of Hanoi")),
        [3, 7]
    );

    let mut draft = Draft::new("block.trials = [{ start = 'ABC', goal = 'CCA' }, { disks = 5 }]");
    draft
        .change(&DraftChange::Choose(at("settings puzzle"), "london".into()))
        .unwrap();
    assert!(
        draft
            .text()
            .contains("{ start = 'ABC', goal = 'CCA' }, { disks = 5 }")
    );
}

#[test]
fn no_device_is_ticked_while_the_study_decides_which_are_allowed() {
    let mut draft = Draft::new(PLAIN);
    assert_eq!(chosen(&draft, "online devices"), [""; 0]);
    press(&mut draft, "online devices", "Tablet");
    assert_eq!(chosen(&draft, "online devices"), ["Tablet"]);
}

#[test]
fn a_file_with_a_comma_in_its_name_is_one_file() {
    let draft = Draft::new("appearance.pictures = ['red, big.png']");
    let Control::Files(files) = control(&draft, "appearance pictures") else {
        panic!("the pictures are files");
    };
    assert_eq!(files[0].0, "red, big.png");
}

#[test]
fn a_key_inherits_nothing_where_its_alternative_is_written() {
    let draft = Draft::new(
        "settings = { interrupt.after_move = 3, move_limit = 9 }
         block = { interrupt.every = 2, move_limit_factor = 2, trials.disks = 3 }",
    );
    for path in [
        "block 0 interrupt after_move",
        "block 0 trials 0 interrupt after_move",
        "block 0 move_limit",
    ] {
        assert_eq!(
            field(draft.document().unwrap(), at(path))
                .unwrap()
                .fallback
                .text
                .replace("false", ""),
            "",
            "{path}"
        );
    }
}
