//! Chooses which sets of trials are compared with each other, and computes their differences.

use std::collections::{BTreeMap, BTreeSet};

use super::comparison::{self, Comparison};
use super::groups::{Groups, Sample};
use super::measures::Measure;
use super::scores::PersonScores;
use crate::results::statistics::{Difference, Mean, Trim};

/// With more groups, visits, blocks or levels than this, each is compared only with the first.
pub const MAX_FOR_ALL_PAIRS: usize = 4;

/// What differs between two sets of trials that the same participants did.
#[derive(Clone, Copy, PartialEq)]
pub enum Factor {
    Visit,
    Block,
    Tag,
}

/// Two sets of trials that are compared within the same participants.
#[derive(Clone)]
pub struct Change<'a> {
    pub factor: Factor,
    pub first: Comparison<'a>,
    pub second: Comparison<'a>,
}

/// The participants' scores on one measure, in both sets of a [`Change`].
pub struct ChangeScores<'a> {
    first: PersonScores<'a>,
    second: PersonScores<'a>,
}

/// A study's scored blocks at each visit, from which its contrasts follow.
pub struct Contrasts<'a, 'b> {
    pub visits: Vec<&'b [Comparison<'a>]>,
    /// The groups that are compared. Those that are too small for an interval are left out, unless
    /// that would leave fewer than two.
    pub groups: Vec<Sample<'a>>,
    /// The blocks that every group has at some visit. A block that only some groups have, such as
    /// training, would confound a comparison of whole visits. If the groups share no block, this has
    /// them all.
    common_blocks: BTreeSet<&'b str>,
}

/// Returns the pairs of items that are compared.
fn pairs<Item>(items: &[Item]) -> Vec<[&Item; 2]> {
    let first_count = if items.len() > MAX_FOR_ALL_PAIRS {
        1
    } else {
        items.len()
    };
    let firsts = items.iter().enumerate().take(first_count);
    let with_later = firsts
        .flat_map(|(index, first)| items[index + 1..].iter().map(move |second| [first, second]));
    with_later.collect()
}

/// Returns how much the second group's mean exceeds the first's, or `None` if either has no score.
pub fn between_groups(scores: &PersonScores, [first, second]: [Sample; 2]) -> Option<Difference> {
    Some(Difference::between(
        scores.mean(first)?,
        scores.mean(second)?,
    ))
}

impl<'a, 'b> Contrasts<'a, 'b> {
    pub fn of(blocks: &'b [Comparison<'a>], groups: &Groups<'a>) -> Contrasts<'a, 'b> {
        let has_enough = |&group: &Sample| comparison::has_enough_people(blocks, group);
        let mut groups = groups.each();
        if groups.iter().filter(|group| has_enough(group)).count() >= 2 {
            groups.retain(has_enough);
        }
        let blocks_of = |group: Sample| {
            let own = blocks.iter().filter(|block| block.has(group));
            BTreeSet::from_iter(own.map(|block| block.block.as_str()))
        };
        let of_groups = groups
            .iter()
            .copied()
            .map(blocks_of)
            .filter(|own| !own.is_empty());
        let common = of_groups
            .reduce(|common, own| &common & &own)
            .filter(|common| !common.is_empty());
        Contrasts {
            visits: comparison::by_visit(blocks).collect(),
            common_blocks: common.unwrap_or_else(|| blocks_of(Sample::EVERYBODY)),
            groups,
        }
    }

    pub fn pairs_of_groups(&self) -> Vec<[Sample<'a>; 2]> {
        let pairs = pairs(&self.groups).into_iter();
        pairs.map(|pair| pair.map(|&group| group)).collect()
    }

    fn is_common(&self, block: &str) -> bool {
        self.common_blocks.contains(block)
    }

    /// Returns a visit's trials in the blocks that the groups have in common.
    pub fn whole(&self, visit: &[Comparison<'a>]) -> Option<Comparison<'a>> {
        Comparison::pooled(visit, |block| self.is_common(block))
    }

    /// Returns the sets within which groups are compared: each whole visit, and each of its blocks.
    pub fn for_groups(&self) -> Vec<Comparison<'a>> {
        let mut sets = Vec::new();
        for visit in &self.visits {
            let is_new = |whole: &Comparison| visit.iter().all(|block| block.block != whole.block);
            sets.extend(self.whole(visit).filter(is_new));
            sets.extend_from_slice(visit);
        }
        sets
    }

    /// Returns every change that some participant has both sides of: between visits, between the
    /// blocks of a visit, and between the levels of a tag.
    pub fn changes(&self) -> Vec<Change<'a>> {
        let mut changes = Vec::new();
        for [earlier, later] in pairs(&self.visits) {
            let of_wholes = self.between_visits(earlier, later);
            let is_new = |block: &&Comparison| {
                of_wholes.iter().all(|whole| {
                    whole.first.block != block.block || whole.second.block != block.block
                })
            };
            changes.extend(of_wholes.clone());
            for first in earlier.iter().filter(is_new) {
                let second = later.iter().find(|second| second.block == first.block);
                changes
                    .extend(second.and_then(|second| Change::of(Factor::Visit, [first, second])));
            }
        }
        changes.extend(self.visits.iter().flat_map(|visit| changes_within(visit)));
        changes
    }

    pub fn between_whole_visits(&self) -> Vec<Change<'a>> {
        let pairs = pairs(&self.visits).into_iter();
        pairs
            .filter_map(|[earlier, later]| self.between_visits(earlier, later))
            .collect()
    }

    /// Compares two visits as wholes. Their blocks may have different names, as parallel forms do.
    /// But if one visit only adds blocks to those of the other, the added blocks are left out.
    fn between_visits(
        &self,
        earlier: &[Comparison<'a>],
        later: &[Comparison<'a>],
    ) -> Option<Change<'a>> {
        let [of_earlier, of_later] = [earlier, later].map(|visit| {
            let names = visit.iter().map(|block| block.block.as_str());
            BTreeSet::from_iter(names.filter(|name| self.is_common(name)))
        });
        let names = if of_earlier.is_subset(&of_later) || of_later.is_subset(&of_earlier) {
            &of_earlier & &of_later
        } else {
            &of_earlier | &of_later
        };
        let [first, second] =
            [earlier, later].map(|visit| Comparison::pooled(visit, |name| names.contains(name)));
        Change::of(Factor::Visit, [&first?, &second?])
    }
}

