//! The fixed words that events are stored with.

use crate::base::keyword::keyword_enum;
use crate::engine::tower::IllegalMove;

keyword_enum! {
    /// Where a session's data came from.
    Origin { Participant, Pilot, Simulated, Imported }
}

keyword_enum! {
    /// How a trial ended.
    ///
    /// `Unfinished` means that the block's time limit ran out, or that an imported log stopped. The
    /// experimenter can end a trial as `Stopped`, which counts as a failure, or as `Skipped`, which
    /// does not. `Answered` ends a counting trial, whether the count was right or wrong.
    Outcome {
        Solved, TimeLimit, MoveLimit, GaveUp, Interrupted, Unfinished, Skipped, Answered, Stopped
    }
}

keyword_enum! {
    /// How the experimenter changes the course of a paused session.
    Intervention { StopTrial, SkipTrial, RepeatTrial, SkipBlock, EndSession }
}

keyword_enum! {
    /// Whether an attempt was a legal move, broke a rule, or was cancelled.
    Verdict { Legal, Violation, Cancelled }
}

keyword_enum! {
    /// Why an attempt moved no piece. `LargerOnSmaller`, `CoveredDisk` and `PegFull` are
    /// violations. The others are cancelled attempts.
    Reason {
        LargerOnSmaller, CoveredDisk, SamePeg, OffPeg, EmptyPeg, Locked, NotCued, Interrupted, PegFull
    }
}

keyword_enum! {
    /// How an attempt was made.
    Method { Drag, Click, Keys, Touch }
}

keyword_enum! {
    /// How a session ended.
    Status { Completed, Interrupted }
}

keyword_enum! {
    /// Why a block ended.
    BlockEnding { Finished, Criterion, Failures, TimeLimit }
}

keyword_enum! {
    /// What timed an input: the window's thread, a thread that only waits for the system's input
    /// events, the clock of the X server or the compositor, or the stamp that a browser or macOS has put
    /// on the event.
    StampSource { Window, X11, X11Server, Wayland, WaylandCompositor, Windows, Browser, Macos }
}

keyword_enum! {
    /// What timed an onset. `Window` is the moment when the display server took the frame, and
    /// `Browser` the moment when the page had laid it out. The next three are the system's report of
    /// when the frame reached the screen. `SoundOutput` is the output's account of when a tone plays.
    OnsetSource { Window, Browser, WaylandPresentation, X11Present, WindowsDwm, SoundOutput }
}

keyword_enum! {
    /// How a session reached its participant: in the program's window, or in a browser through
    /// `hanoi serve`, a package for JATOS or a package of one page.
    Delivery { Desktop, Serve, Jatos, Page }
}

keyword_enum! {
    /// The kind of device that a browser runs on.
    Device { Computer, Tablet, Phone }
}

keyword_enum! {
    /// The display system that puts the window on the screen.
    DisplayServer { X11, Wayland, Windows, Macos }
}

keyword_enum! {
    /// What a page belongs to. `Retry` is the instructions shown again after a wrong answer in a
    /// quiz.
    PageKind { Consent, Instructions, Retry, TrialInstructions, Debrief, Interruption }
}

keyword_enum! {
    /// How a page was left: by a button, by its own time limit, or as its block or session ended.
    PageExit { Continue, Back, TimeLimit, Ended }
}

keyword_enum! {
    /// Why a sound is played. `Shown`, `Replay` and `Unpause` play the recording that belongs to a
    /// page or a question.
    SoundCause { Shown, Replay, Unpause, Solved, Failed, Violation, Legal, Probe }
}

impl From<IllegalMove> for Reason {
    fn from(cause: IllegalMove) -> Reason {
        match cause {
            IllegalMove::EmptyPeg => Reason::EmptyPeg,
            IllegalMove::Covered => Reason::CoveredDisk,
            IllegalMove::SamePeg => Reason::SamePeg,
            IllegalMove::NoSuchPeg => Reason::OffPeg,
            IllegalMove::LargerOnSmaller => Reason::LargerOnSmaller,
            IllegalMove::PegFull => Reason::PegFull,
        }
    }
}

impl Reason {
    pub fn is_violation(self) -> bool {
        matches!(
            self,
            Reason::LargerOnSmaller | Reason::CoveredDisk | Reason::PegFull
        )
    }
}

impl SoundCause {
    /// Whether the sound is the recording of a page or a question, and so stops when that screen
    /// goes.
    pub fn is_speech(self) -> bool {
        matches!(
            self,
            SoundCause::Shown | SoundCause::Replay | SoundCause::Unpause
        )
    }
}

impl Origin {
    /// The cohort of this origin. Sessions with the same ID belong to the same person only within a
    /// cohort. Imported sessions are in the cohort of real participants.
    pub fn cohort(self) -> Origin {
        if self == Origin::Imported {
            Origin::Participant
        } else {
            self
        }
    }

    /// Whether a session of this origin holds a real participant's data.
    pub fn is_real(self) -> bool {
        self.cohort() == Origin::Participant
    }

    /// Whether a person plays a session of this origin in this program. Nobody plays an import or a
    /// simulation.
    pub fn is_played(self) -> bool {
        matches!(self, Origin::Participant | Origin::Pilot)
    }
}

impl Outcome {
    /// Whether the trial's points stay in the running total. The points of a trial that was broken
    /// off are dropped, because its problem may come again.
    pub fn keeps_points(self) -> bool {
        !matches!(self, Outcome::Interrupted | Outcome::Skipped)
    }

    /// Whether the trial reached a result, and was not cut off or skipped.
    pub fn ran_its_course(self) -> bool {
        !matches!(
            self,
            Outcome::Interrupted | Outcome::Unfinished | Outcome::Skipped
        )
    }
}
