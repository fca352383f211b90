//! How a trial is run. A study, a group, a block and a trial may each set any of these settings.

mod goal;
mod in_effect;
mod interrupt;
mod points;
mod probe;
mod sounds;
mod tags;

use serde::{Deserialize, Serialize};

use super::section::section;
use super::{Appearance, Question, TimeRange};
use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;
use crate::engine::language::Wordings;
use crate::engine::tower::{Capacities, PegCount, Puzzle, Rules};

pub use goal::{ShowGoal, Subgoal};
pub use interrupt::Interrupt;
pub(crate) use interrupt::with_interrupt_keys;
pub use points::Points;
pub(crate) use points::with_points_keys;
pub(crate) use probe::with_probe_keys;
pub use probe::{Probe, ProbeSignal};
pub(crate) use sounds::with_sounds_keys;
pub use sounds::{Effect, Sounds};
pub use tags::{TAG_PREFIX, Tags, tag_column};

pub const MAX_MOVES: u32 = 1_000_000;

section! {
    /// How one trial is run.
    struct Settings, macro with_settings_keys {
        /// Following cued moves gives a motor baseline. In a [counting
        /// trial](manipulations.md#counting-trials), the participant moves nothing and says how
        /// many moves are needed.
        ///
        /// `play` is solving, and `demo` is watching the solution.
        mode: Mode {
            key: "mode",
            label: "What the participant does",
            choices: [
                "play" => "Solve",
                "demo" => "Watch the solution",
                "follow" => "Follow cues",
                "count" => "Count the moves",
            ],
            topic: Puzzle,
            format: keyword(),
            default: Mode::Play,
        }

        /// A touch screen can both drag and click.
        ///
        /// `all` allows every way.
        input: Vec<Control> {
            key: "input",
            label: "Ways to move",
            choices: ["drag" => "Dragging", "click" => "Clicking", "keys" => "Keys"],
            topic: Moving,
            shown_if: ["mode = play", "mode = follow"],
            format: CONTROLS,
            default: Control::ALL.to_vec(),
        }

        /// What happens when the participant presses a disk that lies under another.
        ///
        /// With `disk` it counts as a violation, and with `peg` it lifts the top disk.
        pick: Pick {
            key: "pick",
            label: "Pressing a covered disk",
            choices: ["disk" => "Counts as a violation", "peg" => "Lifts the top disk"],
            topic: Moving,
            shown_if: ["mode = play", "mode = follow"],
            format: keyword(),
            default: Pick::Disk,
        }

        /// The time starts when the participant may first move, and stops during pauses. Each try
        /// has the whole time.
        time_limit: Option<Micros> {
            key: "time_limit_s",
            label: "Time limit per problem (seconds)",
            topic: Limits,
            usual: true,
            format: OrOff(seconds(0.1)),
            stored_as: "time_limit_ms",
        }

        /// A problem is failed when these moves are used up. Reaching the goal with the last of
        /// them counts as solved.
        move_limit: Option<MoveLimit> {
            key: "move_limit",
            topic: Limits,
            usual: true,
            shown_if: ["mode = play", "mode = follow"],
            format: OrOff(Mapped(Whole(1..=MAX_MOVES), MoveLimit::Moves)),
            other_key: MOVE_LIMIT_FACTOR,
        }

        /// A violation then adds to the move counter, and uses up one of the allowed moves.
        violations_count: bool {
            key: "violations_count",
            label: "Count rule violations as moves",
            topic: Limits,
            shown_if: ["mode = play", "mode = follow"],
            format: FLAG,
            default: false,
        }

        /// Further tries and the rules for stopping a block depend on whether a problem is passed.
        ///
        /// With `optimal`, a solution with more than the fewest moves fails.
        pass: Pass {
            key: "pass",
            label: "What counts as a pass",
            choices: ["solved" => "Any solution", "optimal" => "Fewest moves only"],
            topic: Limits,
            shown_if: ["mode = play"],
            format: keyword(),
            default: Pass::Solved,
        }

        /// A failed problem is given again, until it has been given this many times.
        tries: u32 {
            key: "tries",
            label: "Tries per problem",
            topic: Limits,
            shown_if: ["mode = play", "mode = count"],
            format: Whole(1..=100),
            default: 1,
        }

        /// The board is shown for this long before the first move can be made.
        preview: Micros {
            key: "preview_s",
            label: "Planning time (seconds)",
            topic: Timing,
            format: seconds(0.0),
            default: Micros::ZERO,
            stored_as: "preview_ms",
        }

        /// The board is locked for this long after each move.
        lockout: Micros {
            key: "lockout_ms",
            label: "Wait after each move (ms)",
            topic: Timing,
            shown_if: ["mode = play", "mode = follow"],
            format: milliseconds(600_000.0),
            default: Micros::ZERO,
            stored_as: "lockout_ms",
        }

        /// When the picture of the goal is in view. [Hiding it](manipulations.md#hiding-the-goal)
        /// adds a load on memory.
        ///
        /// `preview` shows it only during `preview_s`.
        show_goal: ShowGoal {
            key: "show_goal",
            label: "Show the goal",
            choices: [
                "true" => "Always",
                "false" => "Never",
                "preview" => "During planning time",
                "on_request" => "On request",
            ],
            topic: Shown,
            format: SHOW_GOAL,
            default: ShowGoal::Throughout(true),
        }

        /// The participant is then also told when a solution took no more than that.
        show_minimum: bool {
            key: "show_minimum",
            label: "Show the fewest possible moves",
            topic: Shown,
            usual: true,
            format: FLAG,
            default: true,
        }

        /// The counter includes the move limit, if there is one.
        show_moves: bool {
            key: "show_moves",
            label: "Show the move counter",
            topic: Shown,
            usual: true,
            format: FLAG,
            default: true,
        }

        /// The clock shows the time left, or the time used if there is no limit.
        show_time: bool {
            key: "show_time",
            label: "Show a clock",
            topic: Shown,
            format: FLAG,
            default: false,
        }

        /// The participant can ask for the next best move. Each hint is recorded.
        hints: bool {
            key: "hints",
            label: "Offer hints",
            topic: Feedback,
            shown_if: ["mode = play"],
            format: FLAG,
            default: false,
        }

        /// A button lets the participant leave a problem that they cannot solve. That counts as a
        /// failure.
        give_up: bool {
            key: "give_up",
            label: "Allow giving up",
            topic: Limits,
            usual: true,
            shown_if: ["mode = play", "mode = count"],
            format: FLAG,
            default: false,
        }

        /// The participant clicks through the shortest solution after the last failed try.
        demo_after_failure: bool {
            key: "demo_after_failure",
            label: "Show the solution after a failure",
            topic: Feedback,
            shown_if: ["mode = play", "mode = count"],
            format: FLAG,
            default: false,
        }

        /// The piece always goes back to where it was.
        ///
        /// `rule` states the rule, and `brief` says only that the move is not allowed.
        feedback: Feedback {
            key: "feedback",
            label: "Message after a rule violation",
            choices: [
                "rule" => "State the rule",
                "brief" => "Say it is not allowed",
                "none" => "Say nothing",
            ],
            topic: Feedback,
            shown_if: ["mode = play", "mode = follow"],
            format: keyword(),
            default: Feedback::Rule,
        }

        /// The result of a problem stays for this long. Otherwise the participant presses Continue.
        advance: Option<TimeRange> {
            key: "advance_s",
            label: "Go on by itself after (seconds)",
            topic: Timing,
            format: OrOff(Jittered(seconds(0.0))),
            stored_as: "advance_ms",
        }

        /// A fixation cross is shown for this long before each problem.
        fixation: TimeRange {
            key: "fixation_ms",
            label: "Fixation cross (ms)",
            topic: Timing,
            format: Jittered(milliseconds(600_000.0)),
            default: TimeRange::ZERO,
            stored_as: "fixation_ms",
        }

        /// The screen is empty for this long, after a problem's result and any questions about it.
        blank: TimeRange {
            key: "blank_ms",
            label: "Interval between trials (ms)",
            topic: Timing,
            format: Jittered(milliseconds(600_000.0)),
            default: TimeRange::ZERO,
            stored_as: "blank_ms",
        }

        /// Questions such as a confidence rating, which follow each try that is played to its end.
        ///
        /// An empty list removes the questions that a wider level set.
        trial_questions: Vec<Question> {
            key: "trial_questions",
            label: "Questions after each trial",
            topic: Manipulations,
            format: question::SETTING,
            default: vec![],
        }

        /// Conditions of your design that the data should name. Each factor becomes a column, and
        /// the report compares its levels.
        ///
        /// `{ transfer = "far" }` gives the column `tag_transfer`.
        tags: Tags {
            key: "tags",
            label: "Your own factors",
            topic: Manipulations,
            format: read_separately(Accepts::Pairs),
            default: Tags::new(),
        }

        /// [Sounds](pages.md#sound) for moves, violations, success and failure.
        ///
        /// `true` turns on all the built-in sounds, and `false` turns all off.
        sounds: Sounds {
            key: "sounds",
            topic: Feedback,
            format: table(&sounds::KIND),
            default: Sounds::default(),
        }

        /// Escape pauses the session even without the button.
        pause_button: bool {
            key: "pause_button",
            label: "Show a pause button",
            topic: Shown,
            format: FLAG,
            default: true,
        }

        /// Hide it for a touch screen or a button box.
        show_pointer: bool {
            key: "show_pointer",
            label: "Show the mouse pointer",
            topic: Moving,
            format: FLAG,
            default: true,
        }

        /// Changes the study's [colours, sizes and font](#wording-looks-and-keys) for these trials.
        appearance: Option<Appearance> {
            key: "appearance",
            topic: Shown,
            format: table(&appearance::KIND),
        }

        /// Changes the words of buttons and messages for these trials.
        text: Wordings {
            key: "text",
            label: "Wording",
            topic: Shown,
            format: table(&text::KIND),
            default: Wordings::new(),
        }

        /// [Tells the participant](manipulations.md#feedback-on-each-move) whether a move brought
        /// the goal closer, or whether a count was right.
        move_feedback: MoveFeedback {
            key: "move_feedback",
            label: "Feedback on each move",
            choices: ["none" => "Never"],
            topic: Feedback,
            shown_if: ["mode = play", "mode = count"],
            format: keyword(),
            default: MoveFeedback::None,
        }

        /// [Rewards and costs](manipulations.md#points) for solving, for moves and for violations.
        ///
        /// An example is `{ solved = 10, violation = -1 }`.
        points: Option<Points> {
            key: "points",
            topic: Feedback,
            shown_if: ["mode = play", "mode = count"],
            format: table(&points::KIND),
        }

        /// The total also shows what the last move has earned or cost.
        show_points: bool {
            key: "show_points",
            label: "Show the total of points",
            topic: Feedback,
            shown_if: ["points"],
            format: FLAG,
            default: true,
        }

        /// [A board to reach on the way](manipulations.md#subgoals), shown beside the goal. The
        /// program chooses the first board on a shortest path that has the largest misplaced disk
        /// in its place.
        ///
        /// `true` lets the program choose.
        subgoal: Option<Subgoal> {
            key: "subgoal",
            choices: ["false" => "None", "true" => "Chosen by the program"],
            topic: Feedback,
            shown_if: ["mode = play"],
            format: SUBGOAL,
        }

        /// A button puts the board back to the start. The moves and the time go on counting.
        reset: bool {
            key: "reset",
            label: "Allow starting over",
            topic: Feedback,
            shown_if: ["mode = play"],
            format: FLAG,
            default: false,
        }

        /// [Pages or questions](manipulations.md#interruptions) that replace the board in the
        /// middle of a solution.
        interrupt: Option<Interrupt> {
            key: "interrupt",
            label: "Interruption",
            topic: Manipulations,
            shown_if: ["mode = play", "mode = follow"],
            format: table(&interrupt::KIND),
        }

        /// [A key to press](manipulations.md#a-second-task) at each tone or flash while the problem
        /// is being solved.
        probe: Option<Probe> {
            key: "probe",
            label: "Second task",
            topic: Manipulations,
            shown_if: ["mode = play", "mode = follow"],
            format: table(&probe::KIND),
        }

        /// In Hanoi, a disk may lie only on a larger one. In
        /// [London](towers.md#the-tower-of-london), any ball may lie on any other, and each peg
        /// holds a limited number.
        puzzle: Puzzle {
            key: "puzzle",
            choices: ["hanoi" => "Tower of Hanoi", "london" => "Tower of London"],
            topic: Puzzle,
            usual: true,
            format: keyword(),
            default: Puzzle::Hanoi,
        }

        /// Hanoi usually has three pegs, and may have [four or five](towers.md#four-and-five-pegs).
        pegs: PegCount {
            key: "pegs",
            label: "Number of pegs",
            topic: Puzzle,
            shown_if: ["puzzle = hanoi"],
            format: PEG_COUNT,
            default: PegCount::THREE,
        }

        /// How many balls each peg holds, from left to right.
        capacities: Capacities {
            key: "capacities",
            label: "Balls per peg",
            topic: Puzzle,
            usual: true,
            shown_if: ["puzzle = london"],
            format: CAPACITIES,
            default: Capacities::USUAL,
        }

        /// [Records every position](tracing.md) of the mouse or the finger, and where the pegs,
        /// pieces and pictures are.
        record_pointer: bool {
            key: "record_pointer",
            label: "Record the pointer's path",
            topic: Moving,
            format: FLAG,
            default: false,
        }

        /// A line such as "Problem 2 of 12" counts the problems of the block.
        show_progress: bool {
            key: "show_progress",
            label: "Show progress",
            topic: Shown,
            usual: true,
            format: FLAG,
            default: false,
        }

        /// The goal stands above the board, peg over peg, and the board is smaller to make room. A
        /// trial with a subgoal keeps its small pictures.
        large_goal: bool {
            key: "large_goal",
            label: "Draw the goal as large as the board",
            topic: Shown,
            shown_if: ["mode = play", "mode = follow", "mode = demo"],
            format: FLAG,
            default: false,
        }
    }
}

