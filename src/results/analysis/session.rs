//! What the results need of each session. It is a small part of the session's scores, so that a
//! large study fits in memory.

use std::collections::BTreeMap;

use super::paths::{self, Path, Route};
use crate::base::time::{Micros, Timestamp};
use crate::engine::measure::{ProbeOutcome, Scores, TrialScore};
use crate::engine::plan::{Appearance, Mode, TAG_PREFIX};
use crate::engine::session::event::{Header, Origin, Outcome, Reason};
use crate::engine::session::{ProblemResult, ProblemTotals};
use crate::engine::tower::Problem;

/// One session, without its single moves.
pub struct SessionResult {
    pub header: Header,
    /// `None` for an imported or a de-identified session.
    pub started: Option<Timestamp>,
    pub trials: Vec<TrialResult>,
    pub totals: ProblemTotals,
    pub moves: Option<u32>,
    pub violations: Option<u32>,
    pub points: Option<i64>,
    /// Why the session is not complete, as a clause. `None` if it is complete.
    pub why_incomplete: Option<&'static str>,
    pub exclusion: Option<String>,
    pub is_superseded: bool,
    /// The names of the blocks that were ended by a stopping rule or by their time limit.
    pub stopped_blocks: Vec<String>,
    /// The answer in each column that the study adds to the summary.
    pub answers: BTreeMap<String, String>,
    pub typical_paths: BTreeMap<Route, Path>,
}

/// One trial, without its single moves. The measures are those of trials.csv.
pub struct TrialResult {
    pub number: u32,
    pub block: String,
    pub is_practice: bool,
    pub mode: Mode,
    pub name: String,
    pub problem: Problem,
    /// The trial's appearance, if that gives London's balls colours or letters of the study's own.
    pub own_balls: Option<Box<Appearance>>,
    pub minimum: u32,
    pub predicted_optimal: Option<f64>,
    pub try_number: u32,
    pub is_second_showing: bool,
    /// Each tag's name and level.
    pub tags: Vec<(String, String)>,
    pub answers: BTreeMap<String, String>,
    pub outcome: Option<Outcome>,
    pub is_scored: bool,
    /// Whether this is a counting trial that enters the scores of counting.
    pub is_scored_count: bool,
    pub is_timed: bool,
    pub solved: Option<bool>,
    pub optimal: Option<bool>,
    /// What came of all tries at the problem. Only the first scored try has this.
    pub problem_result: Option<ProblemResult>,
    pub moves: u32,
    pub excess_moves: Option<u32>,
    pub optimal_move_share: Option<f64>,
    pub violations: Option<u32>,
    pub drops_on_smaller: Option<usize>,
    pub drops_on_full_peg: Option<usize>,
    pub presses_on_covered: Option<usize>,
    pub duration: Option<Micros>,
    pub free_first_move: Option<Micros>,
    pub free_latencies: Box<[Micros]>,
    pub free_think_times: Box<[Micros]>,
    pub points: Option<i64>,
    pub is_interruptible: bool,
    pub resumption: Option<Micros>,
    /// Whether each probe that had its whole window was hit.
    pub probe_hits: Box<[bool]>,
    pub probe_latencies: Box<[Micros]>,
    /// `None` in a trial that has no second task.
    pub false_alarms: Option<usize>,
    pub count: Option<u32>,
    pub count_correct: Option<bool>,
    pub count_time: Option<Micros>,
}

impl SessionResult {
    pub fn of(scores: &Scores) -> SessionResult {
        let tally = scores.tally();
        let results = BTreeMap::from_iter(
            tally
                .results()
                .map(|result| (result.first_scored_trial, result)),
        );
        let trial = |score: &TrialScore| {
            TrialResult::of(score, results.get(&score.shown().number).copied())
        };
        SessionResult {
            header: scores.header.clone(),
            started: scores.started,
            trials: scores.trials.iter().map(trial).collect(),
            totals: tally.totals(),
            moves: scores.moves(),
            violations: scores.violations(),
            points: scores.points(),
            why_incomplete: why_incomplete(scores),
            exclusion: scores.exclusion.clone(),
            is_superseded: scores.is_superseded,
            stopped_blocks: scores.stopped_blocks.clone(),
            answers: scores.study_values.clone(),
            typical_paths: paths::of_session(scores),
        }
    }

