use std::fs;
use std::path::Path;

use super::*;
use crate::engine::measure::DataTable::{Moves, Trials};
use crate::engine::tower::Capacities;
use crate::testing::{Script, damaged, for_all};

const HEADER: &str = "participant_id,trial,start,goal,from_peg,to_peg,drop_ms,move_limit\n";

/// The rows of two participants are mixed. 007 has one timed trial and three untimed ones, and P2
/// makes no move in the first trial.
const SAMPLE_ROWS: &str = "\
007,3,AA,BB,A,C,1000.5,
007,3,,,A,C,1500,
P2,1,A,B,,,,
P2,2,A,B,A,B,,
007,3,,,A,A,1600,
007,3,,,A,B,2000,
007,3,,,C,B,2000,
007,5,A,B,A,C,,1
007,6,A,B,A,C,,
007,7,A,B,A,B,,
";

fn sample() -> String {
    format!("{HEADER}{SAMPLE_ROWS}")
}

fn request(table: &Path, data: &Path) -> Request {
    Request {
        meanings: vec![],
        tables: vec![table.to_owned()],
        from: None,
        capacities: None,
        time_limit: None,
        visit: 1,
        drop_bad_times: false,
        study: "wood".into(),
        data: data.to_owned(),
    }
}

/// Returns the table's sessions, which have been played but not stored.
fn played(text: &[u8], from: Option<Program>) -> Result<Vec<Script>, Error> {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("t.csv");
    fs::write(&table, text).unwrap();
    let request = Request {
        from,
        capacities: from.map(|_| Capacities::USUAL),
        ..request(&table, folder.path())
    };
    let mut messages = Messages::default();
    let sessions = read_and_check(&request, Spellings::default(), &mut messages)?;
    messages.refuse_if_faulty()?;
    let script = |recorded| Script {
        session: play::play(recorded, recorded.enrolment().header("wood"), wall_time()).session,
        now: 0,
    };
    Ok(sessions.iter().map(script).collect())
}

#[track_caller]
fn refusal_of(table: &Path, data: &Path) -> String {
    let Err(error) = run(&request(table, data)) else {
        panic!("the table was imported");
    };
    error.to_string()
}

#[test]
fn recorded_moves_go_through_the_same_rules() {
    let sessions = played(sample().as_bytes(), None).unwrap();
    let expected = [
        "3,legal,,1000.500,,",
        "3,violation,larger_on_smaller,499.500,,",
        "3,cancelled,same_peg,100,,",
        "3,legal,,400,,",
        "3,legal,,0,,",
        "5,legal,,,,",
        "6,legal,,,,",
        "7,legal,,,,",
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
            "007,imported,stopped,0,,",
            "007,imported,solved,1,,"
        ]
    );
    assert_eq!(
        sessions[1].rows(Trials, "outcome moves"),
        ["stopped,0", "solved,1"]
    );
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
            "row 3, column `goal`: the value changes",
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
    assert_eq!(run(&request(&table, &data)).unwrap().folders.len(), 2);
    assert!(refusal_of(&table, &data).contains("visit 1 of 007 is already in"));
}

const RICH_TABLE: &str = "\
participant_id,block,practice,trial,try_number,tag_set,start,goal,state_after,pickup_s,drop_s,outcome
P1,warm,1,1,1,a,A,B,B,1,2,
P1,test,0,1,1,b,AA,BB,CA,0:01,0:02.5,
P1,,,1,,,,,CA,,3,
P1,,,1,,,,,,,9,gave_up
P1,,,1,2,b,AA,BB,CA,1,2,
";

const PEBL_LOG: &str = "\
sub,trial,size,current,end,step,reset,tries,score,abstime,trialtime,clicktime,done
7,1,3,|21|3||,|2|1|3|,0,0,1,0,5000,0,0,0
7,1,3,|21||3|,|2|1|3|,1,0,1,0,6000,1000,1000,0
7,1,3,|21||3|,|2|1|3|,2,1,1,0,7000,2000,1000,0
7,1,3,|21|3||,|2|1|3|,0,0,2,0,9000,0,0,0
7,1,3,|2|31||,|2|1|3|,1,0,2,0,9900,900,900,0
";

#[test]
fn a_damaged_table_is_imported_whole_or_refused() {
    let tables = [
        (sample(), None),
        (RICH_TABLE.into(), None),
        (PEBL_LOG.into(), Some(Program::Pebl)),
    ];
    for (table, from) in tables {
        assert!(played(table.as_bytes(), from).is_ok());
        for_all(300, damaged(table.into()), |bytes| {
            match played(&bytes, from) {
                Ok(scripts) => {
                    for script in scripts {
                        assert!(script.session.is_over());
                        assert!(!script.scores().trials.is_empty());
                    }
                }
                Err(Error::Refused { faults, .. }) => {
                    for message in faults {
                        let places = ["row", "header", "not text"];
                        let names_a_place = places.iter().any(|place| message.contains(place));
                        assert!(names_a_place, "{message}");
                    }
                }
                Err(other) => panic!("{other}"),
            }
        });
    }
}