keyword_enum! {
    /// What the participant does in a trial: solve the problem, watch a demonstration, follow cued
    /// moves, or say how many moves are needed without making any.
    Mode { Play, Demo, Follow, Count }
}

keyword_enum! {
    /// A way of moving disks that a study may allow.
    Control { Drag, Click, Keys }
}

keyword_enum! {
    /// Whether a press on a stack picks the disk that was pressed, or the top disk of that peg.
    Pick { Disk, Peg }
}

keyword_enum! {
    /// What it takes to pass a trial.
    Pass { Solved, Optimal }
}

keyword_enum! {
    /// How much a participant is told after a violation.
    Feedback { Rule, Brief, None }
}

keyword_enum! {
    /// When a participant is told whether a legal move brought the goal closer.
    MoveFeedback { None, Always, OnRequest }
}

/// The most moves that a trial allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveLimit {
    Moves(u32),
    /// The limit is this many times the problem's minimum number of moves.
    Factor(f64),
}

impl Mode {
    /// Whether a trial in this mode can be passed or failed.
    pub fn is_a_test(self) -> bool {
        matches!(self, Mode::Play | Mode::Count)
    }

    /// Whether the participant moves the pieces in this mode.
    pub fn has_own_moves(self) -> bool {
        matches!(self, Mode::Play | Mode::Follow)
    }
}

