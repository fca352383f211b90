//! Tests loading session files and tables as people write and save them, and the messages about
//! their faults.

use std::fs;
use std::path::Path;

use crate::base::time::Micros;
use crate::engine::blueprint::StudyBlock;
use crate::engine::plan::TrialPlan;
use crate::study::source::Source;
use crate::study::{Error, Protocol, templates};
use crate::testing::{damaged, for_all, protocol};

pub fn faults(text: &str) -> String {
    protocol(text).expect_err(text).to_string()
}

fn parse(bytes: Vec<u8>) -> Result<Protocol, Error> {
    let source = Source {
        bytes,
        ..Source::default()
    };
    Protocol::parse(Path::new("s"), source)
}

fn first_trials(study: Protocol) -> Vec<TrialPlan> {
    study.groups[0].blocks[0].trials.clone()
}

/// Loads the trials of a session file whose only block reads this table of trials.
pub fn with_table(bytes: &[u8]) -> Result<Vec<TrialPlan>, Error> {
    let source = Source {
        bytes: "[[block]]\ntrials_file = 't.csv'".into(),
        attached: [("t.csv".to_owned(), bytes.into())].into(),
        ..Source::default()
    };
    Protocol::parse(Path::new("s.toml"), source).map(first_trials)
}

#[test]
fn a_narrower_level_overrides_a_wider_one() {
    let study = protocol(
        "settings = { time_limit_s = 10, tries = 2, hints = true, lockout_ms = 1 }
         group = [{ name = 'g', tries = 3, lockout_ms = 2 }]
         [[block]]
         lockout_ms = 3
         trials = [
             { disks = 2 },
             { start = { A = [2], C = [1] }, goal = 'bb', lockout_ms = 4, time_limit_s = false },
         ]",
    );
    let trials = first_trials(study.unwrap());
    for trial in &trials {
        assert_eq!(trial.settings.tries, 3);
        assert!(trial.settings.hints);
    }
    assert_eq!(trials[0].settings.time_limit, Some(Micros::ms(10_000)));
    assert_eq!(trials[0].settings.lockout, Micros::ms(3));
    assert_eq!(trials[1].settings.time_limit, None);
    assert_eq!(trials[1].settings.lockout, Micros::ms(4));
    assert_eq!(trials[1].task.to_string(), "CA to BB, minimum 2");
}

#[test]
fn all_faults_are_reported_at_once_each_with_its_line_and_a_remedy() {
    let report = faults(
        "[settings]
         time_limt_s = 3
         [[block]]
         until_passes = 9
         trials = [
         { start = 'AAD', goal = 'BBB' },
         { start = 'AB', goal = 'AB' },
         { disks = 3, move_limit = 4 },
         { disks = 11 }]
         [[block]]
         generate = { count = 7, disks = 1 }",
    );
    let expected = [
        "has 7 faults",
        "line 2: unknown key `time_limt_s`: did you mean `time_limit_s`?",
        "line 4: `until_passes` could never end this block",
        "line 6: `start` AAD does not fit: `D` is not a peg",
        "line 7: the start and the goal are both AB",
        "line 8: `move_limit` is 4, but AAA to BBB needs at least 7 moves",
        "line 9: `disks` must be a number from 1 to 10",
        "line 11: `generate` asks for 7 problems, but only 6",
    ];
    for part in expected {
        assert!(report.contains(part), "{part} in {report}");
    }
}

#[test]
fn each_kind_of_mistake_is_named() {
    let whole_files = [
        ("", "there is nothing to run"),
        ("study = “x”", "curly quotes"),
        ("format = 2", "needs a newer Hanoi Lab"),
        ("hints = true", "it belongs under [settings]"),
        ("rest_s = 1", "it belongs in a [[block]]"),
        (
            "block = { generate = { count = 10001, disks = 9 } }",
            "`count` must be a number from 1 to 10000",
        ),
    ];
    for (text, part) in whole_files {
        assert!(faults(text).contains(part), "{part} in {}", faults(text));
    }
    let after_a_block = [
        ("seed = 1", "at the top of the file"),
        (
            "instructions = 'pages/one.md'",
            "write { file = \"pages/one.md\" }",
        ),
        ("instructions = 'frog.PNG'", "write \"![](frog.PNG)\""),
        ("appearance.theme = 'high-contrast'", "high_contrast"),
        (
            "[[group]]\nname = 'g'\nblock = { name = 'Block1', trials.disks = 1 }",
            "differs only in letter case from the shared block `block1`",
        ),
        (
            "stop_after_failures = 1",
            "none of its trials can be failed",
        ),
        ("instructions = '{minimun}'", "did you mean `minimum`?"),
        (
            "repeat = 6000",
            "`repeat` brings the session to 12000 trials",
        ),
        ("[text]\nsolved = '{moves}'", "has no placeholder {moves}"),
        ("[markers]\nscanner_key = '1'", "the key `1` has two jobs"),
        (
            "[[group]]\nname = 'g'\nblocks = ['blok1']",
            "did you mean `block1`?",
        ),
    ];
    for (rest, part) in after_a_block {
        let report = faults(&format!(
            "[[block]]\ntrials = [{{ disks = 1 }}, {{ disks = 2 }}]\n{rest}"
        ));
        assert!(report.contains(part), "{part} in {report}");
    }
}

