//! The words, appearance and keys that apply to the screen that is showing.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::geometry::Size;
use super::palette::Palette;
use crate::engine::language::{Phrase, Words};
use crate::engine::plan::{Appearance, Bindings, Setup, Style};

/// The room that a page has for its options, in units. A host that keeps text from shrinking in a
/// small window has less than the usual.
#[derive(Clone, Copy)]
pub struct PageRoom {
    /// The width beside the page's scroll bar.
    pub width: f32,
    /// The smallest size of text that can be read.
    pub least_text: f32,
}

impl PageRoom {
    pub const USUAL: PageRoom = PageRoom {
        width: 830.0,
        least_text: 12.0,
    };
}

/// A study's words, appearance and keys, as the current group, block or trial has changed them.
#[derive(Clone)]
pub struct Styling {
    pub words: Words,
    pub is_right_to_left: bool,
    pub appearance: Appearance,
    pub keys: Bindings,
    /// The changes that the current group, block or trial makes.
    pub style: Style,
    pub page: PageRoom,
    study: Rc<StudyStyling>,
}

/// The words, appearance and keys of a whole study, before any group, block or trial changes them.
struct StudyStyling {
    words: Words,
    appearance: Appearance,
    keys: Bindings,
    picture_sizes: BTreeMap<String, Size>,
}

impl Styling {
    /// Makes the styling of a study, before any block has changed it. `picture_sizes` gives the
    /// size of each picture that the host has loaded, by its file's name.
    pub fn new(setup: &Setup, picture_sizes: BTreeMap<String, Size>) -> Styling {
        let study = StudyStyling {
            words: setup.words(),
            appearance: setup.appearance.clone(),
            keys: setup.keys.clone(),
            picture_sizes,
        };
        Styling::with_style(Rc::new(study), Style::default())
    }

    pub fn restyle(&mut self, style: &Style) {
        if self.style != *style {
            *self = Styling {
                page: self.page,
                ..Styling::with_style(self.study.clone(), style.clone())
            };
        }
    }

    pub fn say(&self, phrase: Phrase) -> String {
        self.words.get(phrase)
    }

    pub fn palette(&self) -> Palette {
        Palette::of(self.appearance.theme)
    }

    /// The size of one of the study's pictures, or `None` if its file is missing.
    pub fn picture_size(&self, name: &str) -> Option<Size> {
        self.study.picture_sizes.get(name).copied()
    }

    fn with_style(study: Rc<StudyStyling>, style: Style) -> Styling {
        let words = study.words.restyled(style.vocabulary(), &style.text);
        let appearance = style.appearance.as_ref().unwrap_or(&study.appearance);
        Styling {
            is_right_to_left: words.is_right_to_left(),
            words,
            appearance: appearance.clone(),
            keys: study.keys.clone(),
            style,
            page: PageRoom::USUAL,
            study,
        }
    }
}
