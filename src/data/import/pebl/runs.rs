//! Divides PEBL's logs into runs, and says which session each run belongs to.
//!
//! PEBL appends to a log when an ID is used again. A run that follows a finished one is the next
//! visit, and one that follows a quit one is the same visit, started over.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::log::LoggedTrial;
use crate::base::time::Micros;
use crate::data::import::fault::{Cause, Fault};
use crate::data::import::messages::Messages;
use crate::data::import::record::Action;
use crate::engine::tower::{Problem, Puzzle, Rules, State};

/// The trials from one start of PEBL's task until its end. A run has at least one trial.
pub struct Run {
    pub file: PathBuf,
    pub trials: Vec<LoggedTrial>,
    pub rules: Rules,
    /// The run's last trial was solved or failed, and not cut off.
    pub has_last_ended: bool,
    pub was_quit: bool,
}

/// A run is taken to have been quit if the runs of some greater length are at least this many times
/// as common as those of its own length.
const MORE_COMMON: usize = 3;

/// Divides one participant's trials into runs. The trials must be in the order of their log.
pub fn split(trials: Vec<LoggedTrial>) -> Vec<Vec<LoggedTrial>> {
    let mut runs: Vec<Vec<LoggedTrial>> = Vec::new();
    for trial in trials {
        let goes_on =
            |run: &&mut Vec<_>| run.last().is_some_and(|last| !trial.begins_run_after(last));
        match runs.last_mut().filter(goes_on) {
            Some(run) => run.push(trial),
            None => runs.push(vec![trial]),
        }
    }
    runs
}

/// Leaves out runs that are copies of others, and decides which session each remaining run belongs
/// to.
pub fn assign(mut runs: Vec<Run>, messages: &mut Messages) -> Vec<Run> {
    // A run that is in two logs is kept from the longer log, because other runs may follow it there.
    let mut rows_in = HashMap::<PathBuf, usize>::new();
    for run in &runs {
        *rows_in.entry(run.file.clone()).or_default() += run.trials.len() + run.steps().count();
    }
    runs.sort_by_key(|run| Reverse(rows_in[&run.file]));
    let mut by_task = BTreeMap::<(String, Puzzle), Vec<Run>>::new();
    for run in runs {
        let key = (
            run.trials[0].session_key.participant.clone(),
            run.rules.puzzle(),
        );
        let own = by_task.entry(key).or_default();
        match own.iter().find(|other| run.is_copy_of(other)) {
            Some(other) => {
                let note = format!(
                    "this log repeats a run that is also in {}. That run counts once",
                    other.file.display()
                );
                messages.note_once(&run.file, note);
            }
            None => own.push(run),
        }
    }
    let whole = WholeRuns::of(by_task.values().flatten());
    for own in by_task.values_mut() {
        mark_quit(own, &whole, messages);
        give_visits(own, messages);
        number_within_visits(own, messages);
    }
    by_task.into_values().flatten().collect()
}

/// The lengths and problems of all the import's runs, which show how long a run is if nobody quits
/// it.
struct WholeRuns {
    /// The list of problems of each run. Because the set is sorted, a list is directly followed by
    /// the longer lists that begin with it.
    problems: BTreeSet<Vec<[State; 2]>>,
    /// How many runs have each number of problems.
    lengths: BTreeMap<(Rules, usize), usize>,
}

impl WholeRuns {
    fn of<'a>(runs: impl Iterator<Item = &'a Run>) -> WholeRuns {
        let mut distinct = BTreeSet::new();
        let mut lengths = BTreeMap::new();
        for run in runs {
            let problems = run.problems();
            *lengths.entry((run.rules, problems.len())).or_default() += 1;
            distinct.insert(problems);
        }
        WholeRuns {
            problems: distinct,
            lengths,
        }
    }

    fn are_longer_than(&self, run: &Run) -> bool {
        let problems = run.problems();
        let length = problems.len();
        let as_long = self.lengths[&(run.rules, length)];
        let mut longer = self
            .lengths
            .range((run.rules, length + 1)..=(run.rules, usize::MAX));
        let next = self.problems.range(problems.clone()..).nth(1);
        next.is_some_and(|next| next.starts_with(&problems))
            || longer.any(|(_, &count)| count >= MORE_COMMON * as_long)
    }
}

