//! Reads yes and no as a cell may spell them. Excel saves TRUE and FALSE in the language that it
//! runs in.

const YES: [&str; 13] = [
    "1",
    "yes",
    "y",
    "true",
    "wahr",
    "vrai",
    "verdadero",
    "vero",
    "verdadeiro",
    "waar",
    "prawda",
    "doğru",
    "истина",
];

const NO: [&str; 11] = [
    "0", "no", "n", "false", "falsch", "faux", "falso", "onwaar", "fałsz", "yanliş", "ложь",
];

/// Reads a word for yes or no, in any letter case. Returns `None` if the text is neither.
pub fn parse_flag(text: &str) -> Option<bool> {
    let word = text.to_lowercase();
    if YES.contains(&word.as_str()) {
        Some(true)
    } else if NO.contains(&word.as_str()) {
        Some(false)
    } else {
        None
    }
}
