//! Puts the main results into words.

use std::fmt;

use super::choice::Question;
use crate::base::english::{counted, sentence, series};
use crate::results::analysis::comparison::{Case, Comparison, count_people};
use crate::results::analysis::contrasts::{Change, Factor, between_groups};
use crate::results::analysis::groups::Sample;
use crate::results::analysis::measures::{
    CORRECT_COUNTS, COUNT_TIME, Measure, OPTIMAL, PLANNING_TIME, SOLVED, TIME_PER_MOVE,
};
use crate::results::analysis::scores::PersonScores;
use crate::results::statistics::{Difference, Estimate, Inference};

/// A measure, and what a sentence calls it.
pub struct MeasureWords {
    pub measure: Measure,
    name: &'static str,
}

/// The first measure of each list leads, and the others are times.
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
        measure: TIME_PER_MOVE,
        name: "time per move",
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
    /// Whether the claim is of a difference whose interval does not include zero.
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
    let cases: Vec<Case> = blocks
        .iter()
        .flat_map(|block| block.cases.clone())
        .collect();
    let people = counted(
        count_people(cases.iter().map(|case| case.session)),
        "participant",
    );
    let mean = |measure: &Measure| {
        let Estimate { mean, .. } = PersonScores::of(measure, &cases).estimate(Sample::EVERYBODY);
        Some(amount(mean?, measure))
    };
    let lead = mean(&words[0].measure).unwrap_or_else(|| "none".to_owned());
    let time = mean(&words[1].measure);
    match mean(&SOLVED) {
        Some(solved) => {
            let planning = time.map(|time| {
                format!(" The usual planning time, before the first move, was {time}.")
            });
            format!(
                "On average, {people} solved {lead} of their problems in the fewest moves, and {solved} in any number of moves.{}",
                planning.unwrap_or_default()
            )
        }
        None => format!(
            "On average, {people} stated the minimum number of moves correctly in {lead} of the counting trials."
        ),
    }
}

/// Answers a question: first for the leading measure, and then for the times. Returns nothing if no
/// participant has the scores that the question compares.
pub fn finding(question: &Question, words: &[MeasureWords]) -> Vec<Statement> {
    let (lead, times) = words.split_first().expect("a leading measure is listed");
    let Some(of_lead) = question.difference(&lead.measure) else {
        return vec![];
    };
    let mut statements = vec![question.statement(lead, of_lead, &question.scope())];
    let mut unclear = Vec::new();
    for time in times {
        match question.difference(&time.measure) {
            Some(difference) if difference.is_clear() => {
                statements.push(question.statement(time, difference, ""));
            }
            Some(Difference {
                inference: Some(_), ..
            }) => unclear.push(time.name),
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

impl Question<'_> {
    fn difference(&self, measure: &Measure) -> Option<Difference> {
        match self {
            Question::Groups(set, groups) => {
                between_groups(&PersonScores::of(measure, &set.cases), *groups)
            }
            Question::Change { change, .. } => change.scores(measure).within(Sample::EVERYBODY),
            Question::GroupsInChange(change, groups) => change.scores(measure).between(*groups),
        }
    }

    /// Says which trials the question is about, as the start of a sentence. It is empty if the
    /// question's sides say all that.
    fn scope(&self) -> String {
        let (set, factor) = match self {
            Question::Groups(set, _) => (set, None),
            Question::Change { change, .. } | Question::GroupsInChange(change, _) => {
                (&change.second, Some(change.factor))
            }
        };
        let mut scope = String::new();
        if let Question::Change {
            has_groups: true, ..
        } = self
        {
            scope += "over all groups, ";
        }
        if set.visit > 1 && factor != Some(Factor::Visit) {
            scope += &format!("at visit {}, ", set.visit);
        }
        if set.is_part_of_visit && factor != Some(Factor::Block) {
            scope += &format!("in “{}”, ", set.block);
        }
        scope
    }

    /// The two sides that are compared, each with its preposition, as in "at visit 2".
    fn sides(&self) -> [String; 2] {
        match self {
            Question::Groups(_, groups) | Question::GroupsInChange(_, groups) => {
                groups.map(|group| format!("in group “{}”", group.label))
            }
            Question::Change { change, .. } => {
                let preposition = if change.factor == Factor::Visit {
                    "at"
                } else {
                    "in"
                };
                names_in_a_sentence(change).map(|name| format!("{preposition} {name}"))
            }
        }
    }

    /// States a difference, from its higher side to its lower.
    fn statement(
        &self,
        words: &MeasureWords,
        mut difference: Difference,
        scope: &str,
    ) -> Statement {
        let [mut lower, mut higher] = self.sides();
        if difference.value() < 0.0 {
            difference = difference.reversed();
            std::mem::swap(&mut lower, &mut higher);
        }
        let MeasureWords { measure, name } = words;
        let is_of_changes = matches!(self, Question::GroupsInChange(..));
        let [high, low] = [difference.second, difference.first].map(|mean| {
            if is_of_changes {
                signed(mean.value, measure)
            } else {
                amount(mean.value, measure)
            }
        });
        let (subject, greater) = match self {
            Question::GroupsInChange(change, _) => {
                let [from, to] = names_in_a_sentence(change);
                (
                    format!("the change in {name}, from {from} to {to},"),
                    "more positive",
                )
            }
            _ if measure.is_time() => ((*name).to_owned(), "longer"),
            _ => ((*name).to_owned(), "higher"),
        };
        let of_each_side = format!("{high} {higher} and {low} {lower}");
        let (claim, means) = match difference.inference {
            _ if difference.is_clear() => (
                format!("{subject} was {greater} {higher} than {lower}"),
                format!(": {high} against {low}"),
            ),
            Some(_) => (
                format!("{subject} showed no clear difference"),
                format!(": it was {of_each_side}"),
            ),
            None => (format!("{subject} was {of_each_side}"), String::new()),
        };
        Statement {
            claim: sentence(&format!("{scope}{claim}")),
            means,
            numbers: Some(numbers(&difference, measure)),
            is_clear: difference.is_clear(),
            has_interval: difference.inference.is_some(),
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

/// A difference with its interval, effect size and n.
fn numbers(difference: &Difference, measure: &Measure) -> String {
    let mut parts = Vec::new();
    if let Some(Inference { interval, .. }) = difference.inference {
        let [value, low, high] =
            [difference.value(), interval.low, interval.high].map(|value| rounded(value, measure));
        parts.push(format!(
            "difference {value}{}, 95% CI {low} to {high}",
            unit_of_difference(measure)
        ));
    }
    parts.push(difference.size_and_n());
    if difference.is_trimmed() {
        parts.push("trimmed means".to_owned());
    }
    parts.join("; ")
}

/// A change with its sign and its unit, as in "+0.10 s".
fn signed(change: f64, measure: &Measure) -> String {
    let number = rounded(change, measure);
    let sign = if number.starts_with('-') { "" } else { "+" };
    format!("{sign}{number}{}", unit_of_difference(measure))
}

/// A score with its unit, as in "46.3%" or "4.16 s".
fn amount(value: f64, measure: &Measure) -> String {
    let unit = if measure.is_time() { " s" } else { "%" };
    rounded(value, measure) + unit
}

fn unit_of_difference(measure: &Measure) -> &'static str {
    if measure.is_time() {
        " s"
    } else {
        " percentage points"
    }
}

/// Writes a time with two decimals, and a percentage with one.
fn rounded(value: f64, measure: &Measure) -> String {
    let decimals = if measure.is_time() { 2 } else { 1 };
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(zero) if zero.parse() == Ok(0.0) => zero.to_owned(),
        _ => text,
    }
}
