//! Makes column names that SPSS accepts. jamovi and R accept them too.

use std::collections::BTreeSet;

const MAX_BYTES: usize = 64;

/// The column names that are already in use. They are kept in lower case, because SPSS ignores
/// case.
#[derive(Default)]
pub struct Names(BTreeSet<String>);

impl Names {
    /// Returns a valid, unused column name that is as close to `wanted` as possible, and ends in
    /// `suffix`.
    pub fn unique(&mut self, wanted: &str, suffix: &str) -> String {
        let is_allowed = |character: char| character.is_alphabetic() || character.is_ascii_digit();
        let words = wanted.split(|character| !is_allowed(character));
        let mut stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
        if !stem.starts_with(char::is_alphabetic) {
            stem.insert(0, 'x');
        }
        let mut ending = suffix.to_owned();
        for number in 2.. {
            stem.truncate(stem.floor_char_boundary(MAX_BYTES - ending.len()));
            if self.0.insert(format!("{stem}{ending}").to_lowercase()) {
                break;
            }
            ending = format!("_{number}{suffix}");
        }
        stem + &ending
    }
}

/// Spells out signs such as - and <. A column name cannot hold them, and if they were dropped, -1
/// would look like 1, and <5 like 5.
pub fn with_signs_in_words(text: &str) -> String {
    let mut words = String::new();
    for (place, character) in text.char_indices() {
        // A hyphen inside a word or a range is not a minus sign.
        let is_at_an_end = place == 0 || text[place..].chars().all(|rest| rest == '-');
        match character {
            '-' | '−' if is_at_an_end || !text[..place].ends_with(char::is_alphanumeric) => {
                words += " minus ";
            }
            '+' => words += " plus ",
            '<' => words += " under ",
            '>' => words += " over ",
            '≤' => words += " up to ",
            '≥' => words += " from ",
            other => words.push(other),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_plain_and_unlike_any_other() {
        let mut names = Names::default();
        let mut unique = |wanted: &str| names.unique(wanted, "_v1");
        assert_eq!(unique("moves_far transfer (2)"), "moves_far_transfer_2_v1");
        assert_eq!(unique("moves_Übung"), "moves_Übung_v1");
        assert_eq!(unique("moves_übung!"), "moves_übung_2_v1");
        assert_eq!(unique("1st"), "x1st_v1");
        let signed = ["-2", "+2", "<2", "2-3", "A-"]
            .map(|level| unique(&format!("n_{}", with_signs_in_words(level))));
        assert_eq!(
            signed,
            [
                "n_minus_2_v1",
                "n_plus_2_v1",
                "n_under_2_v1",
                "n_2_3_v1",
                "n_A_minus_v1"
            ]
        );
        let long = "被".repeat(40);
        assert_eq!(unique(&long), "被".repeat(20) + "_v1");
        assert_eq!(unique(&long), "被".repeat(19) + "_2_v1");
    }
}
