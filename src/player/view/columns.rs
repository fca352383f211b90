//! How many options fit side by side. A label's width is estimated from its characters, so that
//! every painter chooses the same layout.

use crate::engine::language::markdown;
use crate::player::Styling;

/// The width that a button keeps free of its label, in units.
const MARGINS: f32 = 12.0;

/// Options in more columns than this stand close together.
const MAX_ROOMY: usize = 11;

/// The width of a wide Latin letter, as a share of the font's size.
const LETTER: f32 = 0.56;

/// Chinese and Japanese begin at this character. Each of their characters is a square, and a line
/// may end after any of them.
const FIRST_SQUARE: char = '\u{2e80}';

/// The number of columns that a question's options stand in.
#[derive(Clone, Copy)]
pub struct Columns(pub usize);

impl Columns {
    /// The gap between two options, in units.
    pub fn gap(self) -> f32 {
        // A single column is a list, which has to fit in the page's height.
        if self.0 == 1 || self.0 > MAX_ROOMY {
            3.0
        } else {
            8.0
        }
    }

    /// The width that each label has, in units.
    pub fn room(self, styling: &Styling) -> f32 {
        let margins = if self.0 > MAX_ROOMY {
            MARGINS / 2.0
        } else {
            MARGINS
        };
        (styling.page.width + self.gap()) / self.0 as f32 - self.gap() - margins
    }

    /// The largest size of text at which no word is broken and no label takes more than `lines`.
    pub fn largest_size(self, labels: &[String], lines: f32, styling: &Styling) -> f32 {
        let needed = labels.iter().map(|label| {
            let words = markdown::parse_label(label).words();
            // Wrapped lines are seldom full, so each is counted as four fifths of one.
            let all_lines = width_of(&words) / if lines > 1.0 { 0.8 * lines } else { 1.0 };
            let pieces = words.split(|sign: char| sign.is_whitespace() || sign >= FIRST_SQUARE);
            pieces.map(width_of).fold(all_lines, f32::max)
        });
        self.room(styling) / (needed.fold(LETTER, f32::max) * styling.appearance.text_size)
    }
}

/// Estimates the width of a text, in multiples of the font's size.
fn width_of(text: &str) -> f32 {
    let width = |sign: char| match sign {
        FIRST_SQUARE.. => 1.0,
        '-' | ' ' => LETTER * 0.7,
        _ => LETTER,
    };
    text.chars().map(width).sum()
}
