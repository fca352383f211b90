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
        /// `demo`: each click shows the next optimal move. `follow`: make the cued moves, as a
        /// motor baseline. `count`: [say how many moves are needed](manipulations.md#counting-trials).
        mode: Mode { key: "mode", format: keyword(), default: Mode::Play }

        /// How disks may be moved. Touch drags and clicks.
        input: Vec<Control> {
            key: "input",
            format: texts("`all`, or a list of `drag`, `click`, `keys`", controls),
            default: Control::ALL.to_vec(),
        }

        /// With `disk`, pressing a covered disk is a violation. With `peg`, any press takes the
        /// top disk.
        pick: Pick { key: "pick", format: keyword(), default: Pick::Disk }

        /// For each try of a problem. It starts once the board is unlocked, and stops during pauses.
        time_limit: Option<Micros> {
            key: "time_limit_s",
            format: OrOff(seconds(0.1)),
            stored_as: "time_limit_ms",
        }

        /// The most moves allowed. The goal on the last move is solved.
        move_limit: Option<MoveLimit> {
            key: "move_limit",
            format: OrOff(Mapped(Whole(1..=MAX_MOVES), MoveLimit::Moves)),
            other_key: MOVE_LIMIT_FACTOR,
        }

        /// A violation uses up a move of the counter and the limit.
        violations_count: bool { key: "violations_count", format: FLAG, default: false }

        /// With `optimal`, a longer solution fails.
        pass: Pass { key: "pass", format: keyword(), default: Pass::Solved }

        /// How often a failed problem is presented.
        tries: u32 { key: "tries", format: Whole(1..=100), default: 1 }

        /// Planning time: the board is locked so long before the first move.
        preview: Micros {
            key: "preview_s",
            format: seconds(0.0),
            default: Micros::ZERO,
            stored_as: "preview_ms",
        }

        /// The board is locked so long after each move.
        lockout: Micros {
            key: "lockout_ms",
            format: milliseconds(600_000.0),
            default: Micros::ZERO,
            stored_as: "lockout_ms",
        }

        /// Shows a picture of the goal: throughout, [only in the preview, or on request](manipulations.md#hiding-the-goal).
        show_goal: ShowGoal { key: "show_goal", format: SHOW_GOAL, default: ShowGoal::Throughout(true) }

        /// Shows the fewest moves that solve the problem.
        show_minimum: bool { key: "show_minimum", format: FLAG, default: true }

        /// Shows the move counter.
        show_moves: bool { key: "show_moves", format: FLAG, default: true }

        /// Shows the time left, or else the time used.
        show_time: bool { key: "show_time", format: FLAG, default: false }

        /// Offers the next optimal move. Each use is logged.
        hints: bool { key: "hints", format: FLAG, default: false }

        /// Offers to give up the trial.
        give_up: bool { key: "give_up", format: FLAG, default: false }

        /// Shows the solution after the last failed try.
        demo_after_failure: bool { key: "demo_after_failure", format: FLAG, default: false }

        /// After a violation: state the rule, only say that it is not allowed, or say nothing.
        feedback: Feedback { key: "feedback", format: keyword(), default: Feedback::Rule }

        /// The session goes on by itself so long after a trial ends.
        advance: Option<TimeRange> {
            key: "advance_s",
            format: OrOff(Jittered(seconds(0.0))),
            stored_as: "advance_ms",
        }

        /// A fixation cross is shown so long before the board.
        fixation: TimeRange {
            key: "fixation_ms",
            format: Jittered(milliseconds(600_000.0)),
            default: TimeRange::ZERO,
            stored_as: "fixation_ms",
        }

        /// The inter-trial interval: an empty screen after the result and any `trial_questions`.
        blank: TimeRange {
            key: "blank_ms",
            format: Jittered(milliseconds(600_000.0)),
            default: TimeRange::ZERO,
            stored_as: "blank_ms",
        }

        /// Asked after each try that runs its course. An empty list lifts inherited ones.
        trial_questions: Vec<Question> {
            key: "trial_questions",
            format: question::SETTING,
            default: vec![],
        }

        /// Your own factors, such as `{ transfer = "far" }`. Each is a column `tag_NAME`.
        tags: Tags { key: "tags", format: read_separately(Accepts::Pairs), default: Tags::new() }

        /// The [sounds of events](pages.md#sound). `true` turns on all the built-in ones,
        /// and `false` turns all off.
        sounds: Sounds {
            key: "sounds",
            format: table(&sounds::KIND),
            default: Sounds::default(),
        }

        /// Shows the button to pause. Escape pauses either way.
        pause_button: bool { key: "pause_button", format: FLAG, default: true }

        /// Shows the mouse pointer. Hide it for a touch screen or a button box.
        show_pointer: bool { key: "show_pointer", format: FLAG, default: true }

        /// Changes the study's [colours, sizes and font](#wording-looks-and-keys) for this part.
        appearance: Option<Appearance> { key: "appearance", format: table(&appearance::KIND) }

        /// Changes the study's wording for this part.
        text: Wordings { key: "text", format: table(&text::KIND), default: Wordings::new() }

        /// [Says whether a move brought the goal closer](manipulations.md#feedback-on-each-move).
        move_feedback: MoveFeedback {
            key: "move_feedback",
            format: keyword(),
            default: MoveFeedback::None,
        }

        /// [Rewards and costs](manipulations.md#points), such as `{ solved = 10, violation = -1 }`.
        points: Option<Points> { key: "points", format: table(&points::KIND) }

        /// Shows the running total, in a trial that has `points`.
        show_points: bool { key: "show_points", format: FLAG, default: true }

        /// [A board to reach on the way](manipulations.md#subgoals), shown beside the goal. With
        /// `true` it is the first on a shortest path that has the largest misplaced disk home.
        subgoal: Option<Subgoal> { key: "subgoal", format: SUBGOAL }

        /// Offers to put the board back to the start. Moves and time go on counting.
        reset: bool { key: "reset", format: FLAG, default: false }

        /// [An interruption](manipulations.md#interruptions) in mid-solution.
        interrupt: Option<Interrupt> { key: "interrupt", format: table(&interrupt::KIND) }

        /// [A second task](manipulations.md#a-second-task) during play: a key to press at each
        /// tone or flash.
        probe: Option<Probe> { key: "probe", format: table(&probe::KIND) }

        /// In [`london`](towers.md#the-tower-of-london) any ball may lie on any other, and a peg
        /// holds only so many.
        puzzle: Puzzle { key: "puzzle", format: keyword(), default: Puzzle::Hanoi }

        /// [How many pegs](towers.md#four-and-five-pegs) Hanoi has.
        pegs: PegCount { key: "pegs", format: PEG_COUNT, default: PegCount::THREE }

        /// How many balls each of London's pegs holds, from left to right.
        capacities: Capacities { key: "capacities", format: CAPACITIES, default: Capacities::USUAL }
    }
}

keyword_enum! {
    /// Who decides on the moves: the participant, the program, or a cue that is followed. With
    /// `Count` none is made.
    Mode { Play, Demo, Follow, Count }
}

keyword_enum! {
    /// A way of moving disks that a study may allow.
    Control { Drag, Click, Keys }
}

keyword_enum! {
    /// What a press on a stack aims at.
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
    /// Times the problem's minimum.
    Factor(f64),
}

impl Mode {
    /// Whether its trials are passed or failed.
    pub fn is_a_test(self) -> bool {
        matches!(self, Mode::Play | Mode::Count)
    }

    /// Whether the participant moves the pieces.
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

    /// The default ones, under these rules.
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
            // 1.1 × 10 is a hair above 11 in binary.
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
