//! Converts between the player's points, sizes and colours, and those of iced.

use iced::Color;

use crate::player::geometry::{Point, Rectangle, Size};
use crate::player::palette::{Palette, Rgb};

pub const fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::from_rgb8(red, green, blue)
}

pub const fn colours(palette: Palette) -> Palette<Color> {
    Palette {
        background: colour(palette.background),
        card: colour(palette.card),
        ink: colour(palette.ink),
        quiet_ink: colour(palette.quiet_ink),
        line: colour(palette.line),
        accent: colour(palette.accent),
        alert: colour(palette.alert),
        highlight: colour(palette.highlight),
    }
}

/// Implements `From` in both directions between two types that have the same fields.
macro_rules! same_fields {
    ($own:ident, $iced:ty, $($field:ident),+) => {
        impl From<$iced> for $own {
            fn from(other: $iced) -> $own {
                $own { $($field: other.$field),+ }
            }
        }

        impl From<$own> for $iced {
            fn from(other: $own) -> Self {
                Self { $($field: other.$field),+ }
            }
        }
    };
}

same_fields!(Point, iced::Point, x, y);
same_fields!(Size, iced::Size, width, height);
same_fields!(Rectangle, iced::Rectangle, x, y, width, height);
