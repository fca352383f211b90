//! Tests of what each change does to the text, byte for byte.

use super::{LEVELS, at, changed, typing};
use crate::engine::tower::Rules;
use crate::study::describe;
use crate::study::draft::{Boards, Document, Draft, DraftChange, Unchangeable};
use crate::testing::protocol;

const COMMENTED: &str = "\
# About the file.
seed = 1   # fixed

# The first.
[[block]]
name = 'a'
trials = [
    # easy
    { disks = 2 }, # two
    { disks = 3 },
]
# hints = true

[[block.questions]]
name = 'q'

[settings]
tries = 2

[[block]]
name = 'b'
trials = { disks = 4 }
";

#[track_caller]
fn assert_replaces(changes: &[DraftChange], old: &str, new: &str) {
    assert_eq!(COMMENTED.matches(old).count(), 1);
    assert_eq!(
        changed(COMMENTED, changes).text(),
        COMMENTED.replace(old, new)
    );
}

#[test]
fn a_key_changes_in_its_place_even_if_its_box_is_empty_on_the_way() {
    let retyped = ["", "4", "42"].map(|text| typing("seed", text));
    assert_replaces(&retyped, "seed = 1 ", "seed = 42 ");
    assert_replaces(&retyped[..1], "seed = 1   #", "#");
    assert_replaces(
        &[typing("block 1 trials 0 time_limit_s", "1,5")],
        "disks = 4 }",
        "disks = 4, time_limit_s = 1.5 }",
    );
    assert_replaces(
        &[typing("block 1 appearance theme", "dark")],
        "4 }\n",
        "4 }\nappearance = { theme = \"dark\" }\n",
    );
    assert_replaces(
        &[typing("markers baud", "9600")],
        "4 }\n",
        "4 }\n\n[markers]\nbaud = 9600\n",
    );

    let mut draft = changed(COMMENTED, &retyped);
    draft.undo();
    assert_eq!(draft.text(), COMMENTED);
    assert!(!draft.can_undo());
    draft.redo();
    assert!(draft.text().contains("seed = 42 "));
}

#[test]
fn a_part_takes_its_comments_and_its_inner_tables_along() {
    assert_replaces(
        &[DraftChange::MoveDown(at("block 0 trials 0"))],
        "    # easy\n    { disks = 2 }, # two\n    { disks = 3 },\n",
        "    { disks = 3 },\n    # easy\n    { disks = 2 }, # two\n",
    );
    let first = &COMMENTED
        [COMMENTED.find("\n# The first").unwrap()..COMMENTED.find("\n[settings]").unwrap()];
    let second = "\n[[block]]\nname = 'b'\ntrials = { disks = 4 }\n";
    assert_replaces(&[DraftChange::Remove(at("block 0"))], first, "");
    let copy = first.replace("'a'", "\"a2\"");
    assert_replaces(
        &[DraftChange::Duplicate(at("block 0"))],
        first,
        &format!("{first}{copy}"),
    );
    let moved = changed(COMMENTED, &[DraftChange::MoveUp(at("block 1"))]);
    let expected = COMMENTED
        .replace(second, "")
        .replace(first, &format!("{second}{first}"));
    assert_eq!(
        (moved.text(), moved.selected()),
        (&*expected, &at("block 0"))
    );
}

#[test]
fn a_study_that_is_built_from_nothing_reads_as_if_written_by_hand() {
    let boards = Boards {
        rules: Rules::CLASSIC,
        start: "AAB".parse().unwrap(),
        goal: "CBA".parse().unwrap(),
    };
    let draft = changed(
        "",
        &[
            DraftChange::Add(at("consent")),
            typing("consent 0 text", "May we?"),
            DraftChange::Add(at("consent")),
            typing("consent 1 file", "form.md"),
            DraftChange::Add(at("block")),
            DraftChange::Add(at("group")),
            DraftChange::Add(at("group")),
            DraftChange::SetBoards(at("block 0 trials 0"), boards),
            DraftChange::Add(at("block 0 questions")),
            typing("block 0 questions 0 scale", "-3 to 3"),
            typing("block 0 questions 0 labels", "1\nHard\n"),
            DraftChange::Add(at("block")),
            DraftChange::UseSource(at("block 1 generate")),
        ],
    );
    let expected = r#"consent = [
    "May we?",
    { file = "form.md" },
]

[[block]]
name = "block1"
trials = [{ disks = 3, start = "AAB", goal = "CBA" }]

[[block.questions]]
name = "q1"
type = "rating"
scale = [-3, 3]
labels = ["1", "Hard"]

[[block]]
name = "block2"
generate = { count = 5, disks = 3 }

[[group]]
name = "group1"

[[group]]
name = "group2"
"#;
    assert_eq!(draft.text(), expected);
}

#[test]
fn a_change_that_cannot_be_made_changes_nothing() {
    for text in ["block.trials.disks = 3\n", "not = toml ="] {
        let mut draft = Draft::new(text);
        assert_eq!(
            draft.change(&DraftChange::Add(at("block"))),
            Err(Unchangeable)
        );
        assert_eq!(draft.text(), text);
        assert!(!draft.can_undo());
    }
}

