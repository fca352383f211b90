//! The columns of trials.csv.

use strum::VariantNames;

use super::TrialScore;
use crate::base::time::Micros;
use crate::engine::measure::Cell;
use crate::engine::measure::column::{Column, columns};
use crate::engine::measure::late::is_late;
use crate::engine::measure::probes::ProbeOutcome;
use crate::engine::plan::{Mode, Skin, TimeRange};
use crate::engine::session::event::{OnsetSource, Outcome, Reason};
use crate::engine::tower::Puzzle;

/// The columns that say which trial a row is from. They are in trials.csv, moves.csv and
/// probes.csv.
pub const WHICH: &[Column<TrialScore>] = columns! { score =>
    /// The block's name.
    block: Text = score.shown().block.as_str();

    /// The block is practice, and so left out of the session's scores.
    practice: Flag = score.shown().practice;

    /// The trial's number, from 1, unique in the session.
    trial: Integer = score.shown().number;

    /// The trial's name in the session file, else START_GOAL.
    problem: Text = score.shown().name.as_str();
};

/// The columns that say more about a row's trial. They are near the end of the same tables.
pub const CONTEXT: &[Column<TrialScore>] = columns! { score =>
    /// The participant solved the problem, stepped through its solution, followed cued moves, or said
    /// how many moves it needs.
    mode: Category(Mode::VARIANTS) = Cell::word(Some(score.shown().settings.mode));

    /// The number of disks or balls.
    disks: Integer = score.problem().pieces();

    /// Which pass through the block this is, from 1.
    repetition: Integer = score.shown().repetition;

    /// Which try at the problem this is, from 1. A demo after a failure keeps the failed try's
    /// number.
    try_number: Integer = score.shown().try_number;

    /// The problem starts over, because the experimenter had it repeated or, before data format 3,
    /// the session was cut during it. The participant has seen it, so the trial has no optimal,
    /// excess_moves or planning time.
    resumed: Flag = score.shown().resumed;
};

