//! A study's results: who was run, and how the groups did. Nothing is pooled across blocks or visits, because
//! groups often differ in what they did elsewhere, as in training.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use maud::{Markup, html};

use super::chart::{self, Scale, Series};
use super::estimate::Estimate;
use super::measures::{Case, LEARNING, Measure, RESULTS, VIOLATIONS, person};
use super::{MAX_PROBLEMS, figure, most_played, table};
use crate::measure::Scores;
use crate::puzzle::Problem;
use crate::session::event::{Header, Status};

const MAX_STEPS: usize = 100;
/// The tables have them all.
const MAX_DRAWN_BLOCKS: usize = 30;

/// Trials that can be compared between the groups: a block of one visit, or one problem of that.
struct Comparison<'a> {
    /// What it is called in a chart, and in the first cells of its rows in a table.
    label: String,
    cells: Vec<String>,
    groups: BTreeMap<&'a str, Vec<Case<'a>>>,
}

impl<'a> Comparison<'a> {
    fn new(label: String, cells: Vec<String>, cases: Vec<Case<'a>>) -> Comparison<'a> {
        let mut groups = BTreeMap::<_, Vec<Case>>::new();
        for case in cases {
            groups
                .entry(case.session.group.as_str())
                .or_default()
                .push(case);
        }
        Comparison {
            label,
            cells,
            groups,
        }
    }

    fn cases(&self) -> impl Iterator<Item = Case<'a>> {
        self.groups.values().flatten().copied()
    }

    fn of_group(&self, group: &str) -> impl Iterator<Item = Case<'a>> {
        self.groups.get(group).into_iter().flatten().copied()
    }
}

/// The groups of a study, in the order that gives each its colour.
struct Groups<'a>(BTreeSet<&'a str>);

pub fn section(sessions: &[Scores]) -> Markup {
    let groups = Groups(
        sessions
            .iter()
            .map(|scores| scores.header.group.as_str())
            .collect(),
    );
    let blocks = blocks(sessions);
    let drawn = &blocks[..blocks.len().min(MAX_DRAWN_BLOCKS)];
    html! {
        h2 { "Results of " (sessions[0].header.study) }
        h3 { "Who was run" }
        (enrolment(sessions, &groups))
        @if blocks.is_empty() {
            p { "There is no scored trial yet. Practice, demo, follow, interrupted and unfinished trials are not scored." }
        } @else {
            p.note {
                "Only scored trials count, and groups are compared within each block and visit. A small point is one "
                "participant's mean (at most " (chart::MAX_POINTS) " are drawn in a row). A large point is the mean "
                "of those. Excess moves are of solved trials. The free first move is the time to the first pick-up, "
                "less any preview."
                @if drawn.len() < blocks.len() { " The charts show the first " (drawn.len()) " blocks." }
            }
            p.note {
                "A line, a band or [brackets] give the 95% confidence interval across participants: Wilson's for a "
                "percentage, a quasi-Poisson score interval for a count, and Student's on a log scale for a time. It "
                "takes three participants, who for a count or a time must differ. A wide one may run off its chart."
            }
            h3 { "By group" }
            (groups.dot_plots(&RESULTS, drawn))
            (groups.table("by-group", &["Block", "Visit"], &RESULTS, &blocks))
            h3 { "By problem" } (by_problem(&groups, &blocks))
            h3 { "Learning over trials" } (learning(&groups, drawn))
            h3 { "Violations by kind" }
            (groups.dot_plots(&VIOLATIONS, drawn))
            (groups.table("violations", &["Block", "Visit"], &VIOLATIONS, &blocks))
        }
    }
}

/// Visit by visit, in the order in which the blocks were first met.
fn blocks(sessions: &[Scores]) -> Vec<Comparison<'_>> {
    let mut places = HashMap::<&str, usize>::new();
    for trial in sessions.iter().flat_map(|scores| &scores.trials) {
        let next_place = places.len();
        places.entry(&trial.shown().block).or_insert(next_place);
    }
    let mut blocks = BTreeMap::<(u32, usize, &str), Vec<Case>>::new();
    for scores in sessions {
        let mut played = HashMap::<&str, usize>::new();
        for trial in scores.scored() {
            let name = trial.shown().block.as_str();
            let order = played.entry(name).or_default();
            let case = Case {
                session: &scores.header,
                order: *order,
                trial,
            };
            blocks
                .entry((scores.header.visit, places[name], name))
                .or_default()
                .push(case);
            *order += 1;
        }
    }
    let has_visits = sessions.iter().any(|scores| scores.header.visit != 1);
    let comparison = |((visit, _, name), cases): ((u32, usize, &str), _)| {
        let label = if has_visits {
            format!("visit {visit}, {name}")
        } else {
            name.to_owned()
        };
        Comparison::new(label, vec![name.to_owned(), visit.to_string()], cases)
    };
    blocks.into_iter().map(comparison).collect()
}

fn enrolment(sessions: &[Scores], groups: &Groups) -> Markup {
    let mut cells = BTreeMap::<(&str, u32), Vec<&Scores>>::new();
    for scores in sessions {
        let Header { group, visit, .. } = &scores.header;
        cells.entry((group, *visit)).or_default().push(scores);
    }
    let rows = cells.into_iter().map(|((group, visit), sessions)| {
        let people =
            BTreeSet::from_iter(sessions.iter().map(|scores| person(&scores.header))).len();
        let completed = sessions
            .iter()
            .filter(|scores| scores.status() == Status::Completed)
            .count();
        [
            groups.name(group).to_owned(),
            visit.to_string(),
            people.to_string(),
            sessions.len().to_string(),
            completed.to_string(),
        ]
    });
    table(
        "enrolment",
        &["Group", "Visit", "Participants", "Sessions", "Completed"],
        rows,
    )
}

