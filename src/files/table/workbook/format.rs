//! Applies the number formats that change what a cell means: formats for IDs, such as `"P"000`, and
//! formats for times.

/// One part of a number format.
enum Part {
    /// A placeholder for a digit, with the character to show if the number has no digit there.
    Digit(Option<char>),
    Literal(char),
}

/// Writes a number as a format for IDs shows it. With any other kind of format, such as one with
/// decimals or thousands marks, the number is written plainly.
pub fn as_shown(number: f64, format: &str) -> String {
    let plain = number.to_string();
    let is_whole = plain.bytes().all(|byte| byte.is_ascii_digit());
    if !is_whole {
        return plain;
    }
    let Some(parts) = parts(format) else {
        return plain;
    };
    let Some(first_place) = parts.iter().position(|part| matches!(part, Part::Digit(_))) else {
        return plain;
    };
    // Placeholders are filled from the right, and the leftmost one takes all the remaining digits.
    let mut digits = plain.chars().rev();
    let mut reversed = String::new();
    for (index, part) in parts.iter().enumerate().rev() {
        let shown = match *part {
            Part::Digit(filler) => digits.next().or(filler),
            Part::Literal(character) => Some(character),
        };
        if let Some(character) = shown {
            reversed.push(character);
        }
        if index == first_place {
            reversed.extend(digits.by_ref());
        }
    }
    reversed.trim().chars().rev().collect()
}

/// Writes a workbook's time as text. A spreadsheet stores a typed 1:05 as an hour and five minutes,
/// but still shows `1:05`. Such a time is written as `1:05`, so that the caller can read it as
/// minutes and seconds. Any other time is written as `h:mm:ss.sss`.
pub fn time_as_shown(days: f64, format: &str) -> String {
    let milliseconds = (days * 86_400_000.0).round() as u64;
    let hours = milliseconds / 3_600_000;
    let minutes = milliseconds / 60_000 % 60;
    let seconds = (milliseconds % 60_000) as f64 / 1000.0;
    let format = format.to_lowercase();
    if format.contains('h') && !format.contains('s') && seconds == 0.0 {
        format!("{hours}:{minutes:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:06.3}")
    }
}

/// Parses the first section of a number format, which applies to positive numbers. Returns `None`
/// if the format is not a format for IDs.
fn parts(format: &str) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    let mut characters = format.chars();
    while let Some(character) = characters.next() {
        match character {
            ';' => break,
            '0' => parts.push(Part::Digit(Some('0'))),
            '#' | '?' => parts.push(Part::Digit(None)),
            '"' => {
                let quoted = characters.by_ref().take_while(|&inner| inner != '"');
                parts.extend(quoted.map(Part::Literal));
            }
            '\\' => parts.push(Part::Literal(characters.next()?)),
            '-' | ' ' | '(' | ')' => parts.push(Part::Literal(character)),
            // These two codes pad the cell with the next character, which is not part of the ID.
            '_' | '*' => {
                characters.next();
            }
            // Square brackets hold a colour or a locale, which is not part of the ID.
            '[' => {
                characters.find(|&inner| inner == ']');
            }
            _ => return None,
        }
    }
    Some(parts)
}

#[cfg(test)]
mod tests {
    use super::as_shown;

    #[test]
    fn a_number_is_shown_as_a_spreadsheet_shows_it() {
        let cases = [
            (14.0, r#""S0"00"#, "S014"),
            (1.0, r#""2024-"000"#, "2024-001"),
            (1234.0, r#""P"00"#, "P1234"),
            (307.0, "00-00", "03-07"),
            (7.5, "000", "7.5"),
            (1200.0, "#,##0", "1200"),
            (7.0, "General", "7"),
        ];
        for (number, format, shown) in cases {
            assert_eq!(as_shown(number, format), shown);
        }
        for format in ["000;@", "#000", "[$-409]000", "000_ "] {
            assert_eq!(as_shown(7.0, format), "007", "{format}");
        }
    }
}
