//! The keys that reach a button by Tab and press it. They pin the tab order, which must not change.

/// Opens the experimenter's page, and leaves a participant's last screen.
pub const EXPERIMENTER: &str = "ctrl+shift+e";
/// On the consent page, from Agree.
pub const DECLINE_CONSENT: &str = "tab enter";
/// On a question that is not required, from Continue.
pub const SKIP_QUESTION: &str = "tab enter";
/// On the page that offers another round, from Again.
pub const FINISH: &str = "tab enter";
/// On the pause page, from Go on.
pub const END_SESSION: &str = "tab enter";
/// When the data folder has failed, from Try again.
pub const USE_RESCUE_FOLDER: &str = "tab enter";
/// When a marker device has gone, from Try again.
pub const GO_ON_WITHOUT_MARKERS: &str = "tab enter";
/// Under Results, from the report.
pub const EXPORT_CSV: &str = "tab enter";
/// Under Results, from the report.
pub const EXPORT_WORKBOOK: &str = "tab tab tab enter";
/// Under Results, from the report.
pub const CHANGE_DATA_FOLDER: &str = "tab tab tab tab tab tab tab tab tab tab tab enter";
/// Under Results, from the report.
pub const DEIDENTIFY: &str = "tab tab tab tab tab tab tab tab tab enter";
/// Under Results, from De-identify.
pub const BACK_TO_EXPORT_WIDE: &str = "shift+tab shift+tab shift+tab shift+tab shift+tab enter";
/// In the list of what a withdrawal deletes, from Cancel.
pub const DELETE_THEIR_DATA: &str = "shift+tab enter";
/// On the question which version a file should have. Neither has the focus at first.
pub const KEEP_MINE: &str = "tab enter";
/// On the experimenter's page, from Done.
pub const STOP_TRIAL: &str = "tab enter";
/// On the experimenter's page, from Done.
pub const SKIP_TRIAL: &str = "tab tab enter";
/// On the warning before a visit, from Cancel.
pub const START_ANYWAY: &str = "tab enter";
/// On a page with a sound, from Continue.
pub const LISTEN_AGAIN: &str = "tab enter";
/// When a sound output or a picture has gone, from Try again.
pub const GO_ON_WITHOUT: &str = "tab enter";
