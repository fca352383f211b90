use std::fs;

use super::*;
use crate::measure::DataTable::{Moves, Trials};
use crate::testing::{Script, damaged, for_all};

const HEADER: &str = "participant_id,trial,start,goal,from_peg,to_peg,drop_ms,move_limit\n";

/// Two participants with their rows mixed. 007 has a timed trial and two untimed ones, and P2 makes
/// no move.
const SAMPLE_ROWS: &str = "\
007,3,AA,BB,A,C,1000.5,
007,3,,,A,C,1500,
P2,1,A,B,,,,
007,3,,,A,A,1600,
007,3,,,A,B,2000,
007,3,,,C,B,2000,
007,5,A,B,A,C,,1
007,6,A,B,A,C,,
";

fn sample() -> String {
    format!("{HEADER}{SAMPLE_ROWS}")
}

/// The table's sessions, played but not stored.
fn played(text: &[u8]) -> Result<Vec<Script>, Vec<Fault>> {
    let table = table::parse(text, &rows::EXPECTED).map_err(|cause| vec![cause.into()])?;
    let recorded = rows::read(&table)?;
    let scripts = recorded.iter().map(|recorded| {
        let session = play(recorded, "wood")?;
        Ok(Script { session, now: 0 })
    });
    all_or_faults(scripts)
}

#[track_caller]
fn refusal_of(table: &Path, data: &Path) -> String {
    let Err(error) = run(table, "wood", data) else {
        panic!("the table was imported");
    };
    error.to_string()
}

#[test]
fn recorded_moves_go_through_the_same_rules() {
    let sessions = played(sample().as_bytes()).unwrap();
    let expected = [
        "3,legal,,1000.500,,",
        "3,violation,larger_on_smaller,499.500,,",
        "3,cancelled,same_peg,100,,",
        "3,legal,,400,,",
        "3,legal,,0,,",
        "5,legal,,,,",
        "6,legal,,,,",
    ];
    assert_eq!(
        sessions[0].rows(Moves, "trial outcome reason latency_ms think_ms timestamp"),
        expected
    );
    let trials = sessions[0].rows(
        Trials,
        "participant_id origin outcome optimal duration_ms first_move_ms",
    );
    assert_eq!(
        trials,
        [
            "007,imported,solved,1,2000,",
            "007,imported,move_limit,0,,",
            "007,imported,unfinished,,,"
        ]
    );
    assert_eq!(sessions[1].rows(Trials, "outcome moves"), ["unfinished,0"]);
}

#[test]
fn an_impossible_row_is_refused_by_number_and_nothing_is_stored() {
    let cases = [
        ("a,1,AA,BB,A,C,,\na,1,AA,BB,B,C,,", "row 3: peg B is empty"),
        (
            "a,1,A,B,A,B,,\na,1,A,B,B,C,,",
            "row 3: the goal was already reached",
        ),
        (
            "a,1,A,B,A,C,,1\na,1,A,B,C,B,,1",
            "row 3: `move_limit` was already used up",
        ),
        (
            "a,1,AA,BB,A,C,9,\na,1,AA,BB,A,B,8,",
            "row 3, column `drop_ms`: time runs backwards",
        ),
        (
            "a,1,AA,BB,A,C,9,\na,1,AA,BB,A,B,,",
            "row 3, column `drop_ms`: give a time in every row",
        ),
        (
            "a,1,AA,BB,A,C,,\na,1,AA,CC,A,B,,",
            "row 3, column `goal`: it changes",
        ),
        (
            "a,1,AA,BB,A,C,,\na,2,A,B,A,B,,\na,1,AA,BB,A,B,,",
            "row 4, column `trial`",
        ),
        (
            "a,1,AA,BB,A,D,,",
            "row 2, column `to_peg`: `D` is not a peg",
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("t.csv");
    let data = folder.path().join("data");
    for (rows, cause) in cases {
        fs::write(&table, format!("{HEADER}{rows}\nfine,1,A,B,A,B,,")).unwrap();
        let refusal = refusal_of(&table, &data);
        assert!(refusal.contains(cause), "{cause} in {refusal}");
        assert!(!data.exists(), "{cause}");
    }
    fs::write(&table, sample()).unwrap();
    assert_eq!(run(&table, "wood", &data).unwrap().folders.len(), 2);
    assert!(refusal_of(&table, &data).contains("visit 1 of 007 is already in"));
}

#[test]
fn a_damaged_table_is_imported_whole_or_refused() {
    for_all(400, damaged(sample().into()), |bytes| {
        match played(&bytes) {
            Ok(scripts) => {
                for script in scripts {
                    assert!(script.session.is_over());
                    assert!(!script.scores().trials.is_empty());
                }
            }
            Err(faults) => {
                for fault in faults {
                    let message = fault.to_string();
                    let places = ["row", "header", "not text"];
                    let names_a_place = places.iter().any(|place| message.contains(place));
                    assert!(names_a_place, "{message}");
                }
            }
        }
    });
}
