//! Builds a block's trials. They are built once for each group, because a group's settings may
//! change their puzzle.

use crate::base::random::Random;
use crate::engine::blueprint::StudyBlock;
use crate::engine::blueprint::generator::Generator;
use crate::engine::plan::{Settings, TrialPlan};
use crate::study::reader::{Faults, Place};
use crate::study::sections::generate::GenerateRequest;
use crate::study::sections::trial::{SearchBudget, WrittenTrial};

/// A block's trials as the session file has them, before the settings of a group are applied.
pub enum WrittenTrials<'a> {
    Listed(Vec<WrittenTrial>),
    Generated {
        request: GenerateRequest<'a>,
        seed: u64,
        place: &'a Place,
    },
}

impl WrittenTrials<'_> {
    pub fn len(&self) -> usize {
        match self {
            WrittenTrials::Listed(trials) => trials.len(),
            WrittenTrials::Generated { request, .. } => request.count,
        }
    }

    /// Sets the block's trials, and its generator if it has one.
    pub fn give_to(
        &self,
        block: &mut StudyBlock,
        settings: &Settings,
        searches: &mut SearchBudget,
        faults: &Faults,
    ) {
        let written = match self {
            WrittenTrials::Listed(trials) => trials,
            WrittenTrials::Generated {
                request,
                seed,
                place,
            } => {
                block.generator = request.generator(settings.rules());
                &generate(block, *seed, place)
            }
        };
        block.plan.trials = resolve_all(written, settings, searches, faults);
    }
}

fn generate(block: &StudyBlock, seed: u64, place: &Place) -> Vec<WrittenTrial> {
    let Some(generator) = &block.generator else {
        return vec![];
    };
    let mut random = Random::new(seed, &Generator::purpose(block.drawn_as()));
    let problems = generator.problems(&mut random).into_iter();
    problems
        .map(|problem| WrittenTrial::generated(problem, place))
        .collect()
}

/// Applies the block's settings to each trial, and checks the trials. All the searches that they
/// need are counted before any long one is run, so that a study with too many is refused at once.
fn resolve_all(
    written: &[WrittenTrial],
    block: &Settings,
    searches: &mut SearchBudget,
    faults: &Faults,
) -> Vec<TrialPlan> {
    let mut resolved = Vec::new();
    for trial in written {
        let Some(plan) = trial.resolve(block, faults) else {
            continue;
        };
        for problem in plan.problems() {
            if let Err(message) = searches.admit(problem) {
                faults.add(&trial.place, message);
                return vec![];
            }
        }
        resolved.push((trial, plan));
    }
    for (trial, plan) in &resolved {
        trial.check(plan, faults);
    }
    resolved.into_iter().map(|(_, plan)| plan).collect()
}