#[test]
fn a_no_break_space_is_named_wherever_it_breaks_the_syntax() {
    let block = "[[block]]\ntrials = [{ disks = 1 }]";
    for line in [
        "study\u{a0}= 'x'",
        "study =\u{a0}'x'",
        "study = 'x'\u{a0}",
        "\u{a0}\u{a0}seed = 1",
        "\u{a0}",
        "text = { goal\u{202f}= 'a\u{a0}b' }",
    ] {
        let report = faults(&format!("{line}\n{block}"));
        let cause = "line 1: this line has a no-break space";
        assert!(report.contains(cause), "{line}: {report}");
    }
    let report = faults(&format!("seed\u{200b} = 1\n{block}"));
    assert!(
        report.contains("an invisible character (U+200B)"),
        "{report}"
    );

    // Inside a text the character is harmless, and is not blamed for another mistake.
    assert!(protocol(&format!("debrief = 'a\u{a0}b'\n{block}")).is_ok());
    let report = faults(&format!("debrief = 'a\u{a0}b' x\n{block}"));
    assert!(!report.contains("no-break"), "{report}");
}

#[test]
fn files_past_their_limits_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("s.toml");
    let refusal = || Protocol::load(&file, |_, _| None).unwrap_err().to_string();
    fs::write(&file, "#".repeat(1_000_001)).unwrap();
    assert!(refusal().contains("limit of 1 MB"), "{}", refusal());

    fs::write(&file, "[[block]]\ntrials_file = 't.csv'").unwrap();
    let table = fs::File::create(folder.path().join("t.csv")).unwrap();
    table.set_len(10_000_001).unwrap();
    assert!(refusal().contains("`trials_file`"), "{}", refusal());
    assert!(refusal().contains("limit of 10 MB"), "{}", refusal());
}

#[test]
fn a_file_saved_by_notepad_is_the_same_study() {
    let text = "study = 'Größe'\n[[block]]\ninstructions = '''a\nb'''\ntrials = [{ disks = 2 }]\n";
    let clean = protocol(text).unwrap();
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (ansi, ..) = encoding_rs::WINDOWS_1252.encode(&windows);
    for bytes in [marked.into_bytes(), utf16, ansi.into()] {
        let saved = parse(bytes).unwrap();
        assert_eq!(saved.study, clean.study);
        assert_eq!(saved.groups, clean.groups);
        assert_eq!(saved.source.fingerprint(), clean.source.fingerprint());
    }
}

fn workbook_of_two_trials() -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    let header = ["name", "start", "goal", "time_limit_s", "hints", "disks"];
    sheet.write_row(1, 0, header)?;
    sheet.write_row(2, 0, ["é", "AAB", "CBA"])?;
    sheet.write(2, 3, 1.5)?;
    sheet.write(2, 4, true)?;
    sheet.write(4, 5, 2)?;
    workbook.save_to_buffer()
}

#[test]
fn a_table_gives_the_same_trials_however_it_was_saved() {
    let written_out = protocol(
        "[[block]]
         trials = [
             { name = 'é', start = 'AAB', goal = 'CBA', time_limit_s = 1.5, hints = true },
             { disks = 2 },
         ]",
    );
    let clean = first_trials(written_out.unwrap());
    let german = b"sep=;\rMy problems;;\r;;\r\
                   ; Name ;START;Goal;Time limit s;Hints;Disks\r\
                   ;\xe9;aab; C B A;1,5;WAHR;\r;;\r;;;;;;2\r";
    for bytes in [german.to_vec(), workbook_of_two_trials().unwrap()] {
        assert_eq!(with_table(&bytes).unwrap(), clean);
    }
    let refusal = with_table(b"disks,hints\n2,yes\n\n3,maybe\n")
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("t.csv, row 4, column `hints`"),
        "{refusal}"
    );
}

#[test]
fn damaged_session_files_are_read_or_refused() {
    for name in ["lockout", "ladder", "scanner", "two-visits"] {
        let clean = templates::find(name).unwrap().text;
        for_all(100, damaged(clean.into()), |bytes| match parse(bytes) {
            Ok(study) => {
                let mut blocks = study.groups.iter().flat_map(|group| &group.blocks);
                let has_content =
                    |block: &StudyBlock| !block.trials.is_empty() || block.instructions.is_some();
                assert!(blocks.all(has_content));
            }
            Err(faults) => assert!(faults.to_string().contains("line ")),
        });
    }
}

#[test]
fn damaged_tables_are_read_or_refused() {
    let clean = templates::file("bishop.csv").unwrap();
    for_all(300, damaged(clean.into()), |bytes| {
        match with_table(&bytes) {
            Ok(trials) => assert!(trials.iter().all(|trial| trial.hardest().minimum() > 0)),
            Err(faults) => assert!(faults.to_string().contains("t.csv")),
        }
    });
}
