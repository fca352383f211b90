//! Tests that pages, questions and designs which could not do what their author meant are refused.

use super::loading::{faults, with_table};
use crate::base::time::Micros;
use crate::engine::plan::TimeRange;

#[track_caller]
fn assert_each_refused(wrap: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    for (keys, words) in cases {
        let refusal = faults(&wrap(keys));
        assert!(refusal.contains(words), "{keys}: {refusal}");
    }
}

#[test]
fn a_question_that_cannot_be_answered_or_scored_is_refused() {
    let in_a_block = |keys: &str| format!("block = {{ questions = {{ name = 'q', {keys} }} }}");
    let cases = [
        ("scale = [-10, 11]", "2 to 21 points"),
        ("scale = [3, 3]", "2 to 21 points"),
        (
            "scale = [1, 5], labels = ['a', 'b', 'c']",
            "or 5 for the points",
        ),
        (
            "step = 7",
            "a `step` of 7 must lead from `min` 0 up to `max` 100",
        ),
        ("type = 'slider', min = 5, max = 1", "must lead from"),
        ("type = 'slider', max = 5000", "1 to 1000 whole steps"),
        (
            "choices = ['a', 'b'], values = [1]",
            "has 1 number for 2 choices",
        ),
        (
            "type = 'multiple', choices = ['a', 'b'], values = [1, 2]",
            "`values` belongs to",
        ),
        (
            "choices = ['Yes', 'No'], correct = 'no'",
            "not a possible answer",
        ),
        ("step = 5, correct = 7", "not a possible answer"),
        ("lines = 3, items = { name = 'a' }", "`items` belongs to"),
        (
            "items = { name = 'a', labels = ['a', 'b', 'c'] }",
            "or 7 for the points",
        ),
        (
            "choices = ['a', 'b'], items = { name = 'a', labels = ['a', 'b'] }",
            "needs a rating",
        ),
        (
            "choices = ['a', 'b'], exclusive = 'c'",
            "not a possible answer",
        ),
        (
            "choices = ['a', 'b'], exclusive = 'b', correct = ['a', 'b']",
            "along with another",
        ),
        (
            "choices = ['a', 'b', 'c', 'd'], values = [1, 2, 3, 0], items = { name = 'a' }",
            "the code 0 of `d` breaks the order of the scale",
        ),
        (
            "choices = ['a', 'b', 'c'], values = [0, 1, -1], items = { name = 'a' }",
            "the code -1 of `c` breaks the order of the scale",
        ),
        (
            "choices = ['a', 'b'], values = [1, 2], missing = 'c'",
            "not a possible answer",
        ),
        (
            "choices = ['a', 'b'], values = [1, 2], missing = ['a', 'b']",
            "cannot list every choice",
        ),
        ("items = []", "must not be empty"),
        (
            "items = [{ name = 'a' }, { name = 'A' }]",
            "stored as `block1_q_A`",
        ),
        ("items = { name = 'mean' }", "stored as `block1_q_mean`"),
        (
            "items = { name = 'a' }, correct = 1",
            "cannot go with `items`",
        ),
        (
            "choices = ['a', 'b'], items = { name = 'a', reverse = true }",
            "needs `values`",
        ),
    ];
    assert_each_refused(in_a_block, &cases);
}

#[test]
fn a_block_that_could_not_run_as_written_is_refused() {
    let cases = [
        ("name = 'b'", "this block is still empty"),
        ("trials.disks = 1, generate.count = 1", "from only one of"),
        (
            "instructions = 'a', repeat = 3",
            "`repeat` is only for a block with problems",
        ),
        ("instructions = '{disks} disks'", "is not set"),
        ("quiz = { name = 'q' }", "`correct` is missing"),
        (
            "quiz = { name = 'q', correct = 1 }, questions = { name = 'q' }",
            "two answers",
        ),
        ("instructions = { min_s = 3 }", "either `text` or `file`"),
        (
            "instructions = { text = 'a', min_s = 3, max_s = 2 }",
            "less than `min_s`",
        ),
        ("instructions = ['![](board:AXB)']", "is not a board"),
        ("instructions = ['![](move:AAA:BC)']", "moves no piece"),
        (
            "instructions = ['![](https://example.org/a.png)']",
            "is not a file",
        ),
        (
            "instructions = { text = 'a', audio = 'children/sad.svg' }",
            "`audio` children/sad.svg",
        ),
        ("instructions = 'a', theme = 'dark'", "under [appearance]"),
        ("instructions = 'a', min_s = 3", "it belongs in a page"),
        (
            "instructions = 'a', fixation_ms = [800, 400]",
            "[least, most]",
        ),
        (
            "instructions = 'a', tags = { 'my tag' = 1 }",
            "names a column",
        ),
        (
            "instructions = 'a', visits = [2]",
            "no block runs in visit 1",
        ),
        (
            "generate = { count = 1, start = 'AA', disks = 3 }",
            "`start` has 2 disks",
        ),
        ("generate = { count = 9, start = 'AA' }", "but only 8 have"),
    ];
    assert_each_refused(|keys| format!("block = {{ {keys} }}"), &cases);
}

