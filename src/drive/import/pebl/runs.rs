//! Divides PEBL's logs into runs, and says which session each run belongs to.
//!
//! PEBL appends to a log when an ID is used again. A run that follows a finished one is the next
//! visit, and one that follows a quit one is the same visit, started over.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::log::LoggedTrial;
use crate::drive::import::fault::{Cause, Fault};
use crate::drive::import::findings::Findings;
use crate::drive::import::record::Action;
use crate::time::Micros;
use crate::tower::{Puzzle, State};

/// The trials from one start of PEBL's task until it ended. There is at least one.
pub struct Run {
    pub file: PathBuf,
    pub trials: Vec<LoggedTrial>,
    pub was_quit: bool,
}

/// `trials` are one participant's, in the order of their log.
pub fn split(file: &Path, trials: Vec<LoggedTrial>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for trial in trials {
        match runs
            .last_mut()
            .filter(|run| !trial.begins_run_after(run.last()))
        {
            Some(run) => run.trials.push(trial),
            None => runs.push(Run {
                file: file.to_owned(),
                trials: vec![trial],
                was_quit: false,
            }),
        }
    }
    runs
}

/// Leaves out the copies of runs, and gives the trials of the others their sessions.
pub fn assign(mut runs: Vec<Run>, findings: &mut Findings) -> Vec<Run> {
    mark_quit(&mut runs);
    let mut by_task = BTreeMap::<(String, Puzzle), Vec<Run>>::new();
    for run in runs {
        let first = &run.trials[0];
        let key = (first.whose.participant.clone(), first.start.puzzle());
        let own = by_task.entry(key).or_default();
        match own.iter_mut().find(|other| run.is_copy_of(other)) {
            Some(other) => {
                let note = format!(
                    "this has a copy of a run in {}, which counts once",
                    other.file.display()
                );
                findings.note_once(&run.file, note);
                if run.rank_as_copy() > other.rank_as_copy() {
                    *other = run;
                }
            }
            None => own.push(run),
        }
    }
    for own in by_task.values_mut() {
        give_visits(own, findings);
        number_within_visits(own, findings);
    }
    by_task.into_values().flatten().collect()
}

/// A run that was quit between two trials shows only beside a longer one of the same problems.
fn mark_quit(runs: &mut [Run]) {
    let problems: Vec<Vec<[State; 2]>> = runs.iter().map(Run::problems).collect();
    let distinct: HashSet<&Vec<[State; 2]>> = problems.iter().collect();
    let beginnings: HashSet<&[[State; 2]]> = distinct
        .into_iter()
        .flat_map(|own| (1..own.len()).map(|length| &own[..length]))
        .collect();
    for (run, own) in runs.iter_mut().zip(&problems) {
        run.was_quit = !run.last().is_known_to_have_ended() || beginnings.contains(&own[..]);
    }
}

/// `runs` are one participant's runs of one task.
fn give_visits(runs: &mut [Run], findings: &mut Findings) {
    for place in 1..runs.len() {
        let (earlier, [run, ..]) = runs.split_at_mut(place) else {
            continue;
        };
        let previous = &earlier[place - 1];
        if previous.file == run.file && !run.trials[0].names_visit {
            let visit = previous.visit() + u32::from(!previous.was_quit);
            for trial in &mut run.trials {
                trial.whose.visit = visit;
            }
            if !previous.was_quit {
                let row = run.trials[0].row;
                let note =
                    format!("row {row} begins another run, which is stored as visit {visit}");
                findings.note(&run.file, note);
            }
        }
        let is_rival = |other: &&Run| other.file != run.file && other.visit() == run.visit();
        if let Some(rival) = earlier.iter().find(is_rival) {
            let cause = Cause::SecondLog {
                participant: run.trials[0].whose.participant.clone(),
                other: rival.file.clone(),
            };
            findings.refuse(&run.file, Fault::in_row(run.trials[0].row, cause));
        }
    }
}

/// The run that stands for a visit shares its session with the other task's. Any other run of that
/// visit is a session of its own.
fn number_within_visits(runs: &mut [Run], findings: &mut Findings) {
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
                "the run from row {row} is stored as a session of its own, and another run stands \
                 for visit {visit}"
            );
            findings.note(&run.file, note);
            for trial in &mut run.trials {
                trial.whose.run = number;
            }
        }
    }
}

impl Run {
    fn last(&self) -> &LoggedTrial {
        &self.trials[self.trials.len() - 1]
    }

    fn visit(&self) -> u32 {
        self.trials[0].whose.visit
    }

    fn problems(&self) -> Vec<[State; 2]> {
        let first_tries = self.trials.iter().filter(|trial| trial.try_number == 1);
        first_tries.map(|trial| [trial.start, trial.goal]).collect()
    }

    /// A backup has the same moves at the same times, as far as it goes.
    fn is_copy_of(&self, other: &Run) -> bool {
        let mut pairs = self.steps().zip(other.steps());
        let begins_alike = self.trials[0].began == other.trials[0].began;
        let is_elsewhere = self.file != other.file && self.visit() == other.visit();
        is_elsewhere && begins_alike && pairs.all(|(own, others)| own == others)
    }

    fn rank_as_copy(&self) -> (usize, bool) {
        (self.steps().count(), self.trials[0].verdict.is_some())
    }

    fn steps(&self) -> impl Iterator<Item = (Action, Option<Micros>)> {
        let steps = self.trials.iter().flat_map(|trial| &trial.steps);
        steps.map(|step| (step.action, step.drop))
    }
}
