//! `[text]`: a study's own wording. Its keys are those of a language file.

use std::collections::BTreeMap;

use strum::VariantNames;

use crate::language::{self, PLURAL_FORMS, Phrase, Wording, Wordings, Words};
use crate::protocol::instructions::warn_of_losses;
use crate::protocol::reader::{Entries, Node, Reading, Value};

pub fn read(entries: Entries) -> Wordings {
    let english = Words::default();
    let mut wordings = Wordings::new();
    for name in Phrase::VARIANTS {
        let Ok(phrase) = name.parse() else { continue };
        if let Some(wording) = entries.read(name, |node| checked(entries, node, phrase, &english)) {
            wordings.insert(phrase, wording);
        }
    }
    wordings
}

fn checked(entries: Entries, node: &Node, phrase: Phrase, english: &Words) -> Reading<Wording> {
    let wording = wording(entries, node)?;
    let forms = wording.forms();
    if phrase == Phrase::DecimalMark && forms != ["."] && forms != [","] {
        return Err("must be \".\" or \",\"".into());
    }
    if phrase == Phrase::Rules {
        for text in &forms {
            warn_of_losses(entries, "rules", text);
        }
    }
    let known = language::placeholders(english.wording(phrase).forms()[0]);
    let mut used = forms.into_iter().flat_map(language::placeholders);
    if let Some(name) = used.find(|name| !known.contains(name)) {
        let known = known.join(", ");
        return Err(format!("has no placeholder {{{name}}}; it has [{known}]"));
    }
    Ok(wording)
}

/// Text, or a table with a text for each plural form.
fn wording(entries: Entries, node: &Node) -> Reading<Wording> {
    if !matches!(node.value, Value::Table(_)) {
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
