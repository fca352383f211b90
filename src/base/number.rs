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
pub enum NumberError {
    NotANumber,
    /// Its readings with a decimal point, and with a decimal comma.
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
    /// The mark used by those numbers that can be read in only one way, after one more number.
    pub fn shown_with(so_far: Option<DecimalMark>, text: &str) -> Option<DecimalMark> {
        match (so_far, DecimalMark::needed_for(text)) {
            (Some(earlier), Some(mark)) if earlier != mark => Some(DecimalMark::Mixed),
            (earlier, mark) => earlier.or(mark),
        }
    }

    /// The one mark with which `text` is a number. `None` if it is one with both, or with neither.
    fn needed_for(text: &str) -> Option<DecimalMark> {
        match (read_with_point(text), read_with_comma(text)) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    /// `1,234` has two readings. It is a decimal if this mark says so, and is otherwise refused.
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
