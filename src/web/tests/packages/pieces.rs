//! Pieces that are damaged, forged or incomplete never make a wrong session.

use std::fs;

use super::{BALANCED, Project, assert_says, hand_in};
use crate::base::random::Random;
use crate::data::{Resumable, Stored};
use crate::engine::log::Piece;
use crate::web::package::Target;

/// A project, and a whole session of it as one piece.
fn played() -> (Project, Piece) {
    let project = Project::new(BALANCED);
    let text = hand_in(&project.packaging(Target::Page), "P1", 1);
    let pieces = text.lines().map(|line| Piece::parse(line).unwrap());
    let whole = pieces.reduce(|all, next| Piece {
        rows: all.rows + &next.rows,
        ..all
    });
    (project, whole.unwrap())
}

/// Some of a whole piece's rows, by their numbers.
fn part(whole: &Piece, first: usize, last: usize) -> String {
    let piece = Piece {
        rows: whole
            .rows
            .split_inclusive('\n')
            .take(last)
            .skip(first - 1)
            .collect(),
        ticket: whole.ticket.clone().filter(|_| first == 1),
        first,
        ..whole.clone()
    };
    piece.line()
}

#[test]
fn a_forged_piece_is_held_to_the_rules_and_to_the_plan_that_its_ticket_gives() {
    let (project, whole) = played();
    let refusal = |forge: &dyn Fn(&mut Piece)| {
        let mut forged = whole.clone();
        forge(&mut forged);
        project.write("forged", forged.line());
        project.collect("forged").refusals
    };
    let edit =
        |old: &str, new: &str| refusal(&|piece| piece.rows = piece.rows.replacen(old, new, 1));
    assert_says(&edit(",legal,", ",violation,"), "line ");
    assert_says(&edit("\"\"P1\"\"", "\"\"P2\"\""), "not in the plan");
    for (old, new) in [
        ("\"\"P1\"\"", "\"\"=P1\"\""),
        ("\"\"SITE\"\"", "\"\"OTHER\"\""),
        ("\"\"page\"\"", "\"\"desktop\"\""),
        ("\"\"participant\"\"", "\"\"imported\"\""),
    ] {
        assert_says(&edit(old, new), "first row is not one that a package");
    }
    assert_says(
        &edit("\"\"visit\"\":1", "\"\"visit\"\":2"),
        "begins another session",
    );
    assert_says(
        &refusal(&|piece| piece.session = uuid::Uuid::nil()),
        "first row",
    );
    assert_says(
        &refusal(&|piece| piece.ticket.as_mut().unwrap().group = 2),
        "first row",
    );
    assert_says(
        &refusal(&|piece| piece.ticket.as_mut().unwrap().version = "../..".into()),
        "version of the study",
    );
    let other_row =
        |piece: &mut Piece| *piece.ticket.as_mut().unwrap().latin_row.as_mut().unwrap() ^= 1;
    assert_says(&refusal(&other_row), "the plan calls for");
    assert_eq!(project.sessions().len(), 0);
}

#[test]
fn a_gap_keeps_the_rows_before_it_and_is_filled_by_a_later_download() {
    let (project, whole) = played();
    project.write("in/late", part(&whole, 12, usize::MAX));
    assert_says(&project.collect("in").refusals, "row 1 is missing");
    project.write("in/early", part(&whole, 1, 8));
    let outcome = project.collect("in");
    assert_says(&outcome.refusals, "row 9 is missing");
    assert_says(&outcome.summary(), "1 session unfinished");
    let unfinished = Stored::open_unfinished(&project.sessions()[0].folder).unwrap();
    assert!(Resumable::read(unfinished).is_ok());
    project.write("in/middle", part(&whole, 5, 15));
    assert_eq!(project.collect("in").refusals, [""; 0]);
    let stored = Stored::open_one(&project.sessions()[0].folder).unwrap();
    assert_eq!(
        (stored.records.len(), stored.warnings),
        (whole.rows.lines().count(), vec![])
    );
}

#[test]
fn a_version_that_is_no_longer_kept_is_refused_and_names_the_folder() {
    let (project, whole) = played();
    project.write("file", whole.line());
    project.write("s.toml", format!("{BALANCED}\n# edited"));
    fs::rename(project.path("s.packaged"), project.path("elsewhere")).unwrap();
    assert_says(&project.collect("file").refusals, "s.packaged");
    fs::rename(project.path("elsewhere"), project.path("s.packaged")).unwrap();
    project.collect("file");
    let copy = project.sessions()[0].folder.join("session.toml");
    assert_eq!(fs::read_to_string(copy).unwrap(), BALANCED);
}

#[test]
fn no_damage_to_a_file_gives_a_row_that_was_not_played() {
    let (project, whole) = played();
    let rows = whole.rows.lines().count();
    let text = String::from_iter(
        (1..=rows)
            .step_by(4)
            .map(|first| part(&whole, first, first + 3)),
    );
    let mut random = Random::new(1, &[]);
    for _ in 0..60 {
        let mut bytes = text.clone().into_bytes();
        let at = random.below(bytes.len());
        match random.below(3) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.below(256) as u8,
            _ => drop(bytes.drain(at..bytes.len().min(at + 700))),
        }
        project.write("damaged", bytes);
        project.collect("damaged");
        for session in project.sessions() {
            let log = fs::read_to_string(session.folder.join("events.csv")).unwrap();
            assert!(
                log.lines()
                    .skip(2)
                    .zip(whole.rows.lines().skip(1))
                    .all(|(own, played)| own == played)
            );
        }
        crate::files::delete_tree(&project.path("data")).unwrap();
    }
}
