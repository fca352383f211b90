//! Tests session files that look right, but would not do what their author meant.

use std::collections::BTreeSet;

use crate::support::{Lab, Output};

const BLOCK: &str = "[[block]]\ntrials = [{ disks = 1 }]";

fn check(session_file: impl AsRef<[u8]>) -> Output {
    let lab = Lab::new();
    lab.write("s.toml", session_file);
    lab.hanoi("check s.toml")
}

#[test]
#[cfg(unix)]
fn a_tilde_is_the_home_folder() {
    use std::fs;

    let lab = Lab::new();
    fs::create_dir(lab.path("study")).unwrap();
    lab.write("t.csv", "disks\n1");
    lab.write(
        "study/s.toml",
        "data_dir = '~/x'
         block = { trials_file = '~/t.csv' }",
    );
    lab.hanoi("simulate study/s.toml --participants 1 --seed 1")
        .ok();
    lab.hanoi("simulate study/s.toml --participants 1 --seed 1 --data=~/y")
        .ok();
    assert_eq!(lab.sessions("x").len(), 1);
    assert_eq!(lab.sessions("y").len(), 1);
    assert_eq!(lab.sessions("").len(), 2);
}

#[test]
fn a_path_that_would_be_misread_is_pointed_out() {
    let backslashes = r#"data_dir = "D:\experiments\tower""#;
    check(format!("{backslashes}\n{BLOCK}")).fails(
        2,
        "line 1: `data_dir` has a backslash that was read as a control character",
    );
    check(r#"block = { trials_file = "lists\new.csv" }"#)
        .fails(2, "put the path in 'single quotes'");
    check(format!("data_dir = '$HOME/data'\n{BLOCK}"))
        .ok()
        .says("line 1: `data_dir` is used exactly as written");
}

#[test]
fn what_a_page_cannot_show_is_a_warning() {
    let cases = [
        ("One<br>two", "the HTML `<br>` is shown as it is written"),
        ("** Note **", "`** Note **` shows its asterisks"),
        ("|---|:-:|", "a table is shown as it is written"),
    ];
    for (markdown, warning) in cases {
        check(format!("{BLOCK}\ninstructions = '{markdown}'"))
            .ok()
            .says(warning)
            .says("runs, but has 1 warning");
    }
    check(format!("markers = {{ scanner_key = '^' }}\n{BLOCK}"))
        .ok()
        .says("the key `^` is an accent");
    check(format!("keys = {{ reset = '~' }}\n{BLOCK}\nreset = true"))
        .ok()
        .says("the key `~` is an accent");
}

#[test]
fn a_legacy_encoding_is_named_by_every_command_that_reads_the_file() {
    let lab = Lab::new();
    let text = format!("study = 'Планирование'\n{BLOCK}");
    let (bytes, ..) = encoding_rs::WINDOWS_1251.encode(&text);
    lab.write("s.toml", bytes);
    for command in [
        "check s.toml",
        "simulate s.toml --participants 1 --seed 1",
        "run s.toml --group none",
    ] {
        lab.hanoi(command)
            .says("read as windows-1251, so that line 1 has `Планирование`");
    }
}

#[test]
fn check_refuses_the_fonts_that_run_would() {
    let lab = Lab::new();
    lab.write("own.ttf", b"\0\x01\0\0 cut short");
    lab.write("s.toml", format!("appearance.font = 'own.ttf'\n{BLOCK}"));
    lab.hanoi("check s.toml")
        .fails(2, "the font own.ttf is missing or damaged");

    lab.write("s.toml", format!("{BLOCK}\ninstructions = '\u{50000}'"));
    lab.hanoi("check s.toml")
        .fails(1, "no font for some of the session's text");
    lab.hanoi("check s.toml --csv")
        .ok()
        .says("warning: this machine has no font")
        .says("It is in line 3");
}

#[test]
fn a_bullet_that_was_pasted_from_word_needs_no_font() {
    let lab = Lab::new();
    let consent = r#"consent = "\uF0B7\tYou may stop.\nfirst\u000Bsecond""#;
    lab.write("s.toml", format!("{consent}\n{BLOCK}"));
    lab.hanoi("check s.toml").ok().says("is valid");
}

#[test]
fn the_generator_knows_how_many_problems_there_are() {
    let generating = |keys: &str| format!("[[block]]\ngenerate = {{ {keys} }}");
    let lab = Lab::new();
    let many = generating("count = 300, disks = 10, minimum_moves = 1");
    lab.write("s.toml", many);
    lab.write("trials.csv", lab.hanoi("check s.toml --csv").ok().stdout);
    let problems: BTreeSet<String> = lab.rows("trials.csv", "problem").into_iter().collect();
    assert_eq!(problems.len(), 300);
    assert_eq!(lab.rows("trials.csv", "disks minimum_moves"), ["10,1"; 300]);

    let flat = generating("count = 2400, disks = 8, minimum_moves = 1, goal = 'flat'");
    check(flat).ok();
    let too_many = generating("count = 7, disks = 10, minimum_moves = 1, goal = 'tower'");
    check(too_many).fails(2, "only 6 have");
    let too_long = generating("count = 1, disks = 8, minimum_moves = 256");
    check(too_long).fails(2, "asks for 1 problem, but only 0");
}

#[test]
fn a_move_limit_is_blamed_only_for_its_own_fault() {
    let trial = "[[block]]\n[[block.trials]]\ndisks = 2\nshow_goal = 'preview'\nmove_limit = 2";
    check(trial)
        .fails(2, "line 5: `move_limit` is 2")
        .says("line 2: `show_goal`");
}

#[test]
fn a_move_limit_that_depends_on_the_chosen_disks_is_listed() {
    let trial = "[[block]]\ntrials = [{ choose_disks = [3, 5], move_limit_factor = 1.5 }]";
    check(trial).ok().says("move limit 1.5 times the minimum");
}

#[test]
fn check_points_out_a_result_that_gives_away_a_confidence_question() {
    let lab = Lab::new();
    for (settings, prompt, is_told) in [
        ("", "How sure are you?", true),
        ("show_minimum = false,", "How sure are you?", false),
        (
            "show_minimum = false, pass = 'optimal',",
            "Wie sicher sind Sie?",
            true,
        ),
        ("", "How much pressure did you feel?", false),
    ] {
        let question = format!("trial_questions = {{ name = 'q', prompt = '{prompt}' }}");
        lab.write(
            "s.toml",
            format!("block = {{ {settings} {question}, trials.disks = 2 }}"),
        );
        let output = lab.hanoi("check s.toml").ok();
        let said = output.stdout + &output.stderr;
        assert_eq!(said.contains("gives away the answer"), is_told, "{said}");
    }
}

#[test]
fn simulated_patients_and_controls_take_turns_and_are_asked_their_age_once() {
    let lab = Lab::new();
    lab.hanoi("init patients").ok();
    lab.hanoi("simulate patients.toml --participants 2 --seed 1")
        .ok();
    lab.hanoi("verify data").ok();
    lab.hanoi("export data --out out").ok();
    assert_eq!(
        lab.rows("out/summary.csv", "group visit"),
        ["patient,1", "patient,2", "control,1", "control,2"]
    );
    let answers = lab.rows("out/answers.csv", "visit");
    assert_eq!(answers, ["1"; 4]);
}
