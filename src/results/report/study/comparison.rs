//! Sorts a study's trials into the sets within which groups can be compared.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::base::english::counted;
use crate::engine::measure::{Scores, TrialScore};
use crate::engine::session::event::{Header, PersonId};
use crate::engine::tower::Problem;
use crate::results::report::played::most_played;

pub fn count_people<'a>(sessions: impl Iterator<Item = &'a Header>) -> usize {
    let people: BTreeSet<PersonId> = sessions.map(Header::person).collect();
    people.len()
}

/// A trial, and the session that it is from.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub session: &'a Header,
    /// How many of the session's trials in this comparison's block came before this one.
    pub order: usize,
    pub trial: &'a TrialScore,
}

/// A set of trials within which the groups can be compared: one block at one visit, or a part of
/// such a block, such as one problem.
pub struct Comparison<'a> {
    /// The comparison's name in a chart.
    pub label: String,
    /// The first cells of the comparison's rows in a table, such as its block and visit.
    pub cells: Vec<String>,
    pub groups: BTreeMap<&'a str, Vec<Case<'a>>>,
}

impl<'a> Comparison<'a> {
    fn new(label: String, cells: Vec<String>, cases: Vec<Case<'a>>) -> Comparison<'a> {
        let mut groups = BTreeMap::<&str, Vec<Case>>::new();
        for case in cases {
            groups.entry(&case.session.group).or_default().push(case);
        }
        Comparison {
            label,
            cells,
            groups,
        }
    }

    /// Makes a comparison from some of this block's trials, and adds `title` to the block's name.
    fn part(&self, title: String, is_only_block: bool, cases: Vec<Case<'a>>) -> Comparison<'a> {
        let label = if is_only_block {
            title.clone()
        } else {
            format!("{}\n{title}", self.label)
        };
        let mut cells = self.cells.clone();
        cells.push(title);
        Comparison::new(label, cells, cases)
    }

    pub fn cases(&self) -> impl Iterator<Item = Case<'a>> {
        self.groups.values().flatten().copied()
    }

    pub fn of_group(&self, group: &str) -> impl Iterator<Item = Case<'a>> {
        let cases = self.groups.get(group).map_or(&[][..], Vec::as_slice);
        cases.iter().copied()
    }

    /// Returns the largest number of trials that any session has in this block.
    pub fn longest_run(&self) -> usize {
        self.cases().map(|case| case.order + 1).max().unwrap_or(0)
    }
}

/// Identifies one block at one visit. The order of the fields is the order in which blocks are
/// sorted.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct BlockKey<'a> {
    visit: u32,
    position: usize,
    name: &'a str,
}

/// A function that says whether a trial is to be compared.
pub type TrialFilter = fn(&TrialScore) -> bool;

/// Returns a comparison for each block at each visit. They are sorted by visit, and then by the
/// order in which the blocks first appear in the sessions.
pub fn blocks<'a>(sessions: &[&'a Scores], is_wanted: TrialFilter) -> Vec<Comparison<'a>> {
    let has_visits = sessions.iter().any(|scores| scores.header.visit != 1);
    let mut comparisons = Vec::new();
    for (BlockKey { visit, name, .. }, cases) in cases_by_block(sessions, is_wanted) {
        let label = if has_visits {
            format!("visit {visit}, {name}")
        } else {
            name.to_owned()
        };
        let cells = vec![name.to_owned(), visit.to_string()];
        comparisons.push(Comparison::new(label, cells, cases));
    }
    comparisons
}

fn cases_by_block<'a>(
    sessions: &[&'a Scores],
    is_wanted: TrialFilter,
) -> BTreeMap<BlockKey<'a>, Vec<Case<'a>>> {
    let positions = block_positions(sessions);
    let mut blocks = BTreeMap::<BlockKey, Vec<Case>>::new();
    for scores in sessions {
        let mut played_by_block = HashMap::<&str, usize>::new();
        for trial in scores.trials.iter().filter(|trial| is_wanted(trial)) {
            let name = trial.shown().block.as_str();
            let played = played_by_block.entry(name).or_default();
            let key = BlockKey {
                visit: scores.header.visit,
                position: positions[name],
                name,
            };
            blocks.entry(key).or_default().push(Case {
                session: &scores.header,
                order: *played,
                trial,
            });
            *played += 1;
        }
    }
    blocks
}

