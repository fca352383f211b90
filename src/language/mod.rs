//! The words that a participant sees, in each shipped language.

pub mod markdown;

use std::collections::BTreeMap;
use std::fmt::Display;

use intl_pluralrules::{PluralRuleType, PluralRules};
use serde::{Deserialize, Serialize};

use crate::keyword::keyword_enum;

macro_rules! languages {
    ($($code:literal)*) => {
        pub const CODES: &[&str] = &[$($code),*];
        const FILES: &[&str] = &[$(include_str!(concat!("../../config/languages/", $code, ".toml"))),*];
    };
}

languages!("en" "es" "de" "fr" "it" "pt" "nl" "pl" "tr" "ru" "zh" "ar");

pub const PLURAL_FORMS: &[&str] = &["zero", "one", "two", "few", "many", "other"];

keyword_enum! {
    /// The keys of a language file.
    Phrase {
        Rules, ParticipantId, Start, Continue, Skip, Close, Agree, Decline, Declined,
        AnswerNeeded, NumberNeeded, NumberTooSmall, NumberTooLarge, NumberUnclear, DecimalMark,
        Keyboard, Letters, Delete, Space,
        ChooseDisks, Goal, Moves, FewestMoves, Time, TimeLeft, OutOf,
        HowDrag, HowClick, HowKeys, HowDemo, Cue, NotCued, Preview, Wait, Hint, GiveUp, Pause,
        CoveredDisk, LargerOnSmaller, NotAllowed,
        Solved, SolvedUncounted, Optimal, NotOptimal, Done, TimeLimit, MoveLimit, GaveUp, TryAgain,
        AgainQuestion, Again, Finish, Rest, Scanner,
        Paused, EndQuestion, GoOn, EndSession, StorageProblem, Thanks, Ended, SavedIn,
        StepBack, AutoPlay, Stop,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Wording {
    Plain(String),
    /// By CLDR plural category.
    Plural(BTreeMap<String, String>),
}

impl Wording {
    pub fn forms(&self) -> Vec<&str> {
        match self {
            Wording::Plain(text) => vec![text],
            Wording::Plural(forms) => forms.values().map(String::as_str).collect(),
        }
    }
}

pub type Wordings = BTreeMap<Phrase, Wording>;

pub struct Words {
    wordings: Wordings,
    plurals: Option<PluralRules>,
}

impl Default for Words {
    fn default() -> Words {
        Words::new("en", &Wordings::new())
    }
}

impl Words {
    /// A shipped language with a session file's own wordings on top. An unknown code gives English.
    pub fn new(code: &str, overrides: &Wordings) -> Words {
        let index = CODES.iter().position(|known| *known == code).unwrap_or(0);
        let mut wordings: Wordings =
            toml::from_str(FILES[index]).expect("the language files are tested");
        wordings.extend(overrides.clone());
        let locale = CODES[index].parse::<unic_langid::LanguageIdentifier>().ok();
        Words {
            wordings,
            plurals: locale.and_then(|id| PluralRules::create(id, PluralRuleType::CARDINAL).ok()),
        }
    }

    pub fn wording(&self, phrase: Phrase) -> &Wording {
        &self.wordings[&phrase]
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.wordings.values().flat_map(Wording::forms)
    }

    /// Goes by the words and not the code, so that `[text]` can supply a language that is not shipped.
    pub fn is_right_to_left(&self) -> bool {
        unicode_bidi::get_base_direction(self.get(Phrase::Continue).as_str())
            == unicode_bidi::Direction::Rtl
    }

    pub fn has_decimal_comma(&self) -> bool {
        self.get(Phrase::DecimalMark) == ","
    }

    /// With this language's decimal mark.
    pub fn number(&self, number: f64) -> String {
        number
            .to_string()
            .replace('.', &self.get(Phrase::DecimalMark))
    }

    pub fn get(&self, phrase: Phrase) -> String {
        self.fill(phrase, &[])
    }

    pub fn fill(&self, phrase: Phrase, values: &[(&str, &dyn Display)]) -> String {
        let value = |name: &str| {
            values
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, value)| value.to_string())
        };
        let template = match self.wording(phrase) {
            Wording::Plain(text) => Some(text),
            Wording::Plural(forms) => {
                let form = value("n").and_then(|n| self.plural_form(n.parse().ok()?));
                form.and_then(|form| forms.get(&form))
                    .or(forms.get("other"))
            }
        };
        fill(template.map_or("", String::as_str), value)
    }

    fn plural_form(&self, n: u32) -> Option<String> {
        Some(format!("{:?}", self.plurals.as_ref()?.select(n).ok()?).to_lowercase())
    }
}

/// Replaces each `{name}` for which `value` has an answer. Values are never searched for names again.
pub fn fill(template: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let named = part.split_once('}').filter(|(name, _)| is_name(name));
        match named.and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([value.as_str(), rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

pub fn placeholders(template: &str) -> Vec<String> {
    let mut names = Vec::new();
    fill(template, |name| {
        names.push(name.to_owned());
        None
    });
    names
}

#[cfg(test)]
mod tests;
