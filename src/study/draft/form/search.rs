//! Finds fields by their words, in the selected part and in the rest of the study's settings.

use super::{FormField, field, is_worth_offering};
use crate::study::Topic;
use crate::study::draft::{Address, Document, words};

const MAX_FOUND: usize = 30;

/// Returns the fields that have every word of a search: first those of `part` and of the tables
/// within it, and then the study's own. A match in a label comes before a match in a help.
pub fn fields_found(document: &Document, part: &Address, search: &str) -> Vec<FormField> {
    let [mut keys, mut of_study] = [part, &Address::TOP].map(|table| {
        let mut keys = Vec::new();
        collect_keys(table, &mut keys);
        keys
    });
    of_study.retain(|key| !keys.contains(key));
    keys.extend(of_study);
    let search = search.to_lowercase();
    let has_words = |text: String| {
        let text = text.to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    };
    let rank = |key: &Address| {
        let declared = key.declaration()?;
        let labels = Vec::from_iter(declared.choices().into_iter().map(|(_, label)| label));
        let names = format!("{} {}", declared.label(), declared.name());
        let all = format!("{names} {} {}", labels.join(" "), declared.help());
        [names, all].into_iter().position(has_words)
    };
    keys.retain(|key| document.has(key) || is_worth_offering(document, key));
    let mut found = Vec::from_iter(keys.into_iter().filter_map(|key| Some((rank(&key)?, key))));
    found.sort_by_key(|(rank, _)| *rank);
    let keys = found.into_iter().take(MAX_FOUND).map(|(_, key)| key);
    let with_place = |field: FormField| FormField {
        label: label_with_place(document, part, &field),
        topic: Topic::Main,
        is_usual: true,
        applies: true,
        ..field
    };
    Vec::from_iter(keys.filter_map(|key| field(document, key)).map(with_place))
}

/// Says which table a found field is in, and what it holds for if the selected part could mislead.
fn label_with_place(document: &Document, part: &Address, field: &FormField) -> String {
    let label = match field.address.parent() {
        table if table == *part || table == Address::TOP => field.label.clone(),
        table => format!("{} › {}", words::title(document, &table), field.label),
    };
    let setting = field.address.ancestors().find(Address::is_added_setting);
    match setting.and_then(|setting| setting.parent().table_kind()) {
        Some(kind) => format!("{label}, for this {} only", words::noun(kind)),
        None if !field.address.is_within(part) => format!("{label}, for the whole study"),
        None => label,
    }
}

/// Adds the keys of a table and of the tables within it, leaving out any whose declaration is there
/// already.
fn collect_keys(table: &Address, keys: &mut Vec<Address>) {
    let is_same = |one: &Address, other: &Address| {
        let help = |key: &Address| key.declaration().map(|own| own.help());
        one.name() == other.name() && help(one) == help(other)
    };
    let mut own = table.keys();
    own.retain(|key| !keys.iter().any(|known| is_same(known, key)));
    keys.extend(own.iter().cloned());
    for key in own.iter().filter(|key| key.table_kind().is_some()) {
        collect_keys(key, keys);
    }
}
