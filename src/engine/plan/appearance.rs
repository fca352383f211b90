//! How the screens of a session look: colours, sizes, the font and the skin of the board.

use serde::{Deserialize, Serialize};

use super::section::section;
use super::{Colour, NAMED_COLOURS};
use crate::base::keyword::keyword_enum;
use crate::engine::tower::{Puzzle, ball_letter};

section! {
    /// How a session's screens look.
    struct Appearance, macro with_appearance_keys {
        /// Every theme meets the WCAG AA standard for contrast.
        theme: Theme {
            key: "theme",
            label: "Colours of the screen",
            format: keyword(),
            default: Theme::Light,
        }

        /// 1 is the usual size, and 1.5 is half as large again.
        text_size: f32 {
            key: "text_size",
            format: Mapped(Number(0.75..=1.5), |size| size as f32),
            default: 1.0,
        }

        /// Your own colours start with the smallest disk, and repeat if there are more disks.
        ///
        /// It may be `distinct`, `uniform`, or a list such as `["#0072B2", "orange"]`. A study
        /// with no `ball_colours` gives its balls these colours too.
        disk_colours: DiskColours {
            key: "disk_colours",
            label: "Colours of the disks",
            choices: ["distinct" => "All different", "uniform" => "All the same"],
            topic: Pieces,
            usual: true,
            shown_if: ["puzzle = hanoi"],
            format: DISK_COLOURS,
            default: DiskColours::Distinct,
        }

        /// A ball shows its number in place of its letter.
        disk_numbers: bool {
            key: "disk_numbers",
            label: "Write a number on each piece",
            topic: Pieces,
            format: FLAG,
            default: false,
        }

        /// The pegs are A, B, C and so on, from the left.
        peg_labels: bool {
            key: "peg_labels",
            label: "Write a letter under each peg",
            topic: Pieces,
            format: FLAG,
            default: true,
        }

        /// Otherwise a piece jumps to its new place.
        animation: bool {
            key: "animation",
            label: "Let the pieces glide",
            topic: Pieces,
            format: FLAG,
            default: true,
        }

        /// A font file (.ttf, .otf or .ttc) for all text. A study with text that no font can draw
        /// is refused before it starts.
        font: Option<String> { key: "font", topic: Rare, format: Optional(PATH) }

        /// [Other looks](towers.md#skins) make isomorphs of the puzzle. Each has its own text of
        /// the rules, and the data is the same for all.
        skin: Skin {
            key: "skin",
            label: "Look of the puzzle",
            choices: [
                "disks" => "Disks",
                "reversed" => "Reversed sizes",
                "plates" => "Plates",
                "pictures" => "Pictures",
            ],
            topic: Pieces,
            format: keyword(),
            default: Skin::Disks,
        }

        /// One picture for each piece, smallest first.
        pictures: Vec<String> {
            key: "pictures",
            label: "Pictures of the pieces",
            topic: Pieces,
            usual: true,
            shown_if: ["skin = pictures"],
            format: PICTURES,
            default: vec![],
        }

        /// A picture that fills the space behind the pegs.
        background: Option<String> {
            key: "background",
            label: "Background picture",
            topic: Rare,
            format: OrOff(PATH),
        }

        /// Participants see these colours.
        ///
        /// Whatever their colours, session files and data call the first three balls R, G and B, and any
        /// more Y and P. A list such as `["red", "yellow", "blue"]` may name red, green, blue, yellow, purple,
        /// orange, white and black, or give codes such as `"#0072B2"`.
        ball_colours: Vec<Colour> {
            key: "ball_colours",
            label: "Colours of the balls",
            topic: Pieces,
            usual: true,
            shown_if: ["puzzle = london"],
            format: BALL_COLOURS,
            default: vec![],
        }

        /// The letters help people who cannot tell the colours apart. By default each ball has the
        /// initial of its colour, and a colour with no name has the ball's number.
        ///
        /// With `false` the balls have no letters.
        ball_letters: Option<Vec<String>> {
            key: "ball_letters",
            label: "Letters on the balls",
            choices: ["false" => "No letters"],
            topic: Pieces,
            usual: true,
            shown_if: ["puzzle = london"],
            format: BALL_LETTERS,
        }
    }
}

impl Appearance {
    /// The colour of a ball, or of a disk that the study has coloured. The player has the colours of
    /// other disks, and the one colour of pieces that are all the same.
    pub fn colour_of(&self, puzzle: Puzzle, piece: u8) -> Option<Colour> {
        let index = usize::from(piece) - 1;
        match (puzzle, &self.disk_colours) {
            (Puzzle::London, _) if !self.ball_colours.is_empty() => {
                self.ball_colours.get(index).copied()
            }
            (_, DiskColours::Own(own)) => own.iter().cycle().nth(index).copied(),
            (Puzzle::London, DiskColours::Distinct) => Some(NAMED_COLOURS.get(index)?.colour),
            _ => None,
        }
    }

    /// What is written on a ball. `None` if the study's balls have no letters.
    pub fn letter_on(&self, ball: u8) -> Option<String> {
        let index = usize::from(ball) - 1;
        if self.disk_numbers {
            return Some(ball.to_string());
        }
        if let Some(letters) = &self.ball_letters {
            return letters.get(index).cloned();
        }
        Some(match self.ball_colours.get(index).map(|own| own.named()) {
            Some(Some(known)) => known.letter.to_string(),
            Some(None) => ball.to_string(),
            None => ball_letter(ball).to_string(),
        })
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
    Own(Vec<Colour>),
}
