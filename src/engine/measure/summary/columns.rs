//! The columns of summary.csv.

use strum::VariantNames;

use crate::base::time::Micros;
use crate::engine::measure::column::{Column, columns};
use crate::engine::measure::{Cell, ColumnInfo, ColumnType, ProbeOutcome, Scores, TrialScore};
use crate::engine::session::event::{Delivery, Device, DisplayServer, Origin, Status};

/// The columns that say whose row it is. They begin each row of every table.
pub const WHO: &[Column<Scores>] = columns! { session =>
    /// The participant's ID. Read it as text, to keep leading zeros.
    participant_id: Text = session.header.participant_id.as_str();

    /// Which of the participant's sessions this is, from 1.
    visit: Integer = session.header.visit;

    /// The participant's group. Empty in a study without groups. An export gives a renamed group the
    /// name that it had in the latest session.
    group: Text = session.header.group.as_str();
};

/// The columns that say more about a row's session. They are the program's last in every table.
pub const SESSION: &[Column<Scores>] = columns! { session =>
    /// The visit was run more than once, and another session stands for it. Leave such rows out, as
    /// the report and the wide table do. Only an export has such rows.
    superseded: Flag = session.is_superseded;

    /// Where the data came from.
    origin: Category(Origin::VARIANTS) = Cell::word(Some(session.header.origin));

    /// The study's name.
    study: Text = session.header.study.as_str();

    /// The session's UUID.
    session_id: Text = session.session_id.as_str();
};

