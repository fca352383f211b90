//! Where things are on the start screen and in the editor.

use super::desktop::{Area, Place};
use super::places::{SCREEN_HEIGHT, SCREEN_WIDTH};

// Places on the start screen.
pub const NEW_STUDY: Place = at(60, 90);
pub const IMPORT: Place = at(60, 134);
pub const REMOVE_FROM_LIST: Place = at(840, 48);
pub const RUN_TAB: Place = at(258, 100);
pub const SESSIONS_TAB: Place = at(398, 100);
pub const RESULTS_TAB: Place = at(480, 100);
/// A pixel of the Results tab. The pixel has the colour `CHOSEN_ANSWER` while that tab is selected.
pub const IN_THE_RESULTS_TAB: Area = Area::pixel(450, 100);
pub const PILOT: Place = at(425, 256);
pub const RUN_ONLINE: Place = at(298, 371);
pub const PACKAGE: Place = at(298, 412);
pub const COLLECT: Place = at(390, 412);
pub const ONLINE_TAB: Place = at(556, 100);
pub const STOP_SERVING: Place = at(588, 296);
/// A line that crosses the QR code.
pub const THROUGH_THE_QR_CODE: Area = Area::column(880, 160..380);
/// All that a tab shows, between the row of tabs and the bottom row of buttons.
pub const IN_A_TAB: Area = Area::rows(130..560, SCREEN_WIDTH);
pub const PRINT_SHEET: Place = at(895, 250);
pub const CORRECT: Place = at(435, 568);
pub const WITHDRAW: Place = at(950, 568);

pub const GROUP_PATIENT: Place = at(315, 248);

// Places in the gallery.
pub const FOR_PATIENTS: Place = at(120, 167);
pub const FOR_TEACHING: Place = at(120, 200);

// Places in the import dialog.
pub const MEANS_PARTICIPANT: Place = at(520, 258);
pub const MEANS_SECONDS: Place = at(520, 341);
pub const READ_AGAIN: Place = at(910, 180);
pub const IMPORT_NOW: Place = at(870, 533);

pub const fn imported_column(index: i16) -> Place {
    at(150, 194 + 25 * index + index / 2)
}

// Places in the editor.
pub const SEARCH: Place = at(110, 92);
/// The box of the first field that a search has found.
pub const FIRST_BOX: Place = at(300, 172);
pub const DELETE: Place = at(508, 141);
pub const ADD_A_DISK: Place = at(340, 376);
/// The picture of the participant's screen.
pub const LIVE_PREVIEW: Area = Area::rectangle(680..1000, 120..310);
pub const FOOT_OF_THE_PREVIEWS_PEG_A: Area = Area::rectangle(715..745, 260..285);
pub const FOOT_OF_THE_PREVIEWS_PEG_C: Area = Area::rectangle(940..970, 260..285);
pub const BACK: Place = at(45, 46);
pub const FORM: Place = at(340, 46);
pub const OVERVIEW: Place = at(415, 46);
pub const PREVIEW: Place = at(912, 46);
/// The tick box that makes the selected block practice.
pub const PRACTICE: Place = at(250, 284);
// The next four places are in the editor of a three-disk problem that still goes from a tower on
// peg A to a tower on peg B.
pub const LARGEST_OF_THE_START: Place = at(262, 296);
pub const PEG_B_OF_THE_START: Place = at(332, 270);
pub const SMALLEST_OF_THE_GOAL: Place = at(535, 272);
pub const PEG_C_OF_THE_GOAL: Place = at(593, 270);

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
    at(182, outline_y(row))
}

/// A place near the top of a row, so that it is still in the row when the outline has scrolled a little.
const fn outline_y(row: i16) -> i16 {
    119 + 28 * row
}

/// Converts a position in pixels. The researcher's screens do not scale with the window, so their
/// positions are given in pixels.
const fn at(x: i16, y: i16) -> Place {
    Place::new(
        x as f32 / SCREEN_WIDTH as f32,
        y as f32 / SCREEN_HEIGHT as f32,
    )
}
