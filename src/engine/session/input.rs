//! What the window, a simulated participant or an imported table can tell a session.

use super::event::{
    Computer, Intervention, Method, OnsetSource, Outcome, PieceSizes, SoundOnset, StampSource,
    Window,
};
use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::Binding;
use crate::engine::tower::{MAX_DISKS, Peg, State};

/// When an input happened, and what timed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// The time since the session's start.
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

/// Where a press landed on the board. It does not name a piece, because the window may still have
/// been showing an earlier board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub peg: Peg,
    /// The height in the stack that was pressed, from 0 at the bottom. `None` if the pieces lie
    /// side by side, or if the press aims only at the peg.
    pub level: Option<usize>,
    /// For each piece, whether it is wide enough to be under the press if it lay at that place.
    pub reaches: [bool; MAX_DISKS as usize],
}

impl Spot {
    /// A press that aims at a peg, and at no particular piece.
    pub fn of_peg(peg: Peg) -> Spot {
        Spot {
            peg,
            level: None,
            reaches: [false; MAX_DISKS as usize],
        }
    }

    /// A press on the middle of one place in a stack, which hits whatever piece lies there.
    pub fn of_place(peg: Peg, level: usize) -> Spot {
        Spot {
            peg,
            level: Some(level),
            reaches: [true; MAX_DISKS as usize],
        }
    }

    /// The piece that this press hits on the given board.
    pub fn piece(self, state: State) -> Option<u8> {
        let is_at_level = |piece| {
            self.level
                .is_none_or(|level| level == state.level_of(piece))
        };
        let is_under = |&piece: &u8| self.reaches[usize::from(piece) - 1] && is_at_level(piece);
        state.stack(self.peg).into_iter().find(is_under)
    }
}

/// Something that a session is told. The session ignores an input that means nothing on its current
/// screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Continue,
    /// Goes back to the previous page.
    Back,
    /// Asks to hear a page or a question again.
    Replay,
    /// An answer, as one text for each part of the question. The caller has already checked the
    /// texts against the question. An empty list skips the question.
    Answer(Vec<String>),
    /// The number of disks that the participant has chosen.
    Choose(u8),
    Again(bool),
    /// The frame or the tone that the session has been waiting for has begun.
    Shown,
    /// The awaited frame or tone has begun, and the host knows what timed that onset.
    Onset(OnsetSource),
    /// The sound output has said when a sound plays.
    SoundOnset(SoundOnset),
    Press {
        spot: Spot,
        touch: bool,
    },
    /// The mouse has moved too far since its press for that to be a click.
    DragBegan,
    /// The mouse button or the finger was lifted. `peg` is `None` outside the window.
    Release {
        peg: Option<Peg>,
        dragged: bool,
    },
    /// The system took the pointer or the finger away.
    PointerLost,
    PegKey(Peg),
    /// Asks a demo for its next move.
    Step(Method),
    /// An imported pick-up, which begins an imported move.
    RecordedPickup(Peg),
    /// An imported move. It may follow a `RecordedPickup`.
    Recorded {
        from: Peg,
        to: Peg,
    },
    /// An imported attempt of which it is known only that the board did not change.
    RecordedPutBack,
    /// The imported trial has no more moves, and ends with this outcome.
    RecordEnds(Outcome),
    /// The program that recorded the session was quit before the session's end.
    RecordBreaksOff,
    /// The participant's answer in a counting trial: how many moves the problem needs.
    Count(u32),
    Hint,
    Feedback,
    Reset,
    /// Asks to see the goal, or the board again.
    ToggleGoal,
    GiveUp,
    /// A press of the probe's key, or of a key that is only logged.
    Key(Binding),
    Pause,
    Unpause,
    /// An intervention by the experimenter. It is ignored unless `Session::offers` allows it.
    Intervene(Intervention),
    /// A note that the experimenter has written.
    Note(String),
    Focus(bool),
    /// The browser's tab has been hidden, or has come into view again.
    Visible(bool),
    /// A pulse from the scanner.
    Pulse,
    /// The computer has slept for `gap`.
    Wake {
        gap: Micros,
        now: Timestamp,
    },
    /// The window has this size from now on.
    Window(Window),
    /// The session runs on this computer from now on.
    Computer(Box<Computer>),
    /// The pieces are drawn at these sizes from now on.
    PieceSizes(PieceSizes),
    /// Something has gone wrong outside the task.
    Fault(String),
    /// Time has passed. The caller promises that no input with an earlier time is still to come.
    Tick,
    /// The participant ends the session, and is still shown the debrief.
    Leave,
    /// The session ends at once, without the debrief.
    End,
}

impl Input {
    /// The pegs that this input refers to.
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
