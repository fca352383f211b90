//! How a key appears in the editor's forms.

/// A key's label, its place in a form, and when it is shown. The macro `section!` explains each.
#[derive(Clone, Copy)]
pub struct InForm {
    /// If this is empty, the label is made from the key's name.
    pub label: &'static str,
    /// Keywords with their labels. The label of any other keyword is made from the keyword.
    pub choices: &'static [(&'static str, &'static str)],
    pub topic: Topic,
    pub is_usual: bool,
    pub shown_if: &'static [&'static str],
}

impl InForm {
    pub const PLAIN: InForm = InForm {
        label: "",
        choices: &[],
        topic: Topic::Main,
        is_usual: false,
        shown_if: &[],
    };
}

/// What a researcher is deciding with some of a form's fields. A form has its topics in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Topic {
    /// The fields at the top of a form, which have no heading and are never folded away.
    Main,
    #[strum(to_string = "Groups and visits")]
    Design,
    #[strum(to_string = "Running sessions")]
    Running,
    #[strum(to_string = "Parallel forms")]
    Forms,
    #[strum(to_string = "Structure of the problems")]
    Structure,
    #[strum(to_string = "Before and after the problems")]
    Around,
    #[strum(to_string = "Order and stopping")]
    Order,
    Blocks,
    Questionnaire,
    #[strum(to_string = "Coding and correct answers")]
    Coding,
    #[strum(to_string = "The puzzle")]
    Puzzle,
    Limits,
    #[strum(to_string = "What is shown")]
    Shown,
    #[strum(to_string = "Feedback and help")]
    Feedback,
    Timing,
    #[strum(to_string = "Moving the pieces")]
    Moving,
    #[strum(to_string = "Questions and second tasks")]
    Manipulations,
    #[strum(to_string = "The pieces")]
    Pieces,
    #[strum(to_string = "With a button box")]
    ButtonBox,
    #[strum(to_string = "Recruiting sites, such as Prolific")]
    Recruiting,
    #[strum(to_string = "Pages and questions")]
    WordsOfPages,
    #[strum(to_string = "During a problem")]
    WordsOfTrials,
    #[strum(to_string = "After a problem")]
    WordsOfResults,
    #[strum(to_string = "Pauses and the end")]
    WordsOfEndings,
    #[strum(to_string = "In a browser")]
    WordsOfBrowsers,
    #[strum(to_string = "The boards in letters")]
    Notation,
    #[strum(to_string = "Rarely needed")]
    Rare,
}
