//! The columns and rows of each kind of question, and of tags.

use crate::engine::measure::DataTable::{self, Answers, Moves, Summary, Trials};
use crate::engine::measure::{Cell, Layout};
use crate::engine::session::Input;
use crate::testing::{Script, answer};

fn answered(keys: &str, input: Input) -> Script {
    let text = format!("field = {{ name = 'q', {keys} }}\nblock = {{ trials = {{ disks = 1 }} }}");
    let mut script = Script::starting(&text);
    script.after(700, input);
    script
}

fn definition(script: &Script, table: DataTable, name: &str) -> String {
    let columns = Layout::of(script.session.header()).columns(table);
    let column = columns.iter().find(|column| column.name == name).unwrap();
    column.definition.to_string()
}

#[test]
fn items_keep_their_answers_and_their_mean_is_reversed_where_asked() {
    let items = "items = [{ name = 'a' }, { name = 'b', reverse = true }, { name = 'c' }]";
    // On a scale from -1 to 4, the reverse of 3 is 0.
    let script = answered(&format!("scale = [-1, 4], {items}"), answer("-1|3|2"));
    assert_eq!(
        script.rows(Summary, "q_a q_b q_c q_mean"),
        ["-1,3,2,0.333333"]
    );
    assert_eq!(
        script.rows(
            Answers,
            "block trial question item value text correct latency_ms"
        ),
        [",,q,a,-1,,,700", ",,q,b,3,,,700", ",,q,c,2,,,700"]
    );

    let slider = answered(&format!("step = 5, {items}"), answer("10|25|50"));
    assert_eq!(slider.rows(Summary, "q_mean"), ["45"]);

    let coded = format!("choices = ['no', 'maybe', 'yes'], values = [5, 1, 2], {items}");
    let script = answered(&coded, answer("no|yes|maybe"));
    assert_eq!(
        script.rows(Summary, "q_b q_b_value q_mean"),
        ["yes,2,3.333333"]
    );

    let partly = answered(&format!("required = false, {items}"), answer("1||7"));
    assert_eq!(partly.rows(Summary, "q_a q_b q_c q_mean"), ["1,,7,"]);

    let lone = answered("items = { name = 'a', reverse = true }", answer("2"));
    assert_eq!(lone.rows(Summary, "q_a q_mean"), ["2,6"]);
}

#[test]
fn a_choice_has_its_code_beside_it() {
    let script = answered(
        "choices = ['low', 'high'], values = [-0.5, 9]",
        answer("low"),
    );
    assert_eq!(script.rows(Summary, "q q_value"), ["low,-0.5"]);
    assert_eq!(script.rows(Answers, "value text"), ["-0.5,low"]);
    assert_eq!(
        definition(&script, Summary, "q_value"),
        "The code of q (-0.5: low; 9: high)"
    );
}

#[test]
fn several_answers_have_a_flag_each_and_a_skip_is_no_zero() {
    let keys = "type = 'multiple', required = false, choices = ['Chess', 'Board games!']";
    let script = answered(&format!("{keys}, correct = ['Chess']"), answer("1|0"));
    assert_eq!(script.rows(Summary, "q_chess q_board_games"), ["1,0"]);
    assert_eq!(
        script.rows(Answers, "item value text correct"),
        ["chess,1,Chess,1", "board_games,0,Board games!,1"]
    );

    let skipped = answered(keys, Input::Answer(vec![]));
    assert_eq!(skipped.rows(Summary, "q_chess q_board_games"), [","]);
    assert_eq!(skipped.rows(Answers, "value text"), [",", ","]);

    let alike = answered("type = 'multiple', choices = ['<5', '>5']", answer("0|1"));
    assert_eq!(alike.rows(Summary, "q_1 q_2"), ["0,1"]);
}