impl Control {
    pub const ALL: [Control; 3] = [Control::Drag, Control::Click, Control::Keys];
}

impl Settings {
    pub fn rules(&self) -> Rules {
        Rules::new(self.puzzle, self.pegs, self.capacities)
    }

    /// How many legal moves lie between two interruptions, if the trial has more than one.
    pub fn interrupts_every(&self) -> Option<u32> {
        self.interrupt.as_ref()?.every
    }

    /// The default settings for a puzzle with these rules.
    pub fn under(rules: Rules) -> Settings {
        let mut settings = Settings {
            puzzle: rules.puzzle(),
            ..Settings::default()
        };
        match rules {
            Rules::Hanoi(pegs) => settings.pegs = pegs,
            Rules::London(capacities) => settings.capacities = capacities,
        }
        settings
    }

    pub fn allows(&self, control: Control) -> bool {
        self.input.contains(&control)
    }

    pub fn moves_allowed(&self, minimum: u32) -> Option<u32> {
        self.move_limit.map(|limit| match limit {
            MoveLimit::Moves(moves) => moves,
            // A tiny amount is subtracted before rounding up, because 1.1 × 10 is slightly above 11
            // in floating point.
            MoveLimit::Factor(factor) => (factor * f64::from(minimum) - 1e-9).ceil() as u32,
        })
    }

    pub fn can_fail(&self) -> bool {
        let is_limited = self.time_limit.is_some() || self.move_limit.is_some();
        match self.mode {
            Mode::Play => is_limited || self.give_up || self.pass == Pass::Optimal,
            Mode::Count => true,
            Mode::Demo | Mode::Follow => false,
        }
    }
}
