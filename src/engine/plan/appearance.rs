//! How the screens of a session look: colours, sizes, the font and the skin of the board.

use serde::{Deserialize, Serialize};

use super::section::section;
use crate::base::keyword::keyword_enum;
use crate::engine::tower::Puzzle;

section! {
    /// How a session's screens look.
    struct Appearance, macro with_appearance_keys {
        /// The colours of the screen. All meet WCAG AA.
        theme: Theme { key: "theme", format: keyword(), default: Theme::Light }

        /// Scales all text.
        text_size: f32 {
            key: "text_size",
            format: Mapped(Number(0.75..=1.5), |size| size as f32),
            default: 1.0,
        }

        /// A list such as `["#0072B2", "#E69F00"]` goes from the smallest disk up.
        disk_colours: DiskColours {
            key: "disk_colours",
            format: texts("`distinct`, `uniform`, or a list of colours", disk_colours),
            default: DiskColours::Distinct,
        }

        /// Writes each disk's number on it, and each ball's in place of its letter.
        disk_numbers: bool { key: "disk_numbers", format: FLAG, default: false }

        /// Writes A, B, C and so on under the pegs.
        peg_labels: bool { key: "peg_labels", format: FLAG, default: true }

        /// Disks glide to their places.
        animation: bool { key: "animation", format: FLAG, default: true }

        /// A .ttf, .otf or .ttc file. Text that no font can draw is refused before the start.
        font: Option<String> { key: "font", format: Optional(PATH) }

        /// [The puzzle's guise](towers.md#skins), each with its own rules text. The data is the same.
        skin: Skin { key: "skin", format: keyword(), default: Skin::Disks }

        /// For the skin `pictures`: a picture for each disk, smallest first.
        pictures: Vec<String> {
            key: "pictures",
            format: texts("a list of up to 10 picture files", pictures),
            default: vec![],
        }

        /// A picture that fills the space behind the pegs.
        background: Option<String> { key: "background", format: OrOff(PATH) }
    }
}

keyword_enum! {
    /// A set of colours for the screen.
    Theme { Light, Dark, HighContrast }
}

keyword_enum! {
    /// How a board is drawn. `Disks` is the usual way, with balls in London.
    Skin { Disks, Reversed, Plates, Pictures }
}

impl Skin {
    /// London's balls have no sizes to reverse or to lay on plates.
    pub fn suits(self, puzzle: Puzzle) -> bool {
        let shows_sizes = matches!(self, Skin::Reversed | Skin::Plates);
        !shows_sizes || puzzle == Puzzle::Hanoi
    }
}

/// How the disks are coloured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiskColours {
    Distinct,
    Uniform,
    /// From the smallest disk up, repeated if there are more disks.
    Own(Vec<[u8; 3]>),
}