/// The other columns of summary.csv: the main scores, the times, the scores of features, and then
/// how the session went and what it ran on.
pub const COLUMNS: &[Column<Scores>] = columns! { session =>
    /// Whether the session ran to its end.
    status: Category(Status::VARIANTS) = Cell::word(Some(session.status()));

    /// Scored trials: those in play mode, not practice, and not interrupted, unfinished or skipped.
    /// The scores below use only these.
    trials: Integer = session.scored().count();

    /// Problems presented. Tries at one problem count once, and each repetition counts anew.
    problems: Integer = session.totals().problems;

    /// Problems solved on any try.
    problems_solved: Integer = session.if_scored(session.totals().solved);

    /// Problems with optimal 1 on any try.
    problems_optimal: Integer = session.if_scored(session.totals().optimal);

    /// The share of the problems that were solved in the fewest moves, from 0 to 1. It leaves out a
    /// problem whose only scored trial has resumed 1.
    optimal_share: Number = session.totals().optimal_share();

    /// Legal moves.
    moves: Integer = session.moves();

    /// The sum of excess_moves over solved trials.
    excess_moves: Integer = session.excess_moves();

    /// Over the trials with excess_moves, the sum of moves divided by the sum of minimum_moves.
    moves_over_minimum: Number = session.moves_over_minimum();

    /// Attempts that broke a rule. Empty if that is not known of every trial.
    violations: Integer = session.violations();

    /// violations divided by trials.
    violations_per_trial: Number = session.violations_per_trial();

    /// The median of free_first_move_ms: the usual planning time, which one long pause does not move.
    median_free_first_move_ms: Milliseconds = Micros::median(session.scored().filter_map(TrialScore::free_first_move));

    /// The median of free_latency_ms over all moves: the usual time per move.
    median_latency_ms: Milliseconds = Micros::median(session.scored().flat_map(TrialScore::free_latencies));

    /// The mean of free_first_move_ms.
    mean_free_first_move_ms: Milliseconds = session.mean_time(TrialScore::free_first_move);

    /// The mean of first_move_ms. It leaves out a trial where resumed is 1, a resume came before the
    /// first move, or a stall may have made the time wrong by more than a tenth.
    mean_first_move_ms: Milliseconds = session.mean_time(TrialScore::planning_time);

    /// The mean of free_latency_ms over all moves.
    time_per_move_ms: Milliseconds = session.time_per_move();

    /// The mean of free_think_ms over all moves: the ordinary latency to set against mean_resumption_ms.
    mean_free_think_ms: Milliseconds = session.mean_free_think_time();

    /// The same mean over follow trials that are not practice and ran their course: the motor
    /// baseline.
    motor_time_per_move_ms if Following: Milliseconds = session.motor_time_per_move();

    /// Thinking time per move: time_per_move_ms less motor_time_per_move_ms. It can be negative.
    net_thinking_ms if Following: Milliseconds = session.net_thinking();

    /// mean_free_first_move_ms less the same mean over the follow trials. Neither has a preview in it.
    net_first_move_ms if Following: Milliseconds = session.net_first_move();

    /// Hints shown.
    hints if Hints: Integer = session.hints();

    /// The running total at the end: the points of every trial that is not practice, interrupted or
    /// skipped. Unlike other scores, it has those of unfinished trials.
    points if Points: Integer = session.points();

    /// Scored trials in which an interruption came. Empty if none was set.
    interruptions if Interruption: Integer = session.interruptions();

    /// The mean of resumption_ms in trials.csv.
    mean_resumption_ms if Interruption: Milliseconds = session.mean_time(TrialScore::resumption);

    /// mean_resumption_ms less mean_free_think_ms. It can be negative.
    resumption_cost_ms if Interruption: Milliseconds = session.resumption_cost();

    /// Probes that were answered within their window.
    probe_hits if SecondTask: Integer = session.probes_with(ProbeOutcome::Hit);

    /// Probes whose whole window passed with no press.
    probe_misses if SecondTask: Integer = session.probes_with(ProbeOutcome::Miss);

    /// Presses of the probe's key outside any window.
    probe_false_alarms if SecondTask: Integer = session.probes_with(ProbeOutcome::FalseAlarm);

    /// The share of hits among the signals with whole_window in probes.csv.
    probe_hit_rate if SecondTask: Number = session.probe_hit_rate();

    /// The mean latency_ms of the hits among those, without any that a stall may have made wrong by
    /// more than a tenth.
    mean_probe_latency_ms if SecondTask: Milliseconds = session.mean_probe_latency();

    /// Scored counting trials: those that are not practice, and ran their course. Each try is one.
    count_trials if Counting: Integer = session.count_trials();

    /// The share of those with count_correct. A study has a column count_accuracy_N too, for each
    /// minimum N of its counting trials.
    count_accuracy if Counting: Number = session.count_accuracy();

    /// The mean of their count_ms, right or wrong. It leaves out trials as mean_first_move_ms does.
    mean_count_ms if Counting: Milliseconds = session.mean_count_time();

    /// Quizzes that were still wrong at their last try. Empty if none was finished.
    quizzes_failed if Quiz: Integer = session.quizzes_failed();

    /// Wall time of the session's start.
    timestamp: Timestamp = session.started;

    /// The whole session with its pauses, but without time asleep or before a resume.
    duration_ms: Milliseconds = (!session.is_imported()).then_some(session.length);

    /// The session has been excluded. Only an export with --include-excluded has such rows.
    excluded: Flag = session.exclusion.is_some();

    /// Why it was excluded.
    exclusion_reason: Text = session.exclusion.as_deref();

    /// The experimenter's notes, written during the session or afterwards, with | between them.
    notes: Text = (!session.notes.is_empty()).then(|| session.notes.join(" | "));

    /// Who ran the session, if that was given.
    experimenter: Text = session.header.experimenter.as_deref();

    /// Trials that the experimenter skipped, or broke off to repeat them or to skip their block.
    /// They are in no score. It includes practice, and trials that were skipped before they began.
    skipped_trials: Integer = session.skipped_trials();

    /// Scored trials with resumed 1. They cannot count in problems_optimal, which optimal_share
    /// allows for.
    repeated_trials: Integer = session.scored().filter(|trial| trial.is_second_showing()).count();

    /// The session was started in the knowledge that the participant had one for this visit. Empty
    /// before data format 3.
    repeats_visit: Flag = (session.header.format >= 3).then_some(session.header.repeats.is_some());

    /// How often the session was resumed. In a browser, each reload of the page is a resume.
    resumes: Integer = session.resumes;

    /// How often the computer went to sleep.
    suspends: Integer = session.suspends;

    /// How often the session was paused.
    pauses: Integer = session.pauses;

    /// How often another window took the keyboard during any trial.
    focus_losses: Integer = session.focus_losses();

    /// Attempts flagged too_fast, in any trial but demos.
    too_fast: Integer = session.too_fast();

    /// Times that a stall may have made late. The rows that rest on them have maybe_late.
    late_times: Integer = session.late_times.count();

    /// Faults of storage, of the sound output or of a marker device. Each is described in events.csv.
    faults: Integer = session.faults.len();

    /// How often the window did not run for more than 50 ms.
    stalls: Integer = session.timing.map(|timing| timing.stalls);

    /// The longest of those delays.
    longest_stall_ms: Milliseconds = session.timing.and_then(|timing| timing.longest_stall_ms);

    /// The median time that a frame took to draw. After a resume, the worst sitting's.
    frame_median_ms: Milliseconds = session.timing.and_then(|timing| timing.frame_median_ms);

    /// The longest time that a frame took to draw.
    frame_max_ms: Milliseconds = session.timing.and_then(|timing| timing.frame_max_ms);

    /// How the session was started: in the program's window, or in a browser through `hanoi serve`,
    /// JATOS or a single page. Empty for an import or a simulation.
    delivery: Category(Delivery::VARIANTS) = Cell::word(session.header.delivered_by());

    /// The computer that started the session: a name that is drawn once for each installation, that
    /// of a packaged station, or one given with --station. Empty for an import, for JATOS and a single
    /// page, and before data format 3.
    station: Text = session.header.station.as_deref();

    /// The operating system and its version. This and the next four are the last sitting's.
    operating_system: Text = session.apparatus.computer.system.as_deref();

    /// What put the window on the screen.
    display_server: Category(DisplayServer::VARIANTS) = Cell::word(session.apparatus.computer.display_server);

    /// The monitor's refresh rate in hertz. Empty if the system does not tell it, or it is not clear
    /// which monitor was used.
    refresh_hz: Number = session.apparatus.computer.monitor.refresh_hz.map(Cell::Number);

    /// The width of the monitor's picture in millimetres, as the monitor reports it.
    monitor_width_mm: Integer = session.apparatus.computer.monitor.monitor_width_mm;

    /// Its height in millimetres.
    monitor_height_mm: Integer = session.apparatus.computer.monitor.monitor_height_mm;

    /// The browser and its major version, as it names itself. This and the next two are the last
    /// sitting's.
    browser: Text = session.apparatus.browser().map(|browser| browser.name.as_str());

    /// The kind of device that the browser ran on.
    device: Category(Device::VARIANTS) = Cell::word(session.apparatus.computer.device());

    /// The smallest difference between two readings of the browser's clock.
    clock_step_ms: Milliseconds = session.apparatus.browser().map(|browser| browser.clock_step_ms);

    /// The seed that, with participant_id and visit as they were first recorded, gave this session's orders.
    seed: Text = session.seed.map(|seed| seed.to_string());

    /// A hash of the text of the session file, and of the files that it names. It differs between versions of a
    /// study.
    session_file_sha256: Text = session.header.session_file_sha256.as_deref();

    /// The version of Hanoi Lab that started the session.
    program_version: Text = session.header.program.as_str();
};

/// The column for the accuracy of the counting trials that have this minimum.
pub fn count_accuracy_column(minimum: u32) -> ColumnInfo {
    ColumnInfo {
        name: format!("count_accuracy_{minimum}").into(),
        kind: ColumnType::Number,
        definition: format!("count_accuracy where minimum_moves is {minimum}.").into(),
        options: vec![],
    }
}
