//! The keys that reach a button by Tab and press it. They pin the tab order, which must not change.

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
/// On the start screen, from Start past Pilot, the next ID, Trials and Sessions.
pub const RESULTS: &str = "tab tab tab tab tab enter";
/// On the start screen, from Results.
pub const EXPORT_CSV: &str = "tab enter";
/// On the warning before a visit, from Cancel.
pub const START_ANYWAY: &str = "tab enter";
/// On a page with a sound, from Continue.
pub const LISTEN_AGAIN: &str = "tab enter";
/// When a sound output or a picture has gone, from Try again.
pub const GO_ON_WITHOUT: &str = "tab enter";
