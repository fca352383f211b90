//! Tests that open exports and reports in the programs that analysts use.

use crate::support::samples::{FORMATS, WOODEN_MOVES, simulated_lockout_study};
use crate::support::{Lab, Output, edit, first_lines, project_path, rows, run, unseal};

/// Creates a lab with six simulated sessions and four imported ones with awkward IDs, and exports
/// them in every format. Each export's folder is named after its format.
fn exported_study() -> Lab {
    let lab = simulated_lockout_study(6);
    lab.write("wood.csv", WOODEN_MOVES);
    lab.hanoi("import wood.csv").ok();
    for format in FORMATS {
        let export = format!("export data --out {format} --format {format} --include-simulated");
        lab.hanoi(&export).ok();
    }
    lab
}

fn count_logged_attempts(lab: &Lab) -> usize {
    lab.sessions("data")
        .iter()
        .flat_map(|session| rows(session.join("events.csv"), "event"))
        .filter(|event| event == "attempt")
        .count()
}

/// Runs a script of tests/consumers, and asserts that all its checks pass.
#[track_caller]
fn check_with_script(lab: &Lab, interpreter: &str, script: &str, arguments: &[&str]) {
    let mut command = lab.command(interpreter);
    command
        .arg(project_path("tests/consumers").join(script))
        .args(arguments)
        .env("LC_ALL", "C.UTF-8");
    run(&mut command).ok().says("all checked");
}

fn validate_bids(lab: &Lab) -> Output {
    let mut command = lab.command("bids-validator-deno");
    command.args(["bids", "--max-rows", "-1", "--ignoreWarnings"]);
    run(&mut command)
}

#[test]
#[ignore = "needs R and its package haven"]
fn r_reads_each_kind_of_csv() {
    let lab = exported_study();
    let attempts = count_logged_attempts(&lab).to_string();
    check_with_script(&lab, "Rscript", "exports.R", &[&attempts]);
}