/// Marks which of one participant's runs of one task were quit. A run that was quit between two
/// trials can be recognised only by comparing it with longer runs.
fn mark_quit(runs: &mut [Run], whole: &WholeRuns, messages: &mut Messages) {
    for place in 0..runs.len() {
        let run = &runs[place];
        let is_started_over = runs.get(place + 1).is_some_and(|next| {
            let is_alike = next.file == run.file && next.rules == run.rules;
            is_alike && !next.trials[0].names_visit && next.problems().len() > run.problems().len()
        });
        let is_short = is_started_over || whole.are_longer_than(run);
        if is_short && run.has_last_ended {
            let row = run.trials[0].row;
            let note = format!(
                "the run from row {row} is shorter than others, and is taken to have been quit"
            );
            messages.note(&run.file, note);
        }
        runs[place].was_quit = is_short || !run.has_last_ended;
    }
}

/// Decides which visit each of one participant's runs of one task belongs to.
fn give_visits(runs: &mut [Run], messages: &mut Messages) {
    for place in 1..runs.len() {
        let (earlier, [run, ..]) = runs.split_at_mut(place) else {
            continue;
        };
        let previous = &earlier[place - 1];
        if previous.file == run.file && !run.trials[0].names_visit {
            let visit = previous.visit() + u32::from(!previous.was_quit);
            for trial in &mut run.trials {
                trial.session_key.visit = visit;
            }
            if !previous.was_quit {
                let row = run.trials[0].row;
                let note =
                    format!("row {row} begins another run, which is stored as visit {visit}");
                messages.note(&run.file, note);
            }
        }
        let has_same_visit = |other: &&Run| other.file != run.file && other.visit() == run.visit();
        if let Some(earlier_one) = earlier.iter().find(has_same_visit) {
            let cause = Cause::SecondLog {
                participant: run.trials[0].session_key.participant.clone(),
                other: earlier_one.file.clone(),
            };
            messages.refuse(&run.file, Fault::in_row(run.trials[0].row, cause));
        }
    }
}

/// Numbers the runs within each visit. The run that counts for the visit shares its session with
/// the run of the other task. Any other run of that visit becomes a session of its own.
fn number_within_visits(runs: &mut [Run], messages: &mut Messages) {
    let mut by_visit = BTreeMap::<u32, Vec<&mut Run>>::new();
    for run in runs {
        by_visit.entry(run.visit()).or_default().push(run);
    }
    for (visit, mut runs) in by_visit {
        runs.sort_by_key(|run| {
            (
                run.was_quit,
                run.was_quit.then_some(Reverse(run.trials.len())),
            )
        });
        for (number, run) in runs.into_iter().enumerate().skip(1) {
            let row = run.trials[0].row;
            let note = format!(
                "the run from row {row} is stored as a session of its own, and another run counts \
                 as visit {visit}"
            );
            messages.note(&run.file, note);
            for trial in &mut run.trials {
                trial.session_key.run = number;
            }
        }
    }
}

impl Run {
    /// Makes a run of these trials. `has_summary` says whether a summary was found for their log.
    pub fn new(file: &Path, trials: Vec<LoggedTrial>, rules: Rules, has_summary: bool) -> Run {
        let last = &trials[trials.len() - 1];
        let excess_steps = |trial: &LoggedTrial| {
            let minimum = Problem::new(rules, trial.start, trial.goal).ok()?.minimum();
            Some(trial.steps.len() as i64 - i64::from(minimum))
        };
        // Where PEBL limits the moves, the limit is the fewest moves that solve the problem.
        let has_limit =
            trials.len() > 1 && trials.iter().all(|trial| excess_steps(trial) <= Some(0));
        let is_out_of_moves = !has_summary && has_limit && excess_steps(last) == Some(0);
        Run {
            file: file.to_owned(),
            has_last_ended: last.verdict.is_some()
                || last.reaches_goal()
                || last.was_reset
                || is_out_of_moves,
            trials,
            rules,
            was_quit: false,
        }
    }

    fn visit(&self) -> u32 {
        self.trials[0].session_key.visit
    }

    fn problems(&self) -> Vec<[State; 2]> {
        let first_tries = self.trials.iter().filter(|trial| trial.try_number == 1);
        first_tries.map(|trial| [trial.start, trial.goal]).collect()
    }

    /// Whether this run is a backup of `other`. A backup has the same moves at the same times, but
    /// may stop earlier.
    fn is_copy_of(&self, other: &Run) -> bool {
        let mut pairs = self.steps().zip(other.steps());
        let begins_alike = self.trials[0].began == other.trials[0].began;
        let is_elsewhere = self.file != other.file && self.visit() == other.visit();
        let has_no_more = self.steps().count() <= other.steps().count();
        is_elsewhere && has_no_more && begins_alike && pairs.all(|(own, others)| own == others)
    }

    fn steps(&self) -> impl Iterator<Item = (Action, Option<Micros>)> {
        let steps = self.trials.iter().flat_map(|trial| &trial.steps);
        steps.map(|step| (step.action, step.drop))
    }
}
