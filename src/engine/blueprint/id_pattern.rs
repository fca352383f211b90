//! The pattern that a study's participant IDs follow, so that a typing mistake is caught at once.

use std::fmt;

use serde::{Deserialize, Serialize};

const DIGIT: char = '#';
const LETTER: char = '?';

/// A pattern such as `P###`, in which `#` stands for a digit and `?` for a letter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IdPattern(String);

impl IdPattern {
    /// Checks a pattern. An error is the end of a sentence that begins with the key's name.
    pub fn new(text: String) -> Result<IdPattern, String> {
        if !text.contains([DIGIT, LETTER]) {
            return Err("needs a # for each digit or a ? for each letter, as in \"P###\"".into());
        }
        let pattern = IdPattern(text);
        if !pattern.first().starts_with(char::is_alphanumeric) {
            return Err("must start with a letter, a digit, # or ?, as an ID does".into());
        }
        Ok(pattern)
    }

    /// Returns the ID with the pattern's literal letters in the case that the pattern has them. The
    /// result is `None` if the ID does not fit the pattern.
    pub fn fit(&self, id: &str) -> Option<String> {
        if id.chars().count() != self.0.chars().count() {
            return None;
        }
        let fit_one = |(wanted, typed): (char, char)| match wanted {
            DIGIT => typed.is_ascii_digit().then_some(typed),
            LETTER => typed.is_alphabetic().then_some(typed),
            _ => {
                let is_same = wanted.to_lowercase().eq(typed.to_lowercase());
                is_same.then_some(wanted)
            }
        };
        self.0.chars().zip(id.chars()).map(fit_one).collect()
    }

    /// The first ID that fits the pattern, such as `P001` for `P###`.
    pub fn first(&self) -> String {
        let mut id = self.0.clone();
        if let Some(last) = id.rfind(DIGIT) {
            id.replace_range(last..=last, "1");
        }
        id.replace(DIGIT, "0").replace(LETTER, "A")
    }

    /// Lists the beginnings by which the pattern's IDs can be shared out among stations, such as
    /// `P1` to `P9` for `P###`. The beginning of the first ID is left to the researcher's own
    /// computer. There are none if each would have fewer than 100 IDs.
    pub fn prefixes(&self) -> Vec<String> {
        let mut places = self.0.match_indices([DIGIT, LETTER]);
        let (Some((first, sign)), 2..) = (places.next(), places.count()) else {
            return vec![];
        };
        let signs = if sign.starts_with(DIGIT) {
            '1'..='9'
        } else {
            'B'..='Z'
        };
        Vec::from_iter(signs.map(|sign| format!("{}{sign}", &self.0[..first])))
    }
}

impl fmt::Display for IdPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_fits_character_by_character_and_takes_the_patterns_case() {
        let pattern = IdPattern::new("Ü-??##".into()).unwrap();
        assert_eq!(pattern.first(), "Ü-AA01");
        assert_eq!(pattern.fit("ü-éb07").as_deref(), Some("Ü-éb07"));
        for typo in ["Ü-AB0O", "Ü-A107", "Ü-AB7", "Ü-AB007", "U-AB07", ""] {
            assert_eq!(pattern.fit(typo), None, "{typo}");
        }
        assert!(IdPattern::new("P001".into()).is_err());
        assert!(IdPattern::new("-###".into()).is_err());
    }

    #[test]
    fn the_first_digit_or_letter_tells_stations_apart() {
        let prefixes = |text: &str| IdPattern::new(text.into()).unwrap().prefixes();
        assert_eq!(prefixes("Ü-###")[..2], ["Ü-1", "Ü-2"]);
        assert_eq!(prefixes("?##")[..2], ["B", "C"]);
        assert!(prefixes("P##").is_empty());
    }
}
