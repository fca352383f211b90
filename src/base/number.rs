//! Reads numbers that are written with a decimal point or a decimal comma, and with or without
//! thousands marks, and rounds computed numbers.

/// Which decimal mark a person or a table uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
    /// Both marks are in use, so a number such as `1,234` cannot be decided by either.
    Mixed,
}

/// Why a text cannot be read as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NumberError {
    NotANumber,
    /// The text could be either of two numbers: the first with a decimal point, or the second with
    /// a decimal comma.
    Ambiguous(f64, f64),
}

impl NumberError {
    /// What to tell the person who wrote `text`.
    pub fn describe(self, text: &str) -> String {
        match self {
            NumberError::NotANumber => format!("`{text}` is not a number"),
            NumberError::Ambiguous(point, comma) => {
                format!("`{text}` could be {point} or {comma}: write it without a thousands mark")
            }
        }
    }
}

impl DecimalMark {
    /// Updates the guess at a table's decimal mark with one more of its numbers. Only a number that
    /// is valid with just one of the marks counts as evidence.
    pub fn shown_with(so_far: Option<DecimalMark>, text: &str) -> Option<DecimalMark> {
        match (so_far, DecimalMark::needed_for(text)) {
            (Some(earlier), Some(mark)) if earlier != mark => Some(DecimalMark::Mixed),
            (earlier, mark) => earlier.or(mark),
        }
    }

    /// The only decimal mark with which `text` is a number. `None` if it is a number with both
    /// marks, or with neither.
    fn needed_for(text: &str) -> Option<DecimalMark> {
        match (read_with_point(text), read_with_comma(text)) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    /// Reads a number. A text such as `1,234` could be a decimal or a whole number. It is read as a
    /// decimal if its mark is this decimal mark, and is otherwise refused.
    pub fn parse(self, text: &str) -> Result<f64, NumberError> {
        match (read_with_point(text), read_with_comma(text)) {
            (Some(point), Some(comma)) if point != comma => match self {
                DecimalMark::Point if text.contains('.') => Ok(point),
                DecimalMark::Comma if text.contains(',') => Ok(comma),
                _ => Err(NumberError::Ambiguous(point, comma)),
            },
            (Some(number), _) | (None, Some(number)) => Ok(number),
            (None, None) => Err(NumberError::NotANumber),
        }
    }
}

fn read_with_point(text: &str) -> Option<f64> {
    read(text, '.', ',')
}

fn read_with_comma(text: &str) -> Option<f64> {
    read(text, ',', '.')
}

fn read(text: &str, decimal_mark: char, thousands_mark: char) -> Option<f64> {
    // Swedish and Finnish spreadsheets write the typographer's minus.
    let text = text.replace('−', "-");
    let text = text.as_str();
    let (whole, fraction) = match text.split_once(decimal_mark) {
        Some((whole, fraction)) => (whole, Some(fraction)),
        None => (text, None),
    };
    // Spaces and apostrophes set off thousands whatever the decimal mark is.
    let group_marks = [thousands_mark, ' ', '\u{a0}', '\u{202f}', '\'', '’'];
    let groups: Vec<&str> = whole.split(group_marks).collect();
    if groups.len() > 1 && !are_thousands(&groups) {
        return None;
    }
    let mut plain = groups.concat();
    if let Some(fraction) = fraction {
        plain.push('.');
        plain.push_str(fraction);
    }
    let number: f64 = plain.parse().ok()?;
    number.is_finite().then_some(number)
}

/// Whether the groups have the lengths that thousands marks leave, as in `12,345,678`.
fn are_thousands(groups: &[&str]) -> bool {
    let first = groups[0].trim_start_matches(['-', '+']);
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
}

/// Rounds to six decimals, which is the precision of every computed number in the tables.
pub fn to_six_decimals(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};

    #[test]
    fn unambiguous_numbers_are_read_under_either_mark() {
        let cases = [
            ("1,5", 1.5),
            ("1.5", 1.5),
            ("0,125", 0.125),
            ("1.234,5", 1234.5),
            ("1,234.5", 1234.5),
            ("1 234", 1234.0),
            ("1,5E+03", 1500.0),
            ("12", 12.0),
            ("−5", -5.0),
        ];
        for (text, value) in cases {
            assert_eq!(Point.parse(text), Ok(value), "{text}");
            assert_eq!(Comma.parse(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn a_possible_thousands_mark_is_refused() {
        assert_eq!(Point.parse("1.234"), Ok(1.234));
        assert_eq!(Comma.parse("1,234"), Ok(1.234));
        let refusal = Point.parse("1,234").unwrap_err().describe("1,234");
        assert!(refusal.contains("could be 1234 or 1.234"));
        assert!(Comma.parse("1.234").is_err());
        assert!(Point.parse("NaN").is_err());
    }
}