/// Numbers the blocks' names in the order in which they first appear in the sessions.
fn block_positions<'a>(sessions: &[&'a Scores]) -> HashMap<&'a str, usize> {
    let mut positions = HashMap::<&str, usize>::new();
    for trial in sessions.iter().flat_map(|scores| &scores.trials) {
        let next = positions.len();
        positions.entry(&trial.shown().block).or_insert(next);
    }
    positions
}

/// Identifies a problem within a block. The order of the fields is the order in which problems are
/// sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ProblemKey<'a> {
    block_index: usize,
    minimum_moves: u32,
    name: &'a str,
    /// The problem itself is part of the key, because two different problems may have the same
    /// name.
    problem: Problem,
}

/// Returns a problem's title: its name, its start and goal, and its rules if they are not the usual
/// ones.
pub fn problem_title(name: &str, problem: Problem) -> String {
    let boards = problem.default_name();
    let qualifier = problem.rules().qualifier();
    if name == boards {
        boards + &qualifier
    } else {
        format!("{name} ({boards}{qualifier})")
    }
}

/// The comparisons of the most often played problems, and the number of problems that there are in
/// all.
pub struct Problems<'a> {
    pub shown: Vec<Comparison<'a>>,
    pub total: usize,
}

/// Splits each block by problem. Within a block, the problem with the shortest solution comes
/// first.
pub fn problems<'a>(blocks: &[Comparison<'a>]) -> Problems<'a> {
    let by_problem = cases_by_problem(blocks);
    let total = by_problem.len();
    let mut chosen = most_played(by_problem);
    chosen.sort_by_key(|(key, _)| *key);

    let mut shown = Vec::new();
    for (key, cases) in chosen {
        let block = &blocks[key.block_index];
        shown.push(block.part(
            problem_title(key.name, key.problem),
            blocks.len() == 1,
            cases,
        ));
    }
    Problems { shown, total }
}

/// Splits each block by the minimum number of moves of its problems.
pub fn minima<'a>(blocks: &[Comparison<'a>]) -> Vec<Comparison<'a>> {
    let mut parts = Vec::new();
    for block in blocks {
        let mut by_minimum = BTreeMap::<u32, Vec<Case>>::new();
        for case in block.cases() {
            let minimum = case.trial.problem().minimum();
            by_minimum.entry(minimum).or_default().push(case);
        }
        for (minimum, cases) in by_minimum {
            let title = counted(minimum as usize, "move");
            parts.push(block.part(title, blocks.len() == 1, cases));
        }
    }
    parts
}

/// Splits each block by the levels of each tag.
pub fn tags<'a>(blocks: &[Comparison<'a>]) -> Vec<Comparison<'a>> {
    let mut parts = Vec::new();
    for block in blocks {
        let mut by_level = BTreeMap::<(&String, &String), Vec<Case>>::new();
        for case in block.cases() {
            for tagged in &case.trial.shown().settings.tags {
                by_level.entry(tagged).or_default().push(case);
            }
        }
        let mut levels = Vec::from_iter(by_level);
        // Levels that are numbers are sorted by their value, and come before levels that are text.
        let size = |level: &str| level.parse().unwrap_or(f64::INFINITY);
        levels.sort_by(|((tag, level), _), ((other_tag, other_level), _)| {
            tag.cmp(other_tag)
                .then(size(level).total_cmp(&size(other_level)))
        });
        for ((tag, level), cases) in levels {
            parts.push(block.part(format!("{tag} = {level}"), blocks.len() == 1, cases));
        }
    }
    parts
}

fn cases_by_problem<'a>(blocks: &[Comparison<'a>]) -> BTreeMap<ProblemKey<'a>, Vec<Case<'a>>> {
    let mut problems = BTreeMap::<ProblemKey, Vec<Case>>::new();
    for (block_index, block) in blocks.iter().enumerate() {
        for case in block.cases() {
            let shown = case.trial.shown();
            let key = ProblemKey {
                block_index,
                minimum_moves: shown.problem.minimum(),
                name: &shown.name,
                problem: shown.problem,
            };
            problems.entry(key).or_default().push(case);
        }
    }
    problems
}
