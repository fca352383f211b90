//! Tests of a study's picture, sound and text files: what `check` says about them, and how they are
//! stored with the data.

use std::fs;

use crate::support::{Lab, copy, files, project_path, run};

const STUDY: &str = "
    consent = { file = 'texts/consent.md' }
    [[block]]
    instructions = { text = '![A face](face.svg)', audio = 'word.ogg' }
    trials = { disks = 1 }";

/// A function that damages a file. It returns the file's new bytes, or `None` to delete the file.
type Spoil = fn(Vec<u8>) -> Option<Vec<u8>>;

fn lab_with_media() -> Lab {
    let lab = Lab::new();
    let shipped = |name: &str| fs::read(project_path("config/children").join(name)).unwrap();
    fs::create_dir(lab.path("texts")).unwrap();
    lab.write("s.toml", STUDY);
    lab.write("texts/consent.md", "# May we?\n\n![](our%20logo.svg)");
    lab.write("texts/our logo.svg", shipped("star.svg"));
    lab.write("face.svg", shipped("happy.svg"));
    lab.write("word.ogg", shipped("hooray.ogg"));
    lab
}

#[test]
fn check_opens_every_file_and_names_one_that_cannot_be_used() {
    lab_with_media()
        .hanoi("check s.toml")
        .ok()
        .says("face.svg: 130 × 130")
        .says("texts/our logo.svg: 56 × 56")
        .says("word.ogg: 1.1 s");

    let remove: Spoil = |_| None;
    let cut_short: Spoil = |bytes| Some(bytes[..bytes.len() * 4 / 5].to_vec());
    let cases: [(&str, Spoil, &str); 7] = [
        (
            "face.svg",
            remove,
            "line 4: in `text`, the picture `face.svg` cannot be used",
        ),
        ("face.svg", cut_short, "the picture `face.svg` is damaged"),
        (
            "face.svg",
            |_| Some(vec![0; 20_000_001]),
            "larger than the limit of 20 MB",
        ),
        ("word.ogg", cut_short, "`audio` word.ogg is damaged"),
        (
            "texts/our logo.svg",
            remove,
            "line 2: in `file`, the picture `our%20logo.svg`",
        ),
        ("texts/consent.md", remove, "line 2: `file` cannot be used"),
        (
            "texts/consent.md",
            |_| Some(b"{\\rtf1 May we?}".into()),
            "is rich text",
        ),
    ];
    for (name, spoil, words) in cases {
        let lab = lab_with_media();
        match spoil(fs::read(lab.path(name)).unwrap()) {
            Some(bytes) => lab.write(name, bytes),
            None => fs::remove_file(lab.path(name)).unwrap(),
        }
        lab.hanoi("check s.toml").fails(2, words);
    }
}

#[test]
fn each_version_of_a_file_is_kept_once_for_all_sessions() {
    let lab = lab_with_media();
    lab.hanoi("simulate s.toml --participants 3 --seed 1").ok();
    assert_eq!(files(&lab.path("data/s/media")).len(), 3);
    let original = lab.hanoi("check s.toml").ok().stdout;

    lab.write(
        "face.svg",
        fs::read(lab.path("texts/our logo.svg")).unwrap(),
    );
    lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    lab.hanoi("verify data").ok();
    lab.hanoi("export data --out tidy")
        .ok()
        .says("2 different versions");

    // The copy of the session file in a session's folder still finds the pictures that the session
    // used.
    let first = lab.sessions("data")[0].clone();
    assert!(
        files(&first)
            .keys()
            .all(|name| name.extension().unwrap() != "svg")
    );
    let mut check = lab.hanoi_command("check session.toml");
    let rerun = run(check.current_dir(&first)).ok().stdout;
    assert_eq!(rerun.replace("`session`", "`s`"), original);
}

#[test]
fn verify_names_a_changed_file_and_notes_a_session_that_was_copied_alone() {
    let lab = lab_with_media();
    lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    copy(&lab.sessions("data")[0], &lab.path("elsewhere/alone"));
    lab.hanoi("verify elsewhere")
        .ok()
        .says("pictures and sounds were not checked");

    let media = lab.path("data/s/media");
    let mut kept = files(&media).into_keys();
    let sound = kept
        .find(|name| name.extension().unwrap() == "ogg")
        .unwrap();
    fs::write(media.join(sound), "other").unwrap();
    lab.hanoi("verify data")
        .fails(1, "word.ogg is missing from");
}

#[test]
#[cfg(target_os = "linux")]
fn a_study_with_sound_is_refused_where_there_is_no_output() {
    let lab = lab_with_media();
    lab.hanoi("run s.toml --participant P1")
        .fails(1, "there is no output for it");
    assert!(!lab.path("data").exists());
}

#[test]
fn a_picture_that_cannot_be_shown_stops_the_study_wherever_it_stands() {
    let lab = Lab::new();
    let html = "<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>Start</p></foreignObject>";
    let diagram =
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{html}</svg>");
    lab.write("diagram.svg", diagram);
    let places = [
        "consent = 'X'",
        "block.instructions = 'X'",
        "field = { name = 'a', prompt = 'X' }",
        "block.questions = { name = 'a', choices = ['X', 'b'] }",
        "text.thanks = 'X'",
    ];
    let pictures = [
        ("![](gone.png)", "the picture `gone.png` cannot be used"),
        ("![](diagram.svg)", "has the text `Start` as HTML"),
        ("![](my cat.png)", "shows no picture"),
        ("![logo] (logo.png)", "shows no picture"),
        ("<img src=\"cat.png\">", "shows no picture"),
    ];
    for place in places {
        for (picture, cause) in pictures {
            let keys = place.replace('X', picture);
            lab.write("s.toml", format!("{keys}\nblock.trials.disks = 1"));
            lab.hanoi("check s.toml").fails(2, cause).says("line 1");
        }
    }
    lab.write(
        "s.toml",
        "text.continue = '![](board:AAB)'\nblock.trials.disks = 1",
    );
    lab.hanoi("check s.toml")
        .fails(2, "has no room for `board:AAB`");
}
