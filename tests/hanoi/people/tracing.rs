//! Tests that somebody who has a study's session file and its list of IDs cannot find out whose
//! each code is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::support::{Lab, copy, edit, present, project_path, unseal};

const PEOPLE: usize = 10;

/// A seed that the program could have drawn in data format 2.
const DRAWN: u64 = 3_141_592_653;

/// What each person was given at random, by their ID or their code. Nothing here depends on how
/// they played.
type Draws = BTreeMap<String, BTreeSet<String>>;

fn draws_in(lab: &Lab, export: &str) -> Draws {
    let columns = "participant_id visit trial group block problem fixation_ms blank_ms advance_ms \
                   interruption_move";
    let mut draws = Draws::new();
    let table = format!("{export}/trials.csv");
    for row in lab.rows(&table, &present(lab.path(&table), columns)) {
        let (person, drawn) = row.split_once(',').unwrap();
        draws.entry(person.into()).or_default().insert(drawn.into());
    }
    draws
}

/// Simulates a design and de-identifies its data. Then matches each ID to the code whose draws are
/// most like those that the session file's seed gives that ID, and counts the correct matches.
fn people_matched(design: &str, flags: &str) -> usize {
    let lab = Lab::new();
    lab.hanoi(&format!("init {design}")).ok();
    let simulate = format!("simulate {design}.toml --participants {PEOPLE}");
    lab.hanoi(&format!("{simulate} {flags}")).ok();
    lab.hanoi("export data --out open --deidentify key.csv")
        .ok();

    let file: toml::Table = lab.read(&format!("{design}.toml")).parse().unwrap();
    let seed = file
        .get("seed")
        .map_or(0, |seed| seed.as_integer().unwrap());
    lab.hanoi(&format!("{simulate} --seed {seed} --data guess"))
        .ok();
    lab.hanoi("export guess --out guessed").ok();

    let key = lab.rows("key.csv", "participant_id participant_code");
    let mut codes = draws_in(&lab, "open");
    assert_eq!(codes.len(), PEOPLE, "{design}");
    let mut matched = 0;
    for (id, expected) in draws_in(&lab, "guessed") {
        let likeness = |code: &&String| {
            let found = &codes[*code];
            (found.intersection(&expected).count(), *found == expected)
        };
        let code = codes.keys().max_by_key(likeness).unwrap().clone();
        matched += usize::from(key.contains(&format!("{id},{code}")));
        codes.remove(&code);
    }
    matched
}

#[test]
fn the_attack_finds_everybody_whose_seed_is_known() {
    assert_eq!(people_matched("two-visits", "--seed 1"), PEOPLE);
}

/// This test has no seed, because it checks that the draws cannot be predicted. By chance, one
/// person is matched in each design on average, and either limit is exceeded less than once in
/// 100,000 runs.
#[test]
fn tracing_does_no_better_than_chance_in_any_shipped_design() {
    let listing = Lab::new().hanoi("init --list").ok().stdout;
    let designs = listing
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    let matches: BTreeMap<&str, usize> = designs
        .map(|design| (design, people_matched(design, "")))
        .collect();
    assert!(matches.len() > 20);
    assert!(
        matches.values().all(|&matched| matched < PEOPLE),
        "{matches:?}"
    );
    assert!(
        matches.values().sum::<usize>() <= 2 * matches.len() + 4,
        "{matches:?}"
    );
}

#[test]
fn a_stored_session_that_can_be_traced_is_refused_unless_its_ids_are_anonymous() {
    let lab = Lab::new();
    copy(&project_path("tests/formats/2"), &lab.path("data"));
    for command in ["export data --out open", "report data --out open.html"] {
        lab.hanoi(&format!("{command} --deidentify key.csv"))
            .fails(2, "the codes of 2 sessions could be traced")
            .says("--ids-are-anonymous");
    }
    assert!(!lab.path("key.csv").exists() && !lab.path("open").exists());
    lab.hanoi("export data/imported --out open --deidentify key.csv")
        .ok();
    lab.hanoi("export data/completed --out open --deidentify key.csv --ids-are-anonymous")
        .ok();
}

/// Makes a simulated session look like a participant's that was stored in this data format.
fn make_real(session: &Path, format: u32) {
    unseal(session);
    edit(&session.join("events.csv"), |log| {
        log.replacen("simulated", "participant", 1).replacen(
            r#"format"":3"#,
            &format!(r#"format"":{format}"#),
            1,
        )
    });
}

#[test]
fn renaming_its_group_does_not_make_a_session_traceable() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "group = [{ name = 'old' }]\nblock.trials.disks = 1",
    );
    lab.hanoi(&format!("simulate s.toml --participants 1 --seed {DRAWN}"))
        .ok();
    lab.write(
        "s.toml",
        "group = [{ name = 'new', formerly = ['old'] }]\nblock.trials.disks = 1",
    );
    lab.hanoi("simulate s.toml --participants 1").ok();
    for (session, format) in lab.sessions("data").iter().zip([2, 3]) {
        make_real(session, format);
    }
    lab.hanoi("export data --out open --deidentify key.csv")
        .ok();
    assert_eq!(lab.rows("open/summary.csv", "group"), ["new", "new"]);
}

#[test]
fn only_the_sessions_whose_draws_say_enough_are_refused() {
    let shuffled = "order = 'random', trials = [{ disks = 1 }, { disks = 2 }]";
    let jittered = "fixation_ms = [1, 999], repeat = 4, trials.disks = 1";
    let two_blocks = "block = [{ trials.disks = 1 }, { trials.disks = 2 }]";
    let plain = "block.trials.disks = 1";
    for (format, seed, study, is_traceable) in [
        (2, 42, format!("seed = 42\n{plain}"), false),
        (2, 42, format!("seed = 42\nblock = {{ {shuffled} }}"), true),
        (
            2,
            42,
            format!("group = [{{ name = 'a' }}, {{ name = 'b' }}]\n{plain}"),
            true,
        ),
        (2, DRAWN, format!("block = {{ {shuffled} }}"), false),
        (2, DRAWN, format!("block = {{ {jittered} }}"), true),
        (
            2,
            DRAWN,
            format!("block_order = 'latin'\n{two_blocks}"),
            true,
        ),
        // This session has a seed that the researcher chose, as with `hanoi run --seed`.
        (3, DRAWN, format!("block = {{ {shuffled} }}"), true),
    ] {
        let lab = Lab::new();
        lab.write("s.toml", &study);
        lab.hanoi(&format!("simulate s.toml --participants 1 --seed {seed}"))
            .ok();
        make_real(&lab.sessions("data")[0], format);
        let export = lab.hanoi("export data --out open --deidentify key.csv");
        assert_eq!(
            export.stderr.contains("could be traced"),
            is_traceable,
            "{study}"
        );
        assert_eq!(export.status == Some(0), !is_traceable, "{study}");
    }
}