    pub fn is_imported(&self) -> bool {
        self.header.origin == Origin::Imported
    }

    /// Whether the session stopped before its end.
    pub fn is_cut_short(&self) -> bool {
        self.why_incomplete.is_some()
    }

    pub fn scored(&self) -> impl Iterator<Item = &TrialResult> {
        self.trials.iter().filter(|trial| trial.is_scored)
    }

    pub fn scored_counts(&self) -> impl Iterator<Item = &TrialResult> {
        self.trials.iter().filter(|trial| trial.is_scored_count)
    }
}

/// Says why a session is not complete. An import's log always has an end, so there only an unfinished
/// trial shows that the session stopped early.
fn why_incomplete(scores: &Scores) -> Option<&'static str> {
    let is_unfinished = |score: &TrialScore| score.trial.outcome == Some(Outcome::Unfinished);
    let has_stopped_early = scores.is_imported() && scores.trials.iter().any(is_unfinished);
    let of_import = has_stopped_early.then_some("a trial was left unfinished");
    scores.why_incomplete().or(of_import)
}

impl TrialResult {
    fn of(score: &TrialScore, problem_result: Option<ProblemResult>) -> TrialResult {
        let shown = score.shown();
        let is_answer = |(column, _): &(String, String)| !column.starts_with(TAG_PREFIX);
        TrialResult {
            number: shown.number,
            block: shown.block.clone(),
            is_practice: shown.practice,
            mode: shown.settings.mode,
            name: shown.name.clone(),
            problem: shown.problem,
            own_balls: (shown.settings.appearance.as_ref())
                .filter(|own| !own.ball_colours.is_empty() || own.ball_letters.is_some())
                .map(|own| Box::new(own.clone())),
            minimum: shown.problem.minimum(),
            predicted_optimal: shown.problem.predicted_optimal(),
            try_number: shown.try_number,
            is_second_showing: score.is_second_showing(),
            tags: shown.settings.tags.clone().into_iter().collect(),
            answers: score
                .study_values
                .clone()
                .into_iter()
                .filter(is_answer)
                .collect(),
            outcome: score.trial.outcome,
            is_scored: score.is_scored(),
            is_scored_count: score.is_scored_count(),
            is_timed: shown.timed,
            solved: score.trial.solved(),
            optimal: score.trial.optimal(),
            problem_result,
            moves: score.trial.moves,
            excess_moves: score.trial.excess_moves(),
            optimal_move_share: score.optimal_move_share(),
            violations: score.violations(),
            drops_on_smaller: score.drops_on_smaller(),
            drops_on_full_peg: score.drops_on_full_peg(),
            presses_on_covered: score.count(Reason::CoveredDisk),
            duration: score.duration(),
            free_first_move: score.free_first_move(),
            free_latencies: score.free_latencies().collect(),
            free_think_times: score.free_think_times().collect(),
            points: score.points(),
            is_interruptible: shown.settings.interrupt.is_some(),
            resumption: score.resumption(),
            probe_hits: score.whole_probes().map(|probe| probe.is_hit()).collect(),
            probe_latencies: score.probe_latencies().collect(),
            false_alarms: score.probes_with(ProbeOutcome::FalseAlarm),
            count: score.trial.count,
            count_correct: score.count_correct(),
            count_time: score.count_time(),
        }
    }

    /// Whether the trial was meant to be scored, even if it was then skipped or left unfinished.
    pub fn is_a_test(&self) -> bool {
        !self.is_practice && self.mode.is_a_test()
    }
}
