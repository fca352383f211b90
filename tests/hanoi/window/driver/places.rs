//! Where things are on the tests' screen: places to point at, and areas to read.

use super::desktop::{Area, Place};

pub const SCREEN_WIDTH: i16 = 1024;
pub const SCREEN_HEIGHT: i16 = 600;

// The board. A peg's place is above the disks in its column.
pub const PEG_A: Place = Place::new(0.167, 0.4);
/// Too far from `PEG_B` for a double click.
pub const LOWER_ON_PEG_B: Place = Place::new(0.5, 0.5);
pub const PEG_B: Place = Place::new(0.5, 0.4);
pub const PEG_C: Place = Place::new(0.833, 0.4);
pub const BOTTOM_DISK_ON_A: Place = Place::new(0.167, 0.74);
pub const BETWEEN_A_AND_B: Place = Place::new(0.33, 0.3);
/// Outside a window that does not fill the monitor.
pub const OFF_THE_BOARD: Place = Place::new(0.5, 0.005);
pub const CONTINUE_AFTER_DEMO: Place = Place::new(0.56, 0.92);
pub const CONTINUE_AFTER_SOLVING: Place = Place::new(0.68, 0.92);

// Pages.
/// The button of a page that has one.
pub const ONLY_BUTTON: Place = Place::new(0.5, 0.9);
pub const AGREE_BUTTON: Place = Place::new(0.41, 0.9);
pub const SHOW_KEYBOARD_BUTTON: Place = Place::new(0.8, 0.52);
pub const KEYBOARD_1: Place = Place::new(0.15, 0.46);
pub const START_AFTER_ID: Place = Place::new(0.45, 0.9);
pub const KEYPAD_1: Place = Place::new(0.15, 0.55);
/// The first of two numbers of disks to choose from.
pub const ONE_DISK_BUTTON: Place = Place::new(0.25, 0.7);

/// Three quarters along a slider under a prompt of one line.
pub const SLIDER_AT_75: Place = Place::new(0.703, 0.52);
/// The pictures of the children's design.
pub const RIGHT_ONE_OF_TWO: Place = Place::new(0.7, 0.48);
pub const MIDDLE_ONE_OF_THREE: Place = Place::new(0.5, 0.48);

// Areas, in pixels.
pub const WHOLE_SCREEN: Area = Area::rows(0..SCREEN_HEIGHT, SCREEN_WIDTH);
/// All but the top and the bottom, where a window may have a frame.
pub const INSIDE_THE_FRAME: Area = Area::rows(30..570, SCREEN_WIDTH);
/// Below the picture of the goal.
pub const THE_BOARD: Area = Area::rows(175..495, SCREEN_WIDTH);
pub const ABOVE_THE_RATING_SCALE: Area = Area::rows(80..275, SCREEN_WIDTH);
/// Only a window that fills the monitor draws here.
pub const TOP_EDGE: Area = Area::pixel(500, 2);
pub const PHOTODIODE_PATCH: Area = Area::pixel(1000, 580);
pub const ON_THE_FLASH: Area = Area::pixel(500, 595);
pub const BEHIND_THE_PEGS: Area = Area::pixel(256, 200);
/// Beside the first of four pegs.
pub const AT_THE_FOOT_OF_A: Area = Area::column(110, 400..460);
/// A line down through the buttons of a list of answers.
pub const THROUGH_THE_ANSWERS: Area = Area::column(100, 0..SCREEN_HEIGHT);
/// For each peg, a line down through its disks.
pub const THROUGH_THE_DISKS: [(char, Area); 3] = [
    ('A', Area::column(184, 175..495)),
    ('B', Area::column(525, 175..495)),
    ('C', Area::column(866, 175..495)),
];
