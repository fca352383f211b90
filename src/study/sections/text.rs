//! Reads `[text]`: a study's own wording. The keys are the same as in a language file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value as Json;
use strum::VariantNames;

use super::shown_text::ShownText;
use crate::engine::language::{self, PLURAL_FORMS, Phrase, Wording, Wordings, Words, markdown};
use crate::engine::plan::Figure;
use crate::study::reader::{Accepts, AnyKey, Entries, InForm, Node, Parsed, TableKind, Topic};
use crate::study::source::Source;

/// The English wording, which defines the placeholders that each phrase may use.
static ENGLISH: LazyLock<Words> = LazyLock::new(Words::default);

/// The phrases that are shown as a page or as the title of a screen, and so have room for the
/// drawing of a board.
const ON_A_SCREEN_OF_THEIR_OWN: [Phrase; 11] = [
    Phrase::Rules,
    Phrase::QuizWrong,
    Phrase::ParticipantId,
    Phrase::Declined,
    Phrase::ChooseDisks,
    Phrase::Scanner,
    Phrase::Rest,
    Phrase::AgainQuestion,
    Phrase::Paused,
    Phrase::Thanks,
    Phrase::Ended,
];

pub const KIND: TableKind = TableKind::new("wording", || {
    KEYS.iter().map(|key| key as &dyn AnyKey).collect()
});

static KEYS: LazyLock<Vec<PhraseKey>> = LazyLock::new(|| {
    let names = Phrase::VARIANTS.iter().copied();
    names.filter_map(PhraseKey::named).collect()
});

/// Describes one phrase as a key of `[text]`. The key's help is the phrase's English wording.
struct PhraseKey {
    name: &'static str,
    help: String,
    accepts: Accepts,
    phrase: Phrase,
}

/// The first phrase of each topic in the editor's form. A topic goes on up to the next one's first.
const TOPICS: [(Phrase, Topic); 6] = [
    (Phrase::Rules, Topic::Main),
    (Phrase::ParticipantId, Topic::WordsOfPages),
    (Phrase::ChooseDisks, Topic::WordsOfTrials),
    (Phrase::Solved, Topic::WordsOfResults),
    (Phrase::PracticeOver, Topic::WordsOfEndings),
    (Phrase::ReadOn, Topic::WordsOfBrowsers),
];

impl PhraseKey {
    fn named(name: &'static str) -> Option<PhraseKey> {
        let phrase = name.parse().ok()?;
        let wording = ENGLISH.wording(phrase);
        let accepts = match wording {
            Wording::Plain(_) => Accepts::Markdown,
            Wording::Plural(_) => Accepts::Other("text, or { one = \"…\", other = \"…\" }"),
        };
        let help = match phrase {
            Phrase::Rules => {
                "Your own page of rules, in place of the built-in one for each puzzle.".to_owned()
            }
            _ => format!("In English it is “{}”.", wording.forms().join("” or “")),
        };
        Some(PhraseKey {
            name,
            help,
            accepts,
            phrase,
        })
    }
}

impl AnyKey for PhraseKey {
    fn name(&self) -> &'static str {
        self.name
    }

    fn in_form(&self) -> InForm {
        let topic = TOPICS.iter().rfind(|&&(first, _)| first <= self.phrase);
        InForm {
            topic: topic.map_or(Topic::Main, |&(_, topic)| topic),
            ..InForm::PLAIN
        }
    }

    fn help(&self) -> &str {
        &self.help
    }

    fn accepts(&self) -> Accepts {
        self.accepts.clone()
    }

    /// No default is shown for a phrase, because the default depends on the study's language.
    fn written_default(&self) -> Json {
        Json::Null
    }
}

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
            ShownText::at(entries, name).attach(&parsed, source);
            check_boards_have_room(entries, name, phrase, &parsed);
        }
        wordings.insert(phrase, wording);
    }
    Some(wordings)
}

/// Refuses the drawing of a board in a phrase that has no room for it. A button, or a line of text
/// beside the board, has room only for a small picture.
fn check_boards_have_room(entries: Entries, key: &str, phrase: Phrase, text: &markdown::Document) {
    if ON_A_SCREEN_OF_THEIR_OWN.contains(&phrase) {
        return;
    }
    for address in text.pictures() {
        if let Ok(Figure::Board(_) | Figure::Move { .. }) = Figure::parse(address, "") {
            let message = format!("`{key}` has no room for `{address}`: show it on a page");
            entries.fault(key, message);
        }
    }
}

fn checked(entries: Entries, node: &Node, phrase: Phrase) -> Parsed<Wording> {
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

/// Reads the wording of a phrase: one text, or a table with a text for each plural form.
fn wording(entries: Entries, node: &Node) -> Parsed<Wording> {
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
