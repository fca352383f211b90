//! The fixed words that events are stored with.

use crate::base::keyword::keyword_enum;
use crate::engine::tower::IllegalMove;

keyword_enum! {
    /// Whose moves a session holds.
    Origin { Participant, Pilot, Simulated, Imported }
}

keyword_enum! {
    /// How a trial ended. `Unfinished` is by its block's time limit, or where a record stops.
    /// The experimenter ends a trial as `Stopped`, which is a failure, or as `Skipped`, which is
    /// not. `Answered` is a counting trial, right or wrong.
    Outcome {
        Solved, TimeLimit, MoveLimit, GaveUp, Interrupted, Unfinished, Skipped, Answered, Stopped
    }
}

keyword_enum! {
    /// How the experimenter changes the course of a paused session.
    Intervention { StopTrial, SkipTrial, RepeatTrial, SkipBlock, EndSession }
}

keyword_enum! {
    /// What an attempt came to.
    Verdict { Legal, Violation, Cancelled }
}

keyword_enum! {
    /// Why an attempt moved no piece. The first two and the last are violations.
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
    /// What timed an input: the window's thread, a thread that does nothing but wait for the system,
    /// or the X server's or the compositor's own clock.
    StampSource { Window, X11, X11Server, Wayland, WaylandCompositor, Windows }
}

keyword_enum! {
    /// What puts the window on the screen.
    DisplayServer { X11, Wayland, Windows, Macos }
}

keyword_enum! {
    /// What a page is a part of. `Retry` is the instructions again, after a wrong answer in a quiz.
    PageKind { Consent, Instructions, Retry, TrialInstructions, Debrief, Interruption }
}

keyword_enum! {
    /// How a page was left: by a button, by its own time limit, or as its block or session ended.
    PageExit { Continue, Back, TimeLimit, Ended }
}

keyword_enum! {
    /// Why a sound is played. The first three are a page's or a question's own.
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
    /// Whether it belongs to a screen, and so stops with that.
    pub fn is_speech(self) -> bool {
        matches!(
            self,
            SoundCause::Shown | SoundCause::Replay | SoundCause::Unpause
        )
    }
}

impl Origin {
    /// Sessions with one ID are one person's only within a cohort. Imported moves are real
    /// participants' too.
    pub fn cohort(self) -> Origin {
        if self == Origin::Imported {
            Origin::Participant
        } else {
            self
        }
    }

    /// Whether such a session is a real participant's.
    pub fn counts(self) -> bool {
        self.cohort() == Origin::Participant
    }
}

impl Outcome {
    /// Whether the trial's points stay in the running total. Those of one that was broken off go,
    /// because its problem may come again.
    pub fn keeps_points(self) -> bool {
        !matches!(self, Outcome::Interrupted | Outcome::Skipped)
    }

    /// Whether the trial ran its course.
    pub fn ran_its_course(self) -> bool {
        !matches!(
            self,
            Outcome::Interrupted | Outcome::Unfinished | Outcome::Skipped
        )
    }
}
