//! Tests of the Sessions table's order, search and counts.

use super::{Column, LogSummary, SessionsTab};
use crate::data::import;
use crate::data::studies::choice::Choice;
use crate::data::{AmendmentRequest, amend};
use crate::desktop::researcher::start::study::Study;

/// P10 solves its problem in two moves, P9 in one, and P2 stops short.
const MOVES: &str = "participant_id,visit,group,trial,start,goal,from_peg,to_peg,outcome
P10,1,a,1,A,B,A,C,
P10,1,a,1,A,B,C,B,
P9,1,a,1,A,B,A,B,
P9,2,a,1,A,B,A,B,
P2,1,b,1,A,B,A,C,unfinished";

#[test]
fn sessions_are_counted_scored_sorted_and_found() {
    let lab = tempfile::tempdir().unwrap();
    let [file, table, data] = ["s.toml", "moves.csv", "data"].map(|name| lab.path().join(name));
    std::fs::write(
        &file,
        "group = [{ name = 'a' }, { name = 'b' }]\nblock.trials.disks = 1",
    )
    .unwrap();
    std::fs::write(&table, MOVES).unwrap();
    let request = import::Request {
        meanings: vec![],
        visit: 1,
        tables: vec![table],
        from: None,
        capacities: None,
        time_limit: None,
        drop_bad_times: false,
        study: "s".into(),
        data: data.clone(),
    };
    let folders = import::run(&request).unwrap().folders;
    let of_p2 = folders
        .iter()
        .find(|folder| folder.to_string_lossy().contains("P2_v1"))
        .unwrap();
    amend(of_p2, vec![AmendmentRequest::Exclude("Fell ill".into())]).unwrap();

    let (study, sessions) = Study::read(&Choice::File(file), Some(data)).unwrap();
    let progress = study
        .progress
        .iter()
        .map(|cell| format!("{}: {}", cell.who, cell.in_words()));
    assert_eq!(
        progress.collect::<Vec<_>>(),
        [
            "a: 2 complete",
            "b: 0 complete, 1 excluded",
            "a visit 2: 1 complete"
        ]
    );

    let mut tab = SessionsTab::default();
    tab.replace(sessions);
    let unscored = tab.unscored(10).into_iter();
    tab.add_summaries(
        unscored
            .map(|(index, entry)| (index, entry.clone(), LogSummary::read(&entry)))
            .collect(),
    );
    assert!(tab.unscored(10).is_empty());
    let shown = |tab: &SessionsTab, column| -> Vec<String> {
        (0..tab.found.len())
            .map(|row| tab.at_row(row).cell(column))
            .collect()
    };
    tab.sort_by(Column::Participant);
    assert_eq!(shown(&tab, Column::Participant), ["P2", "P9", "P9", "P10"]);
    assert_eq!(
        shown(&tab, Column::Solved),
        ["", "1 of 1", "1 of 1", "1 of 1"]
    );
    tab.sort_by(Column::Moves);
    tab.sort_by(Column::Moves);
    assert_eq!(shown(&tab, Column::Moves), ["2", "1", "1", ""]);

    tab.step(1);
    assert_eq!(tab.selected().unwrap().cell(Column::Participant), "P10");
    tab.search = "ILL imported".into();
    tab.find();
    assert_eq!(
        shown(&tab, Column::Flags),
        ["excluded: Fell ill; 1 trial unfinished, and left out of the scores"]
    );
    assert!(tab.selected().is_none());
}
