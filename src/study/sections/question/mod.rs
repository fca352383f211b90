//! Reads a question, which may be a `[[field]]` or an entry of `questions`, `quiz` or
//! `trial_questions`.

mod coding;
mod form;
pub mod item;
mod option;

use std::collections::BTreeSet;

use super::shown_text::{self, ShownText};
use crate::engine::plan::{AskedOf, Form, Interrupt, Question, column_name};
use crate::study::reader::format::{
    Custom, FLAG, Format, MARKDOWN, Number, Optional, PATH, ReadSeparately, Tables, Whole,
    described, keyword, numbers, read_separately, texts,
};
use crate::study::reader::{Accepts, Entries, Nested, Node, Parsed, TableKind, keys, names};
use crate::study::source::Source;

pub use form::AnswerType;

/// The format of a key that holds questions.
pub const LIST: Tables = Tables {
    of: &KIND,
    max: 200,
};

/// The format of a trial setting that holds questions, which [`read_setting`] reads.
pub const SETTING: ReadSeparately<Vec<Question>> = read_separately(Accepts::Tables {
    of: &KIND,
    max: LIST.max,
});

/// How far from zero the limits of a number may lie.
const MAX_MAGNITUDE: f64 = 1e9;
const LIMIT: Number = Number(-MAX_MAGNITUDE..=MAX_MAGNITUDE);

pub const KIND: TableKind = TableKind {
    initial_toml: r#"{ name = "q1", type = "rating" }"#,
    ..TableKind::new("question", || KEYS.to_vec())
};

