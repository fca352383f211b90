//! The manual says what the program does.

use std::fs;
use std::path::Path;

use crate::support::{Lab, PROJECT, copy, rows, run};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(PROJECT).join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

fn code_blocks(name: &str, language: &str) -> Vec<String> {
    let blocks = Vec::from_iter(
        page(name)
            .split("```")
            .filter_map(|part| Some(part.strip_prefix(language)?.strip_prefix('\n')?.to_owned())),
    );
    assert!(!blocks.is_empty(), "{name} has no {language}");
    blocks
}

fn with_sample() -> Lab {
    let lab = Lab::new();
    copy(
        &Path::new(PROJECT).join("data/sample"),
        &lab.path("data/sample"),
    );
    lab
}

/// Set UPDATE_DOCS to write the page anew.
#[test]
fn the_data_dictionary_is_the_codebook() {
    let lab = Lab::new();
    lab.hanoi("init").ok();
    lab.hanoi("simulate default.toml --participants 1").ok();
    let codebook = lab.sessions("data")[0].join("codebook.csv");
    let [tables, columns, types, values, definitions] =
        ["table", "column", "type", "values", "definition"].map(|column| rows(&codebook, column));
    let mut text = "# Data dictionary\n\nThis page is generated from `codebook.csv`. A column that several tables share is listed under the first.\n\
                    [The data](data.md) explains how the tables fit together.\n"
        .to_owned();
    for (index, table) in tables.iter().enumerate() {
        if !tables[..index].contains(table) {
            text += &format!("\n## {table}.csv\n\n| column | type | definition |\n|---|---|---|\n");
        }
        let kind = if types[index] == "category" {
            values[index].replace(" | ", ", ")
        } else {
            types[index].clone()
        };
        let row = format!(
            "| `{}` | {kind} | {} |\n",
            columns[index], definitions[index]
        );
        if !text.contains(&row) {
            text += &row;
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(Path::new(PROJECT).join("docs/columns.md"), &text).unwrap();
    }
    assert_eq!(page("docs/columns.md"), text);
}

#[test]
fn every_session_file_in_the_manual_is_valid() {
    for example in ["docs/first-study.md", "docs/session-file.md"]
        .into_iter()
        .flat_map(|name| code_blocks(name, "toml"))
    {
        Lab::new()
            .write("example.toml", example)
            .hanoi("check example.toml")
            .ok();
    }
}

#[test]
fn the_readme_names_every_command() {
    let help = Lab::new().hanoi("--help").ok().out;
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let missing = Vec::from_iter(
        commands.filter(|command| !page("README.md").contains(&format!("`hanoi {command}"))),
    );
    assert_eq!(missing, ["help"]);
}

#[test]
fn the_sample_verifies_and_the_import_example_works() {
    let lab = with_sample();
    lab.hanoi("verify data/sample").ok();
    lab.write("wooden.csv", &code_blocks("docs/data.md", "csv")[0])
        .hanoi("import wooden.csv --study wooden")
        .ok();
}

#[test]
#[ignore = "needs R and pandas"]
fn the_analysis_examples_run_on_the_sample() {
    let lab = with_sample();
    lab.write(
        "na.csv",
        "participant_id,group,trial,start,goal,from_peg,to_peg,drop_ms\nNA,None,1,A,B,A,B,900",
    );
    lab.hanoi("import na.csv").ok();
    lab.hanoi("export data --out tidy --include-simulated").ok();
    let examples = [
        ("r", "Rscript", ["subgoal_depth", "participant_idSIM001"]),
        ("python", "python3", ["lockout", "None"]),
    ];
    for (language, program, results) in examples {
        lab.write("example", &code_blocks("docs/data.md", language)[0]);
        // SIM001 has a coefficient only if NA, which sorts before it, is read as a participant.
        run(lab.command(program).arg("example"))
            .ok()
            .says(results[0])
            .says(results[1]);
    }
}
