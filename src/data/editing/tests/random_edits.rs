//! Makes random edits, and tests that the saved file reads back as the form shows it.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use toml::Value;

use super::model::Model;
use crate::data::editing::{Saving, SessionFile};
use crate::study::draft::{Address, Draft, DraftChange, FormField, fields, outline, words};
use crate::study::{Accepts, templates};
use crate::testing::for_all;

/// A study that is written in ways that the shipped designs do not use.
const ODDLY_WRITTEN: &str = "\
# head
[[consent]]
text = 'a' # after a
[block]   # lone
trials = [ # opening
  { disks = 1 } # before a comma
  , # after a comma
  # above
  { disks = 2,
    name = 'two lines' }]
sounds = true
appearance.theme = 'dark' # dotted
[settings.tags]
form = 'A'
[[block.quiz]]
name = 'far from its block'
[group]
name = 'g'
[group.block]
name = 'own'
[group.block.generate]
count = 1";

/// Returns texts that can be typed for a key, each with the TOML value that it means.
fn samples(accepts: &Accepts) -> Vec<(&'static str, &'static str)> {
    match accepts {
        Accepts::Flag => vec![("true", "true"), ("false", "false")],
        Accepts::Text | Accepts::OneOf(_) => {
            vec![("007", "'007'"), ("a \"b\" 'ü' #", "\"a \\\"b\\\" 'ü' #\"")]
        }
        Accepts::Path | Accepts::PathOr(_) => vec![(r"C:\new\t.csv", r"'C:\new\t.csv'")],
        Accepts::Markdown => vec![
            (
                "# A\n\n[[block]]\n\"\"\"\\\n",
                r##""# A\n\n[[block]]\n\"\"\"\\\n""##,
            ),
            ("{rules}", "'{rules}'"),
        ],
        Accepts::Whole(_) | Accepts::Number(_) => {
            vec![("3", "3"), ("-0.25", "-0.25"), ("3x", "'3x'")]
        }
        Accepts::Span(_) => vec![("0.2 to 0.9", "[0.2, 0.9]"), ("0.4", "0.4")],
        Accepts::Bounds(_) | Accepts::Jittered(_) => vec![("2 to 5", "[2, 5]"), ("4", "4")],
        Accepts::Numbers(_) => vec![("-3, 0.5", "[-3, 0.5]")],
        Accepts::Texts(_) | Accepts::SomeOf(_) | Accepts::Colours | Accepts::Paths(_) => {
            vec![("1\n\nb, c", "['1', '', 'b, c']"), ("all", "'all'")]
        }
        Accepts::Pairs => vec![("form = A\nmy tag = 2", "{ form = 'A', 'my tag' = '2' }")],
        Accepts::Other(_) => vec![
            ("ask", "'ask'"),
            ("5", "5"),
            ("+1", "'+1'"),
            ("\"5\"", "'5'"),
            ("{ A = [2, 1] }", "{ A = [2, 1] }"),
        ],
        Accepts::OrOff(inner) => [samples(inner), vec![("off", "false")]].concat(),
        Accepts::Pages | Accepts::Table(_) | Accepts::Tables { .. } => vec![],
    }
}

fn from_toml(value: &str) -> Value {
    value.parse().unwrap()
}

/// A draft, and the model of what its file should hold.
struct Editing {
    draft: Draft,
    model: Model,
}

impl Editing {
    fn form(&self) -> Vec<FormField> {
        fields(self.draft.document().unwrap(), self.draft.selected())
    }

    fn change(&mut self, change: DraftChange) {
        let before = self.draft.text().to_owned();
        self.draft
            .change(&change)
            .unwrap_or_else(|_| panic!("{change:?} in:\n{before}"));
        if !matches!(change, DraftChange::Remove(_)) {
            for comment in comments(&before) {
                assert!(
                    self.draft.text().contains(comment),
                    "{change:?} lost {comment}"
                );
            }
        }
    }

    fn act(&mut self, action: u8, pick: Index, sample: Index) {
        let part = self.draft.selected().clone();
        match (action, part.index()) {
            (0..=2, _) => {
                let rows = outline(self.draft.document().unwrap(), &part);
                self.draft.select(&pick.get(&rows).address);
            }
            (3..=6, Some(index)) => self.rearrange(action, &part, index),
            _ => self.use_field(pick.get(&self.form()), sample),
        }
        self.adopt_names_of_positions();
    }

    fn use_field(&mut self, field: &FormField, sample: Index) {
        let key = &field.address;
        if let Some(kind) = key.list_kind() {
            self.change(DraftChange::Add(key.clone()));
            self.model
                .change_list(key, |parts| parts.push(from_toml(kind.initial_toml)));
            self.adopt_example_boards();
            return self.adopt_new_name();
        }
        if key.is_part() {
            return self.draft.select(key);
        }
        let mut choices = samples(&key.declaration().unwrap().accepts());
        choices.push(("", "''"));
        let (typed, meaning) = *sample.get(&choices);
        for (length, _) in typed.char_indices().take(2) {
            self.change(DraftChange::Type(key.clone(), typed[..length].to_owned()));
        }
        self.change(DraftChange::Type(key.clone(), typed.to_owned()));
        self.model.change(key, |value| *value = from_toml(meaning));
        let shown = self.form().into_iter().find(|field| field.address == *key);
        assert_eq!(
            shown.and_then(|field| field.written).unwrap_or_default(),
            typed
        );
    }

