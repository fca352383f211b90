//! What is worked out about a study in the background, for the overview to show.

use std::collections::BTreeMap;
use std::sync::Arc;

use iced::Task;

use super::summary::{self, Summaries, Summary};
use crate::data::forecast::Forecast;
use crate::data::preview::first_problems;
use crate::desktop::tasks::in_background;
use crate::engine::blueprint::StudyBlock;
use crate::engine::tower::Problem;
use crate::study::{Protocol, Role};

const MAX_EXAMPLES: usize = 40;

/// The first problem of each block, for the groups and visits whose problems are drawn anew.
type Examples = Vec<(Role, BTreeMap<String, Problem>)>;

/// The findings that have arrived so far.
#[derive(Default)]
pub struct Findings {
    summaries: Summaries,
    examples: Examples,
    pub forecast: Option<Arc<Forecast>>,
}

/// One part of the findings.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Summaries(Summaries),
    Examples(Examples),
    Forecast(Arc<Forecast>),
}

impl Findings {
    /// Gives each finding as soon as it has been worked out.
    pub fn work_out(protocol: &Arc<Protocol>) -> Task<Finding> {
        let steps: [fn(&Protocol) -> Finding; 3] = [
            |study| Finding::Summaries(summary::of_each_block(study)),
            |study| Finding::Examples(examples(study)),
            |study| Finding::Forecast(Arc::new(Forecast::of(study))),
        ];
        let tasks = steps.into_iter().map(|step| {
            let study = protocol.clone();
            in_background(move || step(&study))
        });
        Task::batch(tasks)
    }

    pub fn add(&mut self, finding: Finding) {
        match finding {
            Finding::Summaries(summaries) => self.summaries = summaries,
            Finding::Examples(examples) => self.examples = examples,
            Finding::Forecast(forecast) => self.forecast = Some(forecast),
        }
    }

    pub fn summary(&self, role: Role, block: &StudyBlock) -> Option<&Summary> {
        self.summaries.get(&(role.group, block.name.clone()))
    }

    /// The problem that stands for a block. If the problems are drawn anew, it is only an example.
    pub fn first_problem(&self, role: Role, block: &StudyBlock) -> Option<Problem> {
        if !block.is_drawn_anew() {
            return Some(block.trials.first()?.hardest());
        }
        let (_, first) = self.examples.iter().find(|(own, _)| *own == role)?;
        first.get(&block.name).copied()
    }
}

fn examples(study: &Protocol) -> Examples {
    let draws_anew = |role: &Role| {
        let mut blocks = study.groups[role.group].blocks_in(role.visit);
        blocks.any(StudyBlock::is_drawn_anew)
    };
    let roles = Role::all_in(study).into_iter().filter(draws_anew);
    let with_problems = |role| (role, first_problems(study, role));
    roles.take(MAX_EXAMPLES).map(with_problems).collect()
}
