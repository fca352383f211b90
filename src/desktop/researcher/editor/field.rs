//! One key in a form: its control, where its value comes from, its help and its faults.

use iced::widget::container;
use iced::{Fill, Top, padding};

use super::Message;
use crate::base::english::counted;
use crate::desktop::renderer::Content;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, FIRST, Notice, Press, PressStyle, quiet, text};
use crate::study::Accepts;
use crate::study::draft::{Address, CheckMessage, Document, DraftChange, FormField};
use crate::study::sections::{block, page};

const LABEL_WIDTH: f32 = 140.0;
const NUMBER_WIDTH: f32 = 190.0;
const PAGE_HEIGHT: f32 = 150.0;

const SOURCES: [(&str, &str); 3] = [
    ("Made by hand", block::TRIALS.name),
    ("Generated", block::GENERATE.name),
    ("Read from a table", block::TRIALS_FILE.name),
];

/// A field, with what has been typed in it.
pub struct FieldState {
    pub field: FormField,
    /// The text as it was typed, which may differ from how the file spells the value.
    pub typed: String,
    /// The content of a box that has several lines. Other fields have `None`.
    pub lines: Option<Content>,
    pub is_added_setting: bool,
    is_part: bool,
}

impl FieldState {
    pub fn new(field: FormField) -> FieldState {
        let typed = field.written.clone().unwrap_or_default();
        let has_lines = matches!(
            field.accepts,
            Accepts::Markdown | Accepts::Texts(_) | Accepts::Pairs
        );
        FieldState {
            lines: has_lines.then(|| Content::with_text(&typed)),
            is_added_setting: field.address.is_added_setting(),
            is_part: field.address.is_part(),
            typed,
            field,
        }
    }

    pub fn has_box(&self) -> bool {
        !self.is_part && self.field.choices.is_empty()
    }

