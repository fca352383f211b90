use std::collections::BTreeSet;
use std::fs;

use super::*;
use crate::testing::{damaged, for_all, protocol};
use crate::time::Micros;

fn faults(text: &str) -> String {
    protocol(text).map(drop).expect_err(text).to_string()
}

/// A session file whose one block reads this table.
fn with_table(bytes: &[u8]) -> Result<Vec<TrialPlan>> {
    let attached = [("t.csv".to_owned(), bytes.into())].into();
    let source = Source {
        bytes: "[[block]]\ntrials_file = 't.csv'".into(),
        attached,
        folder: None,
    };
    Ok(Protocol::parse(Path::new("s.toml"), source)?
        .groups
        .remove(0)
        .blocks
        .remove(0)
        .trials)
}

fn names(blocks: &[Block]) -> String {
    blocks.iter().map(|block| block.name.as_str()).collect()
}

#[test]
fn a_narrower_level_overrides_a_wider_one() {
    let study = protocol(
        "[settings]\ntime_limit_s = 10\ntries = 2\nhints = true\nlockout_ms = 1
         [[group]]\nname = 'g'\ntries = 3\nlockout_ms = 2
         [[block]]\nlockout_ms = 3\ntrials = [{ disks = 2 }, { start = { A = [2], C = [1] }, goal = 'bb', lockout_ms = 4, time_limit_s = false }]",
    );
    let trials = &study.unwrap().groups[0].blocks[0].trials;
    let summary = |settings: &Settings| {
        (
            settings.time_limit,
            settings.tries,
            settings.hints,
            settings.lockout,
        )
    };
    assert_eq!(
        summary(&trials[0].settings),
        (Some(Micros::ms(10_000)), 3, true, Micros::ms(3))
    );
    assert_eq!(summary(&trials[1].settings), (None, 3, true, Micros::ms(4)));
    assert_eq!(trials[1].task.to_string(), "CA to BB, minimum 2");
}

#[test]
fn all_faults_are_reported_at_once_each_with_its_line_and_a_remedy() {
    let report = faults(
        "[settings]\ntime_limt_s = 3\n[[block]]\nuntil_passes = 9\ntrials = [\n{ start = 'AAD', goal = 'BBB' },\n{ start = 'AB', goal = 'AB' },
         { disks = 3, move_limit = 4 },\n{ disks = 11 }]\n[[block]]\ngenerate = { count = 7, disks = 1 }",
    );
    let expected = [
        "has 7 faults",
        "line 2: unknown key `time_limt_s`: did you mean `time_limit_s`?",
        "line 4: `until_passes` could never end this block",
        "line 6: `start` is not a state: `D` is not a peg",
        "line 7: the start and the goal are both AB",
        "line 8: `move_limit` is 4, but AAA to BBB needs at least 7 moves",
        "line 9: `disks` must be a number from 1 to 10",
        "line 11: `generate` asks for 7 problems, but only 6",
        "6 │ { start = 'AAD', goal = 'BBB' },",
    ];
    expected
        .iter()
        .for_each(|part| assert!(report.contains(part), "{part} in {report}"));
}

#[test]
fn each_kind_of_mistake_is_named() {
    let block = "[[block]]\ntrials = [{ disks = 2 }]\n";
    let cases = [
        (String::new(), "there is nothing to run"),
        ("study = “x”".into(), "curly quotes"),
        (format!("format = 2\n{block}"), "needs a newer Hanoi Lab"),
        (format!("{block}seed = 1"), "at the top of the file"),
        (
            format!("{block}stop_after_failures = 1"),
            "none of its trials can be failed",
        ),
        (
            format!("{block}instructions = '{{minimun}}'"),
            "did you mean `minimum`?",
        ),
        (
            format!("{block}[text]\nsolved = '{{moves}}'"),
            "has no placeholder {moves}",
        ),
        (
            format!("{block}[markers]\nscanner_key = '1'"),
            "the key `1` has two jobs",
        ),
        (
            format!("{block}[[group]]\nname = 'g'\nblocks = ['blok1']"),
            "did you mean `block1`?",
        ),
        (
            "[[block]]\nrepeat = 6000\ntrials = [{ disks = 1 }, { disks = 1 }]".into(),
            "`repeat` brings the session to 12000 trials",
        ),
        (
            "[[block]]\ngenerate = { count = 10001, disks = 9 }".into(),
            "`count` must be a number from 1 to 10000",
        ),
    ];
    cases.iter().for_each(|(text, part)| {
        assert!(faults(text).contains(part), "{part} in {}", faults(text))
    });
}

#[test]
fn files_past_their_limits_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (file, table) = (folder.path().join("s.toml"), folder.path().join("t.csv"));
    fs::write(&file, "#".repeat(1_000_001)).unwrap();
    assert!(
        Protocol::load(&file)
            .unwrap_err()
            .to_string()
            .contains("limit of 1 MB")
    );
    fs::write(&file, "[[block]]\ntrials_file = 't.csv'").unwrap();
    fs::File::create(table)
        .unwrap()
        .set_len(10_000_001)
        .unwrap();
    let refusal = Protocol::load(&file).unwrap_err().to_string();
    assert!(
        refusal.contains("`trials_file`") && refusal.contains("limit of 10 MB"),
        "{refusal}"
    );
}

