//! Says what in a study's data could make its main results mislead.

use std::collections::BTreeSet;

use statrs::statistics::Statistics;

use crate::base::english::{counted, series};
use crate::results::analysis::comparison::{Comparison, count_people};
use crate::results::analysis::groups::{Groups, Sample};
use crate::results::analysis::session::SessionResult;

/// The groups' problems count as unequal if their mean minima differ by more than this factor.
const UNEQUAL_MINIMA: f64 = 1.15;

/// `whole` has the trials in which the groups are compared.
pub fn about(sessions: &[&SessionResult], whole: &Comparison, groups: &Groups) -> Vec<String> {
    let mut groups = groups.each();
    groups.retain(|&group| whole.has(group));
    let warnings = [
        unequal_blocks(whole, &groups),
        unequal_minima(whole, &groups),
        cut_short(sessions),
        missing_visit(sessions, whole.visit),
        changed_groups(sessions),
    ];
    warnings.into_iter().flatten().collect()
}

fn unequal_blocks(whole: &Comparison, groups: &[Sample]) -> Option<String> {
    let blocks_of =
        |&group: &Sample| BTreeSet::from_iter(whole.trials_of(group).map(|trial| &trial.block));
    let are_unequal = BTreeSet::from_iter(groups.iter().map(blocks_of)).len() > 1;
    are_unequal.then(|| {
        "The groups did different blocks, which may explain a difference between them.".to_owned()
    })
}

fn unequal_minima(whole: &Comparison, groups: &[Sample]) -> Option<String> {
    let mean_minimum = |&group: &Sample| {
        whole
            .trials_of(group)
            .map(|trial| f64::from(trial.minimum))
            .mean()
    };
    let means = Vec::from_iter(groups.iter().map(mean_minimum));
    let are_unequal = Statistics::max(&means) > UNEQUAL_MINIMA * Statistics::min(&means);
    let of_group = |(group, mean): (&Sample, &f64)| format!("{mean:.1} moves in “{}”", group.label);
    let each = series(
        &Vec::from_iter(groups.iter().zip(&means).map(of_group)),
        "and",
    );
    are_unequal.then(|| {
        format!("The groups' problems were not equally long: on average they needed {each}.")
    })
}

fn cut_short(sessions: &[&SessionResult]) -> Option<String> {
    let count = sessions
        .iter()
        .filter(|session| session.is_cut_short())
        .count();
    let all = counted(sessions.len(), "session");
    let remark = "The problems that were finished there still count.";
    (count > 0).then(|| format!("Of the {all}, {count} stopped early. {remark}"))
}

fn missing_visit(sessions: &[&SessionResult], visit: u32) -> Option<String> {
    let headers = sessions.iter().map(|session| &session.header);
    let all = count_people(headers.clone());
    let present = headers.filter(|header| header.visit == visit).count();
    (present < all).then(|| format!("Only {present} of the {all} participants have visit {visit}."))
}

fn changed_groups(sessions: &[&SessionResult]) -> Option<String> {
    let people = sessions.chunk_by(|one, next| one.header.person() == next.header.person());
    let has_changed = |visits: &&[&SessionResult]| {
        visits
            .iter()
            .any(|visit| visit.header.group != visits[0].header.group)
    };
    let count = people.filter(has_changed).count();
    (count > 0).then(|| {
        format!(
            "The group of {} differed between visits. A change between visits is counted in the \
             earlier visit's group.",
            counted(count, "participant")
        )
    })
}
