//! Puts the main results into words.

use std::fmt;

use super::numbers::{amount, details, signed};
use super::question::{Answer, Question, Sides};
use crate::base::english::{sentence, series};
use crate::results::analysis::comparison::{Comparison, count_people};
use crate::results::analysis::contrasts::{Change, Factor};
use crate::results::analysis::groups::Sample;
use crate::results::analysis::measures::{
    CORRECT_COUNTS, COUNT_TIME, Measure, OPTIMAL, PLANNING_TIME, SOLVED,
};
use crate::results::analysis::scores::PersonScores;

/// A measure, and what a sentence calls it.
pub struct MeasureWords {
    pub measure: Measure,
    name: &'static str,
}

/// The first measure of each list leads, and the second is a time.
pub const PLAYING_WORDS: [MeasureWords; 3] = [
    MeasureWords {
        measure: OPTIMAL,
        name: "the share of problems solved in the fewest moves",
    },
    MeasureWords {
        measure: PLANNING_TIME,
        name: "planning time",
    },
    MeasureWords {
        measure: SOLVED,
        name: "the share solved at all",
    },
];
pub const COUNTING_WORDS: [MeasureWords; 2] = [
    MeasureWords {
        measure: CORRECT_COUNTS,
        name: "the share of correct counts",
    },
    MeasureWords {
        measure: COUNT_TIME,
        name: "time to answer",
    },
];

/// One sentence of a finding, in parts that a page can set differently. Its `Display` joins them.
pub struct Statement {
    pub claim: String,
    /// The two means that support the claim, unless the claim has them. They follow it directly.
    pub means: String,
    /// The interval, the effect size and n, which go in brackets at the end.
    pub numbers: Option<String>,
    /// Whether the claim is of a clear difference.
    pub is_clear: bool,
    pub(super) has_interval: bool,
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers = self.numbers.as_ref().map(|numbers| format!(" ({numbers})"));
        write!(
            f,
            "{}{}{}.",
            self.claim,
            self.means,
            numbers.unwrap_or_default()
        )
    }
}

/// Says how all participants did, over all of these blocks.
pub fn overview(blocks: &[Comparison], words: &[MeasureWords]) -> String {
    let cases = Vec::from_iter(blocks.iter().flat_map(|block| block.cases.clone()));
    let mean = |measure: &Measure| {
        let mean = PersonScores::of(measure, &cases).mean(Sample::EVERYBODY)?;
        let remark = if mean.is_trimmed() {
            " (a trimmed mean)"
        } else {
            ""
        };
        Some(amount(mean.value, measure) + remark)
    };
    let who = match count_people(cases.iter().map(|case| case.session)) {
        1 => "The participant".to_owned(),
        people => format!("On average, the {people} participants"),
    };
    let lead = mean(&words[0].measure).unwrap_or_else(|| "none".to_owned());
    let Some(solved) = mean(&SOLVED) else {
        return format!(
            "{who} stated the minimum number of moves correctly in {lead} of the counting trials."
        );
    };
    let has_tries = cases.iter().any(|case| case.trial.try_number > 1);
    let tries = if has_tries { ", at their best try" } else { "" };
    let mut text = format!(
        "{who} solved {lead} of their problems in the fewest moves{tries}. Counting longer solutions \
         too, they solved {solved}."
    );
    if let Some(time) = mean(&PLANNING_TIME) {
        text += &format!(" They typically planned for {time} before the first move.");
    }
    text
}

/// Answers a question for the leading measure, and then for the others that show a difference. Returns
/// nothing if no participant has the scores that the question compares.
pub fn finding(question: &Question, words: &[MeasureWords], has_visits: bool) -> Vec<Statement> {
    let (lead, others) = words.split_first().expect("a leading measure is listed");
    let Some(of_lead) = question.answer(&lead.measure) else {
        return vec![];
    };
    let mut statements = vec![statement(of_lead, lead, has_visits)];
    let mut unclear = Vec::new();
    for other in others {
        match question.answer(&other.measure) {
            Some(answer) if answer.difference.is_clear() => {
                statements.push(statement(answer, other, has_visits));
            }
            Some(answer) if answer.difference.inference.is_some() => unclear.push(other.name),
            _ => {}
        }
    }
    if !unclear.is_empty() {
        statements.push(Statement {
            claim: format!(
                "There was no clear difference in {}",
                series(&unclear, "or")
            ),
            means: String::new(),
            numbers: None,
            is_clear: false,
            has_interval: true,
        });
    }
    statements
}

