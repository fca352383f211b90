//! How many options fit side by side. Text is judged by its characters, before any is laid out.

use crate::desktop::widgets::Look;
use crate::engine::language::markdown;

/// What a page leaves for its options beside a scroll bar, in units.
pub const WIDTH: f32 = 830.0;

/// What a button keeps free of its label, in units.
const MARGINS: f32 = 12.0;

/// More columns than this stand close together.
const MAX_ROOMY: usize = 11;

/// The width of a wide Latin letter, as a share of the font's size.
const LETTER: f32 = 0.56;

/// Chinese and Japanese begin here. Each character is a square, and a line may end after any.
const FIRST_SQUARE: char = '\u{2e80}';

/// Options that stand in so many columns.
#[derive(Clone, Copy)]
pub struct Columns(pub usize);

impl Columns {
    pub fn gap(self) -> f32 {
        // A list has to fit in the page's height.
        if self.0 == 1 || self.0 > MAX_ROOMY {
            3.0
        } else {
            8.0
        }
    }

    /// The room for each label, in units.
    pub fn room(self) -> f32 {
        let margins = if self.0 > MAX_ROOMY {
            MARGINS / 2.0
        } else {
            MARGINS
        };
        (WIDTH + self.gap()) / self.0 as f32 - self.gap() - margins
    }

    /// The largest size of text at which no word is broken, and no label takes more `lines`.
    pub fn largest_size(self, labels: &[String], lines: f32, look: &Look) -> f32 {
        let needed = labels.iter().map(|label| {
            let words = markdown::parse_label(label).words();
            // Lines are seldom full.
            let all_lines = width_of(&words) / if lines > 1.0 { 0.8 * lines } else { 1.0 };
            let pieces = words.split(|sign: char| sign.is_whitespace() || sign >= FIRST_SQUARE);
            pieces.map(width_of).fold(all_lines, f32::max)
        });
        self.room() / (needed.fold(LETTER, f32::max) * look.appearance.text_size)
    }
}

/// In multiples of the font's size.
fn width_of(text: &str) -> f32 {
    let width = |sign: char| match sign {
        FIRST_SQUARE.. => 1.0,
        '-' | ' ' => LETTER * 0.7,
        _ => LETTER,
    };
    text.chars().map(width).sum()
}
