//! A group of a study, with the blocks that its participants get.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::StudyBlock;
use crate::engine::plan::{Style, TrialPlan};
use crate::engine::tower::Problem;

/// One complete set of problems for each block that is drawn anew, by visit and block's name.
pub type Forms = BTreeMap<(u32, String), Vec<Problem>>;

/// What the participants of one group do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// The group's name. A study without groups has one group, whose name is empty.
    pub name: String,
    pub formerly: Vec<String>,
    /// The group's blocks, for all visits together.
    pub blocks: Vec<StudyBlock>,
    /// How the screens look that belong to no block, such as the consent and the debrief.
    pub style: Style,
    /// The example forms of all visits, if they are matched. Matching is slow where problems are scarce,
    /// so it is done once for the study. A package has one visit, and does not need them.
    #[serde(skip)]
    pub matched_forms: Forms,
}

impl Group {
    /// Whether `name` is the group's present name or an earlier one, ignoring letter case.
    pub fn goes_by(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let mut names = self.formerly.iter().chain([&self.name]);
        names.any(|own| own.to_lowercase() == name)
    }

    pub fn blocks_in(&self, visit: u32) -> impl Iterator<Item = &StudyBlock> {
        self.blocks.iter().filter(move |block| block.runs_in(visit))
    }

    /// Whether the two groups get the same session at this visit.
    pub fn is_like(&self, other: &Group, visit: u32) -> bool {
        self.style == other.style && self.blocks_in(visit).eq(other.blocks_in(visit))
    }

    /// The latest visit that any of the group's blocks names.
    pub fn last_visit(&self) -> Option<u32> {
        self.blocks.iter().filter_map(StudyBlock::last_visit).max()
    }

    /// The problems of the blocks that are the same for every participant and at every visit.
    pub fn fixed_problems(&self) -> BTreeSet<Problem> {
        let fixed = self.blocks.iter().filter(|block| !block.is_drawn_anew());
        fixed.flat_map(|block| block.problems()).collect()
    }

    pub fn trials(&self) -> impl Iterator<Item = &TrialPlan> + Clone {
        self.blocks.iter().flat_map(|block| &block.trials)
    }
}
