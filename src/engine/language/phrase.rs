//! The list of everything that the program can say to a participant.

use crate::base::keyword::keyword_enum;

keyword_enum! {
    /// A word or a sentence that a participant can be shown. Each is a key in every language file.
    Phrase {
        // Before the task, and the buttons of any page.
        Rules,
        ParticipantId,
        Start,
        Continue,
        Skip,
        Close,
        Agree,
        Decline,
        Declined,
        Back,
        ListenAgain,
        TickAll,
        QuizWrong,

        // Answering a question.
        AnswerNeeded,
        ChooseAny,
        NumberNeeded,
        WholeNumberNeeded,
        NumberTooSmall,
        NumberTooLarge,
        NumberUnclear,
        DecimalMark,

        // The keyboard on the screen.
        Keyboard,
        Letters,
        Delete,
        Space,

        // Choosing a problem, and the labels around the board.
        ChooseDisks,
        ChooseAgain,
        Problem,
        Practice,
        Goal,
        Moves,
        FewestMoves,
        Time,
        TimeLeft,
        OutOf,

        // What to do in a trial.
        HowDrag,
        HowClick,
        HowKeys,
        Comma,
        HowDemo,
        Cue,
        NotCued,
        Preview,
        Wait,

        // The buttons of a trial.
        Hint,
        GiveUp,
        Pause,

        // A broken rule.
        CoveredDisk,
        LargerOnSmaller,
        PegFull,
        NotAllowed,

        // Manipulations.
        Subgoal,
        SubgoalReached,
        Points,
        Feedback,
        Reset,
        ShowGoal,
        ShowBoard,
        Closer,
        NotCloser,
        InterruptionWarning,
        HowProbeTone,
        HowProbeFlash,

        // A counting trial.
        StartBoard,
        CountQuestion,
        CountRight,
        CountWrong,

        // How a trial ended.
        Solved,
        SolvedUncounted,
        Optimal,
        NotOptimal,
        Done,
        TimeLimit,
        MoveLimit,
        GaveUp,
        TryAgain,

        // Between trials.
        PracticeOver,
        AgainQuestion,
        Again,
        Finish,
        Rest,
        Scanner,

        // A pause.
        Paused,
        EndQuestion,
        GoOn,
        EndSession,
        StorageProblem,
        SoundProblem,

        // The end of a session.
        Thanks,
        Ended,
        ScoreSolved,
        ScoreOptimal,
        CallResearcher,
        SavedIn,
        OpenFolder,

        // The buttons of the demo.
        Fewer,
        More,
        StepBack,
        AutoPlay,
        Stop,

        // For a screen reader. From here on, the phrases are used only in a browser.
        ReadOn,
        SizesNote,
        PegHolds,
        PegEmpty,
        InHand,
        FromTo,
        Allowed,

        // The pages that only a browser has.
        PageTitle,
        NoConnection,
        Sending,
        CompletionCode,
        ReturnToSite,
        MayClose,
        OtherTab,
        IdUnfit,
        IdUnavailable,
        StudyFull,
        CannotGoOn,
        WrongDevice,
        Computer,
        Tablet,
        Phone,
        SmallWindow,
        BrowserUnfit,
        NoSound,
        HandIn,
        SaveFile,
        SendFile,
        CannotSaveHere,
    }
}

impl Phrase {
    /// Whether the program's own window can show this phrase.
    pub fn is_for_the_window(self) -> bool {
        self < Phrase::ReadOn
    }
}

keyword_enum! {
    /// Which set of words describes the pieces and their rules. `Disks` is the default. Each of the
    /// others has a table in every language file, with the phrases that it words differently.
    Vocabulary { Disks, London, Reversed, Plates, Pictures }
}
