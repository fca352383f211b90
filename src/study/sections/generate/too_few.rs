//! Says how many problems exist, when `generate` asks for more.

use crate::base::english::{counted, series};
use crate::engine::blueprint::generator::{ProblemSet, TooFew};
use crate::engine::plan::MAX_MOVES;

pub fn describe(too_few: &TooFew, set: &ProblemSet) -> String {
    let TooFew {
        available, largest, ..
    } = *too_few;
    let kind = set.kind;
    let asked = format!("`generate` asks for {}", counted(set.count, "problem"));
    let each_visit = match set.fresh_runs {
        Some(runs @ 2..) => format!(" for each of {runs} visits"),
        _ => String::new(),
    };
    let pieces = counted(kind.pieces.into(), kind.rules.puzzle().noun());
    let mut facts = vec![pieces + &kind.rules.qualifier()];
    facts.extend(kind.start.map(|start| format!("start {start}")));
    facts.push(format!("goal = \"{}\"", kind.goal));
    let (least, most) = set.minima.clone().into_inner();
    let has_minima = (least, most) != (1, MAX_MOVES);

    if !set.demands.is_empty() {
        facts.extend(has_minima.then(|| format!("a minimum of {least} to {most} moves")));
        facts.extend(set.demands.in_words());
        let facts = series(&facts, "and");
        let sample = too_few.examined.map(|examined| {
            format!(
                ", among the {examined} that were examined. So large a puzzle has more problems than \
                 can be examined, and a narrower `minimum_moves` may find others"
            )
        });
        let sample = sample.unwrap_or_default();
        return format!("{asked}, but only {available}{each_visit} have {facts}{sample}");
    }
    let facts = facts.join(", ");
    if largest == 0 {
        return format!("{asked}, but none can have {facts}");
    }
    let most = if has_minima { most } else { largest };
    let sample = too_few.sampled_goals.map(|goals| {
        format!(
            ". In so large a puzzle only {goals} goals are searched, unless there is a `start` or \
             the goal is a tower"
        )
    });
    format!(
        "{asked}, but only {available}{each_visit} have {facts} and a minimum of {least} to {most} \
         moves (the largest minimum of those is {largest}){}",
        sample.unwrap_or_default(),
    )
}
