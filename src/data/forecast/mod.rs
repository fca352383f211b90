//! What a researcher can expect of a study before anybody is run: how long its sessions take, and
//! how its blocks are scored where the model of moves has been validated.

mod duration;
mod score;

use std::collections::BTreeMap;

pub use duration::SessionLength;
pub use score::{CrowdedEnd, ExpectedScore};

use crate::engine::blueprint::Group;
use crate::engine::model;
use crate::engine::plan::{Mode, Repeat, Task, TrialPlan};
use crate::study::{Protocol, Role};

/// The forecast of a whole study. The same study always has the same forecast.
#[derive(Debug, PartialEq)]
pub struct Forecast {
    pub lengths: Vec<(Role, SessionLength)>,
    /// The expected scores, by the index of the group and the name of the block.
    scores: BTreeMap<(usize, String), ExpectedScore>,
    /// Whole sentences that say for whom the forecast holds.
    pub limits: String,
}

impl Forecast {
    /// Simulates sessions without storing them. That can take some tenths of a second.
    pub fn of(protocol: &Protocol) -> Forecast {
        let mut scores = BTreeMap::new();
        for (index, group) in protocol.groups.iter().enumerate() {
            for block in &group.blocks {
                let given = protocol.as_first_given(group, block);
                let score = ExpectedScore::of(given.as_ref().unwrap_or(block));
                scores.extend(score.map(|score| ((index, block.name.clone()), score)));
            }
        }
        Forecast {
            lengths: duration::of_each_session(protocol),
            limits: limits(&protocol.groups),
            scores,
        }
    }

    pub fn length(&self, role: Role) -> Option<SessionLength> {
        let (_, length) = self.lengths.iter().find(|(own, _)| *own == role)?;
        Some(*length)
    }

    pub fn score(&self, group: usize, block: &str) -> Option<&ExpectedScore> {
        self.scores.get(&(group, block.to_owned()))
    }
}

fn limits(groups: &[Group]) -> String {
    let blocks = || groups.iter().flat_map(|group| &group.blocks);
    let trials = || groups.iter().flat_map(Group::trials);
    let is_extrapolated = |trial: &TrialPlan| {
        let problem = trial.easiest();
        trial.settings.mode == Mode::Play && !model::is_fitted(problem.rules(), problem.pieces())
    };
    let has_choices = blocks().any(|block| block.repeat == Repeat::Ask)
        || trials().any(|trial| matches!(trial.task, Task::Choose(..)));
    let sentences = [
        (
            true,
            "The forecast is from a model of adults who had no time limit. It knows nothing of \
             learning, age or manipulations.",
        ),
        (
            trials().any(is_extrapolated),
            "The duration is an extrapolation, because the model was fitted on smaller puzzles.",
        ),
        (
            has_choices,
            "The duration also depends on what the participant chooses to play.",
        ),
    ];
    let true_ones = sentences.into_iter().filter(|&(is_true, _)| is_true);
    Vec::from_iter(true_ones.map(|(_, sentence)| sentence)).join(" ")
}

#[cfg(test)]
mod tests;
