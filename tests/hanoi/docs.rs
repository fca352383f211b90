//! Tests that the manual agrees with what the program does.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::support::{Lab, copy, edit, forget_features, project_path, run};

const DICTIONARY_INTRODUCTION: &str = "\
# Data dictionary

This page is generated from `codebook.csv`. \
A column that several tables share is listed under the first.
[The data](data.md) explains how the tables fit together, and which columns only some studies have.
";

/// A row of codebook.csv.
#[derive(Deserialize)]
struct CodebookEntry {
    table: String,
    column: String,
    #[serde(rename = "type")]
    kind: String,
    values: String,
    definition: String,
}

fn page(name: &str) -> String {
    let text = fs::read_to_string(project_path(name)).unwrap();
    text.replace("\r\n", "\n")
}

fn all_pages() -> Vec<String> {
    let mut names = vec!["README.md".to_owned(), "CHANGELOG.md".to_owned()];
    for folder in ["docs", "docs/reference"] {
        let files = fs::read_dir(project_path(folder)).unwrap();
        names.extend(files.map(|file| format!("{folder}/{}", file.unwrap().file_name().display())));
    }
    names.retain(|name| name.ends_with(".md"));
    names
}

/// The anchors that a page's headings get on GitHub.
fn anchors(text: &str) -> Vec<String> {
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        let kept = words
            .chars()
            .filter(|&sign| sign.is_alphanumeric() || " -_".contains(sign));
        String::from_iter(kept).replace(' ', "-")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    let mut count = 0;
    for name in all_pages() {
        let text = page(&name);
        // Every second piece is code, whose links are examples.
        let prose = String::from_iter(text.split("```").step_by(2));
        let prose = String::from_iter(prose.split('`').step_by(2));
        let links = prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let own = project_path(&name);
            let target = if file.is_empty() {
                own
            } else {
                own.parent().unwrap().join(file)
            };
            let has_anchor = || {
                fs::read_to_string(&target)
                    .is_ok_and(|text| anchors(&text).contains(&anchor.to_owned()))
            };
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{name}: {link}"));
            }
            count += 1;
        }
    }
    assert!(count > 100);
    assert_eq!(broken, [""; 0]);
}

/// The fenced code blocks of a page that are in this language. The page must have at least one.
fn code_blocks(name: &str, language: &str) -> Vec<String> {
    let first_line = format!("{language}\n");
    let blocks: Vec<String> = page(name)
        .split("```")
        .filter_map(|part| part.strip_prefix(&first_line))
        .map(String::from)
        .collect();
    assert!(!blocks.is_empty(), "{name} has no {language}");
    blocks
}

fn lab_with_sample() -> Lab {
    let lab = Lab::new();
    copy(&project_path("data/sample"), &lab.path("data/sample"));
    lab
}

/// Builds the text that docs/reference/columns.md should have, from a codebook.
fn data_dictionary(codebook: &Path) -> String {
    let mut text = DICTIONARY_INTRODUCTION.to_owned();
    for entry in csv::Reader::from_path(codebook).unwrap().deserialize() {
        let entry: CodebookEntry = entry.unwrap();
        if entry.column == "block1_own" {
            continue;
        }
        let heading = format!("\n## {}.csv\n\n", entry.table);
        if !text.contains(&heading) {
            text += &heading;
            text += "| column | type | definition |\n|---|---|---|\n";
        }
        let kind = if entry.kind == "category" {
            entry.values.replace(" | ", ", ")
        } else {
            entry.kind
        };
        // An unescaped `|` would end the cell of the Markdown table.
        let definition = entry.definition.replace('|', "\\|");
        let row = format!("| `{}` | {kind} | {definition} |\n", entry.column);
        if !text.contains(&row) {
            text += &row;
        }
    }
    text
}

