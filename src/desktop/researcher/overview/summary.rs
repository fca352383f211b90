//! What the overview says about each block. It takes a look at every trial, so it is worked out in
//! the background.

use std::collections::BTreeMap;

use crate::base::english::{counted, sentence, shortened};
use crate::engine::blueprint::StudyBlock;
use crate::study::draft::{Address, for_form};
use crate::study::{Protocol, describe};

/// How many characters fit in a line of a card.
pub const LINE_LENGTH: usize = 23;
const MAX_DETAILS: usize = 380;

/// The summaries, by the index of the group and the name of the block.
pub type Summaries = BTreeMap<(usize, String), Summary>;

/// One block in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// The short lines on the block's card.
    pub facts: Vec<String>,
    /// The sentences beside the card, when details are shown.
    pub details: String,
}

pub fn of_each_block(protocol: &Protocol) -> Summaries {
    let mut summaries = Summaries::new();
    for (index, group) in protocol.groups.iter().enumerate() {
        for block in &group.blocks {
            let shared = shared_conditions(block, protocol);
            let summary = Summary {
                facts: facts(block, &shared),
                details: details(block, &shared),
            };
            summaries.insert((index, block.name.clone()), summary);
        }
    }
    summaries
}

fn facts(block: &StudyBlock, shared: &[String]) -> Vec<String> {
    let minima = || block.trials.iter().map(|trial| trial.hardest().minimum());
    let (Some(least), Some(most)) = (minima().min(), minima().max()) else {
        let pages = block.instructions.as_ref().map_or(0, |pages| pages.0.len());
        let counts = [
            (pages, "page"),
            (block.quiz.len() + block.questions.len(), "question"),
        ];
        let present = counts.into_iter().filter(|&(count, _)| count > 0);
        return present.map(|(count, noun)| counted(count, noun)).collect();
    };
    let count = block.sample.unwrap_or(block.trials.len());
    let moves = match counted(most as usize, "move") {
        moves if least == most => moves,
        moves => format!("{least}–{moves}"),
    };
    let mut traits = Vec::from_iter(block.practice.then(|| "not scored".to_owned()));
    traits.extend(shared.iter().filter(|own| !own.contains(" = ")).cloned());
    while traits.len() > 1 && traits.join(", ").len() > LINE_LENGTH {
        traits.pop();
    }
    vec![
        format!("{}, {moves}", counted(count, "problem")),
        shortened(&sentence(&traits.join(", ")), LINE_LENGTH),
    ]
}

fn details(block: &StudyBlock, shared: &[String]) -> String {
    let mut words = sentence(&describe::block(block));
    if !shared.is_empty() {
        let conditions = format!("each trial: {}", shared.join(", "));
        words += &format!(". {}", for_form(&conditions, &Address::TOP, None));
    }
    shortened(&format!("{words}."), MAX_DETAILS)
}

/// Lists the conditions that all of a block's trials share. The `preview_s` setting is called
/// "planning time", as in the editor, because Preview is a button here.
fn shared_conditions(block: &StudyBlock, protocol: &Protocol) -> Vec<String> {
    let trials = block.trials.iter();
    let each = trials.map(|trial| describe::conditions(trial, protocol));
    let shared = each.reduce(|mut shared, next| {
        shared.retain(|condition| next.contains(condition));
        shared
    });
    let renamed = |condition: String| match condition.strip_prefix("preview ") {
        Some(length) => format!("planning time {length}"),
        None => condition,
    };
    shared.into_iter().flatten().map(renamed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::protocol;

    #[test]
    fn a_condition_is_not_said_of_each_trial_if_one_of_many_lacks_it() {
        let study = protocol(&format!(
            "settings = {{ time_limit_s = 60, preview_s = 5 }}
             [[block]]
             name = 'long'
             trials = [{} {{ disks = 2, time_limit_s = 90 }}]",
            "{ disks = 3 },".repeat(99)
        ));
        let summary = &of_each_block(&study.unwrap())[&(0, "long".into())];
        assert_eq!(summary.facts[0], "100 problems, 3–7 moves");
        assert_eq!(
            summary.details,
            "100 trials. Each trial: planning time 5 s."
        );
    }
}