#[test]
fn a_manipulation_is_written_as_the_file_needs_it_and_a_shorthand_can_be_changed_or_emptied() {
    let text = "[[block]]\ninterrupt = 3\nprobe = 2\ntrials = { disks = 3 }\n";
    let changes = [
        typing("block 0 interrupt duration_s", "5"),
        typing("block 0 probe every_s", ""),
        typing("block 0 points other", "-2"),
        typing("block 0 show_goal", "false"),
    ];
    let study = protocol(changed(text, &changes).text()).unwrap();
    let trial = &study.groups[0].blocks[0].trials[0];
    assert_eq!(
        describe::conditions(trial, &study),
        [
            "points (-2 for any other move)",
            "an interruption (after move 3, for 5 s)",
            "show_goal = false"
        ]
    );
}

#[test]
fn a_trials_boards_follow_the_puzzle_that_it_inherits() {
    let study = "settings = { puzzle = 'london' }\n[[block]]\ncapacities = [2, 2, 1]\ntrials = [{ disks = 3 }]\n";
    let trial = at("block 0 trials 0");
    let document = Document::parse(study).unwrap();
    assert_eq!(Boards::of(&document, &trial), None);

    let example = Boards::example(&document, &trial).unwrap();
    let larger = example.with_pieces(4).unwrap();
    assert_eq!(larger.start.to_string(), "RG/BY/0");
    assert_eq!(example.with_pieces(2), None);
    assert_eq!(larger.with_pieces(3), Some(example));

    let draft = changed(study, &[DraftChange::SetBoards(trial.clone(), larger)]);
    assert!(
        draft
            .text()
            .contains(r#"{ disks = 4, start = "RG/BY/0", goal = "#)
    );
    let document = Document::parse(draft.text()).unwrap();
    assert_eq!(Boards::of(&document, &trial), Some(larger));
}

#[test]
fn a_trial_that_is_added_to_london_is_one_of_london() {
    let study = "[[block]]\npuzzle = 'london'\n";
    let draft = changed(study, &[DraftChange::Add(at("block 0 trials"))]);
    assert!(protocol(draft.text()).is_ok(), "{}", draft.text());
}

#[test]
fn none_lifts_a_list_of_questions_but_is_the_text_of_a_page() {
    let study = "[[block]]\ntrial_questions = 'none'\ninstructions = 'none'\n";
    let document = Document::parse(study).unwrap();
    assert_eq!(document.parts(&at("block 0 trial_questions")).len(), 0);
    assert_eq!(document.parts(&at("block 0 instructions")).len(), 1);
}

#[test]
fn stacks_are_a_board_in_the_editor_only_if_they_are_one_in_a_session() {
    let start_of = |stacks: &str| {
        let study = format!("[[block]]\n[[block.trials]]\n[block.trials.start]\n{stacks}\n");
        let document = Document::parse(&study).unwrap();
        Boards::of(&document, &at("block 0 trials 0")).map(|boards| boards.start.to_string())
    };
    assert_eq!(start_of("A = [2, 1] # left\nC = [3]").unwrap(), "AAC");
    assert_eq!(start_of("A = [1, 2]"), None);
    assert_eq!(start_of("A = [3, 1]"), None);
}

#[test]
fn a_blocks_first_page_takes_the_rules_from_nobody() {
    for (top, first, second, keeps_rules) in [
        ("", "", "", false),
        ("block_order = 'latin'", "practice = true", "", false),
        ("block_order = 'latin'", "", "", true),
        ("visits = 2", "visits = 1", "", true),
        ("", "", "appearance.skin = 'plates'", true),
        ("group = { name = 'g', blocks = ['b'] }", "", "", true),
    ] {
        let text = format!(
            "{top}\n[[block]]\ntrials.disks = 1\n{first}\n[[block]]\nname = 'b'\ntrials.disks = 2\n{second}"
        );
        let add = |list| changed(&text, &[DraftChange::Add(at(list))]);
        let draft = add("block 0 instructions");
        assert_eq!(*draft.selected(), at("block 0 instructions 0"));
        let rules = at("block 0 instructions 1 text");
        assert_eq!(draft.document().unwrap().text_at(&rules), Some("{rules}"));
        let has_rules = add("block 1 instructions").text().contains("{rules}");
        assert_eq!(has_rules, keeps_rules, "{text}");
    }
}

#[test]
fn the_rules_stay_where_a_trial_or_a_table_may_bring_another_puzzle() {
    let plates = "{ disks = 2, appearance.skin = 'plates' }";
    for (second, list, keeps_rules) in [
        (format!("trials = [{plates}]"), "block 1 instructions", true),
        ("trials_file = 't.csv'".into(), "block 1 instructions", true),
        (
            format!("trials = [{{ disks = 2 }}, {plates}]"),
            "block 1 trials 1 instructions",
            true,
        ),
        (
            format!("trials = [{plates}, {plates}]"),
            "block 1 trials 1 instructions",
            false,
        ),
    ] {
        let text = format!("[[block]]\ntrials.disks = 1\n[[block]]\n{second}");
        let draft = changed(&text, &[DraftChange::Add(at(list))]);
        assert_eq!(draft.text().contains("{rules}"), keeps_rules, "{text}");
    }
}

#[test]
fn a_block_can_be_left_with_only_its_pages_and_questions() {
    let draft = changed(LEVELS, &[DraftChange::UseNoSource(at("block 0"))]);
    let document = draft.document().unwrap();
    assert!(!document.has(&at("block 0 trials")) && document.has(&at("block 0 questions")));
}