/// Set the environment variable UPDATE_DOCS to make this test rewrite docs/reference/columns.md.
#[test]
fn the_data_dictionary_is_the_codebook() {
    let lab = Lab::new();
    // This study produces every table. Its only column of its own is `block1_own`, which
    // `data_dictionary` leaves out.
    lab.write(
        "s.toml",
        "block = { instructions = 'a', questions = { name = 'own' }, probe = 1, trials.disks = 1 }
         settings.record_pointer = true",
    );
    lab.hanoi("simulate s.toml --participants 2 --seed 1").ok();
    // The export describes every feature's columns, and the session's own codebook those of the log.
    let session = &lab.sessions("data")[0];
    forget_features(session);
    lab.hanoi("export data --out out").ok();
    let own = fs::read_to_string(session.join("codebook.csv")).unwrap();
    let of_log = own
        .split_inclusive('\n')
        .filter(|line| line.trim_matches('"').starts_with("events"));
    let of_log = String::from_iter(of_log);
    edit(&lab.path("out/codebook.csv"), |codebook| codebook + &of_log);
    let text = data_dictionary(&lab.path("out/codebook.csv"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(project_path("docs/reference/columns.md"), &text).unwrap();
    }
    assert_eq!(page("docs/reference/columns.md"), text);
}

#[test]
fn every_session_file_in_the_manual_is_valid() {
    let lab = Lab::new();
    // The manual's examples use pictures, sounds and texts from these two designs.
    lab.hanoi("init children").ok();
    lab.hanoi("init questionnaire").ok();
    let mut with_examples = all_pages();
    with_examples.retain(|name| page(name).contains("```toml"));
    assert!(with_examples.contains(&"docs/reference/towers.md".to_owned()));
    for name in with_examples {
        for example in code_blocks(&name, "toml") {
            lab.write("example.toml", example);
            lab.hanoi("check example.toml").ok().says("is valid");
        }
    }
}

#[test]
fn the_readme_names_every_command() {
    let help = Lab::new().hanoi("--help").ok().stdout;
    let (_, command_list) = help.split_once("\nCommands:\n").unwrap();
    // The list of commands ends at an empty line.
    let commands = command_list
        .lines()
        .map_while(|line| line.split_whitespace().next());
    let readme = page("README.md");
    let missing: Vec<&str> = commands
        .filter(|command| !readme.contains(&format!("`hanoi {command}")))
        .collect();
    assert_eq!(missing, ["help"]);
}

#[test]
fn the_citation_is_of_this_version() {
    let version = format!("\nversion: {}\n", env!("CARGO_PKG_VERSION"));
    assert!(page("CITATION.cff").contains(&version));
}

#[test]
fn the_sample_verifies_and_the_import_example_works() {
    let lab = lab_with_sample();
    lab.hanoi("verify data/sample").ok();
    lab.write(
        "wooden.csv",
        &code_blocks("docs/reference/import.md", "csv")[0],
    );
    lab.hanoi("import wooden.csv --study wooden").ok();
}

#[test]
#[ignore = "needs R and pandas"]
fn the_analysis_examples_run_on_the_sample() {
    let lab = lab_with_sample();
    lab.write(
        "na.csv",
        "participant_id,group,trial,start,goal,from_peg,to_peg,drop_ms\n\
         NA,None,1,A,B,A,B,900",
    );
    lab.hanoi("import na.csv").ok();
    lab.hanoi("export data --out tidy --include-simulated").ok();
    let run_example = |language: &str, interpreter: &str| {
        lab.write(
            "example",
            &code_blocks("docs/reference/data.md", language)[0],
        );
        run(lab.command(interpreter).arg("example"))
    };
    // The model has a coefficient for SIM001 only if the ID "NA", which sorts before it, is read as
    // a participant and not as a missing value.
    run_example("r", "Rscript")
        .ok()
        .says("subgoal_depth")
        .says("participant_idSIM001");
    run_example("python", "python3")
        .ok()
        .says("lockout")
        .says("None");
}

#[test]
#[ignore = "needs pandas"]
fn the_example_that_joins_gaze_finds_the_pegs_that_were_looked_at() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "block = { record_pointer = true, repeat = 2, trials.disks = 3 }",
    );
    lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    lab.hanoi("export data --out tidy").ok();
    lab.write("markers.csv", "time_ms,code\n5000,1\n6000,4\n900000,1\n");
    // In a simulation, the middles of the pegs are at x = 170, 512 and 853.
    lab.write(
        "gaze.csv",
        "time_ms,x,y\n10,170,400\n5100,170,400\n5200,170,400\n5300,170,9\n900100,853,400\n",
    );
    lab.write(
        "example",
        &code_blocks("docs/reference/tracing.md", "python")[0],
    );
    let output = run(lab.command("python3").arg("example")).ok();
    let words = Vec::from_iter(output.stdout.split_whitespace());
    assert_eq!(words.join(" "), "trial region 1 peg_A 2 2 peg_C 1");
}