keys! {
    /// The name of the answer's column, such as age. It has only letters, digits and _.
    ///
    /// It is required.
    NAME: Option<String> { key: "name", label: "Name in the data", format: Optional(COLUMN_NAME) }

    /// The question as it is shown. By default it is the question's name, unless the question has
    /// statements.
    PROMPT: Option<String> { key: "prompt", label: "Question", format: Optional(MARKDOWN) }

    /// How the question is answered.
    ///
    /// `choice` takes one answer, and `multiple` any number. By default the type follows from the
    /// other keys. If they do not decide it, an opening question is `text` and any other is a
    /// `rating`.
    TYPE: Option<AnswerType> {
        key: "type",
        label: "Type of answer",
        choices: ["choice" => "One choice", "rating" => "Rating scale", "multiple" => "Several choices"],
        format: Optional(keyword()),
    }

    /// An optional question has a Skip button, and its statements may be left unanswered.
    REQUIRED: bool {
        key: "required",
        label: "An answer is required",
        format: FLAG,
        default: true,
    }

    /// The answers that are offered.
    CHOICES: Option<Vec<String>> {
        key: "choices",
        format: Optional(texts("2 to 24 answers", form::choices)),
    }

    /// The number that each choice is coded as, in the order of the choices.
    VALUES: Option<Vec<f64>> {
        key: "values",
        label: "Codes of the choices",
        topic: Coding,
        format: Optional(numbers("a list of numbers", |node| node.list(|code| LIMIT.read(code)))),
    }

    /// The choices, such as "Don't know", that are [not points of the
    /// scale](#choices-that-are-no-answer). They are left out of codes and means.
    ///
    /// A choice with a code such as 99 is treated in the same way, unless this key is `none`.
    MISSING: Nested {
        key: "missing",
        label: "Choices coded as missing",
        topic: Coding,
        shown_if: ["values"],
        format: read_separately(Accepts::Texts("a list of choices, or `none`")),
        default: Nested,
    }

    /// A choice such as "None of these" unticks all the others.
    EXCLUSIVE: Nested {
        key: "exclusive",
        label: "Exclusive choices",
        topic: Coding,
        format: read_separately(Accepts::Texts("a list of choices")),
        default: Nested,
    }

    /// The lowest answer. By default a number has no limit, and a slider starts at 0.
    MIN: Option<f64> {
        key: "min",
        label: "Lowest answer",
        format: Optional(LIMIT),
    }

    /// The highest answer. By default a number has no limit, and a slider ends at 100.
    MAX: Option<f64> {
        key: "max",
        label: "Highest answer",
        format: Optional(LIMIT),
    }

    /// A slider has at most 1,000 steps.
    STEP: f64 {
        key: "step",
        label: "Size of a step",
        format: Number(0.0001..=MAX_MAGNITUDE),
        default: 1.0,
    }

    /// A scale has 2 to 21 points. With three or more labels, the default has one point for each
    /// label.
    SCALE: (i32, i32) {
        key: "scale",
        label: "Lowest and highest point",
        format: numbers("`[least, most]`: 2 to 21 points", form::scale),
        default: (1, 7),
    }

    /// Labels for the two ends of a rating or for each of its points, or 2 to 7 labels along a
    /// slider.
    LABELS: Option<Vec<String>> {
        key: "labels",
        format: Optional(texts("a list of texts", form::labels)),
    }

    /// The height of a `text` answer, in lines. With more than one line, Enter starts a new line.
    LINES: u32 {
        key: "lines",
        label: "Lines of text",
        format: Whole(1..=12),
        default: 1,
    }

    /// Several statements that share this question's scale on one page. Their mean is worked out
    /// too.
    ITEMS: Nested {
        key: "items",
        label: "Statements",
        topic: Questionnaire,
        format: Tables { of: &item::KIND, max: 50 },
        default: Nested,
    }

    /// Every question of a comprehension check needs one. Any other question that has one is an
    /// attention check.
    CORRECT: Nested {
        key: "correct",
        label: "Correct answer",
        topic: Coding,
        format: read_separately(Accepts::Other("an answer, or for a `multiple` a list such as `[\"a\", \"b\"]`")),
        default: Nested,
    }

    /// A sound that plays when the question appears, and again at the press of a button.
    AUDIO: Option<String> { key: "audio", label: "Sound", topic: Rare, format: Optional(PATH) }

    /// The experimenter answers before the participant sees the first screen. Nothing is stored
    /// unless the participant then consents.
    ///
    /// Only a `[[field]]` has this key.
    ASKED_OF: AskedOf {
        key: "asked_of",
        label: "Who answers",
        choices: ["participant" => "The participant", "experimenter" => "The experimenter"],
        format: keyword(),
        default: AskedOf::Participant,
    }

    /// The answer is stored with the visit at which it was given.
    ///
    /// Only a `[[field]]` has this key.
    ONCE: bool {
        key: "once",
        label: "Ask at the first visit only",
        shown_if: ["visits"],
        format: FLAG,
        default: false,
    }
}

/// The keys that a question may have only if it is asked at the start of a session.
pub const ONLY_FOR_FIELDS: [&str; 2] = [ASKED_OF.name, ONCE.name];

const COLUMN_NAME: Custom<String> = described("a letter, then letters, digits or `_`", |node| {
    column_name(&node.name()?).map_err(|cause| format!("{cause}. The wording goes in `prompt`"))
});

/// When in a session a question is asked, which decides the name of its column and its default
/// type.
#[derive(Clone, Copy, PartialEq)]
pub enum WhenAsked<'a> {
    AtStart,
    /// The question is in the quiz of the block with this name.
    Quiz(&'a str),
    AfterBlock(&'a str),
    AfterTrial,
    InInterruption,
}

impl WhenAsked<'_> {
    fn column(self, name: &str) -> String {
        match self {
            WhenAsked::AtStart => name.to_owned(),
            WhenAsked::Quiz(block) | WhenAsked::AfterBlock(block) => {
                let prefix = block.replace(|character: char| !character.is_alphanumeric(), "_");
                format!("{prefix}_{name}")
            }
            WhenAsked::AfterTrial => format!("answer_{name}"),
            WhenAsked::InInterruption => format!("{}{name}", Interrupt::PREFIX),
        }
    }
}