/// Returns the changes between a visit's blocks, and between the levels of each of its tags. A tag is
/// taken over all blocks, because it is often given to whole blocks.
pub fn changes_within<'a>(visit: &[Comparison<'a>]) -> Vec<Change<'a>> {
    let changes_among = |factor, sets: &[Comparison<'a>]| {
        Vec::from_iter(
            pairs(sets)
                .into_iter()
                .filter_map(|pair| Change::of(factor, pair)),
        )
    };
    let mut changes = changes_among(Factor::Block, visit);
    for levels in Comparison::pooled(visit, |_| true)
        .iter()
        .flat_map(Comparison::by_tag)
    {
        changes.extend(changes_among(Factor::Tag, &levels));
    }
    changes
}

impl<'a> Change<'a> {
    /// Returns `None` if no participant has trials in both sets.
    fn of(factor: Factor, [first, second]: [&Comparison<'a>; 2]) -> Option<Change<'a>> {
        let people = BTreeSet::from_iter(first.cases.iter().map(|case| case.session.person()));
        let is_paired = second
            .cases
            .iter()
            .any(|case| people.contains(&case.session.person()));
        is_paired.then(|| Change {
            factor,
            first: first.clone(),
            second: second.clone(),
        })
    }

    /// The names of the first and the second set, as in "visit 1" and "visit 2".
    pub fn names(&self) -> [String; 2] {
        [&self.first, &self.second].map(|side| match self.factor {
            Factor::Visit => format!("visit {}", side.visit),
            Factor::Block => side.block.clone(),
            Factor::Tag => side.part.clone().unwrap_or_default(),
        })
    }

    /// Whether most participants are in another group on the second side. A group's change would
    /// then be read as the opposite of what it means, so the groups' changes must not be compared.
    pub fn is_crossover(&self) -> bool {
        let [first, second] = [&self.first, &self.second].map(|side| {
            let cases = side.cases.iter();
            BTreeMap::from_iter(cases.map(|case| (case.session.person(), &case.session.group)))
        });
        let has_moved = Vec::from_iter(
            first
                .iter()
                .filter_map(|(person, group)| Some(second.get(person)? != group)),
        );
        2 * has_moved.iter().filter(|&&has_moved| has_moved).count() > has_moved.len()
    }

    pub fn scores(&self, measure: &Measure) -> ChangeScores<'a> {
        ChangeScores {
            first: PersonScores::of(measure, &self.first.cases),
            second: PersonScores::of(measure, &self.second.cases),
        }
    }
}

impl ChangeScores<'_> {
    /// Returns the change within a sample, or `None` if nobody in it has both scores.
    pub fn within(&self, sample: Sample) -> Option<Difference> {
        Difference::within(&self.first.paired_with(&self.second, sample), self.trim())
    }

    /// Returns how much the second group's change exceeds the first's.
    pub fn between(&self, groups: [Sample; 2]) -> Option<Difference> {
        let [first, second] = groups.map(|group| {
            let [_, _, change] =
                Mean::of_pairs(&self.first.paired_with(&self.second, group), self.trim())?;
            Some(change)
        });
        Some(Difference::between(first?, second?))
    }

    fn trim(&self) -> Trim {
        self.first.trim.max(self.second.trim)
    }
}