fn by_problem(groups: &Groups, blocks: &[Comparison]) -> Markup {
    // A name is not enough: two puzzles may share one.
    let mut problems = BTreeMap::<(usize, u32, &str, Problem), Vec<Case>>::new();
    for (index, block) in blocks.iter().enumerate() {
        for case in block.cases() {
            let shown = case.trial.shown();
            problems
                .entry((index, shown.problem.minimum(), &shown.name, shown.problem))
                .or_default()
                .push(case);
        }
    }
    let total = problems.len();
    let mut problems = most_played(problems, Vec::len);
    problems.sort_by_key(|(key, _)| *key);
    let problems = problems
        .into_iter()
        .map(|((index, _, name, problem), cases)| {
            let boards = problem.default_name();
            let title = if name == boards {
                boards
            } else {
                format!("{name} ({boards})")
            };
            let block = &blocks[index];
            let label = if blocks.len() > 1 {
                format!("{}\n{title}", block.label)
            } else {
                title.clone()
            };
            Comparison::new(label, [&block.cells[..], &[title]].concat(), cases)
        });
    let problems = Vec::from_iter(problems);
    html! {
        p.note {
            "Block by block, shortest problem first."
            @if total > MAX_PROBLEMS { " These are the " (MAX_PROBLEMS) " most played of " (total) "." }
        }
        (groups.dot_plots(&RESULTS, &problems))
        details {
            summary { "The figures by problem" }
            (groups.table("by-problem", &["Block", "Visit", "Problem"], &RESULTS, &problems))
        }
    }
}

fn learning(groups: &Groups, blocks: &[Comparison]) -> Markup {
    let length = |block: &Comparison| block.cases().map(|case| case.order + 1).max().unwrap_or(0);
    let curves = |measure: &Measure, block: &Comparison| {
        let series = groups.series(|group| {
            let steps = 0..length(block).min(MAX_STEPS);
            steps
                .map(|order| {
                    measure.estimate(block.of_group(group).filter(|case| case.order == order))
                })
                .collect()
        });
        chart_or_note(measure.scale, &series, chart::curves)
    };
    html! {
        p.note {
            "Each block of more than one trial has its curves. Where problems differ from trial to trial, these mix "
            "their difficulty with learning."
            @if blocks.iter().any(|block| length(block) > MAX_STEPS) { " The first " (MAX_STEPS) " trials are shown." }
        }
        @for block in blocks.iter().filter(|block| length(block) > 1) {
            h4 { (block.label) }
            div.row { @for measure in &LEARNING { (curves(measure, block)) } }
        }
    }
}

fn chart_or_note(
    scale: Scale,
    series: &[Series],
    draw: impl Fn(Scale, &[Series]) -> String,
) -> Markup {
    if series
        .iter()
        .flat_map(|series| &series.estimates)
        .all(|estimate| estimate.mean.is_none())
    {
        return html! { p.note { (scale.title) ": no trial has a value." } };
    }
    figure(draw(scale, series), "")
}

impl<'a> Groups<'a> {
    fn name(&self, group: &'a str) -> &'a str {
        match group {
            "" if self.0.len() == 1 => "all",
            "" => "(no group)",
            named => named,
        }
    }

    fn series(&self, estimates: impl Fn(&str) -> Vec<Estimate>) -> Vec<Series<'a>> {
        self.0
            .iter()
            .map(|group| Series {
                name: self.name(group),
                estimates: estimates(group),
            })
            .collect()
    }

    /// A chart for each measure, with a row for each comparison.
    fn dot_plots(&self, measures: &[Measure], comparisons: &[Comparison]) -> Markup {
        let labels: Vec<&str> = comparisons
            .iter()
            .map(|comparison| comparison.label.as_str())
            .collect();
        let plot = |measure: &Measure| {
            let series = self.series(|group| {
                comparisons
                    .iter()
                    .map(|comparison| measure.estimate(comparison.of_group(group)))
                    .collect()
            });
            chart_or_note(measure.scale, &series, |scale, series| {
                chart::dots(scale, &labels, series)
            })
        };
        html! { div.row { @for measure in measures { (plot(measure)) } } }
    }

    /// A row for each group of each comparison. `titles` head the comparisons' own cells.
    fn table(
        &self,
        class: &str,
        titles: &[&str],
        measures: &[Measure],
        comparisons: &[Comparison],
    ) -> Markup {
        let mut header = [titles, &["Group", "Participants", "Trials"]].concat();
        header.extend(measures.iter().map(|measure| measure.scale.title));
        let mut rows = Vec::new();
        for comparison in comparisons {
            for (group, cases) in &comparison.groups {
                let people =
                    BTreeSet::from_iter(cases.iter().map(|case| person(case.session))).len();
                let mut row = comparison.cells.clone();
                row.extend([
                    self.name(group).to_owned(),
                    people.to_string(),
                    cases.len().to_string(),
                ]);
                row.extend(
                    measures
                        .iter()
                        .map(|measure| measure.estimate(cases.iter().copied()).to_string()),
                );
                rows.push(row);
            }
        }
        table(class, &header, rows)
    }
}