/// Creates a lab with two exported sessions, whose typed answers hold single quotes, double quotes
/// and a line break.
fn exported_with_awkward_answers() -> Lab {
    let lab = Lab::new();
    let questions = "[{ name = 'how', lines = 4 }, { name = 'effort' }]";
    lab.write(
        "s.toml",
        format!("block = {{ name = 'b', trials.disks = 2, questions = {questions} }}"),
    );
    lab.hanoi("simulate s.toml --participants 2 --seed 1").ok();
    let answers = [
        "I tried a 'chunking' trick",
        r#"one; \""two\"",\nthree 'a' b 'c' d"#,
    ];
    for (session, answer) in lab.sessions("data").iter().zip(answers) {
        let simulated = &rows(session.join("summary.csv"), "b_how")[0];
        let as_logged = |text| format!(r#"""value"":""{text}"""#);
        unseal(session);
        edit(&session.join("events.csv"), |log| {
            log.replace(&as_logged(simulated.as_str()), &as_logged(answer))
        });
    }
    for format in ["csv", "wide"] {
        lab.hanoi(&format!("export data --out out --format {format}"))
            .ok();
    }
    assert_eq!(
        lab.rows("out/summary.csv", "b_how"),
        [
            "I tried a 'chunking' trick",
            "one; \"two\",\nthree 'a' b 'c' d"
        ]
    );
    lab
}

#[test]
#[ignore = "needs Python"]
fn jamovis_way_of_guessing_reads_every_table() {
    check_with_script(
        &exported_with_awkward_answers(),
        "python3",
        "guessing.py",
        &["out"],
    );
}

#[test]
#[ignore = "needs PSPP"]
fn pspp_reads_each_participant_of_the_wide_table_as_one_case() {
    let lab = exported_with_awkward_answers();
    let names = lab.rows("out/wide-codebook.csv", "column");
    let variables = Vec::from_iter(names.iter().map(|name| format!("{name} A200")));
    let syntax = format!(
        "GET DATA /TYPE=TXT /FILE='out/wide.csv' /ENCODING='UTF-8' /ARRANGEMENT=DELIMITED
           /DELIMITERS=',' /QUALIFIER='\"' /FIRSTCASE=2 /VARIABLES={}.
         SAVE TRANSLATE /OUTFILE='pspp.csv' /TYPE=CSV /FIELDNAMES /REPLACE.\n",
        variables.join("\n")
    );
    lab.write("read.sps", syntax);
    run(lab.command("pspp").arg("read.sps").env("LC_ALL", "C.UTF-8")).ok();
    assert_eq!(
        lab.rows("pspp.csv", "participant_id b_effort_v1"),
        lab.rows("out/summary.csv", "participant_id b_effort")
    );
    assert_eq!(
        lab.rows("pspp.csv", "b_how_v1"),
        [
            "I tried a 'chunking' trick",
            "one; \"two\", three 'a' b 'c' d"
        ]
    );
}

/// A session file that uses enough features to fill every table of the report.
const STUDY_WITH_EVERYTHING: &str = "
    visits = 2
    field = [{ name = 'age', min = 18, max = 80 }, { name = 'hand', choices = ['left', 'right'] }]
    group = [{ name = 'free' }, { name = 'slow', lockout_ms = 500 }]

    [[block]]
    name = 'plain'
    order = 'random'
    move_limit_factor = 1.5
    tries = 2
    trial_questions = { name = 'sure', scale = [1, 5] }
    trials = [
        { start = 'AAA', goal = 'BBB', tags.kind = 'tower' },
        { start = 'AAAA', goal = 'CCCC', tags.kind = 'tower' },
        { start = 'ABC', goal = 'CAB', tags.kind = 'flat' },
        { start = 'BACA', goal = 'ACBC', tags.kind = 'flat' },
        { start = 'AB', goal = 'CB', tags.kind = 'flat' },
    ]
    questions = [
        { name = 'load', scale = [1, 7], items = [{ name = 'a', prompt = 'a' }, { name = 'b', prompt = 'b', reverse = true }] },
        { name = 'games', type = 'multiple', choices = ['chess', 'go'] },
        { name = 'how', lines = 2 },
    ]

    [[block]]
    name = 'busy'
    points = { other = -5, closer = 1 }
    interrupt = { after_move = 2, duration_s = 3 }
    probe = { every_s = 2, signal = 'flash' }
    trials = [{ disks = 3 }, { disks = 4 }, { start = 'CCA', goal = 'ABB' }]

    [[block]]
    name = 'mental'
    mode = 'count'
    trials = [{ disks = 2 }, { disks = 3 }, { start = 'CCA', goal = 'ABB' }]";

#[test]
#[ignore = "needs R and its package psych"]
fn r_agrees_with_every_statistic_of_the_report() {
    let lab = Lab::new();
    lab.write("s.toml", STUDY_WITH_EVERYTHING);
    lab.hanoi("simulate s.toml --participants 25 --seed 1").ok();
    let sessions = lab.sessions("data");
    run(lab
        .hanoi_command("amend --exclude asleep")
        .arg(&sessions[0]))
    .ok();
    unseal(&sessions[3]);
    edit(&sessions[3].join("events.csv"), |log| first_lines(&log, 90));
    lab.hanoi("export data --out csv").ok();
    lab.hanoi("export data --out all --include-excluded").ok();
    lab.hanoi("export data --out wide --format wide").ok();
    lab.hanoi("report data --out report.html").ok();
    lab.hanoi("report data --participant SIM005 --out sheet.html")
        .ok();
    check_with_script(&lab, "Rscript", "statistics.R", &[]);

    edit(&lab.path("report.html"), |page| {
        page.replacen("], n = 24", "], n = 23", 1)
    });
    let script = project_path("tests/consumers/statistics.R");
    run(lab.command("Rscript").arg(script)).fails(1, "n = 23");
}

#[test]
#[ignore = "needs pandas and openpyxl"]
fn python_reads_every_format() {
    let lab = exported_study();
    let attempts = count_logged_attempts(&lab).to_string();
    check_with_script(&lab, "python3", "exports.py", &[&attempts]);
}

#[test]
#[ignore = "needs bids-validator-deno"]
fn the_bids_validator_finds_no_error() {
    let lab = exported_study();
    validate_bids(&lab).ok().says("10 - Subjects");
    lab.write(
        "bids/sub-007/ses-1/beh/sub-007_ses-1_task-hanoi_events.tsv",
        "duration\n1\n",
    );
    assert_ne!(
        validate_bids(&lab).status,
        Some(0),
        "the validator must be able to fail"
    );
}

#[test]
#[ignore = "needs bids-validator-deno"]
fn the_bids_validator_takes_answers_tags_visits_and_manipulations() {
    for design in [
        "questionnaire",
        "two-visits",
        "dual-task",
        "mental-planning",
    ] {
        let lab = Lab::new();
        lab.hanoi(&format!("init {design}")).ok();
        lab.hanoi(&format!("simulate {design}.toml --participants 3 --seed 1"))
            .ok();
        lab.hanoi("export data --out bids --format bids --include-simulated")
            .ok();
        validate_bids(&lab).ok().says("3 - Subjects");
    }
}

#[test]
#[ignore = "needs bids-validator-deno"]
fn the_bids_validator_takes_fields_with_its_own_names_and_codes() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "block.trials.disks = 1
         field = [
             { name = 'age', min = 18, max = 80 },
             { name = 'sex', choices = ['weiblich', 'divers'] },
             { name = 'handedness', min = -100, max = 100 },
             { name = 'street' },
         ]",
    );
    lab.hanoi("simulate s.toml --participants 3 --seed 1").ok();
    lab.hanoi("export data --out bids --format bids --deidentify key.csv")
        .ok();
    validate_bids(&lab).ok().says("3 - Subjects");
}

#[test]
#[ignore = "needs Chromium and Playwright"]
fn chromium_shows_the_report_with_the_figures_of_the_export() {
    let lab = simulated_lockout_study(8);
    lab.hanoi("export data --out csv").ok();
    lab.hanoi("report data --out report.html").ok();
    check_with_script(&lab, "python3", "report.py", &[]);
}

#[test]
#[ignore = "needs Chromium and Playwright"]
fn chromium_prints_the_sheet_of_a_usual_session_on_one_page() {
    for problems in [12, 30] {
        let lab = Lab::new();
        lab.write(
            "s.toml",
            format!(
                "visits = 3
                 group = [{{ name = 'a' }}, {{ name = 'b' }}]
                 block.generate = {{ count = {problems}, disks = 4 }}"
            ),
        );
        lab.hanoi("simulate s.toml --participants 22 --seed 1").ok();
        lab.hanoi("report data --participant SIM001 --out sheet.html")
            .ok();
        check_with_script(&lab, "python3", "sheet.py", &[&problems.to_string()]);
    }
}
