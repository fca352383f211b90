//! The words that a participant sees, in each shipped language.

pub mod markdown;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use serde::{Deserialize, Serialize};

use crate::base::keyword::keyword_enum;

/// Lists the languages, and builds the file of each into the program.
macro_rules! languages {
    ($($code:literal)*) => {
        /// The codes of the shipped languages. English is the first.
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

keyword_enum! {
    /// The keys of a language file.
    Phrase {
        // Before the task, and the buttons of any page.
        Rules,
        ParticipantId,
        Start,
        Continue,
        Skip,
        Close,
        Agree,
        Decline,
        Declined,
        Back,
        ListenAgain,
        TickAll,
        QuizWrong,

        // Answering a question.
        AnswerNeeded,
        ChooseAny,
        NumberNeeded,
        WholeNumberNeeded,
        NumberTooSmall,
        NumberTooLarge,
        NumberUnclear,
        DecimalMark,

        // The keyboard on the screen.
        Keyboard,
        Letters,
        Delete,
        Space,

        // Choosing a problem, and the labels around the board.
        ChooseDisks,
        Goal,
        Moves,
        FewestMoves,
        Time,
        TimeLeft,
        OutOf,

        // What to do in a trial.
        HowDrag,
        HowClick,
        HowKeys,
        Comma,
        HowDemo,
        Cue,
        NotCued,
        Preview,
        Wait,

        // The buttons of a trial.
        Hint,
        GiveUp,
        Pause,

        // A broken rule.
        CoveredDisk,
        LargerOnSmaller,
        PegFull,
        NotAllowed,

        // Manipulations.
        Subgoal,
        SubgoalReached,
        Points,
        Feedback,
        Reset,
        ShowGoal,
        ShowBoard,
        Closer,
        NotCloser,
        InterruptionWarning,
        HowProbeTone,
        HowProbeFlash,

        // A counting trial.
        StartBoard,
        CountQuestion,
        CountRight,
        CountWrong,

        // How a trial ended.
        Solved,
        SolvedUncounted,
        Optimal,
        NotOptimal,
        Done,
        TimeLimit,
        MoveLimit,
        GaveUp,
        TryAgain,

        // Between trials.
        AgainQuestion,
        Again,
        Finish,
        Rest,
        Scanner,

        // A pause.
        Paused,
        EndQuestion,
        GoOn,
        EndSession,
        StorageProblem,
        SoundProblem,

        // The end of a session.
        Thanks,
        Ended,
        CallResearcher,
        SavedIn,
        OpenFolder,

        // The buttons of the demo.
        StepBack,
        AutoPlay,
        Stop,
    }
}

keyword_enum! {
    /// What the pieces and their rules are said to be. Each but the first has a table in a language
    /// file, with the phrases that it puts differently.
    Vocabulary { Disks, London, Reversed, Plates, Pictures }
}

/// How a language puts one phrase. Names in `{braces}` are filled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Wording {
    Plain(String),
    /// By CLDR plural category, of which the value of `{n}` picks one.
    Plural(BTreeMap<String, String>),
}

impl Wording {
    /// Its one text, or the text of each plural form.
    pub fn forms(&self) -> Vec<&str> {
        match self {
            Wording::Plain(text) => vec![text],
            Wording::Plural(forms) => forms.values().map(String::as_str).collect(),
        }
    }
}

/// Some phrases, as a language file or a session file puts them.
pub type Wordings = BTreeMap<Phrase, Wording>;

/// A language file.
#[derive(Deserialize)]
struct Language {
    guise: BTreeMap<Vocabulary, Wordings>,
    #[serde(flatten)]
    usual: Wordings,
}

/// Every phrase in one language, ready to fill in.
#[derive(Clone)]
pub struct Words {
    language: Arc<Language>,
    guise: Vocabulary,
    /// A study's own come before the language's, in every guise.
    own: Wordings,
    /// Without rules, every count takes the form `other`.
    plural_rules: Option<PluralRules>,
}

impl Default for Words {
    fn default() -> Words {
        Words::new("en", &Wordings::new())
    }
}

impl Words {
    /// A shipped language with a session file's own wordings on top. An unknown code gives
    /// English.
    pub fn new(code: &str, overrides: &Wordings) -> Words {
        let index = CODES.iter().position(|known| *known == code).unwrap_or(0);
        let language = toml::from_str(FILES[index]).expect("the language files are tested");
        Words {
            language: Arc::new(language),
            guise: Vocabulary::Disks,
            own: overrides.clone(),
            plural_rules: plural_rules(CODES[index]),
        }
    }

    /// The same for a group, a block or a trial, with its wordings on top.
    pub fn restyled(&self, guise: Vocabulary, overrides: &Wordings) -> Words {
        let mut words = self.clone();
        words.guise = guise;
        words.own.extend(overrides.clone());
        words
    }

    pub fn wording(&self, phrase: Phrase) -> &Wording {
        let of_guise = || self.language.guise.get(&self.guise)?.get(&phrase);
        let particular = self.own.get(&phrase).or_else(of_guise);
        particular.unwrap_or(&self.language.usual[&phrase])
    }

    /// Every form of every phrase.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        let phrases = self.language.usual.keys();
        phrases.flat_map(|&phrase| self.wording(phrase).forms())
    }

    /// Goes by the words and not the code, so that `[text]` can supply a language that is not
    /// shipped.
    pub fn is_right_to_left(&self) -> bool {
        // The button may show only a picture, and then a sentence has to tell.
        let samples = [Phrase::Continue, Phrase::EndQuestion];
        let [label, sentence] =
            samples.map(|phrase| markdown::parse_label(&self.get(phrase)).words());
        let sample = format!("{label} {sentence}");
        unicode_bidi::get_base_direction(sample.as_str()) == unicode_bidi::Direction::Rtl
    }

    pub fn has_decimal_comma(&self) -> bool {
        self.get(Phrase::DecimalMark) == ","
    }

    /// With this language's decimal mark.
    pub fn number(&self, number: f64) -> String {
        let decimal_mark = self.get(Phrase::DecimalMark);
        number.to_string().replace('.', &decimal_mark)
    }

    /// A phrase that has nothing to fill in.
    pub fn get(&self, phrase: Phrase) -> String {
        self.fill(phrase, &[])
    }

    /// A phrase with these values in place of their names. The one named `n` picks the plural form.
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

    /// The form for that count, or else the form `other`, or else nothing.
    fn form_for<'a>(&self, count: Option<u32>, forms: &'a BTreeMap<String, String>) -> &'a str {
        let category = count.and_then(|count| self.plural_category(count));
        let own_form = category.and_then(|category| forms.get(category));
        own_form.or(forms.get("other")).map_or("", String::as_str)
    }

    /// One of `PLURAL_FORMS`.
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

/// Replaces each `{name}` for which `value_of` has an answer. Values are never searched for names
/// again.
pub fn fill(template: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for after_brace in parts {
        if let Some((name, rest)) = after_brace.split_once('}')
            && is_placeholder_name(name)
            && let Some(value) = value_of(name)
        {
            filled.push_str(&value);
            filled.push_str(rest);
        } else {
            filled.push('{');
            filled.push_str(after_brace);
        }
    }
    filled
}

fn is_placeholder_name(name: &str) -> bool {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
    !name.is_empty() && name.chars().all(is_allowed)
}

/// Each `{name}` in the template, in order.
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
