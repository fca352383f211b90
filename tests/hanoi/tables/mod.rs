//! Tests of tables as people really make them. Each table must give the right values, or a message
//! that names the cell at fault.

mod text;
mod workbooks;

use crate::support::{Lab, Output, rows};

const HEADER: &str = "participant_id,trial,start,goal,from_peg,to_peg,drop_ms";
const MOVES: &str = "\
P01,1,AA,BB,A,C,2100
P01,1,AA,BB,A,B,3400
P01,1,AA,BB,C,B,4250";

/// The output of a command that read a table, and the test folder in which the command ran.
struct TableRun {
    output: Output,
    lab: Lab,
}

/// Imports a table of moves.
fn import(table: impl AsRef<[u8]>) -> TableRun {
    let lab = Lab::new();
    lab.write("table", table);
    let output = lab.hanoi("import table");
    TableRun { output, lab }
}

/// Runs `check` on a session file that takes its trials from the given table.
fn check(table: impl AsRef<[u8]>) -> TableRun {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "[[block]]
         time_limit_s = 99
         trials_file = 'table'",
    );
    lab.write("table", table);
    let output = lab.hanoi("check s.toml");
    TableRun { output, lab }
}

impl TableRun {
    /// Asserts that the command succeeded.
    #[track_caller]
    fn accepted(self) -> Output {
        self.output.ok()
    }

    /// Asserts that the command refused the table with these words, and stored nothing.
    #[track_caller]
    fn refused_for(self, cause: &str) {
        self.output.fails(2, cause);
        assert!(!self.lab.path("data").exists());
    }

    /// Asserts that the command printed these words.
    #[track_caller]
    fn says(self, note: &str) -> TableRun {
        TableRun {
            output: self.output.says(note),
            lab: self.lab,
        }
    }

    /// Asserts that the import succeeded, and returns these columns of the stored moves.
    #[track_caller]
    fn moves(self, columns: &str) -> Vec<String> {
        self.output.ok();
        stored_moves(&self.lab, columns)
    }
}

fn stored_moves(lab: &Lab, columns: &str) -> Vec<String> {
    lab.sessions("data")
        .iter()
        .flat_map(|session| rows(session.join("moves.csv"), columns))
        .collect()
}
