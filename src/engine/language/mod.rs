//! The words that a participant sees, in each shipped language.

pub mod markdown;
mod phrase;
mod template;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use serde::{Deserialize, Serialize};

pub use phrase::{Phrase, Vocabulary};
pub use template::{fill, placeholders};

/// Lists the languages, and builds the file of each into the program.
macro_rules! languages {
    ($($code:literal)*) => {
        /// The codes of the shipped languages, with English first.
        pub const CODES: &[&str] = &[$($code),*];

        /// The text of each language's file, in the order of `CODES`.
        const FILES: &[&str] = &[
            $(include_str!(concat!("../../../config/languages/", $code, ".toml"))),*
        ];
    };
}

languages!("en" "es" "de" "fr" "it" "pt" "nl" "pl" "tr" "ru" "zh" "ar");

/// The plural categories of the Unicode CLDR. Each language uses some of them.
pub const PLURAL_FORMS: &[&str] = &["zero", "one", "two", "few", "many", "other"];

/// The text of one phrase in one language. Names in `{braces}` are placeholders, which are filled
/// in later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Wording {
    Plain(String),
    /// One text for each CLDR plural category. The value of `{n}` decides which is used.
    Plural(BTreeMap<String, String>),
}

impl Wording {
    /// Every text that the phrase can take: its only one, or one for each plural form.
    pub fn forms(&self) -> Vec<&str> {
        match self {
            Wording::Plain(text) => vec![text],
            Wording::Plural(forms) => forms.values().map(String::as_str).collect(),
        }
    }
}

/// The texts of some phrases, as a language file or a session file gives them.
pub type Wordings = BTreeMap<Phrase, Wording>;

/// The contents of a language file.
#[derive(Deserialize)]
struct Language {
    vocabulary: BTreeMap<Vocabulary, Wordings>,
    #[serde(flatten)]
    usual: Wordings,
}

/// Every phrase in one language, ready to fill in.
#[derive(Clone)]
pub struct Words {
    language: Arc<Language>,
    vocabulary: Vocabulary,
    /// The study's own texts. They replace the language's texts in every vocabulary.
    own: Wordings,
    /// The language's rules for plurals. Without them, every count takes the form `other`.
    plural_rules: Option<PluralRules>,
}

impl Default for Words {
    fn default() -> Words {
        Words::new("en", &Wordings::new())
    }
}

impl Words {
    /// The words of a shipped language, with a session file's own texts replacing some of them. An
    /// unknown code gives English.
    pub fn new(code: &str, overrides: &Wordings) -> Words {
        let index = CODES.iter().position(|known| *known == code).unwrap_or(0);
        let language = toml::from_str(FILES[index]).expect("the language files are tested");
        Words {
            language: Arc::new(language),
            vocabulary: Vocabulary::Disks,
            own: overrides.clone(),
            plural_rules: plural_rules(CODES[index]),
        }
    }

    /// These words in another vocabulary, with the texts of a group, a block or a trial replacing
    /// some of them.
    pub fn restyled(&self, vocabulary: Vocabulary, overrides: &Wordings) -> Words {
        let mut words = self.clone();
        words.vocabulary = vocabulary;
        words.own.extend(overrides.clone());
        words
    }

    pub fn wording(&self, phrase: Phrase) -> &Wording {
        let in_vocabulary = || self.language.vocabulary.get(&self.vocabulary)?.get(&phrase);
        let particular = self.own.get(&phrase).or_else(in_vocabulary);
        particular.unwrap_or(&self.language.usual[&phrase])
    }

    /// The text of every phrase that the program's window can show, in all its plural forms.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        let phrases = self
            .language
            .usual
            .keys()
            .filter(|phrase| phrase.is_for_the_window());
        phrases.flat_map(|&phrase| self.wording(phrase).forms())
    }

    /// Whether the text runs from right to left. This looks at the words and not at the language's
    /// code, so that `[text]` can supply a language that is not shipped.
    pub fn is_right_to_left(&self) -> bool {
        // The label of Continue may be only a picture, so a whole sentence is looked at too.
        let samples = [Phrase::Continue, Phrase::EndQuestion];
        let [label, sentence] =
            samples.map(|phrase| markdown::parse_label(&self.get(phrase)).words());
        let sample = format!("{label} {sentence}");
        unicode_bidi::get_base_direction(sample.as_str()) == unicode_bidi::Direction::Rtl
    }

    pub fn has_decimal_comma(&self) -> bool {
        self.get(Phrase::DecimalMark) == ","
    }

    /// Writes a number with this language's decimal mark.
    pub fn number(&self, number: f64) -> String {
        let decimal_mark = self.get(Phrase::DecimalMark);
        number.to_string().replace('.', &decimal_mark)
    }

    /// The text of a phrase that has no placeholders.
    pub fn get(&self, phrase: Phrase) -> String {
        self.fill(phrase, &[])
    }

    /// The text of a phrase, with these values in its placeholders. The value named `n` picks the
    /// plural form.
    pub fn fill(&self, phrase: Phrase, values: &[(&str, &dyn Display)]) -> String {
        let value_of = |name: &str| {
            let (_, value) = values.iter().find(|(key, _)| *key == name)?;
            Some(value.to_string())
        };
        let template = match self.wording(phrase) {
            Wording::Plain(text) => text,
            Wording::Plural(forms) => {
                let count = value_of("n").and_then(|count| count.parse().ok());
                self.form_for(count, forms)
            }
        };
        fill(template, value_of)
    }

    /// The plural form for a count. If that form is missing, this is the form `other`, or else an
    /// empty text.
    fn form_for<'a>(&self, count: Option<u32>, forms: &'a BTreeMap<String, String>) -> &'a str {
        let category = count.and_then(|count| self.plural_category(count));
        let own_form = category.and_then(|category| forms.get(category));
        own_form.or(forms.get("other")).map_or("", String::as_str)
    }

    /// The plural category of a count in this language, which is one of `PLURAL_FORMS`.
    fn plural_category(&self, count: u32) -> Option<&'static str> {
        let category = self.plural_rules.as_ref()?.select(count).ok()?;
        Some(match category {
            PluralCategory::ZERO => "zero",
            PluralCategory::ONE => "one",
            PluralCategory::TWO => "two",
            PluralCategory::FEW => "few",
            PluralCategory::MANY => "many",
            PluralCategory::OTHER => "other",
        })
    }
}

fn plural_rules(code: &str) -> Option<PluralRules> {
    let language: unic_langid::LanguageIdentifier = code.parse().ok()?;
    PluralRules::create(language, PluralRuleType::CARDINAL).ok()
}

#[cfg(test)]
mod tests;
