//! What the buttons of a running session ask for.

use std::path::PathBuf;

use crate::engine::session::Input;
use crate::engine::session::event::Intervention;

/// The message of a button in a running session.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// Passes an input straight to the session.
    Give(Input),
    /// Marks an option in a row, both given by index. A question without items has one row.
    Mark {
        row: usize,
        option: usize,
    },
    /// Ticks or unticks the choice with this index.
    Tick(usize),
    NextItem,
    /// Makes keys act on this row or choice, which the host's own focus has reached.
    PointAt(usize),
    Submit,
    /// Dismisses the last screen.
    Close,
    OpenFolder,
    Experimenter(ExperimenterChoice),
    SaveFailure(SaveRemedy),
    SoundLoss(SoundRemedy),
}

/// How the experimenter leaves their page. Either way, their note is logged first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExperimenterChoice {
    Done,
    Intervene(Intervention),
}

/// What the researcher does about a session that cannot be saved.
#[derive(Clone, Debug, PartialEq)]
pub enum SaveRemedy {
    Retry,
    UseRescueFolder,
    ShowDetails,
    UseTypedFolder,
    Browse,
    /// The host sends this when the researcher has picked a folder in its dialog.
    Picked(PathBuf),
}

/// What the researcher does about a lost sound output. Afterwards the session is still paused, for
/// the participant to go on when they are ready.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoundRemedy {
    Retry,
    GoOnWithout,
}
