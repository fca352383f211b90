//! Tells the codes of a scale's points from those that stand for no answer, such as 99.

use std::ops::RangeInclusive;

/// A code that lies so many times a scale's length away from it cannot belong to it.
const FAR: f64 = 10.0;

/// The indices of the codes that are plainly no points of the scale that the others make.
pub fn off_the_scale(codes: &[f64]) -> Vec<usize> {
    let mut points = without_large_codes(codes);
    let run = longest_run(&points);
    let mut outside = points.iter().filter(|code| !run.contains(code));
    // A scale from -2 to 2 may have no middle point.
    let is_symmetric = range_of(&points).is_some_and(|all| *all.start() == -all.end());
    let length = run.end() - run.start();
    let stands_for_no_answer = |&code: &f64| {
        let is_negative = code < 0.0 && code.fract() == 0.0 && !is_symmetric;
        let is_last_digit = code == 9.0 || code == 8.0 || (code == 7.0 && codes.contains(&9.0));
        let is_far = length >= 2.0 && distance(code, &run) > FAR * length;
        is_negative || is_last_digit || is_far
    };
    if length >= 1.0 && outside.all(stands_for_no_answer) {
        points.retain(|code| run.contains(code));
    }
    let is_off = |index: &usize| !points.contains(&codes[*index]);
    (0..codes.len()).filter(is_off).collect()
}

/// The index of a first or last code that breaks the order of all the others, as in 1, 2, 3, 0.
/// Only the choice's words could tell whether it is a point of the scale.
pub fn out_of_order(codes: &[f64]) -> Option<usize> {
    let is_in_order = |codes: &[f64]| codes.is_sorted() || codes.iter().rev().is_sorted();
    let [first, .., last] = *codes else {
        return None;
    };
    if codes.len() < 4 || is_in_order(codes) {
        return None;
    }
    let ends = [
        (codes.len() - 1, last, &codes[..codes.len() - 1]),
        (0, first, &codes[1..]),
    ];
    let mut odd = ends.into_iter().filter(|(_, code, others)| {
        is_in_order(others) && range_of(others).is_some_and(|range| !range.contains(code))
    });
    odd.next().map(|(index, ..)| index)
}

/// Leaves out 77, 98, -999 and their like, unless the scale reaches that far, as 0, 33, 66, 99 does.
fn without_large_codes(codes: &[f64]) -> Vec<f64> {
    let (mut large, mut points): (Vec<f64>, Vec<f64>) =
        codes.iter().partition(|&&code| is_large_code(code));
    large.sort_by(|one, other| one.abs().total_cmp(&other.abs()));
    for code in large {
        let is_apart = range_of(&points).is_some_and(|scale| {
            let length = scale.end() - scale.start();
            length > 0.0 && distance(code, &scale) > length
        });
        if !is_apart {
            points.push(code);
        }
    }
    let kept = codes.iter().filter(|code| points.contains(code));
    kept.copied().collect()
}

/// Surveys write a high digit several times, or count down from 99 or 999.
fn is_large_code(code: f64) -> bool {
    let digits = code.abs().to_string();
    let [ref leading @ .., last] = *digits.as_bytes() else {
        return false;
    };
    let are_all = |digit| leading.iter().all(|&own| own == digit);
    !leading.is_empty() && last >= b'5' && (are_all(last) || are_all(b'9'))
}

/// The longest stretch of neighbours that count up or down by one.
fn longest_run(codes: &[f64]) -> RangeInclusive<f64> {
    let rising = codes.chunk_by(|one, next| next - one == 1.0);
    let falling = codes.chunk_by(|one, next| one - next == 1.0);
    // Of 1, 2, 8, 9 the scale is the pair nearer to zero, and of 1, 2, -1, -2 the positive pair.
    let rank = |run: &&[f64]| (run.len(), run[0] >= 0.0, -run[0].abs() as i64);
    let longest = rising.chain(falling).max_by_key(rank);
    longest.and_then(range_of).unwrap_or(0.0..=0.0)
}

fn range_of(codes: &[f64]) -> Option<RangeInclusive<f64>> {
    let codes = codes.iter().copied();
    Some(codes.clone().reduce(f64::min)?..=codes.reduce(f64::max)?)
}

fn distance(code: f64, scale: &RangeInclusive<f64>) -> f64 {
    (scale.start() - code).max(code - scale.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(text: &str) -> Vec<f64> {
        text.split_whitespace()
            .map(|code| code.parse().unwrap())
            .collect()
    }

    #[test]
    fn the_usual_codes_for_no_answer_are_off_the_scale() {
        let cases = [
            ("1 2 3 99", "99"),
            ("99 5 4 3 2 1", "99"),
            ("1 2 9", "9"),
            ("1 2 8 9", "8 9"),
            ("1 2 3 4 5 7 9", "7 9"),
            ("1 2 3 4 5 6 7 97 98 99", "97 98 99"),
            ("1 2 77 88 99", "77 88 99"),
            ("0 1 2 3 -1", "-1"),
            ("1 2 3 4 5 -8 -9", "-8 -9"),
            ("-2 -1 0 1 2 -99", "-99"),
            ("-2 -1 0 1 2 9", "9"),
            ("0 0 1 1 9", "9"),
            ("0 1 2 4 99", "99"),
            ("0 33 66 99 999", "999"),
            ("10 20 30 99", "99"),
            ("1 2 3 100", "100"),
        ];
        for (codes, expected) in cases {
            let codes = numbers(codes);
            let off = off_the_scale(&codes).into_iter().map(|index| codes[index]);
            assert_eq!(Vec::from_iter(off), numbers(expected), "{codes:?}");
        }
    }

    #[test]
    fn a_scale_keeps_its_points_however_they_are_spaced() {
        let scales = [
            "0 1",
            "1 99",
            "1 2 3 4 5 6 7 8 9",
            "1 3 5 7 9",
            "0 1 3 9",
            "1 2 4 8",
            "0 1 7",
            "0 1 7 30 365",
            "1 10 100 1000",
            "0 33 66 99",
            "1 25 50 75 99",
            "-2 -1 1 2",
            "-1 0 1 2 3",
            "1 -1 0",
            "1 0 -0.25",
            "0 1 0 0",
        ];
        for scale in scales {
            assert_eq!(off_the_scale(&numbers(scale)), [0; 0], "{scale}");
            assert_eq!(out_of_order(&numbers(scale)), None, "{scale}");
        }
    }

    #[test]
    fn an_end_that_breaks_the_order_is_found() {
        assert_eq!(out_of_order(&numbers("1 2 3 4 5 0")), Some(5));
        assert_eq!(out_of_order(&numbers("0 4 3 2 1")), Some(0));
        assert_eq!(out_of_order(&numbers("1 2 3 4 5 3")), None);
    }
}