#[test]
fn the_codebook_says_what_each_label_stands_at() {
    let rating = answered("scale = [-1, 1], labels = ['no', '', 'yes']", answer("0"));
    assert_eq!(
        definition(&rating, Summary, "q"),
        "The answer to: q (-1: no; 1: yes)"
    );
    let slider = answered("type = 'slider', labels = ['a', 'b', 'c']", answer("0"));
    assert_eq!(
        definition(&slider, Summary, "q"),
        "The answer to: q (0: a; 50: b; 100: c)"
    );
    let item = "{ name = 'a', labels = ['good', 'poor'], reverse = true }";
    let items = answered(
        &format!("min = 0, max = 20, labels = ['low', 'high'], items = {item}"),
        answer("0"),
    );
    assert_eq!(
        definition(&items, Summary, "q_a"),
        "The answer to: a (0: good; 20: poor; as answered, and reversed only in the mean)"
    );
}

#[test]
fn tags_are_merged_from_wide_to_narrow_and_reach_moves_and_trials() {
    let mut script = Script::file(
        "settings = { tags = { room = '007', load = 1 } }
         [[block]]
         tags = { load = 2.5 }
         trials = [{ disks = 1 }, { disks = 1, tags = { Far = true, room = '=1' } }]",
    );
    script.moves("AB").go_on().moves("AB").go_on();
    for table in [Moves, Trials] {
        assert_eq!(
            script.rows(table, "tag_room tag_load tag_far"),
            ["007,2.5,", "'=1,2.5,1"]
        );
    }
}

#[test]
fn sessions_with_other_questions_share_one_table() {
    let number = answered("type = 'number'", answer("3"));
    let text = answered("type = 'text'", answer("three"));
    let items = answered("items = { name = 'a' }", answer("1"));
    let mut layout = Layout::default();
    assert!(!layout.tables().contains(&Answers));
    for script in [&number, &text, &items] {
        layout.widen(&Layout::of(script.session.header()));
    }
    assert!(
        layout
            .names(Summary)
            .ends_with(&["q", "q_a", "q_mean"].map(String::from))
    );
    let scores = number.scores();
    let row = scores.rows(Summary, &layout).next().unwrap();
    assert!(row.ends_with(&["3".into(), Cell::Empty, Cell::Empty]));
}

#[test]
fn the_codebook_says_when_one_column_holds_answers_to_several_wordings() {
    let script = Script::block(
        "trials = [
             { disks = 1, trial_questions = { name = 'z', prompt = 'Hard?' } },
             { disks = 1, trial_questions = { name = 'z', prompt = 'Sure?' } },
         ]",
    );
    assert!(definition(&script, Trials, "answer_z").contains("Hard? (worded otherwise"));
}

#[test]
fn a_choice_that_is_no_point_of_the_scale_enters_no_value_and_no_mean() {
    let question = "choices = ['no', 'maybe', 'yes', 'unsure'], \
                    items = [{ name = 'a' }, { name = 'r', reverse = true }]";
    let codings = [
        "values = [1, 2, 3, 99]",
        "values = [1, 2, 3, 4], missing = 'unsure'",
        "values = [1, 2, 3], missing = ['unsure']",
    ];
    for coding in codings {
        let keys = format!("{question}, {coding}");
        let columns = "q_r q_r_value q_mean";
        let on_the_scale = answered(&keys, answer("yes|no"));
        assert_eq!(on_the_scale.rows(Summary, columns), ["no,1,3"], "{coding}");
        let off_it = answered(&keys, answer("yes|unsure"));
        assert_eq!(off_it.rows(Summary, columns), ["unsure,,"], "{coding}");
        assert_eq!(off_it.rows(Answers, "value text"), ["3,yes", ",unsure"]);
        assert!(definition(&off_it, Summary, "q_r_value").contains("empty: unsure"));
    }
    let keys = format!("{question}, values = [1, 2, 98, 99], missing = 'unsure'");
    assert_eq!(
        answered(&keys, answer("yes|no")).rows(Summary, "q_mean"),
        [""]
    );
    let keys = format!("{question}, values = [1, 2, 3, 9], missing = []");
    assert_eq!(
        answered(&keys, answer("unsure|no")).rows(Summary, "q_mean"),
        ["9"]
    );
}
