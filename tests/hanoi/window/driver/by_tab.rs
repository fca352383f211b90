//! Key sequences that move the focus to a button with Tab, and press the button. They also test the
//! tab order, which must not change.

/// Opens the experimenter's page, and leaves a participant's last screen.
pub const EXPERIMENTER: &str = "ctrl+shift+e";
/// Declines consent, when the focus is on Agree.
pub const DECLINE_CONSENT: &str = "tab enter";
/// Skips an optional question, when the focus is on Continue.
pub const SKIP_QUESTION: &str = "tab enter";
/// Presses Finish on the page that offers another round, when the focus is on Again.
pub const FINISH: &str = "tab enter";
/// Ends the session from the pause page, when the focus is on Go on.
pub const END_SESSION: &str = "tab enter";
/// Switches to the rescue folder after a failure to save, when the focus is on Try again.
pub const USE_RESCUE_FOLDER: &str = "tab enter";
/// Goes on without a marker device that was lost, when the focus is on Try again.
pub const GO_ON_WITHOUT_MARKERS: &str = "tab enter";
/// Exports CSV from the Results tab, when the focus is on the report's button.
pub const EXPORT_CSV: &str = "tab enter";
/// Exports a workbook from the Results tab, when the focus is on the report's button.
pub const EXPORT_WORKBOOK: &str = "tab tab tab enter";
/// Asks to change the data folder in the Results tab, when the focus is on the report's button.
pub const CHANGE_DATA_FOLDER: &str = "tab tab tab tab tab tab tab tab tab tab tab enter";
/// Ticks De-identify in the Results tab, when the focus is on the report's button.
pub const DEIDENTIFY: &str = "tab tab tab tab tab tab tab tab tab enter";
/// Exports the wide table from the Results tab, when the focus is on De-identify.
pub const BACK_TO_EXPORT_WIDE: &str = "shift+tab shift+tab shift+tab shift+tab shift+tab enter";
/// Confirms a withdrawal in the dialog that lists what it deletes, when the focus is on Cancel.
pub const DELETE_THEIR_DATA: &str = "shift+tab enter";
/// Keeps the editor's version of a file that was also changed outside it. No button of that dialog
/// has the focus at first.
pub const KEEP_MINE: &str = "tab enter";
/// Skips the trial from the experimenter's page, when the focus is on Done.
pub const SKIP_TRIAL: &str = "tab tab enter";
/// Starts a visit in spite of a warning, when the focus is on Cancel.
pub const START_ANYWAY: &str = "tab enter";
/// Moves a session to the first of two groups in the dialog that corrects it, when the focus is on the ID.
pub const CORRECT_TO_FIRST_GROUP: &str = "tab tab space tab tab enter";
/// Plays a page's sound again, when the focus is on Continue.
pub const LISTEN_AGAIN: &str = "tab enter";
/// Goes on without a lost sound output or picture, when the focus is on Try again.
pub const GO_ON_WITHOUT: &str = "tab enter";
