//! Where things are on a participant's screens in the tests: places to point at, and areas to read.

use super::desktop::{Area, Place};

pub const SCREEN_WIDTH: i16 = 1024;
pub const SCREEN_HEIGHT: i16 = 600;

// Places on the board. The place of a peg is above any disks that are on it.
pub const PEG_A: Place = Place::new(0.167, 0.4);
/// A place on peg B that is too far from `PEG_B` for clicks on the two to count as a double click.
pub const LOWER_ON_PEG_B: Place = Place::new(0.5, 0.5);
pub const PEG_B: Place = Place::new(0.5, 0.4);
pub const PEG_C: Place = Place::new(0.833, 0.4);
pub const BOTTOM_DISK_ON_A: Place = Place::new(0.167, 0.74);
pub const BETWEEN_A_AND_B: Place = Place::new(0.33, 0.3);
/// A place that lies outside the window, when the window does not fill the monitor.
pub const OFF_THE_BOARD: Place = Place::new(0.5, 0.005);
pub const CONTINUE_AFTER_DEMO: Place = Place::new(0.56, 0.92);
pub const CONTINUE_AFTER_SOLVING: Place = Place::new(0.68, 0.92);

// Places on pages.
/// The button of a page that has only one button.
pub const ONLY_BUTTON: Place = Place::new(0.5, 0.9);
pub const AGREE_BUTTON: Place = Place::new(0.41, 0.9);
pub const SHOW_KEYBOARD_BUTTON: Place = Place::new(0.8, 0.52);
pub const KEYBOARD_1: Place = Place::new(0.15, 0.46);
pub const START_AFTER_ID: Place = Place::new(0.45, 0.9);
pub const KEYPAD_1: Place = Place::new(0.15, 0.55);
/// The first button on a page that offers a choice between two numbers of disks.
pub const ONE_DISK_BUTTON: Place = Place::new(0.25, 0.7);

/// The point three quarters along a slider whose prompt is one line long.
pub const SLIDER_AT_75: Place = Place::new(0.703, 0.52);
/// The right-hand one of two picture answers in the `children` design.
pub const RIGHT_ONE_OF_TWO: Place = Place::new(0.7, 0.48);
/// The middle one of three picture answers in the `children` design.
pub const MIDDLE_ONE_OF_THREE: Place = Place::new(0.5, 0.48);

// Areas of the screen, in pixels.
pub const WHOLE_SCREEN: Area = Area::rows(0..SCREEN_HEIGHT, SCREEN_WIDTH);
/// The screen without its top and bottom edges, where a window may have a frame.
pub const INSIDE_THE_FRAME: Area = Area::rows(30..570, SCREEN_WIDTH);
/// The band of the screen that holds the board, below the picture of the goal.
pub const THE_BOARD: Area = Area::rows(175..495, SCREEN_WIDTH);
pub const ABOVE_THE_RATING_SCALE: Area = Area::rows(80..275, SCREEN_WIDTH);
/// A pixel that the program draws only when its window fills the monitor.
pub const TOP_EDGE: Area = Area::pixel(500, 2);
pub const PHOTODIODE_PATCH: Area = Area::pixel(1000, 580);
pub const ON_THE_FLASH: Area = Area::pixel(500, 595);
pub const BEHIND_THE_PEGS: Area = Area::pixel(256, 200);
/// A vertical line beside the foot of peg A, on a board with four pegs.
pub const AT_THE_FOOT_OF_A: Area = Area::column(110, 400..460);
/// A vertical line through the buttons of a list of answers.
pub const THROUGH_THE_ANSWERS: Area = Area::column(100, 0..SCREEN_HEIGHT);
/// For each peg, a vertical line through its disks.
pub const THROUGH_THE_DISKS: [(char, Area); 3] = [
    ('A', Area::column(184, 175..495)),
    ('B', Area::column(525, 175..495)),
    ('C', Area::column(866, 175..495)),
];
