//! Reads a question, which may be a `[[field]]` or an entry of `questions`, `quiz` or
//! `trial_questions`.

mod coding;
mod form;
pub mod item;
mod option;

use std::collections::BTreeSet;

use form::AnswerType;

use super::shown_text::{self, ShownText};
use crate::engine::plan::{Form, Interrupt, Question, column_name};
use crate::study::reader::format::{
    Custom, FLAG, Format, MARKDOWN, Number, Optional, PATH, ReadSeparately, Tables, Whole,
    described, keyword, numbers, read_separately, texts,
};
use crate::study::reader::{Accepts, Entries, Nested, Node, Parsed, TableKind, keys, names};
use crate::study::source::Source;

pub use form::suits_type;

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
    /// Required. The question's name, which names its column in the data.
    NAME: Option<String> { key: "name", format: Optional(COLUMN_NAME) }

    /// The question as it is shown. By default it is the question's name, unless there are `items`.
    PROMPT: Option<String> { key: "prompt", format: Optional(MARKDOWN) }

    /// How the question is answered: `choice` takes one answer, and `multiple` takes any number. By
    /// default the type follows from the other keys. If they do not decide it, an opening question
    /// is `text` and any other is a `rating`.
    TYPE: Option<AnswerType> {
        key: "type",
        label: "Type of answer",
        choices: ["choice" => "One choice", "multiple" => "Several choices"],
        format: Optional(keyword()),
    }

    /// Whether the question must be answered. An optional question has a Skip button, and its
    /// `items` may be left unanswered.
    REQUIRED: bool { key: "required", format: FLAG, default: true }

    /// The answers that a `choice` or a `multiple` offers.
    CHOICES: Option<Vec<String>> {
        key: "choices",
        format: Optional(texts("a list of 2 to 24", form::choices)),
    }

    /// The number that each of the `choices` is coded as.
    VALUES: Option<Vec<f64>> {
        key: "values",
        label: "Codes of the choices",
        format: Optional(numbers("a list of numbers", |node| node.list(|code| LIMIT.read(code)))),
    }

    /// The choices, such as "Don't know", that are [not points of the
    /// scale](#choices-that-are-no-answer). They are empty in values and means. A choice with a
    /// code such as 99 is treated in the same way, unless this key is `none`.
    MISSING: Nested {
        key: "missing",
        label: "Choices coded as missing",
        format: read_separately(Accepts::Texts("a list of choices, or `none`")),
        default: Nested,
    }

    /// The choices of a `multiple` that untick all others, such as "None of these".
    EXCLUSIVE: Nested {
        key: "exclusive",
        label: "Exclusive choices",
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

    /// The size of a step of a `slider`. A slider has at most 1,000 steps.
    STEP: f64 { key: "step", format: Number(0.0001..=MAX_MAGNITUDE), default: 1.0 }

    /// The lowest and the highest point of a `rating`. With three or more `labels`, the default has
    /// one point for each label.
    SCALE: (i32, i32) {
        key: "scale",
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

    /// Statements that share one `rating`, `slider` or `choice` on one page.
    ITEMS: Nested {
        key: "items",
        label: "Statements",
        format: Tables { of: &item::KIND, max: 50 },
        default: Nested,
    }

    /// The right answer. Every question of a `quiz` needs one. Any other question that has one is
    /// an attention check.
    CORRECT: Nested {
        key: "correct",
        label: "Correct answer",
        format: read_separately(Accepts::Other("an answer, or for a `multiple` a list such as `[\"a\", \"b\"]`")),
        default: Nested,
    }

    /// A sound that plays when the question appears, and again at the press of a button.
    AUDIO: Option<String> { key: "audio", format: Optional(PATH) }
}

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
    let default_type = if asked == WhenAsked::AtStart && !entries.has(ITEMS.name) {
        AnswerType::Text
    } else {
        AnswerType::Rating
    };
    let form = form::read(entries, default_type)?;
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
    })
}

fn correct(node: &Node, form: &Form, entries: Entries) -> Parsed<Vec<String>> {
    if entries.has(ITEMS.name) {
        return Err("cannot go with `items`".into());
    }
    form::correct(node, form)
}
