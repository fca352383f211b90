//! The columns of moves.csv.

use strum::VariantNames;

use super::{MoveScore, Progress};
use crate::engine::measure::Cell;
use crate::engine::measure::column::{Column, columns};
use crate::engine::measure::late::is_late;
use crate::engine::session::event::{Method, OnsetSource, Reason, StampSource, Verdict};
use crate::engine::tower::Peg;

/// The columns of moves.csv that are about the attempt: the move, its outcome, its times, and then
/// the rest.
pub const COLUMNS: &[Column<MoveScore>] = columns! { scored =>
    /// Count of attempts in the trial, this one included.
    attempt: Integer = scored.number;

    /// Count of legal moves in the trial so far, this one included if it is legal.
    move_number: Integer = scored.move_number;

    /// The disk, numbered from 1, the smallest. London's balls R, G, B, Y and P are 1 to 5. Empty for a press on an empty peg.
    disk: Integer = scored.attempt.disk;

    /// Where the attempt began. The pegs are A, B, C, and any D and E, from left to right.
    /// Empty, like disk and to_peg, where an import says only that the board did not change.
    from_peg: Category(Peg::NAMES) = scored.attempt.from.map(Peg::name);

    /// Where the disk was put. Empty if it was put on no peg.
    to_peg: Category(Peg::NAMES) = scored.attempt.to.map(Peg::name);

    /// A legal move, a violation of a rule, or an attempt that came to nothing.
    outcome: Category(Verdict::VARIANTS) = Cell::word(Some(scored.attempt.verdict()));

    /// Violations are larger_on_smaller, covered_disk and peg_full. The others are cancelled: put back,
    /// released outside the window, nothing to pick up, during preview or lockout, not the cued
    /// move, or cut short with the disk in hand.
    reason: Category(Reason::VARIANTS) = Cell::word(scored.attempt.reason);

    /// A legal move that lowers the distance. Several different moves can.
    optimal: Flag = scored.is_optimal();

    /// Inter-move latency: drop_ms less the previous attempt's, or since onset for the first.
    latency_ms: Milliseconds = scored.times.map(|times| times.since_attempt.elapsed);

    /// The part of latency_ms before the pick-up. In a demo it is the whole wait for the press, and
    /// no planning time.
    think_ms: Milliseconds = scored.think_time();

    /// The part of latency_ms from pick-up to drop. Empty if no disk was lifted.
    movement_ms: Milliseconds = scored.movement_time();

    /// legal_latency_ms less the locked time within it. Empty if it holds a pause, a resume or an
    /// interruption, or a stall may have made it wrong by more than a tenth. Scores of time per move use this.
    free_latency_ms: Milliseconds = scored.free_latency();

    /// From the previous legal move until the participant next reached for a disk, less locked time.
    /// Only that attempt has it, and it is empty for the same reasons as free_latency_ms.
    free_think_ms: Milliseconds = scored.free_think_time();

    /// Legal moves: time since the previous legal move, or since onset for the first.
    legal_latency_ms: Milliseconds = scored.legal_latency();

    /// From the trial's onset to the attempt's start.
    pickup_ms: Milliseconds = scored.times.and_then(|times| times.pickup);

    /// From the trial's onset to the attempt's end.
    drop_ms: Milliseconds = scored.times.map(|times| times.drop);

    /// How much of latency_ms was preview, lockout or the warning of an interruption.
    locked_ms: Milliseconds = scored.times.map(|times| times.since_attempt.locked);

    /// How much of latency_ms was a pause, or the pages before a resumed trial went on.
    paused_ms: Milliseconds = scored.times.map(|times| times.since_attempt.paused);

    /// The board before the attempt: one peg letter per disk, smallest disk first. In London, each
    /// peg's balls from the bottom, with / between pegs and 0 for none.
    state_before: Text = scored.before;

    /// The board after the attempt.
    state_after: Text = scored.attempt.state;

    /// Fewest moves from state_before to the goal.
    distance_before: Integer = scored.distance_before;

    /// Fewest moves from state_after to the goal.
    distance_after: Integer = scored.distance_after;

    /// Legal moves: whether the distance to the goal fell, stayed or rose.
    progress: Category(Progress::VARIANTS) = Cell::word(scored.if_legal(scored.progress()));

    /// Legal moves: state_after has been seen before in this trial.
    revisit: Flag = scored.if_legal(scored.revisit);

    /// Legal moves: it reverses the previous legal move.
    undo: Flag = scored.if_legal(scored.undo);

    /// Legal moves: an optimal move that takes a disk off its goal peg, or a ball off its goal peg at
    /// its goal height.
    goal_conflict: Flag = scored.if_legal(scored.is_goal_conflict());

    /// How many nested subgoals the recursive strategy sets in state_before until it reaches a disk
    /// that can move. 0 if the largest misplaced disk can go straight to its goal. Empty but for Hanoi on
    /// three pegs.
    subgoal_depth if HanoiOnThreePegs: Integer = scored.problem.subgoal_depth(scored.before);

    /// A hint was showing.
    hinted if Hints: Flag = scored.hinted;

    /// What this attempt earned, with any subgoal or solution that it reached. What hints and
    /// requests for feedback cost is only in trials.csv.
    points if Points: Integer = scored.points;

    /// Legal moves: the participant was told whether this one brought the goal closer. A move that
    /// ends its trial gets no feedback.
    feedback_shown if MoveFeedback: Flag = scored.feedback_shown;

    /// Legal moves: this one reached the subgoal for the first time.
    subgoal_reached if Subgoal: Flag = scored.reaches_subgoal;

    /// Resets since the previous attempt. After one, state_before is the start.
    resets if Reset: Integer = scored.requests.resets;

    /// Looks at the goal since the previous attempt.
    goal_looks if GoalOnRequest: Integer = scored.requests.goal_looks;

    /// How much of latency_ms those looks took.
    goal_look_ms if GoalOnRequest: Milliseconds = scored.requests.goal_look_time;

    /// How much of latency_ms was an interruption.
    interrupted_ms if Interruption: Milliseconds = scored.interrupted;

    /// The resumption lag: from the frame that showed the board again after an interruption, to the
    /// next pick-up or press on a covered disk. Empty if a pause or a resume came between, or a stall
    /// may have made it wrong by more than a tenth.
    resumption_ms if Interruption: Milliseconds = scored.resumption();

    /// What timed the frame from which resumption_ms counts, as onset_source does in trials.csv.
    resumption_source if Interruption: Category(OnsetSource::VARIANTS) =
        Cell::word(scored.resumption().and(scored.return_source));

    /// Drags: the length of the pointer's path from the press to the release, in the monitor's pixels.
    /// Empty for a move by clicks, taps or keys, and for a drag that was cut short.
    path_length_px if Tracing: Number = scored.path.map(|path| path.length);

    /// Drags: the path's greatest distance from the straight line through the press and the release.
    path_deviation_px if Tracing: Number = scored.path.map(|path| path.deviation);

    /// Drags: how often the path turned from leftwards to rightwards or back, by as little as one pixel.
    /// These are the x-flips of mouse tracking.
    direction_changes if Tracing: Integer = scored.path.map(|path| path.direction_changes);

    /// How the attempt was ended. A mouse press that lifts nothing is a click wherever clicks are
    /// allowed.
    input: Category(Method::VARIANTS) = Cell::word(scored.attempt.method);

    /// Legal moves and violations: latency_ms is under 100, which is implausibly short.
    too_fast: Flag = scored.is_too_fast();

    /// The program stalled at the onset, or at an input or a deadline from the previous legal move on,
    /// so this row's times may be wrong. Empty in simulated and imported sessions, and in data
    /// format 1.
    maybe_late: Flag = is_late(scored.lateness);

    /// The most by which that stall can have made a time late. 0 if there was none.
    late_ms: Milliseconds = scored.lateness;

    /// What timed the pick-up: the window's thread; a thread that waits on X11, Wayland or Windows;
    /// the millisecond clock of the X server or the compositor; or the stamp of a browser or of macOS on
    /// the event.
    pickup_stamp: Category(StampSource::VARIANTS) = Cell::word(scored.pickup_source);

    /// What timed the attempt's end. Empty if no input ended it.
    drop_stamp: Category(StampSource::VARIANTS) = Cell::word(scored.attempt.source);

    /// The attempt's end on the session's clock: its time_ms in events.csv.
    session_ms: Milliseconds = scored.times.map(|times| times.session);

    /// Wall time of the attempt's end.
    timestamp: Timestamp = scored.times.and_then(|times| times.timestamp);
};
