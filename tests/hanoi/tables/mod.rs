//! Tables as people make them. Each gives the right value, or a message that names the cell.

mod text;
mod workbooks;

use crate::support::{Lab, Output, rows};

const HEADER: &str = "participant_id,trial,start,goal,from_peg,to_peg,drop_ms";
const MOVES: &str = "\
P01,1,AA,BB,A,C,2100
P01,1,AA,BB,A,B,3400
P01,1,AA,BB,C,B,4250";

/// What a command said of a table, and the lab that it ran in.
struct Reading {
    output: Output,
    lab: Lab,
}

/// Imports a table of moves.
fn import(table: impl AsRef<[u8]>) -> Reading {
    let lab = Lab::new();
    lab.write("table", table);
    let output = lab.hanoi("import table");
    Reading { output, lab }
}

/// Checks a session file that has this table of trials.
fn check(table: impl AsRef<[u8]>) -> Reading {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "[[block]]
         time_limit_s = 99
         trials_file = 'table'",
    );
    lab.write("table", table);
    let output = lab.hanoi("check s.toml");
    Reading { output, lab }
}

impl Reading {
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
    fn says(self, note: &str) -> Reading {
        Reading {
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
