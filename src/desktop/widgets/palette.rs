//! The colours of each theme.

use iced::Color;

use crate::engine::plan::{DiskColours, Theme};
use crate::engine::tower::Puzzle;

/// From Okabe and Ito's and Paul Tol's colour-blind-safe sets, light and dark by turns. Smallest
/// disk first.
pub const DISKS: [[u8; 3]; 10] = [
    [0xE6, 0x9F, 0x00],
    [0x00, 0x72, 0xB2],
    [0xF0, 0xE4, 0x42],
    [0xD5, 0x5E, 0x00],
    [0x88, 0xCC, 0xEE],
    [0x88, 0x22, 0x55],
    [0x44, 0xAA, 0x99],
    [0x33, 0x22, 0x88],
    [0xCC, 0x79, 0xA7],
    [0x11, 0x77, 0x33],
];

/// Red, green, blue, yellow and purple, which differ in lightness too.
const BALLS: [[u8; 3]; 5] = [
    [0xD0, 0x2B, 0x20],
    [0x4C, 0xC3, 0x7A],
    [0x1F, 0x5F, 0xC8],
    [0xF0, 0xE4, 0x42],
    [0xB5, 0x7E, 0xDC],
];
const UNIFORM_DISK: [u8; 3] = DISKS[4];

/// The colours of a theme, by what they are for.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub background: Color,
    /// Buttons, fields and the goal picture.
    pub card: Color,
    pub ink: Color,
    pub quiet_ink: Color,
    /// Borders and pegs.
    pub line: Color,
    pub accent: Color,
    pub alert: Color,
    /// Behind strong text and a chosen option.
    pub highlight: Color,
}

impl Palette {
    pub const fn of(theme: Theme) -> Palette {
        match theme {
            Theme::Light => Palette {
                background: rgb(0xF6F5F1),
                card: rgb(0xFFFFFF),
                ink: rgb(0x1D2733),
                quiet_ink: rgb(0x505B68),
                line: rgb(0x7D8793),
                accent: rgb(0x0B5C94),
                alert: rgb(0xA3281B),
                highlight: rgb(0xDCEAF5),
            },
            Theme::Dark => Palette {
                background: rgb(0x171C22),
                card: rgb(0x242B34),
                ink: rgb(0xEDF0F3),
                quiet_ink: rgb(0xB3BCC7),
                line: rgb(0x7F8A97),
                accent: rgb(0x86C3F2),
                alert: rgb(0xFFA596),
                highlight: rgb(0x27415A),
            },
            Theme::HighContrast => Palette {
                background: rgb(0x000000),
                card: rgb(0x000000),
                ink: rgb(0xFFFFFF),
                quiet_ink: rgb(0xFFFFFF),
                line: rgb(0xFFFFFF),
                accent: rgb(0xFFFF00),
                alert: rgb(0xFFB3A8),
                highlight: rgb(0x003A70),
            },
        }
    }
}

pub(super) const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::from_rgb8(red, green, blue)
}

/// A piece's colour. A list that is too short starts again.
pub fn piece(colours: &DiskColours, puzzle: Puzzle, piece: u8) -> Color {
    let set: &[[u8; 3]] = match colours {
        DiskColours::Distinct if puzzle == Puzzle::London => &BALLS,
        DiskColours::Distinct => &DISKS,
        DiskColours::Uniform => &[UNIFORM_DISK],
        DiskColours::Own(own) => own,
    };
    let colour = set.iter().cycle().nth(usize::from(piece) - 1);
    let [red, green, blue] = *colour.unwrap_or(&DISKS[0]);
    Color::from_rgb8(red, green, blue)
}

/// One of black and white has a contrast above 4.5 on any colour.
pub fn ink_on(fill: Color) -> Color {
    if fill.relative_contrast(Color::BLACK) > fill.relative_contrast(Color::WHITE) {
        Color::BLACK
    } else {
        Color::WHITE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_theme_meets_wcag_aa() {
        for theme in [Theme::Light, Theme::Dark, Theme::HighContrast] {
            let palette = Palette::of(theme);
            for ground in [palette.background, palette.card, palette.highlight] {
                for text in [
                    palette.ink,
                    palette.quiet_ink,
                    palette.accent,
                    palette.alert,
                ] {
                    assert!(
                        text.relative_contrast(ground) >= 4.5,
                        "{theme}: {text} on {ground}"
                    );
                }
            }
            for ground in [palette.background, palette.card] {
                assert!(palette.line.relative_contrast(ground) >= 3.0, "{theme}");
            }
        }
        for number in 1..=10 {
            let fill = piece(&DiskColours::Distinct, Puzzle::Hanoi, number);
            assert!(ink_on(fill).relative_contrast(fill) >= 4.5);
        }
    }
}
