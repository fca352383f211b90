//! What the window, a simulated participant or an imported table can tell a session.

use super::event::{Computer, Intervention, Method, Outcome, PieceSizes, StampSource, Window};
use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::Binding;
use crate::engine::tower::{MAX_DISKS, Peg, State};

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

/// Where a press landed. It names no one piece, because the window may be looking at an older board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub peg: Peg,
    /// The place in the stack, from 0 at the bottom. Pieces that lie side by side have none.
    pub level: Option<usize>,
    /// For each piece, whether it would be under the press if it lay there.
    pub reaches: [bool; MAX_DISKS as usize],
}

impl Spot {
    /// One that aims at the peg, and at no piece.
    pub fn of_peg(peg: Peg) -> Spot {
        Spot {
            peg,
            level: None,
            reaches: [false; MAX_DISKS as usize],
        }
    }

    /// The middle of a place in a stack, which any piece there reaches.
    pub fn of_place(peg: Peg, level: usize) -> Spot {
        Spot {
            peg,
            level: Some(level),
            reaches: [true; MAX_DISKS as usize],
        }
    }

    /// The piece under it on this board.
    pub fn piece(self, state: State) -> Option<u8> {
        let is_at_level = |piece| {
            self.level
                .is_none_or(|level| level == state.level_of(piece))
        };
        let is_under = |&piece: &u8| self.reaches[usize::from(piece) - 1] && is_at_level(piece);
        state.stack(self.peg).into_iter().find(is_under)
    }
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
    /// The start of an attempt that was recorded elsewhere.
    RecordedPickup(Peg),
    /// Its end, or all of it.
    Recorded {
        from: Peg,
        to: Peg,
    },
    /// The same, where only the boards were recorded and this one is as the last.
    RecordedPutBack,
    /// The record of this trial goes no further.
    RecordEnds(Outcome),
    /// The program that recorded the session was quit before the session's end.
    RecordBreaksOff,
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
    /// The pieces are drawn so large from now on.
    PieceSizes(PieceSizes),
    /// Something has gone wrong outside the task.
    Fault(String),
    /// Time has passed, and no input from before it is still on its way.
    Tick,
    /// The participant ends the session, and is still shown the debrief.
    Leave,
    /// It ends at once.
    End,
}

impl Input {
    /// The pegs that it names.
    pub(super) fn pegs(&self) -> Vec<Peg> {
        match *self {
            Input::Press { spot, .. } => vec![spot.peg],
            Input::Release { peg, .. } => Vec::from_iter(peg),
            Input::PegKey(peg) | Input::RecordedPickup(peg) => vec![peg],
            Input::Recorded { from, to } => vec![from, to],
            _ => vec![],
        }
    }
}
