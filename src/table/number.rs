//! Numbers with either decimal mark, and with or without thousands marks.

/// Which mark a number's writer puts before the fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
    /// The writer uses both, so neither settles a number that has two readings.
    Mixed,
}

/// Why some text gives no number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    NotANumber,
    /// Its readings with a decimal point, and with a decimal comma.
    Ambiguous(f64, f64),
}

impl Unreadable {
    pub fn describe(self, text: &str) -> String {
        match self {
            Unreadable::NotANumber => format!("`{text}` is not a number"),
            Unreadable::Ambiguous(point, comma) => {
                format!("`{text}` could be {point} or {comma}: write it without a thousands mark")
            }
        }
    }
}

impl DecimalMark {
    /// The mark used by those numbers that can be read in only one way.
    pub fn shown_by<'a>(numbers: impl Iterator<Item = &'a str>) -> Option<DecimalMark> {
        let marks = numbers.filter_map(|text| match (read(text, '.', ','), read(text, ',', '.')) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        });
        marks.reduce(|first, other| {
            if first == other {
                first
            } else {
                DecimalMark::Mixed
            }
        })
    }

    /// `1,234` has two readings. It is a decimal if this mark says so, and is otherwise refused.
    pub fn parse(self, text: &str) -> Result<f64, Unreadable> {
        match (read(text, '.', ','), read(text, ',', '.')) {
            (Some(point), Some(comma)) if point != comma => match self {
                DecimalMark::Point if text.contains('.') => Ok(point),
                DecimalMark::Comma if text.contains(',') => Ok(comma),
                _ => Err(Unreadable::Ambiguous(point, comma)),
            },
            (point, comma) => point.or(comma).ok_or(Unreadable::NotANumber),
        }
    }
}

fn read(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let (whole, fraction) = text
        .split_once(decimal)
        .map_or((text, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = whole
        .split([thousands, ' ', '\u{a0}', '\u{202f}', '\'', '’'])
        .collect();
    let first = groups[0].trim_start_matches(['-', '+']);
    let well_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !well_grouped {
        return None;
    }
    let plain = groups.concat()
        + &fraction
            .map(|digits| format!(".{digits}"))
            .unwrap_or_default();
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};

    #[test]
    fn numbers_with_one_reading_are_read_under_either_mark() {
        let cases = [
            ("1,5", 1.5),
            ("1.5", 1.5),
            ("0,125", 0.125),
            ("1.234,5", 1234.5),
            ("1,234.5", 1234.5),
        ];
        for (text, value) in
            cases
                .into_iter()
                .chain([("1 234", 1234.0), ("1,5E+03", 1500.0), ("12", 12.0)])
        {
            assert_eq!(
                (Point.parse(text), Comma.parse(text)),
                (Ok(value), Ok(value)),
                "{text}"
            );
        }
    }

    #[test]
    fn a_possible_thousands_mark_is_refused() {
        assert_eq!(
            (Point.parse("1.234"), Comma.parse("1,234")),
            (Ok(1.234), Ok(1.234))
        );
        assert!(
            Point
                .parse("1,234")
                .unwrap_err()
                .describe("1,234")
                .contains("could be 1234 or 1.234")
        );
        assert!(Comma.parse("1.234").is_err());
        assert!(Point.parse("NaN").is_err());
    }
}
