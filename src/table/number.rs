//! Numbers with either decimal mark, and with or without thousands marks.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The mark used by the first number that can be read in only one way.
    pub fn shown_by<'a>(mut numbers: impl Iterator<Item = &'a str>) -> Option<DecimalMark> {
        numbers.find_map(|text| match (read(text, '.', ','), read(text, ',', '.')) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        })
    }

    /// `1,234` has two readings. It is a decimal if the table's mark says so, and is otherwise refused.
    pub fn parse(self, text: &str) -> Result<f64, String> {
        match (read(text, '.', ','), read(text, ',', '.')) {
            (Some(point), Some(comma)) if point != comma => match self {
                DecimalMark::Point if text.contains('.') => Ok(point),
                DecimalMark::Comma if text.contains(',') => Ok(comma),
                _ => Err(format!("`{text}` could be {point} or {comma}: write it without a thousands mark")),
            },
            (point, comma) => point.or(comma).ok_or_else(|| format!("`{text}` is not a number")),
        }
    }
}

fn read(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let (whole, fraction) =
        text.split_once(decimal).map_or((text, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = whole.split([thousands, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let first = groups[0].trim_start_matches(['-', '+']);
    let well_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !well_grouped {
        return None;
    }
    let plain = groups.concat() + &fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};

    #[test]
    fn numbers_with_one_reading_are_read_under_either_mark() {
        let cases = [("1,5", 1.5), ("1.5", 1.5), ("0,125", 0.125), ("1.234,5", 1234.5), ("1,234.5", 1234.5)];
        for (text, value) in cases.into_iter().chain([("1 234", 1234.0), ("1,5E+03", 1500.0), ("12", 12.0)]) {
            assert_eq!((Point.parse(text), Comma.parse(text)), (Ok(value), Ok(value)), "{text}");
        }
    }

    #[test]
    fn a_possible_thousands_mark_is_refused() {
        assert_eq!((Point.parse("1.234"), Comma.parse("1,234")), (Ok(1.234), Ok(1.234)));
        assert!(Point.parse("1,234").unwrap_err().contains("could be 1234 or 1.234"));
        assert!(Comma.parse("1.234").is_err());
        assert!(Point.parse("NaN").is_err());
    }
}
