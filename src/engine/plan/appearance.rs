//! How the screens of a session look: colours, sizes, the font and the skin of the board.

use serde::{Deserialize, Serialize};

use super::section::section;
use crate::base::keyword::keyword_enum;
use crate::engine::tower::Puzzle;

section! {
    /// How a session's screens look.
    struct Appearance, macro with_appearance_keys {
        /// The colours of the screen. Every theme meets the WCAG AA standard for contrast.
        theme: Theme { key: "theme", format: keyword(), default: Theme::Light }

        /// Multiplies the size of all text.
        text_size: f32 {
            key: "text_size",
            format: Mapped(Number(0.75..=1.5), |size| size as f32),
            default: 1.0,
        }

        /// The colours of the disks. A list such as `["#0072B2", "#E69F00"]` starts with the
        /// smallest disk.
        disk_colours: DiskColours {
            key: "disk_colours",
            format: texts("`distinct`, `uniform`, or a list of colours", disk_colours),
            default: DiskColours::Distinct,
        }

        /// Writes each disk's number on it. A ball shows its number in place of its letter.
        disk_numbers: bool { key: "disk_numbers", format: FLAG, default: false }

        /// Writes A, B, C and so on under the pegs.
        peg_labels: bool { key: "peg_labels", format: FLAG, default: true }

        /// Disks glide to their places.
        animation: bool { key: "animation", format: FLAG, default: true }

        /// The font for all text, as a .ttf, .otf or .ttc file. A study with text that no font can
        /// draw is refused before it starts.
        font: Option<String> { key: "font", format: Optional(PATH) }

        /// [How the puzzle is drawn](towers.md#skins). Each skin has its own text of the rules, and
        /// the data is the same for all.
        skin: Skin {
            key: "skin",
            label: "Look of the puzzle",
            choices: [
                "disks" => "Disks",
                "reversed" => "Reversed sizes",
                "plates" => "Plates",
                "pictures" => "Pictures",
            ],
            format: keyword(),
            default: Skin::Disks,
        }

        /// The pictures that the skin `pictures` shows: one for each disk, smallest first.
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
    /// How a board is drawn. `Disks` is the ordinary drawing, which shows balls in the Tower of
    /// London.
    Skin { Disks, Reversed, Plates, Pictures }
}

impl Skin {
    /// Whether this skin can draw the puzzle. The skins `reversed` and `plates` depend on the sizes
    /// of the pieces, and the balls of the Tower of London are all of one size.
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
    /// The study's own colours, from the smallest disk up. They repeat if there are more disks.
    Own(Vec<[u8; 3]>),
}
