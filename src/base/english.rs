//! Small helpers for the messages that researchers read, which are always in English.

/// How alike two words must be, from 0 to 1, for one to count as a misspelling of the other.
const MIN_LIKENESS: f64 = 0.75;

/// The known word that `word` was most likely meant to be, if one is close.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, candidate), candidate))
        .filter(|&(likeness, _)| likeness > MIN_LIKENESS)
        .max_by(|(one, _), (other, _)| one.total_cmp(other))
        .map(|(_, candidate)| candidate)
}

/// Advice for an unknown word: "did you mean `x`?" if a known word is close, or else the list of
/// known words.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("the known ones are {}", known.join(", ")),
    }
}

/// A count with its noun, as in "1 trial" or "2 trials".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", plural(noun, count != 1))
}

/// A noun in the singular or the plural, as in "trial" or "trials".
pub fn plural(noun: &str, are_several: bool) -> String {
    let ending = if are_several { "s" } else { "" };
    format!("{noun}{ending}")
}

/// Joins items with a separator, as in "3-2-1" when `between` is "-".
pub fn listed(numbers: &[impl ToString], between: &str) -> String {
    let numbers: Vec<String> = numbers.iter().map(ToString::to_string).collect();
    numbers.join(between)
}

/// Joins items as a sentence does, as in "a, b and c" when `last` is "and".
pub fn series(items: &[impl ToString], last: &str) -> String {
    match items {
        [most @ .., end] if !most.is_empty() => {
            format!("{} {last} {}", listed(most, ", "), end.to_string())
        }
        _ => listed(items, ""),
    }
}

/// A range in words, as in "3 to 5", or "3" if both its ends are the same.
pub fn span<T: PartialEq + std::fmt::Display>(least: T, most: T) -> String {
    if least == most {
        least.to_string()
    } else {
        format!("{least} to {most}")
    }
}

/// Cuts a text to `length` characters, and adds "…" if anything was cut off.
pub fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

/// A message with its first letter in upper case, as a screen shows it.
pub fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}
