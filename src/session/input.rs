//! What the window, a simulated participant or an imported table can tell a session.

use super::event::{Computer, Intervention, Method, StampSource, Window};
use crate::protocol::Binding;
use crate::puzzle::Peg;
use crate::time::{Micros, Timestamp};

/// When an input happened, and what timed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// Since the session's start.
    pub time: Micros,
    pub source: Option<StampSource>,
    /// How much earlier the input may have happened, if the program had just stalled.
    pub late_by: Option<Micros>,
}

impl From<Micros> for Stamp {
    fn from(time: Micros) -> Stamp {
        Stamp {
            time,
            source: None,
            late_by: None,
        }
    }
}

/// Where a press landed. It names no disk, because the window may be looking at an older board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub peg: Peg,
    /// The place in the stack, from 0 at the bottom.
    pub level: Option<usize>,
    /// The smallest disk that is wide enough to reach the press.
    pub reach: u8,
}

/// Something that a session is told. It ignores what means nothing on its current screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Continue,
    /// To the page before.
    Back,
    /// Asks to hear a page or a question again.
    Replay,
    /// A text for each part of the question, which has accepted them. With none, it is skipped.
    Answer(Vec<String>),
    /// A number of disks.
    Choose(u8),
    Again(bool),
    /// The frame that the session has been waiting for has reached the screen.
    Shown,
    Press {
        spot: Spot,
        touch: bool,
    },
    /// `peg` is `None` outside the window.
    Release {
        peg: Option<Peg>,
        dragged: bool,
    },
    /// The system took the pointer or the finger away.
    PointerLost,
    PegKey(Peg),
    /// Asks a demo for its next move.
    Step(Method),
    /// A whole attempt that was recorded elsewhere.
    Recorded {
        from: Peg,
        to: Peg,
    },
    /// The record of this trial goes no further.
    RecordEnds,
    /// How many moves a counting trial is said to need.
    Count(u32),
    Hint,
    Feedback,
    Reset,
    /// Asks to see the goal, or the board again.
    ToggleGoal,
    GiveUp,
    /// A probe's key, or one that is only logged.
    Key(Binding),
    Pause,
    Unpause,
    /// It counts only if the session offers it.
    Intervene(Intervention),
    /// The experimenter's.
    Note(String),
    Focus(bool),
    /// From the scanner.
    Pulse,
    /// The computer has slept for `gap`.
    Wake {
        gap: Micros,
        now: Timestamp,
    },
    /// The window has this size from now on.
    Window(Window),
    /// The session runs on this from now on.
    Computer(Box<Computer>),
    /// Something has gone wrong outside the task.
    Fault(String),
    /// Time has passed, and no input from before it is still on its way.
    Tick,
    /// The participant ends the session, and is still shown the debrief.
    Leave,
    /// It ends at once.
    End,
}
