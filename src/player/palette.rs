//! The colours of each theme, and the colours of the pieces.

use crate::engine::plan::{Appearance, Colour, DiskColours, Theme};
use crate::engine::tower::Puzzle;

/// A colour in sRGB, as its red, green and blue bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub [u8; 3]);

/// The disks' colours, smallest disk first. They come from Okabe and Ito's and Paul Tol's
/// colour-blind-safe sets, and are light and dark by turns.
const DISKS: [[u8; 3]; 10] = [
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

const UNIFORM_DISK: [u8; 3] = DISKS[4];

/// The colours of a theme, named by their use. `C` is the painter's own type for a colour.
#[derive(Clone, Copy, Debug)]
pub struct Palette<C = Rgb> {
    pub background: C,
    /// The fill of buttons, text fields and the picture of the goal.
    pub card: C,
    pub ink: C,
    pub quiet_ink: C,
    /// The colour of borders and pegs.
    pub line: C,
    pub accent: C,
    pub alert: C,
    /// The fill of a chosen option, and of the place that a cue points to.
    pub highlight: C,
}

impl Palette {
    pub const fn of(theme: Theme) -> Palette {
        match theme {
            Theme::Light => Palette {
                background: Rgb::hex(0xF6F5F1),
                card: Rgb::hex(0xFFFFFF),
                ink: Rgb::hex(0x1D2733),
                quiet_ink: Rgb::hex(0x505B68),
                line: Rgb::hex(0x7D8793),
                accent: Rgb::hex(0x0B5C94),
                alert: Rgb::hex(0xA3281B),
                highlight: Rgb::hex(0xDCEAF5),
            },
            Theme::Dark => Palette {
                background: Rgb::hex(0x171C22),
                card: Rgb::hex(0x242B34),
                ink: Rgb::hex(0xEDF0F3),
                quiet_ink: Rgb::hex(0xB3BCC7),
                line: Rgb::hex(0x7F8A97),
                accent: Rgb::hex(0x86C3F2),
                alert: Rgb::hex(0xFFA596),
                highlight: Rgb::hex(0x27415A),
            },
            Theme::HighContrast => Palette {
                background: Rgb::hex(0x000000),
                card: Rgb::hex(0x000000),
                ink: Rgb::hex(0xFFFFFF),
                quiet_ink: Rgb::hex(0xFFFFFF),
                line: Rgb::hex(0xFFFFFF),
                accent: Rgb::hex(0xFFFF00),
                alert: Rgb::hex(0xFFB3A8),
                highlight: Rgb::hex(0x003A70),
            },
        }
    }
}

impl Rgb {
    const BLACK: Rgb = Rgb::hex(0x000000);
    const WHITE: Rgb = Rgb::hex(0xFFFFFF);

    pub const fn hex(hex: u32) -> Rgb {
        let [_, red, green, blue] = hex.to_be_bytes();
        Rgb([red, green, blue])
    }

    pub fn of_piece(appearance: &Appearance, puzzle: Puzzle, piece: u8) -> Rgb {
        Rgb(match appearance.colour_of(puzzle, piece) {
            Some(Colour(own)) => own,
            None if appearance.disk_colours == DiskColours::Uniform => UNIFORM_DISK,
            None => DISKS[usize::from(piece) - 1],
        })
    }

    /// Black or white, whichever is easier to read on this colour. One of the two always has a
    /// contrast above 4.5.
    pub fn readable_ink(self) -> Rgb {
        if self.contrast_with(Rgb::BLACK) > self.contrast_with(Rgb::WHITE) {
            Rgb::BLACK
        } else {
            Rgb::WHITE
        }
    }

    /// The contrast ratio of two colours, as WCAG 2 defines it.
    fn contrast_with(self, other: Rgb) -> f32 {
        let own = self.luminance();
        let other = other.luminance();
        (own.max(other) + 0.05) / (own.min(other) + 0.05)
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|byte| match f32::from(byte) / 255.0 {
            dark @ ..0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

/// Writes the colour as CSS and SVG do, as in `#1d2733`.
impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Rgb([red, green, blue]) = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_theme_meets_wcag_aa() {
        assert!((Rgb::BLACK.contrast_with(Rgb::WHITE) - 21.0).abs() < 0.001);
        for theme in [Theme::Light, Theme::Dark, Theme::HighContrast] {
            let palette = Palette::of(theme);
            let inks = [
                palette.ink,
                palette.quiet_ink,
                palette.accent,
                palette.alert,
            ];
            for ground in [palette.background, palette.card, palette.highlight] {
                for ink in inks {
                    let contrast = ink.contrast_with(ground);
                    assert!(contrast >= 4.5, "{theme}: {ink:?} on {ground:?}");
                }
            }
            for ground in [palette.background, palette.card] {
                assert!(palette.line.contrast_with(ground) >= 3.0, "{theme}");
            }
        }
        for number in 1..=10 {
            let fill = Rgb::of_piece(&Appearance::default(), Puzzle::Hanoi, number);
            assert!(fill.readable_ink().contrast_with(fill) >= 4.5);
        }
    }
}
