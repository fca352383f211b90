//! Tells the codes of a scale's points apart from codes that stand for a missing answer, such as
//! 99.

use std::ops::RangeInclusive;

/// The indices of the codes that are clearly not points of the scale that the other codes form.
pub fn off_the_scale(codes: &[f64]) -> Vec<usize> {
    let mut points = codes.to_vec();
    points.sort_by(f64::total_cmp);
    points.dedup();
    leave_out_large_codes(&mut points);
    leave_out_high_digits(&mut points);
    leave_out_negative_digits(&mut points, codes);
    let is_off = |index: &usize| !points.contains(&codes[*index]);
    (0..codes.len()).filter(is_off).collect()
}

/// The index of a first or last code that breaks the order of all the others, such as the 0 in 1,
/// 2, 3, 0. The numbers alone cannot tell whether such a code is a point of the scale.
pub fn out_of_order(codes: &[f64]) -> Option<usize> {
    let [first, .., last] = *codes else {
        return None;
    };
    if is_in_order(codes) {
        return None;
    }
    let ends = [
        (codes.len() - 1, last, &codes[..codes.len() - 1]),
        (0, first, &codes[1..]),
    ];
    let mut odd = ends.into_iter().filter(|&(index, code, others)| {
        // The first of three choices may simply score highest, as in 1, -1, 0 for right, wrong and
        // unsure.
        let scores_most = codes.len() == 3 && index == 0 && code > last;
        let is_outside = range_of(others).is_some_and(|range| !range.contains(&code));
        is_in_order(others) && is_outside && !scores_most
    });
    odd.next().map(|(index, ..)| index)
}

/// Removes codes such as 77, 98, 100 and -999, unless the scale really reaches that far, as 0, 33,
/// 66, 99 does. In this function and the following ones, `points` are distinct and sorted.
fn leave_out_large_codes(points: &mut Vec<f64>) {
    let is_candidate = |code: &mut f64| is_large_code(*code) || is_power_of_ten(*code);
    let mut large = Vec::from_iter(points.extract_if(.., is_candidate));
    large.sort_by(|one, other| one.abs().total_cmp(&other.abs()));
    for code in large {
        let is_apart = range_of(points).is_some_and(|scale| {
            let length = scale.end() - scale.start();
            if is_power_of_ten(code) {
                return is_counted_scale(points)
                    && length >= 2.0
                    && distance(code, &scale) > 5.0 * length;
            }
            let has_other_sign = code < 0.0 && *scale.start() >= 0.0;
            length > 0.0 && (has_other_sign || distance(code, &scale) > length)
        });
        if !is_apart {
            points.push(code);
            points.sort_by(f64::total_cmp);
        }
    }
}

/// Whether a code looks like one that surveys use for a missing answer: a high digit repeated, such
/// as 77, or a number just below 100 or 1000, such as 98.
fn is_large_code(code: f64) -> bool {
    let digits = code.abs().to_string();
    let [ref leading @ .., last] = *digits.as_bytes() else {
        return false;
    };
    let are_all = |digit| leading.iter().all(|&own| own == digit);
    !leading.is_empty() && last >= b'6' && (are_all(last) || are_all(b'9'))
}

fn is_power_of_ten(code: f64) -> bool {
    [100.0, 1000.0].contains(&code)
}

/// Removes the codes 8 and 9, and a 7 next to them, if a gap separates them from a scale that
/// counts up by one.
fn leave_out_high_digits(points: &mut Vec<f64>) {
    if !matches!(points.last(), Some(8.0 | 9.0)) {
        return;
    }
    let first = points.partition_point(|&code| code < 0.0);
    let is_gap_before = |&end: &usize| {
        let scale = &points[first.min(end)..end];
        points[end] >= 7.0
            && is_counted_scale(scale)
            && points[end] - points[end - 1] > widest_step(scale)
    };
    if let Some(end) = (0..points.len()).find(is_gap_before) {
        points.truncate(end);
    }
}

/// Removes the codes -1 to -9 below a scale that counts up by one, unless they continue that scale
/// or mirror it.
fn leave_out_negative_digits(points: &mut Vec<f64>, listed: &[f64]) {
    let (negative, scale) = points.split_at(points.partition_point(|&code| code < 0.0));
    let are_digits = negative
        .iter()
        .all(|code| *code >= -9.0 && code.fract() == 0.0);
    let is_mirrored = points.iter().all(|code| points.contains(&-code));
    let listed = Vec::from_iter(listed.iter().copied().filter(|code| points.contains(code)));
    let goes_on = is_in_order(&listed) && widest_step(points) == widest_step(scale);
    if are_digits && is_counted_scale(scale) && !is_mirrored && !goes_on {
        points.retain(|&code| code >= 0.0);
    }
}

/// Whether the points are whole numbers that count up by one. A scale of four or more points may
/// skip a number, such as its middle point.
fn is_counted_scale(points: &[f64]) -> bool {
    let allowed_step = if points.len() >= 4 { 2.0 } else { 1.0 };
    let are_whole = points.iter().all(|code| code.fract() == 0.0);
    points.len() >= 2 && are_whole && widest_step(points) <= allowed_step
}

fn widest_step(points: &[f64]) -> f64 {
    let steps = points.windows(2).map(|pair| pair[1] - pair[0]);
    steps.fold(0.0, f64::max)
}

fn is_in_order(codes: &[f64]) -> bool {
    codes.is_sorted() || codes.iter().rev().is_sorted()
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
            ("0 1 2 3 4 5 6 7 8 9 10 100", "100"),
            ("-9 1 2 3 4 5 6 7 8 9", "-9"),
            ("-99 0 25 50 75 100", "-99"),
            ("1 2 3 4 5 0 9", "9"),
            ("1 2 3 4 5 7 8", "7 8"),
            ("1 2 3 4 5 6 7 9", "9"),
            ("1 2 4 5 9", "9"),
            ("1 2 4 5 -9 -8", "-9 -8"),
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
            "0 1 2 30",
            "0 5 15 55",
            "0 25 50 75 100",
            "-3 -1 1 3 5",
            "-10 0 5 20",
            "1 2 3 4 6 7 8 9",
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
        assert_eq!(out_of_order(&numbers("1 2 0")), Some(2));
        assert_eq!(out_of_order(&numbers("2 1 3")), Some(2));
        assert_eq!(out_of_order(&numbers("-1 1 0")), Some(0));
    }
}
