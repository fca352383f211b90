//! Where things are on the start screen and in the editor.

use super::desktop::{Area, Place};
use super::places::{SCREEN_HEIGHT, SCREEN_WIDTH};

// Places on the start screen.
pub const NEW_STUDY: Place = at(60, 90);
pub const REMOVE_FROM_LIST: Place = at(840, 48);
pub const RUN_TAB: Place = at(258, 100);
pub const SESSIONS_TAB: Place = at(398, 100);
pub const RESULTS_TAB: Place = at(480, 100);
/// A pixel of the Results tab. The pixel has the colour `CHOSEN_ANSWER` while that tab is selected.
pub const IN_THE_RESULTS_TAB: Area = Area::pixel(450, 100);
pub const PILOT: Place = at(425, 256);
pub const RUN_ONLINE: Place = at(298, 369);
pub const PACKAGE: Place = at(298, 413);
pub const COLLECT: Place = at(390, 413);
pub const ONLINE_TAB: Place = at(556, 100);
pub const STOP_SERVING: Place = at(588, 280);
/// A line that crosses the QR code.
pub const THROUGH_THE_QR_CODE: Area = Area::column(880, 160..380);
/// All that a tab shows, between the row of tabs and the bottom row of buttons.
pub const IN_A_TAB: Area = Area::rows(130..560, SCREEN_WIDTH);
pub const PRINT_SHEET: Place = at(895, 250);
pub const CORRECT: Place = at(490, 568);
pub const WITHDRAW: Place = at(950, 568);

// Places in the editor.
pub const BACK: Place = at(45, 46);
pub const FORM: Place = at(340, 46);
pub const OVERVIEW: Place = at(415, 46);
pub const PREVIEW: Place = at(912, 46);
/// The button that makes the selected block practice.
pub const PRACTICE: Place = at(451, 255);
// The next four places are in the editor of a three-disk problem that still goes from a tower on
// peg A to a tower on peg B.
pub const LARGEST_OF_THE_START: Place = at(347, 258);
pub const PEG_B_OF_THE_START: Place = at(458, 230);
pub const SMALLEST_OF_THE_GOAL: Place = at(822, 218);
pub const PEG_C_OF_THE_GOAL: Place = at(933, 230);

// Row numbers in the editor's outline, for a study with one block, one trial and nothing else.
pub const CONSENT: i16 = 2;
pub const GROUPS: i16 = 4;
pub const BLOCK: i16 = 6;
/// The trial's row in the outline, once its block is selected.
pub const TRIAL: i16 = 10;
/// The row for the questions after the trial, once the trial is selected.
pub const QUESTIONS_AFTER_IT: i16 = 12;
/// The row for a question's statements, once a question has been added after the trial.
pub const STATEMENTS: i16 = 13;

pub const fn in_outline(row: i16) -> Place {
    at(90, outline_y(row))
}

pub const fn add_to(row: i16) -> Place {
    at(232, outline_y(row))
}

const fn outline_y(row: i16) -> i16 {
    91 + 28 * row
}

/// Converts a position in pixels. The researcher's screens do not scale with the window, so their
/// positions are given in pixels.
const fn at(x: i16, y: i16) -> Place {
    Place::new(
        x as f32 / SCREEN_WIDTH as f32,
        y as f32 / SCREEN_HEIGHT as f32,
    )
}