    /// Draws the field. If `is_first` is true, its box gets the focus when the form appears.
    pub fn view<'a>(
        &'a self,
        document: &Document,
        selected: &Address,
        messages: Vec<Element<'a, Message>>,
        is_first: bool,
    ) -> Element<'a, Message> {
        let control = if self.is_part {
            self.part_buttons(document, selected)
        } else if self.has_box() {
            self.text_box(is_first)
        } else {
            self.option_buttons()
        };
        let mut lines = vec![control];
        lines.extend(messages);
        lines.push(quiet(&self.field.help).into());
        labelled(&self.field.label, desk::column(3, lines).into())
    }

    /// Returns true if the field has every word of a search. `wanted` must be in lower case.
    pub fn matches(&self, wanted: &str) -> bool {
        let FormField {
            label,
            help,
            address,
            ..
        } = &self.field;
        let words = format!("{label} {help} {}", address.name().unwrap_or_default()).to_lowercase();
        wanted.split_whitespace().all(|word| words.contains(word))
    }

    fn is_list(&self) -> bool {
        matches!(self.field.accepts, Accepts::Texts(_))
    }

    /// Returns the label of the choice that a value in the file stands for, if the field has
    /// choices.
    fn choice_label(&self, written: &str) -> Option<&str> {
        let mut choices = self.field.choices.iter();
        let (_, label) = choices.find(|(keyword, _)| *keyword == as_keyword(written))?;
        Some(label)
    }

    fn option_buttons<'a>(&self) -> Element<'a, Message> {
        let FormField {
            address,
            written,
            fallback,
            ..
        } = &self.field;
        let current = as_keyword(written.as_ref().unwrap_or(&fallback.text));
        let option = |&(word, ref label): &(&str, String)| {
            let choose = Message::Change(DraftChange::Choose(address.clone(), word.to_owned()));
            Press::labelled(label, choose)
                .style(PressStyle::Option {
                    is_chosen: current == word,
                })
                .into()
        };
        let mut parts: Vec<_> = self.field.choices.iter().map(option).collect();
        parts.push(
            container(self.origin())
                .padding(padding::horizontal(4))
                .into(),
        );
        parts.extend(self.reset());
        desk::row(parts).spacing(4).wrap().into()
    }

    fn text_box<'a>(&'a self, is_first: bool) -> Element<'a, Message> {
        let key = &self.field.address;
        // A list gets no placeholder, because the inherited list would show with commas, and a list
        // is typed one item to a line.
        let placeholder = if self.is_list() {
            ""
        } else {
            &self.field.fallback.text
        };
        let id = if is_first { FIRST } else { "" };
        let input: Element<'a, Message> = match &self.lines {
            Some(lines) => {
                let is_page = key.parent().table_kind() == Some(&page::KIND);
                let input =
                    desk::lines_box(lines, |action| Message::EditLines(key.clone(), action));
                input
                    .id(id)
                    .placeholder(placeholder)
                    .min_height(if is_page { PAGE_HEIGHT } else { 0.0 })
                    .into()
            }
            None => {
                let on_input = |text| Message::Change(DraftChange::Type(key.clone(), text));
                let input = desk::line_box(placeholder, &self.typed, on_input).id(id);
                let is_wide = matches!(self.field.accepts, Accepts::Text | Accepts::Path);
                if is_wide {
                    input.into()
                } else {
                    input.width(NUMBER_WIDTH).into()
                }
            }
        };
        let mut parts = vec![input];
        if self.field.accepts == Accepts::Path {
            parts.push(Press::labelled("Browse…", Message::Browse(key.clone())).into());
        }
        parts.push(container(self.origin()).max_width(320).into());
        desk::row(parts).into()
    }

    fn part_buttons<'a>(&self, document: &Document, selected: &Address) -> Element<'a, Message> {
        let key = &self.field.address;
        let mut parts = Vec::new();
        if let Some(kind) = key.list_kind() {
            let article = if kind.noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
                "an"
            } else {
                "a"
            };
            parts.push(
                Press::labelled(
                    format!("Add {article} {}", kind.noun),
                    Message::Change(DraftChange::Add(key.clone())),
                )
                .into(),
            );
            let count = document.parts(key).len();
            if count > 0 {
                parts.push(
                    quiet(format!(
                        "{}, listed in the outline",
                        counted(count, kind.noun)
                    ))
                    .into(),
                );
            } else if self.field.written.is_none() && self.field.fallback.from.is_some() {
                parts.push(
                    Press::labelled(
                        "None here",
                        Message::Change(DraftChange::Empty(key.clone())),
                    )
                    .into(),
                );
            }
        } else if key != selected {
            parts.push(Press::labelled("Open", Message::Select(key.clone())).into());
        }
        if self.is_added_setting {
            parts.push(self.origin());
            parts.extend(self.reset());
        }
        desk::row(parts).into()
    }

    fn reset<'a>(&self) -> Option<Element<'a, Message>> {
        let reset = Message::Change(DraftChange::Remove(self.field.address.clone()));
        self.field
            .written
            .as_ref()
            .map(|_| Press::labelled("Reset", reset).into())
    }

    /// Says where the field's value comes from: this part, a wider level or the default.
    fn origin<'a>(&self) -> Element<'a, Message> {
        let FormField {
            written, fallback, ..
        } = &self.field;
        let in_words = |text: &str| match self.choice_label(text) {
            Some(label) => format!("‘{label}’"),
            None => match text {
                "true" => "yes".to_owned(),
                "false" => "no".to_owned(),
                "" => "a different value".to_owned(),
                other => other.to_owned(),
            },
        };
        let list = if self.is_list() {
            format!(": {}", fallback.text)
        } else {
            String::new()
        };
        let mut origin = match (written, &fallback.from) {
            (Some(_), Some(from)) => format!(
                "Set here, in place of {} from {from}",
                in_words(&fallback.text)
            ),
            (Some(_), None) if self.is_added_setting || !fallback.text.is_empty() => {
                "Set here".to_owned()
            }
            (None, Some(from)) => format!("From {from}{list}"),
            (None, None) if !fallback.text.is_empty() => format!("Default{list}"),
            (_, None) => String::new(),
        };
        for (group, text) in fallback.exceptions.iter().filter(|_| written.is_none()) {
            origin += &format!(". The group {group} has {}", in_words(text));
        }
        quiet(origin.trim_start_matches(". ")).into()
    }
}

/// A session file may write a keyword in any case, and with hyphens for underscores.
fn as_keyword(written: &str) -> String {
    written.to_lowercase().replace('-', "_")
}

fn labelled<'a>(label: &str, control: Element<'a, Message>) -> Element<'a, Message> {
    let label = container(text(label))
        .width(LABEL_WIDTH)
        .padding(padding::top(6));
    desk::row([label.into(), container(control).width(Fill).into()])
        .align_y(Top)
        .into()
}

/// Draws the buttons that choose among the three ways for a block to get its problems.
pub fn source_switch<'a>(document: &Document, block: &Address) -> Element<'a, Message> {
    let option = |(label, name)| {
        let source = block.key(name);
        let is_chosen = document.has(&source);
        Press::labelled(label, Message::Change(DraftChange::UseSource(source)))
            .style(PressStyle::Option { is_chosen })
            .into()
    };
    labelled("Problems", desk::row(SOURCES.map(option)).spacing(4).into())
}

pub fn message_view<'a>(message: &CheckMessage) -> Element<'a, Message> {
    let words = message.in_plain_words();
    if message.is_fault {
        Notice::Alert(words).view()
    } else {
        Notice::Warning(format!("Warning: {words}")).view()
    }
}