    fn rearrange(&mut self, action: u8, part: &Address, index: usize) {
        let list = part.parent();
        let count = self.draft.document().unwrap().parts(&list).len();
        match action {
            3 if index > 0 => {
                self.change(DraftChange::MoveUp(part.clone()));
                self.model
                    .change_list(&list, |parts| parts.swap(index - 1, index));
            }
            4 if index + 1 < count => {
                self.change(DraftChange::MoveDown(part.clone()));
                self.model
                    .change_list(&list, |parts| parts.swap(index, index + 1));
            }
            5 => {
                self.change(DraftChange::Remove(part.clone()));
                self.model
                    .change_list(&list, |parts| drop(parts.remove(index)));
            }
            _ => {
                self.change(DraftChange::Duplicate(part.clone()));
                self.model
                    .change_list(&list, |parts| parts.insert(index + 1, parts[index].clone()));
                self.adopt_new_name();
            }
        }
    }

    /// Copies names such as `block2` into the model, because the editor may write them before
    /// blocks change their positions.
    fn adopt_names_of_positions(&mut self) {
        let document = self.draft.document().unwrap();
        for block in words::all_blocks(document) {
            let key = block.key("name");
            if let Some(name) = document
                .text_at(&key)
                .filter(|name| name.starts_with("block"))
            {
                self.model.change(&key, |value| *value = name.into());
            }
        }
    }

    /// Copies the boards of a new trial into the model, because the editor chooses them in London.
    fn adopt_example_boards(&mut self) {
        let part = self.draft.selected();
        for trial in [part.clone(), part.key("trials").at(0)] {
            for key in [trial.key("start"), trial.key("goal")] {
                if let Some(board) = self.draft.document().unwrap().text_at(&key) {
                    self.model.change(&key, |value| *value = board.into());
                }
            }
        }
    }

    /// Copies the selected part's name into the model, because the editor gives a new part a name
    /// that is not taken.
    fn adopt_new_name(&mut self) {
        let key = self.draft.selected().key("name");
        if let Some(name) = self.draft.document().unwrap().text_at(&key) {
            self.model.change(&key, |value| *value = name.into());
        }
    }
}

/// Returns the comments that `with_marked_comments` has marked. A Markdown heading or a `#` in a
/// typed sample has no mark.
fn comments(text: &str) -> Vec<&str> {
    let marked = text.lines().filter_map(|line| line.split_once("#: "));
    marked.map(|(_, comment)| comment).collect()
}

/// Adds a colon to the `#` of each real comment. A `#` begins a comment if the `toml` crate reads
/// the same values after the change.
fn with_marked_comments(text: &str) -> String {
    let model = Model::read(text);
    let mut marked = text.to_owned();
    for (place, _) in text.rmatch_indices("# ") {
        let mut attempt = marked.clone();
        attempt.insert(place + 1, ':');
        if Model::read(&attempt) == model {
            marked = attempt;
        }
    }
    marked
}

#[test]
fn after_random_edits_the_saved_file_reads_back_as_the_form_shows() {
    let designs = templates::ALL.iter().map(|design| design.text);
    let texts = designs.chain([ODDLY_WRITTEN; 6]).chain([""]);
    let texts: Vec<String> = texts
        .map(|text| with_marked_comments(&text.replace("\r\n", "\n")))
        .collect();
    let actions = prop::collection::vec((0..10u8, any::<Index>(), any::<Index>()), 1..40);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("s.toml");
    for_all(
        60,
        (select(texts), any::<bool>(), actions),
        |(text, is_from_windows, actions)| {
            let line_end = if is_from_windows { "\r\n" } else { "\n" };
            fs::write(&path, text.replace('\n', line_end)).unwrap();
            let file = SessionFile::open(&path).unwrap();
            let mut editing = Editing {
                draft: Draft::new(file.text()),
                model: Model::read(&text),
            };
            for (action, pick, sample) in actions {
                editing.act(action, pick, sample);
                let edited = editing.draft.text();
                assert!(
                    Model::read(edited) == editing.model,
                    "{edited}\nis not\n{:?}",
                    editing.model
                );
            }

            assert!(matches!(
                file.save(editing.draft.text()),
                Ok(Saving::Done(_))
            ));
            let mut reopened = Draft::new(SessionFile::open(&path).unwrap().text());
            reopened.select(editing.draft.selected());
            assert_eq!(
                fields(reopened.document().unwrap(), reopened.selected()),
                editing.form()
            );
            assert_eq!(Model::read(reopened.text()), editing.model);
            while editing.draft.can_undo() {
                editing.draft.undo();
            }
            assert_eq!(editing.draft.text(), text);
        },
    );
}
