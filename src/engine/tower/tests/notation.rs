//! Boards as they are written, and moves as they are judged.

use super::*;

#[test]
fn boards_read_in_any_case_and_spacing() {
    for (written, plain) in [
        (" a e\u{a0}D ", "AED"),
        ("rg / b / 0", "RG/B/0"),
        ("/YRGB//P/", "0/YRGB/0/P/0"),
    ] {
        assert_eq!(board(written).to_string(), plain);
    }
    assert_eq!(board("GR/0/B").stacks(), [vec![2, 1], vec![], vec![3]]);
}

#[test]
fn a_text_that_is_not_a_board_is_refused_with_the_reason() {
    for (text, cause) in [
        ("", NotationError::DiskCount(0)),
        ("AAAAAAAAAAA", NotationError::DiskCount(11)),
        ("AF", NotationError::NotAPeg("F".into())),
        ("RG/X/0", NotationError::NotABall('X')),
        ("RG0/B/0", NotationError::NotABall('0')),
        ("RG/B", NotationError::PegCount(2)),
        ("R/G/B/0/0/0", NotationError::PegCount(6)),
        ("RG/G/0", NotationError::Balls),
        ("RG/Y/0", NotationError::Balls),
        ("R/G/0", NotationError::Balls),
    ] {
        assert_eq!(text.parse::<State>(), Err(cause), "{text}");
    }
}

#[test]
fn a_board_that_does_not_fit_the_rules_is_refused_with_the_reason() {
    for (rules, text, cause) in [
        (
            hanoi(3),
            "AD",
            "does not fit: `D` is not a peg while `pegs` is 3",
        ),
        (hanoi(5), "AAAAAAAAA", "has 9 disks, and on five pegs"),
        (hanoi(3), "RG/B/0", "is a board of London"),
        (london("3 2 1"), "AAA", "is a board of Hanoi"),
        (london("3 2 1"), "R/G/B/0", "has 4 pegs, but"),
        (london("3 2 1"), "R/0/GB", "has 2 balls on peg C, but"),
    ] {
        let found = rules.check(board(text)).unwrap_err().to_string();
        assert!(found.starts_with(cause), "{found}");
    }
}

#[test]
fn each_puzzle_has_its_own_violation() {
    use Peg::{A, B, C, D};
    let balls = london("3 2 1");
    assert_eq!(balls.judge(board("RB/G/0"), A, B), Ok(board("R/GB/0")));
    assert_eq!(
        balls.judge(board("RG/0/B"), A, C),
        Err(IllegalMove::PegFull)
    );
    assert_eq!(
        balls.lift(board("RG/0/B"), A, Some(1)),
        Err(IllegalMove::Covered)
    );
    assert_eq!(hanoi(4).judge(board("AA"), A, D), Ok(board("DA")));
    assert_eq!(
        hanoi(4).judge(board("DA"), A, D),
        Err(IllegalMove::LargerOnSmaller)
    );
    assert_eq!(
        hanoi(3).judge(board("AA"), A, D),
        Err(IllegalMove::NoSuchPeg)
    );
}

#[test]
fn a_stored_problem_has_its_rules_unless_they_are_the_classic_ones() {
    for (problem, stored) in [
        (Problem::classic(2), r#"{"start":"AA","goal":"BB"}"#),
        (
            problem(hanoi(4), "AA", "DD"),
            r#"{"start":"AA","goal":"DD","rules":{"hanoi":4}}"#,
        ),
        (
            problem(london("3 2 1"), "RG/B/0", "R/B/G"),
            r#"{"start":"RG/B/0","goal":"R/B/G","rules":{"london":[3,2,1]}}"#,
        ),
    ] {
        assert_eq!(serde_json::to_string(&problem).unwrap(), stored);
        assert_eq!(serde_json::from_str::<Problem>(stored).unwrap(), problem);
    }
    for damaged in [
        r#"{"start":"AA","goal":"DD"}"#,
        r#"{"start":"AA","goal":"BB","rules":{"hanoi":9}}"#,
        r#"{"start":"RG/B/0","goal":"R/B/G","rules":{"london":[3,2,0]}}"#,
    ] {
        assert!(
            serde_json::from_str::<Problem>(damaged).is_err(),
            "{damaged}"
        );
    }
}