/// The names that a session's answers are stored under, collected to check that no two are the
/// same.
#[derive(Clone, Default)]
pub struct TakenNames(BTreeSet<String>);

impl TakenNames {
    /// Adds the names that a question stores its answers under, and returns the first that was
    /// already taken.
    pub fn clash_with(&mut self, question: &Question) -> Option<String> {
        let mut names = question.names_taken().into_iter();
        names.find(|name| !self.0.insert(name.to_lowercase()))
    }
}

/// Reads the list of questions that a key holds.
pub fn read_all(
    parent: Entries,
    key: &str,
    asked: WhenAsked,
    source: &mut Source,
) -> Vec<Question> {
    let mut taken = TakenNames::default();
    let mut questions = Vec::new();
    for entries in parent.tables_in(key, &LIST, &names(&[KEYS])) {
        let Some(question) = read(entries, asked, source) else {
            continue;
        };
        match taken.clash_with(&question) {
            Some(name) if asked == WhenAsked::AtStart && name == question.name => {
                entries.fault(NAME.name, format!("two fields are named `{name}`"));
            }
            Some(name) => entries.fault(NAME.name, clash_message(&name)),
            None => questions.push(question),
        }
    }
    questions
}

pub fn clash_message(name: &str) -> String {
    format!("two answers would be stored as `{name}`")
}

/// Reads a trial setting that holds questions. The result is `None` if the key is absent, in which
/// case the questions of the wider level stay in force.
pub fn read_setting(
    parent: Entries,
    key: &str,
    asked: WhenAsked,
    source: &mut Source,
) -> Option<Vec<Question>> {
    if parent.node(key)?.is_off() {
        return Some(vec![]);
    }
    Some(read_all(parent, key, asked, source))
}

fn read(entries: Entries, asked: WhenAsked, source: &mut Source) -> Option<Question> {
    let name = entries.require(&NAME);
    let form = form::read(entries, asked == WhenAsked::AtStart)?;
    form::check_labels(&form, entries);
    let is_repeated = matches!(asked, WhenAsked::AfterTrial | WhenAsked::InInterruption);
    coding::check_codes(entries, &form, is_repeated);
    let items = item::read_all(entries, &form, source);
    let prompt = entries.get(&PROMPT);
    let required = entries.get(&REQUIRED);
    let audio = shown_text::audio(entries, &AUDIO, source);
    if let WhenAsked::Quiz(_) = asked {
        entries.check_present(CORRECT.name);
    }
    let correct = entries.read(CORRECT.name, |node| correct(node, &form, entries));

    let asked_of = entries.get(&ASKED_OF);
    for key in ONLY_FOR_FIELDS.into_iter().filter(|key| entries.has(key)) {
        if asked != WhenAsked::AtStart {
            entries.fault(key, format!("`{key}` is only for an opening question"));
        }
    }
    if asked_of == AskedOf::Experimenter && audio.is_some() {
        entries.fault(
            AUDIO.name,
            "a question for the experimenter cannot have `audio`",
        );
    }

    let shown_at = |key| ShownText::at(entries, key);
    let wording_key = if entries.has(CHOICES.name) {
        CHOICES.name
    } else {
        LABELS.name
    };
    shown_at(PROMPT.name).attach_labels(&prompt, source);
    shown_at(wording_key).attach_labels(form.wording(), source);

    let name = name?;
    let default_prompt = if items.is_empty() { &name } else { "" };
    Some(Question {
        name: asked.column(&name),
        prompt: prompt.unwrap_or(default_prompt.to_owned()),
        required,
        form,
        items,
        correct,
        audio,
        once: entries.get(&ONCE),
        asked_of,
    })
}

fn correct(node: &Node, form: &Form, entries: Entries) -> Parsed<Vec<String>> {
    if entries.has(ITEMS.name) {
        return Err("cannot go with `items`".into());
    }
    form::correct(node, form)
}