/// The other columns of trials.csv: the problem, its outcome, its times, and then the rest.
pub const COLUMNS: &[Column<TrialScore>] = columns! { score =>
    /// The first board: one peg letter per disk, smallest disk first. In London, each peg's balls
    /// from the bottom, with / between pegs and 0 for none.
    start: Text = score.problem().start();

    /// The board to reach.
    goal: Text = score.problem().goal();

    /// Fewest moves from start to goal.
    minimum_moves: Integer = score.problem().minimum();

    /// How the trial ended. stopped: the experimenter ended it as not solved, or an imported trial
    /// stops short and another follows. It is a failure.
    /// interrupted: the session was cut, and has not gone on with it. unfinished: the block's time or the
    /// imported rows ran out. skipped: the experimenter broke it off. Those three are not failures
    /// and enter no score. answered: a count was given, right or wrong.
    outcome: Category(Outcome::VARIANTS) = Cell::word(score.trial.outcome);

    /// The goal was reached. Empty for demo, follow, count, interrupted, unfinished and skipped trials.
    solved: Flag = score.trial.solved();

    /// Solved with moves equal to minimum_moves, whatever the violations or hints. Empty where
    /// solved is, and where resumed is 1.
    optimal: Flag = score.trial.optimal();

    /// Legal moves.
    moves: Integer = score.trial.moves;

    /// Solved trials: moves less minimum_moves. Empty where resumed is 1.
    excess_moves: Integer = score.trial.excess_moves();

    /// Attempts that broke a rule. This and each kind are empty for an import that has only boards,
    /// as PEBL's logs do.
    violations: Integer = score.violations();

    /// Counting trials: the number of moves that was answered.
    count_answer if Counting: Integer = score.trial.count;

    /// Counting trials that ran their course: that answer is minimum_moves. It is 0 if the time ran
    /// out or the trial was given up.
    count_correct if Counting: Flag = score.count_correct();

    /// All that the trial earned, less the cost of hints and requests.
    points if Points: Integer = score.points();

    /// first_move_ms less the preview. Compare planning time by this wherever previews differ. Empty
    /// where resumed is 1, a resume came first, or a stall may have made it wrong by more than a tenth.
    free_first_move_ms: Milliseconds = score.free_first_move();

    /// From onset to the first pick-up or press on a covered disk. It includes the preview, and no
    /// pause. Empty in a demo, where nothing is picked up.
    first_move_ms: Milliseconds = score.first_move();

    /// From the first pick-up to the end, without locked time, pauses or an interruption.
    /// free_first_move_ms is the planning time to set against it. Empty if a stall may have made it wrong
    /// by more than a tenth.
    execution_ms: Milliseconds = score.execution();

    /// The median of the trial's free_latency_ms.
    median_latency_ms: Milliseconds = score.median_latency();

    /// From onset to the end. It includes the preview, and no pause or interruption. Empty where an
    /// import does not say when its time ran out or it was given up or stopped.
    duration_ms: Milliseconds = score.duration();

    /// From onset until that answer was submitted. It includes the preview, and no pause.
    count_ms if Counting: Milliseconds = score.time_to_count();

    /// free_first_move_ms divided by the sum of that and execution_ms. A preview is in neither.
    planning_share: Number = score.planning_share();

    /// How long the board was shown locked at the start.
    preview_ms: Milliseconds = score.preview();

    /// How long the trial was paused, with the pages before it went on after a resume.
    paused_ms: Milliseconds = score.if_timed(score.end.paused);

    /// The trial met its `pass` setting, or its count was right. Tries and stopping rules go by this.
    /// Empty where solved and count_correct both are.
    passed: Flag = score.trial.passed();

    /// minimum_moves divided by moves. Empty where excess_moves is.
    efficiency: Number = score.efficiency();

    /// Play trials: the share of legal moves that lowered the distance. Empty where resumed is 1.
    optimal_move_share: Number = score.optimal_move_share();

    /// The move_number of the first legal move off every optimal path. Empty if there is none.
    first_departure: Integer = score.first_departure();

    /// Fewest moves from the last board to the goal.
    final_distance: Integer = score.trial.distance;

    /// Drops on a smaller disk. Empty in London.
    violations_larger_on_smaller if Hanoi: Integer = score.drops_on_smaller();

    /// London: drops on a peg that was full.
    violations_peg_full if London: Integer = score.drops_on_full_peg();

    /// Presses on a disk or a ball that lay under another, or on plates beside a smaller one.
    violations_covered_disk: Integer = score.count(Reason::CoveredDisk);

    /// Attempts that came to nothing.
    cancelled: Integer = score.cancelled();

    /// Hints shown.
    hints if Hints: Integer = score.trial.hints;

    /// Legal moves that got feedback.
    feedback_shown if MoveFeedback: Integer = score.moves_with_feedback();

    /// How often feedback was given on request.
    feedback_requests if FeedbackOnRequest: Integer = score.feedback_requests();

    /// The board that was shown as a subgoal.
    subgoal if Subgoal: Text = score.trial.subgoal;

    /// The subgoal was reached.
    subgoal_reached if Subgoal: Flag = score.subgoal_reached();

    /// How often the board was put back to the start.
    resets if Reset: Integer = score.requests().resets;

    /// How often the goal was asked for.
    goal_looks if GoalOnRequest: Integer = score.requests().goal_looks;

    /// How long those looks took in all, without pauses.
    goal_look_ms if GoalOnRequest: Milliseconds = score.requests().goal_look_time;

    /// The legal move that an interruption was set or drawn to follow. Empty with interrupt.every.
    interruption_move if Interruption: Integer = score.shown().interruption_move();

    /// From the trial's onset until its first interruption began, as pickup_ms counts. Empty if the trial
    /// ended first.
    interruption_onset_ms if Interruption: Milliseconds = score.interruption_onset();

    /// How long interruptions hid the board in all, without pauses.
    interrupted_ms if Interruption: Milliseconds = score.time_interrupted();

    /// The resumption lag, as in moves.csv, or its mean if the trial has several.
    resumption_ms if Interruption: Milliseconds = score.resumption();

    /// Probes that were answered within their window.
    probe_hits if SecondTask: Integer = score.probes_with(ProbeOutcome::Hit);

    /// Probes whose whole window passed with no press.
    probe_misses if SecondTask: Integer = score.probes_with(ProbeOutcome::Miss);

    /// Presses of the probe's key outside any window.
    probe_false_alarms if SecondTask: Integer = score.probes_with(ProbeOutcome::FalseAlarm);

    /// The Tower of Hanoi or of London.
    puzzle: Category(Puzzle::VARIANTS) = Cell::word(Some(score.problem().rules().puzzle()));

    /// The number of pegs.
    pegs: Integer = score.problem().rules().peg_count().get();

    /// London: how many balls each peg holds, from the left, with spaces between.
    capacities if London: Text = score.problem().rules().capacities().map(|each| each.to_string());

    /// How the board was drawn. disks is the usual way, with balls in London. Empty for imported
    /// trials.
    skin: Category(Skin::VARIANTS) = Cell::word(score.skin());

    /// How many different solutions have minimum_moves.
    shortest_paths: Integer = score.structure().shortest_paths;

    /// The fewest moves with goal_conflict that any of those has: how often a piece must leave its
    /// goal. It describes the problem, and not what the participant did.
    minimum_goal_conflicts: Integer = score.structure().goal_conflicts;

    /// The share of adults who are expected to solve the problem in the fewest moves with no time
    /// limit, from 0 to 1. It comes from a model of people's moves, and not from this session. Empty
    /// except for three balls on pegs of 3, 2 and 1.
    predicted_optimal if London: Number = score.problem().predicted_optimal();

    /// The block's place in the session as it was run, from 1. Practice and blocks with no trials
    /// count too.
    block_position: Integer = score.block_position;

    /// The length that was set or drawn for the fixation cross before the trial. Empty if none.
    fixation_ms if Fixation: Milliseconds = if_any(score.shown().settings.fixation);

    /// The length that was set or drawn for the blank screen after the trial. Empty if none.
    blank_ms if Blank: Milliseconds = if_any(score.shown().settings.blank);

    /// The length that was set or drawn for the result. Empty if it waited for the participant.
    advance_ms if Advance: Milliseconds = score.shown().settings.advance.map(|drawn| drawn.length());

    /// How often another window took the keyboard during the trial.
    focus_losses: Integer = score.focus_losses;

    /// How long the browser's tab was hidden. That pauses the trial, so it is part of paused_ms. The
    /// time for which a tab was closed is only in events.csv, as the gap_ms of a resume.
    hidden_ms: Milliseconds = score.if_timed(score.hidden);

    /// How often the trial went on from its board as it stood, after the session had been cut.
    resumes: Integer = score.resumes;

    /// The program stalled at the onset, at an input, at a deadline, or at the pulse that
    /// scan_onset_ms counts from. A time-out may then have come after a move that was in time. Empty
    /// as in moves.csv.
    maybe_late: Flag = is_late(score.lateness);

    /// The onset on the session's clock: its time_ms in events.csv.
    onset_ms: Milliseconds = score.if_timed(score.trial.onset);

    /// What timed the onset. wayland_presentation, x11_present and windows_dwm are the system's report
    /// of when the frame reached the screen. window is when the display server took the frame, and
    /// browser is when the page had laid it out, which are both earlier. Empty in simulated and
    /// imported sessions. It is also empty before data format 3, where it would be window.
    onset_source: Category(OnsetSource::VARIANTS) = Cell::word(score.onset_source);

    /// The onset, from the latest scanner pulse that started a block. Add pickup_ms or drop_ms for
    /// a move's time in the scan. Empty where resumes is not 0.
    scan_onset_ms if Scanner: Milliseconds = score.scan_onset();

    /// Wall time of the onset: the frame that first showed the board.
    timestamp: Timestamp = score.timestamp;
};

fn if_any(drawn: TimeRange) -> Option<Micros> {
    (drawn != TimeRange::ZERO).then_some(drawn.length())
}
