//! The colours of each theme.

use iced::Color;

use crate::protocol::{DiskColours, Theme};

/// From Okabe and Ito's and Paul Tol's colour-blind-safe sets, light and dark by turns. Smallest disk first.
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
    pub fn of(theme: Theme) -> Palette {
        let [
            background,
            card,
            ink,
            quiet_ink,
            line,
            accent,
            alert,
            highlight,
        ] = match theme {
            Theme::Light => [
                0xF6F5F1, 0xFFFFFF, 0x1D2733, 0x505B68, 0x7D8793, 0x0B5C94, 0xA3281B, 0xDCEAF5,
            ],
            Theme::Dark => [
                0x171C22, 0x242B34, 0xEDF0F3, 0xB3BCC7, 0x7F8A97, 0x86C3F2, 0xFFA596, 0x27415A,
            ],
            Theme::HighContrast => [
                0x000000, 0x000000, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFF00, 0xFFB3A8, 0x003A70,
            ],
        }
        .map(|rgb: u32| Color::from_rgb8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8));
        Palette {
            background,
            card,
            ink,
            quiet_ink,
            line,
            accent,
            alert,
            highlight,
        }
    }
}

pub fn disk(colours: &DiskColours, disk: u8) -> Color {
    let set: &[[u8; 3]] = match colours {
        DiskColours::Distinct => &DISKS,
        DiskColours::Uniform => &DISKS[4..5],
        DiskColours::Own(own) => own,
    };
    let [red, green, blue] = set
        .iter()
        .cycle()
        .nth(usize::from(disk) - 1)
        .copied()
        .unwrap_or(DISKS[0]);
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
            let Palette {
                background,
                card,
                ink,
                quiet_ink,
                line,
                accent,
                alert,
                highlight,
            } = Palette::of(theme);
            for ground in [background, card, highlight] {
                for text in [ink, quiet_ink, accent, alert] {
                    assert!(
                        text.relative_contrast(ground) >= 4.5,
                        "{theme}: {text} on {ground}"
                    );
                }
            }
            assert!(
                line.relative_contrast(background)
                    .min(line.relative_contrast(card))
                    >= 3.0,
                "{theme}"
            );
        }
        let fills = (1..=10).map(|number| disk(&DiskColours::Distinct, number));
        assert!(
            fills
                .into_iter()
                .all(|fill| ink_on(fill).relative_contrast(fill) >= 4.5)
        );
    }
}
