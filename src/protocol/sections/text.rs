//! `[text]`: a study's own wording. Its keys are those of a language file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use strum::VariantNames;

use super::shown::{IfPictureFails, Shown};
use crate::language::{self, PLURAL_FORMS, Phrase, Wording, Wordings, Words, markdown};
use crate::protocol::reader::{Entries, Node, Reading};
use crate::protocol::source::Source;

/// Its placeholders are those that each phrase has.
static ENGLISH: LazyLock<Words> = LazyLock::new(Words::default);

pub fn read(parent: Entries, key: &str, source: &mut Source) -> Option<Wordings> {
    let entries = parent.table(key, Phrase::VARIANTS)?;
    let mut wordings = Wordings::new();
    for name in Phrase::VARIANTS {
        let Ok(phrase) = name.parse() else { continue };
        let Some(wording) = entries.read(name, |node| checked(entries, node, phrase)) else {
            continue;
        };
        for text in wording.forms() {
            let parsed = match phrase {
                Phrase::Rules | Phrase::QuizWrong => markdown::parse(text),
                _ => markdown::parse_label(text),
            };
            Shown::at(entries, name, IfPictureFails::Warn).attach(&parsed, source);
        }
        wordings.insert(phrase, wording);
    }
    Some(wordings)
}

fn checked(entries: Entries, node: &Node, phrase: Phrase) -> Reading<Wording> {
    let wording = wording(entries, node)?;
    let forms = wording.forms();
    if phrase == Phrase::DecimalMark && forms != ["."] && forms != [","] {
        return Err("must be \".\" or \",\"".into());
    }
    let known = language::placeholders(ENGLISH.wording(phrase).forms()[0]);
    let mut used = forms.into_iter().flat_map(language::placeholders);
    if let Some(name) = used.find(|name| !known.contains(name)) {
        let known = known.join(", ");
        return Err(format!("has no placeholder {{{name}}}; it has [{known}]"));
    }
    Ok(wording)
}

/// Text, or a table with a text for each plural form.
fn wording(entries: Entries, node: &Node) -> Reading<Wording> {
    if !node.is_table() {
        return node.text().map(Wording::Plain);
    }
    let given = entries.open(node, PLURAL_FORMS).ok_or("must be a table")?;
    given.check_present("other");
    let mut forms = BTreeMap::new();
    for &form in PLURAL_FORMS {
        if let Some(text) = given.read(form, Node::text) {
            forms.insert(form.to_owned(), text);
        }
    }
    Ok(Wording::Plural(forms))
}