#[test]
fn a_file_saved_by_notepad_is_the_same_study() {
    let text = "study = 'Größe'\n[[block]]\ninstructions = '''a\nb'''\ntrials = [{ disks = 2 }]\n";
    let (clean, windows) = (protocol(text).unwrap(), text.replace('\n', "\r\n"));
    let utf16 = format!("\u{feff}{windows}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        format!("\u{feff}{windows}").into_bytes(),
        utf16,
        encoding_rs::WINDOWS_1252.encode(&windows).0.into(),
    ] {
        let saved = Protocol::parse(
            Path::new("s"),
            Source {
                bytes,
                ..Source::default()
            },
        )
        .unwrap();
        assert_eq!(
            (&saved.study, &saved.groups, saved.source.fingerprint()),
            (&clean.study, &clean.groups, clean.source.fingerprint())
        );
    }
}

#[test]
fn a_table_gives_the_same_trials_however_it_was_saved() {
    let inline = "[[block]]\ntrials = [{ name = 'é', start = 'AAB', goal = 'CBA', time_limit_s = 1.5, hints = true }, { disks = 2 }]";
    let clean = protocol(inline)
        .unwrap()
        .groups
        .remove(0)
        .blocks
        .remove(0)
        .trials;
    let german = b"sep=;\rMy problems;;\r;;\r; Name ;START;Goal;Time limit s;Hints;Disks\r;\xe9;aab; C B A;1,5;WAHR;\r;;\r;;;;;;2\r";
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook
        .add_worksheet()
        .write_row(
            1,
            0,
            ["name", "start", "goal", "time_limit_s", "hints", "disks"],
        )
        .unwrap();
    sheet
        .write_row(2, 0, ["é", "AAB", "CBA"])
        .unwrap()
        .write(2, 3, 1.5)
        .unwrap()
        .write(2, 4, true)
        .unwrap()
        .write(4, 5, 2)
        .unwrap();
    for bytes in [german.to_vec(), workbook.save_to_buffer().unwrap()] {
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
fn generated_problems_are_distinct_in_range_and_shared_unless_asked_otherwise() {
    let problems = |extra: &str, participant| {
        let study = protocol(&format!(
            "[[block]]\ngenerate = {{ count = 40, disks = 4, minimum_moves = [7, 9], goal = 'flat'{extra} }}"
        ))
        .unwrap();
        let plan = study.plan(
            &study.groups[0],
            SessionSeed {
                seed: 5,
                participant,
                visit: 1,
            },
            0,
        );
        BTreeSet::from_iter(
            plan.blocks[0]
                .trials
                .iter()
                .map(|trial| trial.task.hardest()),
        )
    };
    let shared = problems("", "a");
    assert_eq!(shared.len(), 40);
    assert!(
        shared
            .iter()
            .all(|problem| (7..=9).contains(&problem.minimum()) && !problem.goal().is_tower())
    );
    assert_eq!(shared, problems("", "b"));
    assert_ne!(
        problems(", per_participant = true", "a"),
        problems(", per_participant = true", "b")
    );
}

/// Stored seeds must give these in every release. Never change the expected values.
#[test]
fn seeded_orders_and_problems_are_pinned() {
    let blocks = ["a", "b", "c", "d", "e"].map(|name| {
        format!(
            "[[block]]\nname = '{name}'\norder = 'random'\ngenerate = {{ count = 6, disks = 3 }}\n"
        )
    });
    let study = protocol(&format!(
        "seed = 3\nblock_order = 'random'\n{}",
        blocks.concat()
    ))
    .unwrap();
    let drawn = [("P1", 1), ("P1", 2), ("P2", 1)].map(|(participant, visit)| {
        let session_seed = SessionSeed {
            seed: 7,
            participant,
            visit,
        };
        let [first, second] =
            [1, 2].map(|repetition| study.groups[0].blocks[0].order(session_seed, repetition));
        format!(
            "{} {first:?} {second:?}",
            names(&study.plan(&study.groups[0], session_seed, 0).blocks)
        )
    });
    let problems = study.groups[0].blocks[0]
        .trials
        .iter()
        .map(|trial| trial.task.hardest().default_name());
    let orders = [
        "dbcea [5, 1, 3, 4, 0, 2] [1, 0, 5, 3, 2, 4]",
        "dcabe [3, 2, 1, 4, 5, 0] [4, 2, 0, 1, 5, 3]",
        "cedba [1, 4, 0, 3, 2, 5] [4, 3, 5, 1, 2, 0]",
    ];
    assert_eq!(drawn, orders);
    assert_eq!(
        Vec::from_iter(problems).join(" "),
        "CBA_CAA CAA_BBA CCA_BBA ABC_AAB ABC_CCA CCC_BBB"
    );
}

#[test]
fn a_latin_square_balances_places_and_neighbours() {
    for size in 2..=5 {
        let blocks = "pabcde".chars().take(size + 1).map(|name| {
            format!(
                "[[block]]\nname = '{name}'\npractice = {}\ntrials = {{ disks = 1 }}\n",
                name == 'p'
            )
        });
        let study = protocol(&format!(
            "block_order = 'latin'\n{}",
            String::from_iter(blocks)
        ))
        .unwrap();
        let (group, session_seed) = (
            &study.groups[0],
            SessionSeed {
                seed: 0,
                participant: "",
                visit: 1,
            },
        );
        let rows: Vec<String> = (0..group.latin_rows())
            .map(|row| names(&study.plan(group, session_seed, row).blocks))
            .collect();
        let (each, letters) = (rows.len() / size, || "abcde".chars().take(size));
        for (place, letter) in
            (1..=size).flat_map(|place| letters().map(move |letter| (place, letter)))
        {
            assert_eq!(
                rows.iter()
                    .filter(|row| row.starts_with('p') && row[place..].starts_with(letter))
                    .count(),
                each
            );
        }
        for pair in letters().flat_map(|a| {
            letters()
                .filter(move |&b| a != b)
                .map(move |b| format!("{a}{b}"))
        }) {
            assert_eq!(
                rows.iter().filter(|row| row.contains(&pair)).count(),
                each,
                "{pair} in {rows:?}"
            );
        }
    }
}

#[test]
fn answers_are_checked_in_the_participants_language() {
    let study = protocol(
        "language = 'de'\nfield = { name = 'age', min = 5, max = 110 }\nblock = { trials = { disks = 1 } }",
    )
    .unwrap();
    let accept = |typed| study.fields[0].accept(typed, &study.setup.words());
    assert_eq!(
        [" 7,5", "٤٢", "110"].map(accept),
        ["7.5", "42", "110"].map(|stored| Ok(stored.to_owned()))
    );
    assert!(
        ["", "x", "4.9", "111"]
            .map(accept)
            .iter()
            .all(|refusal| refusal.as_ref().is_err_and(|words| words.contains("Bitte")))
    );
}

#[test]
fn a_typed_number_follows_the_decimal_mark_of_the_language() {
    let accept = |top: &str, typed: &str| {
        let study = format!(
            "{top}\nfield = {{ name = 'n', type = 'number' }}\nblock = {{ trials = {{ disks = 1 }} }}"
        );
        let study = protocol(&study).unwrap();
        study.fields[0].accept(typed, &study.setup.words())
    };
    for german in ["language = 'de'", "text = { decimal_mark = ',' }"] {
        assert_eq!(accept(german, "1,500").unwrap(), "1.5");
        assert_eq!(accept(german, "1.500,5").unwrap(), "1500.5");
        assert_eq!(accept(german, "1.5").unwrap(), "1.5");
        let question = accept(german, "1.500").unwrap_err();
        assert!(
            question.contains("1,5 ") && question.contains("1500"),
            "{question}"
        );
    }
    assert_eq!(accept("", "1.500").unwrap(), "1.5");
    assert_eq!(
        accept("", "1,500").unwrap_err(),
        "Do you mean 1500 or 1.5? Please type that."
    );
}

#[test]
fn damaged_session_files_and_tables_are_read_or_refused() {
    for name in ["lockout", "ladder", "scanner"] {
        for_all(
            100,
            damaged(templates::find(name).unwrap().text.into()),
            |bytes| match Protocol::parse(
                Path::new("s"),
                Source {
                    bytes,
                    ..Source::default()
                },
            ) {
                Ok(study) => assert!(
                    study
                        .groups
                        .iter()
                        .flat_map(|group| &group.blocks)
                        .all(|block| !block.trials.is_empty())
                ),
                Err(faults) => assert!(faults.to_string().contains("line ")),
            },
        );
    }
    for_all(
        300,
        damaged(templates::table("bishop.csv").unwrap().into()),
        |bytes| match with_table(&bytes) {
            Ok(trials) => assert!(
                trials
                    .iter()
                    .all(|trial| trial.task.hardest().minimum() > 0)
            ),
            Err(faults) => assert!(faults.to_string().contains("t.csv")),
        },
    );
}

#[test]
fn the_reference_has_a_row_for_every_key_and_no_other() {
    let reference = include_str!("../../docs/session-file.md");
    let first_cells = reference
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once(" |"))
        .map(|(cell, _)| cell);
    let documented: BTreeSet<&str> = first_cells
        .flat_map(|cell| cell.split(", "))
        .map(|key| key.trim_matches(['`', '[', ']']))
        .collect();
    let lists = [
        KEYS,
        settings::KEYS,
        block::KEYS,
        trial::KEYS,
        generate::KEYS,
        group::KEYS,
        question::KEYS,
    ];
    let lists = lists.into_iter().chain([
        setup::APPEARANCE_KEYS,
        setup::BINDING_KEYS,
        setup::MARKER_KEYS,
    ]);
    assert_eq!(documented, lists.flatten().copied().collect());
    assert!(
        instructions::PLACEHOLDERS
            .iter()
            .all(|name| reference.contains(&format!("`{{{name}}}`")))
    );
}
