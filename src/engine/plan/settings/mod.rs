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
        /// What the participant does. `play`: solve the problem. `demo`: each click shows the next
        /// optimal move. `follow`: make the cued moves, as a motor baseline. `count`: [say how many
        /// moves are needed](manipulations.md#counting-trials).
        mode: Mode {
            key: "mode",
            label: "Kind of trial",
            choices: [
                "play" => "Solve",
                "demo" => "Watch the solution",
                "follow" => "Follow cues",
                "count" => "Count the moves",
            ],
            format: keyword(),
            default: Mode::Play,
        }

        /// The ways in which disks may be moved. A touch screen can both drag and click.
        input: Vec<Control> {
            key: "input",
            label: "Ways to move",
            format: texts("`all`, or a list of `drag`, `click`, `keys`", controls),
            default: Control::ALL.to_vec(),
        }

        /// What pressing a covered disk does. With `disk` it counts as a violation. With `peg` it
        /// lifts the top disk.
        pick: Pick {
            key: "pick",
            label: "Pressing a covered disk",
            choices: ["disk" => "Counts as a violation", "peg" => "Lifts the top disk"],
            format: keyword(),
            default: Pick::Disk,
        }

        /// The time limit for each try at a problem. The time starts once the board is unlocked,
        /// and stops during pauses.
        time_limit: Option<Micros> {
            key: "time_limit_s",
            label: "Time limit per problem (s)",
            format: OrOff(seconds(0.1)),
            stored_as: "time_limit_ms",
        }

        /// The most moves allowed. Reaching the goal with the last allowed move counts as solved.
        move_limit: Option<MoveLimit> {
            key: "move_limit",
            format: OrOff(Mapped(Whole(1..=MAX_MOVES), MoveLimit::Moves)),
            other_key: MOVE_LIMIT_FACTOR,
        }

        /// Counts each violation as a move, both on the move counter and towards the move limit.
        violations_count: bool {
            key: "violations_count",
            label: "Violations count as moves",
            format: FLAG,
            default: false,
        }

        /// What it takes to pass a trial. With `optimal`, a solution with more than the fewest
        /// moves fails.
        pass: Pass {
            key: "pass",
            label: "What counts as a pass",
            choices: ["solved" => "Any solution", "optimal" => "Fewest moves only"],
            format: keyword(),
            default: Pass::Solved,
        }

        /// How many times a problem is presented at most, while the participant keeps failing it.
        tries: u32 {
            key: "tries",
            label: "Tries per problem",
            format: Whole(1..=100),
            default: 1,
        }

        /// Planning time: the board is locked for this long before the first move.
        preview: Micros {
            key: "preview_s",
            label: "Planning time (s)",
            format: seconds(0.0),
            default: Micros::ZERO,
            stored_as: "preview_ms",
        }

        /// The board is locked for this long after each move.
        lockout: Micros {
            key: "lockout_ms",
            label: "Wait after each move (ms)",
            format: milliseconds(600_000.0),
            default: Micros::ZERO,
            stored_as: "lockout_ms",
        }

        /// Shows a picture of the goal: throughout, [only in the preview, or on request](manipulations.md#hiding-the-goal).
        show_goal: ShowGoal {
            key: "show_goal",
            label: "Show the goal",
            choices: ["preview" => "During planning time", "on_request" => "On request"],
            format: SHOW_GOAL,
            default: ShowGoal::Throughout(true),
        }

        /// Shows the fewest moves that solve the problem.
        show_minimum: bool { key: "show_minimum", format: FLAG, default: true }

        /// Shows the move counter.
        show_moves: bool { key: "show_moves", format: FLAG, default: true }

        /// Shows the time left, or the time used if there is no limit.
        show_time: bool { key: "show_time", format: FLAG, default: false }

        /// Lets the participant ask for the next optimal move. Each hint is logged.
        hints: bool {
            key: "hints",
            label: "Offer hints",
            format: FLAG,
            default: false,
        }

        /// Lets the participant give up the trial.
        give_up: bool {
            key: "give_up",
            label: "Allow giving up",
            format: FLAG,
            default: false,
        }

        /// Shows the solution after the last failed try.
        demo_after_failure: bool {
            key: "demo_after_failure",
            label: "Show solution after failure",
            format: FLAG,
            default: false,
        }

        /// The message after a violation. `rule` states the rule, `brief` says only that the move
        /// is not allowed, and `none` says nothing.
        feedback: Feedback {
            key: "feedback",
            label: "Message after a violation",
            choices: [
                "rule" => "State the rule",
                "brief" => "Say it is not allowed",
                "none" => "Say nothing",
            ],
            format: keyword(),
            default: Feedback::Rule,
        }

        /// The session goes on by itself this long after a trial ends.
        advance: Option<TimeRange> {
            key: "advance_s",
            label: "Go on by itself after (s)",
            format: OrOff(Jittered(seconds(0.0))),
            stored_as: "advance_ms",
        }

        /// A fixation cross is shown for this long before the board.
        fixation: TimeRange {
            key: "fixation_ms",
            label: "Fixation cross (ms)",
            format: Jittered(milliseconds(600_000.0)),
            default: TimeRange::ZERO,
            stored_as: "fixation_ms",
        }

        /// The inter-trial interval: an empty screen after the result and any `trial_questions`.
        blank: TimeRange {
            key: "blank_ms",
            label: "Blank screen after a trial (ms)",
            format: Jittered(milliseconds(600_000.0)),
            default: TimeRange::ZERO,
            stored_as: "blank_ms",
        }

        /// Questions that are asked after each try that is played to its end. An empty list removes
        /// the questions that a wider level set.
        trial_questions: Vec<Question> {
            key: "trial_questions",
            label: "Questions after each trial",
            format: question::SETTING,
            default: vec![],
        }

        /// Your own experimental factors, such as `{ transfer = "far" }`. Each becomes a column
        /// `tag_NAME`.
        tags: Tags { key: "tags", format: read_separately(Accepts::Pairs), default: Tags::new() }

        /// The [sounds of events](pages.md#sound). `true` turns on all the built-in ones,
        /// and `false` turns all off.
        sounds: Sounds {
            key: "sounds",
            format: table(&sounds::KIND),
            default: Sounds::default(),
        }

        /// Shows the pause button. Escape pauses the session even without the button.
        pause_button: bool { key: "pause_button", format: FLAG, default: true }

        /// Shows the mouse pointer. Hide it for a touch screen or a button box.
        show_pointer: bool { key: "show_pointer", format: FLAG, default: true }

        /// Changes the study's [colours, sizes and font](#wording-looks-and-keys) for this group,
        /// block or trial.
        appearance: Option<Appearance> { key: "appearance", format: table(&appearance::KIND) }

        /// Changes the study's wording for this group, block or trial.
        text: Wordings {
            key: "text",
            label: "Wording",
            format: table(&text::KIND),
            default: Wordings::new(),
        }

        /// [Says whether a move brought the goal closer](manipulations.md#feedback-on-each-move).
        move_feedback: MoveFeedback {
            key: "move_feedback",
            label: "Feedback on each move",
            choices: ["none" => "Never"],
            format: keyword(),
            default: MoveFeedback::None,
        }

        /// [Rewards and costs](manipulations.md#points), such as `{ solved = 10, violation = -1 }`.
        points: Option<Points> { key: "points", format: table(&points::KIND) }

        /// Shows the running total of points, in a trial that has `points`.
        show_points: bool { key: "show_points", format: FLAG, default: true }

        /// [A board to reach on the way](manipulations.md#subgoals), shown beside the goal. With
        /// `true` it is the first board on a shortest path that has the largest misplaced disk in
        /// its goal position.
        subgoal: Option<Subgoal> { key: "subgoal", format: SUBGOAL }

        /// Lets the participant put the board back to the start. The moves and the time go on
        /// counting.
        reset: bool {
            key: "reset",
            label: "Allow a reset",
            format: FLAG,
            default: false,
        }

        /// [An interruption](manipulations.md#interruptions) in the middle of a solution.
        interrupt: Option<Interrupt> {
            key: "interrupt",
            label: "Interruption",
            format: table(&interrupt::KIND),
        }

        /// [A second task](manipulations.md#a-second-task) during play: a key to press at each
        /// tone or flash.
        probe: Option<Probe> {
            key: "probe",
            label: "Second task",
            format: table(&probe::KIND),
        }

        /// Which puzzle is played. In [`london`](towers.md#the-tower-of-london) any ball may lie on
        /// any other, and each peg holds a limited number of balls.
        puzzle: Puzzle {
            key: "puzzle",
            choices: ["hanoi" => "Tower of Hanoi", "london" => "Tower of London"],
            format: keyword(),
            default: Puzzle::Hanoi,
        }

        /// [How many pegs](towers.md#four-and-five-pegs) Hanoi has.
        pegs: PegCount { key: "pegs", format: PEG_COUNT, default: PegCount::THREE }

        /// How many balls each of London's pegs holds, from left to right.
        capacities: Capacities {
            key: "capacities",
            label: "Balls per peg",
            format: CAPACITIES,
            default: Capacities::USUAL,
        }

        /// [Records every position](tracing.md) of the mouse or the finger, and where the pegs, disks
        /// and pictures are.
        record_pointer: bool { key: "record_pointer", format: FLAG, default: false }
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