#[test]
fn a_study_that_could_not_run_as_written_is_refused() {
    let with_block = |top: &str| {
        format!(
            "{top}
             [[block]]
             visits = [1, 2]
             generate = {{ count = 3, disks = 1, fresh = true }}"
        )
    };
    let cases = [
        ("visits = 1", "names visit 2, but the study plans 1"),
        ("visits = 3", "no block runs in visit 3"),
        ("consent_items = ['a']", "add a consent page"),
        (
            "consent = { text = 'a', max_s = 5 }",
            "must press a button to agree",
        ),
        ("debrief = '{disks}'", "unknown placeholder"),
        (
            "debrief = '{points}'",
            "no trial outside practice has `points`",
        ),
        (
            "keys = { keyboard = false }",
            "needs a key of the button box",
        ),
        (
            "[[block]]\ntrials = { disks = 1 }",
            "needs up to 6 problems with a minimum of 1",
        ),
    ];
    assert_each_refused(with_block, &cases);
}

#[test]
fn a_table_gives_tags_and_ranges_as_people_type_them() {
    let table = "disks;Tag Form;tag_load;advance_s;blank_ms;sounds\n\
                 1;007;1,5;0,5-1,5;[200, 400];yes\n\
                 1;a b;;0,25;200 to 400;no";
    let trials = with_table(table.as_bytes()).unwrap();
    let [first, second] = [0, 1].map(|row| &trials[row].settings);
    let range = |least, most| TimeRange {
        least: Micros::ms(least),
        most: Micros::ms(most),
    };
    assert_eq!([&first.tags["form"], &first.tags["load"]], ["007", "1.5"]);
    assert_eq!(Vec::from_iter(second.tags.values()), ["a b"]);
    assert_eq!(
        [first.advance, second.advance],
        [range(500, 1500), range(250, 250)].map(Some)
    );
    assert_eq!([first.blank, second.blank], [range(200, 400); 2]);
    assert_eq!([first, second].map(|row| row.sounds.events().len()), [4, 0]);

    let twice = with_table(b"disks,tag_a,TAG_A\n1,x,y").unwrap_err();
    assert!(twice.to_string().contains("TAG_A"), "{twice}");
}

#[test]
fn a_table_for_browsers_that_could_lose_somebody_is_refused() {
    let online = |keys: &str| format!("block.trials.disks = 1\nonline = {{ {keys} }}");
    let cases = [
        ("id_from = '{{%PROLIFIC_PID%}}'", "letters, digits or _"),
        ("record = ['Visit']", "has a job in every link"),
        ("completed_url = 'example.org/done'", "starts with https://"),
        (
            "declined_url = 'javascript:close()'",
            "starts with https://",
        ),
        (
            "completed_url = 'https://example.org/?s={STUDY}'",
            "nor listed in `record`",
        ),
        ("devices = ['laptop']", "computer"),
        ("devices = []", "devices"),
        ("least_window = [800]", "[width, height]"),
        ("max_participants = 0", "max_participants"),
    ];
    assert_each_refused(online, &cases);
}

#[test]
fn an_answer_cannot_take_the_column_of_a_recorded_parameter() {
    let recording = |keys: &str| format!("online.record = ['site_a']\n{keys}");
    let clash = "would both be stored as `link_site_a`";
    let cases = [
        (
            "field = { name = 'Link_Site_A' }\nblock.trials.disks = 1",
            clash,
        ),
        (
            "block = { name = 'link', questions = { name = 'site_a' } }",
            clash,
        ),
        (
            "block = { name = 'link', questions = { name = 'site', items = { name = 'a' } } }",
            clash,
        ),
    ];
    assert_each_refused(recording, &cases);
}