/// States a difference, from its higher side to its lower.
fn statement(
    mut answer: Answer,
    MeasureWords { measure, name }: &MeasureWords,
    has_visits: bool,
) -> Statement {
    let [mut lower, mut higher] = answer.sides.in_words();
    if answer.difference.value() < 0.0 {
        answer.difference = answer.difference.reversed();
        std::mem::swap(&mut lower, &mut higher);
    }
    let difference = answer.difference;
    let is_of_changes = matches!(answer.sides, Sides::GroupsInChange(..));
    let write = if is_of_changes { signed } else { amount };
    let [high, low] = [difference.second, difference.first].map(|mean| write(mean.value, measure));
    let subject = if is_of_changes {
        format!("the change in {name}")
    } else {
        (*name).to_owned()
    };
    let exceeds = match is_of_changes {
        true if difference.second.value > 0.0 => "rose more",
        true => "fell less",
        false if measure.is_time() => "was longer",
        false => "was higher",
    };

    let of_each_side = format!("{high} {higher} and {low} {lower}");
    let (claim, means) = if difference.is_clear() {
        (
            format!("{name} {exceeds} {higher} than {lower}"),
            format!(": {high} against {low}"),
        )
    } else if difference.inference.is_some() {
        (
            format!("{subject} showed no clear difference"),
            format!(": it was {of_each_side}"),
        )
    } else {
        (format!("{subject} was {of_each_side}"), String::new())
    };
    Statement {
        claim: sentence(&(answer.sides.scope(has_visits) + &claim)),
        means,
        numbers: Some(details(&answer, measure)),
        is_clear: difference.is_clear(),
        has_interval: difference.inference.is_some(),
    }
}

impl Sides<'_> {
    /// Says which trials and participants are compared, as far as the names of the sides do not. It is
    /// the start of a sentence, and may be empty.
    fn scope(self, has_visits: bool) -> String {
        let (set, factor) = match self {
            Sides::Groups(set, _) => (set, None),
            Sides::Change(change) | Sides::GroupsInChange(change, _) => {
                (&change.second, Some(change.factor))
            }
        };
        let mut scope = String::new();
        let has_groups = set
            .cases
            .iter()
            .any(|case| case.session.group != set.cases[0].session.group);
        if has_groups && matches!(self, Sides::Change(_)) {
            scope += "averaged over the groups, ";
        }
        if has_visits && factor != Some(Factor::Visit) {
            scope += &format!("at visit {}, ", set.visit);
        }
        if set.is_part_of_visit && factor != Some(Factor::Block) {
            scope += &format!("in “{}”, ", set.block);
        }
        if let Sides::GroupsInChange(change, _) = self {
            let [from, to] = names_in_a_sentence(change);
            scope += &format!("from {from} to {to}, ");
        }
        scope
    }

    /// The two sides, each with its preposition, as in "at visit 2".
    fn in_words(self) -> [String; 2] {
        match self {
            Sides::Groups(_, groups) | Sides::GroupsInChange(_, groups) => {
                groups.map(|group| format!("in group “{}”", group.label))
            }
            Sides::Change(change) => {
                let preposition = if change.factor == Factor::Visit {
                    "at"
                } else {
                    "in"
                };
                names_in_a_sentence(change).map(|name| format!("{preposition} {name}"))
            }
        }
    }
}

fn names_in_a_sentence(change: &Change) -> [String; 2] {
    change.names().map(|name| match change.factor {
        Factor::Visit => name,
        Factor::Block => format!("block “{name}”"),
        Factor::Tag => format!("trials with “{name}”"),
    })
}
