//! Tests of the commands that need no stored session, and of the messages for bad input.

use std::fs;

use crate::support::{Lab, files, project_path};

#[test]
fn solve_prints_a_shortest_solution() {
    let lab = Lab::new();
    let short = lab.hanoi("solve AA BB").ok().stdout;
    assert_eq!(short, "1 A C\n2 A B\n1 C B\n");
    let long = lab.hanoi("solve aaaab BBBBA").ok().stdout;
    assert_eq!(long.lines().count(), 17);
    lab.hanoi("solve AA BBB")
        .fails(2, "AA has 2 disks, but BBB has 3");
    lab.hanoi("solve AD BB").fails(2, "`D` is not a peg");
}

#[test]
fn every_template_can_be_written_and_checked_and_none_overwrites() {
    let lab = Lab::new();
    let listed = lab.hanoi("init --list").ok().stdout;
    let shipped = fs::read_dir(project_path("config"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|kind| kind == "toml"));
    assert_eq!(listed.lines().count(), shipped.count());

    for line in listed.lines() {
        let name = line.split(' ').next().unwrap();
        lab.hanoi(&format!("init {name} --out studies")).ok();
        lab.hanoi(&format!("check studies/{name}.toml"))
            .ok()
            .says("is valid");
    }

    lab.write("default.toml", "mine");
    lab.hanoi("init").fails(2, "exists already");
    assert_eq!(lab.read("default.toml"), "mine");
    lab.hanoi("init lader").fails(2, "did you mean `ladder`?");
}

#[test]
fn check_gives_the_published_minima_of_the_bishop_problems() {
    let lab = Lab::new();
    lab.hanoi("init bishop").ok();
    let trials = lab.hanoi("check bishop.toml --csv").ok().stdout;
    lab.write("trials.csv", trials);
    let minima = lab.rows("trials.csv", "minimum_moves");
    assert_eq!(minima.join(" "), "3 4 4 5 5 6 6 7 7 8 8 9 9");
    let problems = lab.rows("trials.csv", "block problem disks start goal");
    assert_eq!(problems[1], "test,p02,3,BBA,CCC");
}

#[test]
fn bad_input_gets_one_clear_message_before_anything_is_stored() {
    let lab = Lab::new();
    lab.write("broken.toml", "[[block]]\ntrials = [{ disks = 11 }]");
    lab.write("file", "");
    lab.write(
        "box.toml",
        "markers = { serial = 'no-such-port' }
         block = { trials = { disks = 1 } }",
    );
    let before = files(&lab.path(""));
    lab.hanoi("demo 11").fails(2, "1 to 10 disks");
    lab.hanoi("demo -1").fails(2, "1 to 10 disks");
    lab.hanoi("run missing.toml")
        .fails(2, "cannot read missing.toml");
    lab.hanoi("run broken.toml").fails(2, "line 2: `disks`");
    lab.hanoi("run --participant =1")
        .fails(2, "starts with a letter or a digit");
    lab.hanoi("run --group x").fails(2, "there is no group `x`");
    lab.hanoi("run --data file/data")
        .fails(1, "file is not a folder");
    lab.hanoi("run box.toml")
        .fails(1, "cannot open the trigger box no-such-port");
    lab.hanoi("resume .").fails(2, "is not a session folder");
    lab.hanoi("replay missing").fails(2, "missing");
    lab.hanoi("verify .").fails(2, "there are no sessions");
    lab.hanoi("export . --out out")
        .fails(2, "there are no sessions");
    lab.hanoi("report . --out out.html")
        .fails(2, "there are no sessions");
    assert_eq!(files(&lab.path("")), before);
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_named() {
    use crate::support::run;

    let lab = Lab::new();
    for arguments in ["", "run --participant P1", "demo", "timing"] {
        lab.hanoi(arguments).fails(1, "needs a display");
    }
    let mut demo = lab.hanoi_command("demo");
    demo.env("WAYLAND_DISPLAY", lab.path("none"));
    run(&mut demo).fails(1, "which does not answer. Unset it");
    assert!(!lab.path("data").exists());
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Lab::new()
            .hanoi(&format!("completions {shell}"))
            .ok()
            .says("include-pilots");
    }
}

#[test]
fn check_shows_what_sets_the_groups_apart() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "group = [{ name = 'a' }, { name = 'b', preview_s = 10, hints = true }]
         block = { trials = { disks = 2 } }",
    );
    lab.hanoi("check s.toml")
        .ok()
        .says("minimum 3\n")
        .says("minimum 3, preview 10 s, hints = true\n");
}
