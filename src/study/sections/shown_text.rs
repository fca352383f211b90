//! What any text or sound that is put before a participant needs: its files, and its warnings.

use crate::engine::language::markdown::{self, Document as Markdown};
use crate::engine::plan::Figure;
use crate::study::AssetKind;
use crate::study::reader::{Entries, Key};
use crate::study::source::Source;

/// A text under a key, and how to find its pictures.
pub struct ShownText<'a> {
    pub entries: Entries<'a>,
    pub key: &'a str,
    pub folder: &'a str,
}

impl<'a> ShownText<'a> {
    /// For a text that is written in the session file itself.
    pub fn at(entries: Entries<'a>, key: &'a str) -> ShownText<'a> {
        ShownText {
            entries,
            key,
            folder: "",
        }
    }

    /// For prompts, choices and other labels.
    pub fn attach_labels(&self, labels: impl IntoIterator<Item: AsRef<str>>, source: &mut Source) {
        for label in labels {
            self.attach(&markdown::parse_label(label.as_ref()), source);
        }
    }

    /// Attaches the text's pictures, and tells of anything in it that cannot be shown.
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

/// The name of a sound file, which has been attached.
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
