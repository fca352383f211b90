//! Reads the `items` of a question: statements that share one scale.

use super::{COLUMN_NAME, ITEMS, form};
use crate::engine::plan::{Form, Item};
use crate::study::reader::format::{FLAG, MARKDOWN, Optional, texts};
use crate::study::reader::{Entries, TableKind, keys, names};
use crate::study::sections::shown_text::ShownText;
use crate::study::source::Source;

pub const KIND: TableKind = TableKind {
    initial_toml: r#"{ name = "item1" }"#,
    ..TableKind::new("item", || KEYS.to_vec())
};

keys! {
    /// The statement's column is named after the question and this name.
    ///
    /// It is required.
    NAME: Option<String> { key: "name", label: "Name in the data", format: Optional(COLUMN_NAME) }

    /// The statement as it is shown. By default it is its name.
    PROMPT: Option<String> { key: "prompt", label: "Statement", format: Optional(MARKDOWN) }

    /// The answer is reversed in the mean. The statement's own column keeps the answer as it was
    /// given.
    REVERSE: bool { key: "reverse", label: "Reverse-scored", format: FLAG, default: false }

    /// Labels for this statement's scale, in place of the question's.
    LABELS: Option<Vec<String>> {
        key: "labels",
        label: "Labels of its own",
        topic: Rare,
        format: Optional(texts("a list of texts", form::labels)),
    }
}

pub fn read_all(question: Entries, form: &Form, source: &mut Source) -> Vec<Item> {
    question.check_not_empty(ITEMS.name);
    let tables = question.tables(&ITEMS, &names(&[KEYS])).into_iter();
    tables
        .filter_map(|entries| read(entries, form, source))
        .collect()
}

fn read(entries: Entries, form: &Form, source: &mut Source) -> Option<Item> {
    let name = entries.require(&NAME);
    let prompt = entries.get(&PROMPT).or(name.clone());
    let reverse = entries.get(&REVERSE);
    if reverse && form.ends().is_none() {
        entries.fault(REVERSE.name, "`reverse` needs `values` for the choices");
    }
    if entries.has(LABELS.name) && matches!(form, Form::Choice { .. }) {
        entries.fault(LABELS.name, "`labels` needs a rating or a slider");
    }
    let item = Item {
        name: name?,
        prompt: prompt?,
        reverse,
        labels: entries.get(&LABELS),
    };
    let shown_at = |key| ShownText::at(entries, key);
    if let Some(labels) = &item.labels {
        form::check_labels(&item.form(form), entries);
        shown_at(LABELS.name).attach_labels(labels, source);
    }
    shown_at(PROMPT.name).attach_labels([&item.prompt], source);
    Some(item)
}
