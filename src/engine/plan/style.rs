//! What a group, a block or a trial may change about how its screens look.

use serde::{Deserialize, Serialize};

use super::{Appearance, Settings, Skin};
use crate::engine::language::{Vocabulary, Wordings};
use crate::engine::tower::{Puzzle, Rules};

/// The settings that apply to pages and questions as well as to boards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Style {
    /// The colours, sizes and font. `None` means those that the whole study has.
    pub appearance: Option<Appearance>,
    /// Wording that overrides the study's wording.
    pub text: Wordings,
    pub pause_button: bool,
    pub show_pointer: bool,
    /// The rules of the puzzle, for drawing the boards that appear in pages.
    #[serde(default)]
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub large_goal: bool,
}

impl Default for Style {
    fn default() -> Style {
        Settings::default().style()
    }
}

impl Settings {
    pub fn style(&self) -> Style {
        Style {
            appearance: self.appearance.clone(),
            text: self.text.clone(),
            pause_button: self.pause_button,
            show_pointer: self.show_pointer,
            rules: self.rules(),
            large_goal: self.large_goal,
        }
    }

    pub fn skin(&self) -> Skin {
        skin_of(self.appearance.as_ref())
    }

    pub fn vocabulary(&self) -> Vocabulary {
        vocabulary_of(self.puzzle, self.skin())
    }
}

fn skin_of(appearance: Option<&Appearance>) -> Skin {
    appearance.map_or(Skin::Disks, |own| own.skin)
}

fn vocabulary_of(puzzle: Puzzle, skin: Skin) -> Vocabulary {
    match (puzzle, skin) {
        (Puzzle::London, _) => Vocabulary::London,
        (Puzzle::Hanoi, Skin::Disks) => Vocabulary::Disks,
        (Puzzle::Hanoi, Skin::Reversed) => Vocabulary::Reversed,
        (Puzzle::Hanoi, Skin::Plates) => Vocabulary::Plates,
        (Puzzle::Hanoi, Skin::Pictures) => Vocabulary::Pictures,
    }
}

impl Style {
    pub fn vocabulary(&self) -> Vocabulary {
        vocabulary_of(self.rules.puzzle(), skin_of(self.appearance.as_ref()))
    }

    /// Takes over a trial's puzzle and skin, so that pages draw their boards and state the rules as
    /// that trial does.
    pub fn take_puzzle_and_skin_of(&mut self, trial: &Settings) {
        self.rules = trial.rules();
        if let (Some(own), Some(of_trial)) = (&mut self.appearance, &trial.appearance) {
            own.skin = of_trial.skin;
            own.pictures.clone_from(&of_trial.pictures);
        }
    }

    pub fn font(&self) -> Option<&String> {
        self.appearance.as_ref()?.font.as_ref()
    }

    pub fn wording(&self) -> impl Iterator<Item = String> {
        let forms = self.text.values().flat_map(|wording| wording.forms());
        forms.map(String::from)
    }
}
