//! Checks the texts that a participant is shown, and loads the pictures and sounds that go with
//! them.

use crate::engine::language::markdown::{self, Document as Markdown};
use crate::engine::plan::Figure;
use crate::study::AssetKind;
use crate::study::reader::{Entries, Key};
use crate::study::source::Source;

/// The key that holds a text for the participant, and the folder in which the text's pictures are
/// looked up.
pub struct ShownText<'a> {
    pub entries: Entries<'a>,
    pub key: &'a str,
    pub folder: &'a str,
}

impl<'a> ShownText<'a> {
    /// Refers to a text that is written in the session file itself, whose pictures are relative to
    /// that file.
    pub fn at(entries: Entries<'a>, key: &'a str) -> ShownText<'a> {
        ShownText {
            entries,
            key,
            folder: "",
        }
    }

    /// Does what `attach` does for each of several short texts, such as prompts, choices and
    /// labels.
    pub fn attach_labels(&self, labels: impl IntoIterator<Item: AsRef<str>>, source: &mut Source) {
        for label in labels {
            self.attach(&markdown::parse_label(label.as_ref()), source);
        }
    }

    /// Loads the text's pictures, and reports anything in the text that cannot be shown.
    pub fn attach(&self, text: &Markdown, source: &mut Source) {
        let ShownText { entries, key, .. } = *self;
        source.note_characters(&text.words(), entries.place_of(key));
        for loss in &text.warnings {
            entries.warn(key, format!("in `{key}`, {loss}"));
        }
        for lost in &text.picture_faults {
            entries.fault(key, format!("in `{key}`, {lost}"));
        }
        for address in text.pictures() {
            let attached = Figure::parse(address, self.folder).and_then(|figure| match figure {
                Figure::File(name) => source.attach_asset(&name, AssetKind::Picture),
                Figure::Board(_) | Figure::Move { .. } => Ok(()),
            });
            if let Err(cause) = attached {
                let message = format!("in `{key}`, the picture `{address:.100}` {cause}");
                entries.fault(key, message);
            }
        }
    }
}

/// Reads a key that names a sound file, loads the sound, and returns the file's name.
pub fn audio(entries: Entries, key: &Key<Option<String>>, source: &mut Source) -> Option<String> {
    let name = entries.get(key)?;
    attach_sound(entries, key.name, &name, source);
    Some(name)
}

pub fn attach_sound(entries: Entries, key: &str, name: &str, source: &mut Source) {
    if let Err(cause) = source.attach_asset(name, AssetKind::Sound) {
        entries.fault(key, format!("`{key}` {name} {cause}"));
    }
}
