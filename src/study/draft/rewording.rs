//! Rewords a fault for the forms, where a key is known by its label and nobody types quotes.

use super::keys::nearest_key;
use super::{Address, Document, words};
use crate::base::english::sentence;

/// `place` is where the fault is shown.
pub fn for_form(message: &str, place: &Address, document: Option<&Document>) -> String {
    let key_named = |name: &str| {
        let (table, name) = name.rsplit_once('.').unwrap_or(("", name));
        let within = nearest_key(place, table).unwrap_or(place.clone());
        let is_own = place.name() == Some(name);
        (is_own.then(|| place.clone())).or_else(|| nearest_key(&within, name))
    };
    let message = message.replace(", without quotes", "");
    let message = message.split(": add a [[").next().unwrap_or_default();
    // Every second piece stood between backticks.
    let pieces = message.split('`').enumerate().map(|(index, piece)| {
        if index % 2 == 0 || piece.contains(" = ") {
            return with_settings_in_words(piece, &key_named);
        }
        // A name that the researcher has chosen may also be the name of a key.
        let is_value = document.is_some_and(|own| own.text().contains(&format!("\"{piece}\"")));
        match key_named(piece).filter(|key| !is_value || key == place) {
            Some(key) if index == 1 && message.starts_with('`') => words::label(&key),
            Some(key) => format!("‘{}’", words::label(&key)),
            None => format!("‘{piece}’"),
        }
    });
    sentence(&pieces.collect::<String>())
}

/// Rewrites each `key = "keyword"` in a text with the labels of the key and the keyword.
fn with_settings_in_words(text: &str, key_named: &impl Fn(&str) -> Option<Address>) -> String {
    let is_in_name = |sign: char| sign.is_ascii_alphanumeric() || sign == '_';
    let Some((before, after)) = text.split_once(" = ") else {
        return text.to_owned();
    };
    let (before, name) = before.split_at(before.trim_end_matches(is_in_name).len());
    let Some(declared) = key_named(name).and_then(|key| key.declaration()) else {
        return format!(
            "{before}{name} = {}",
            with_settings_in_words(after, key_named)
        );
    };
    let mut after = with_settings_in_words(after, key_named);
    for (keyword, label) in declared.choices() {
        if let Some(rest) = after.strip_prefix(keyword) {
            after = format!("\"{keyword}\"{rest}");
        }
        after = after.replace(&format!("\"{keyword}\""), &format!("‘{label}’"));
    }
    format!("{before}‘{}’ set to {after}", declared.label())
}
