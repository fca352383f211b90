//! A study's results: who was run, and how they did by group, by problem and over trials.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::chart::{self, Scale, Series};
use super::estimate::Estimate;
use super::{MOST_PROBLEMS, figure, most_played, table};
use crate::measure::{Scores, TrialScore};
use crate::session::event::{Reason, Status};
use crate::time::Micros;

const MOST_STEPS: usize = 100;

struct Measure {
    scale: Scale,
    of: fn(&TrialScore) -> Option<f64>,
}

const fn measure(title: &'static str, ceiling: Option<f64>, of: fn(&TrialScore) -> Option<f64>) -> Measure {
    Measure { scale: Scale { title, ceiling }, of }
}

const RESULTS: [Measure; 3] = [
    measure("Solved (%)", Some(100.0), |trial| trial.solved().map(|solved| 100.0 * f64::from(solved))),
    measure("Excess moves", None, |trial| trial.excess_moves().map(f64::from)),
    measure("First move (s)", None, |trial| trial.first_move().map(Micros::as_s)),
];
const LEARNING: [Measure; 2] = [
    measure("Optimal moves (%)", Some(100.0), |trial| trial.optimal_move_share().map(|share| 100.0 * share)),
    measure("Median latency (s)", None, |trial| trial.median_latency().map(Micros::as_s)),
];
const VIOLATIONS: [Measure; 2] = [
    measure("Larger on smaller, per trial", None, |trial| Some(trial.count(Reason::LargerOnSmaller) as f64)),
    measure("Covered disk, per trial", None, |trial| Some(trial.count(Reason::CoveredDisk) as f64)),
];

/// A scored trial, with whose it is and how many of the session's came before it.
#[derive(Clone, Copy)]
struct Case<'a> {
    participant: &'a str,
    order: usize,
    trial: &'a TrialScore,
}

type Groups<'a> = BTreeMap<&'a str, Vec<Case<'a>>>;

impl Measure {
    fn estimate<'a>(&self, cases: impl IntoIterator<Item = &'a Case<'a>>) -> Estimate {
        Estimate::across(
            cases.into_iter().filter_map(|case| Some((case.participant, (self.of)(case.trial)?))),
        )
    }

    fn figure(&self, series: &[Series], draw: impl Fn(Scale, &[Series]) -> String) -> Markup {
        if series.iter().flat_map(|series| &series.estimates).all(|estimate| estimate.mean.is_none()) {
            return html! { p.note { (self.scale.title) ": no trial has a value." } };
        }
        figure(draw(self.scale, series), "")
    }
}

fn group_name(scores: &Scores) -> &str {
    if scores.header.group.is_empty() { "all" } else { &scores.header.group }
}

pub fn section(sessions: &[Scores]) -> Markup {
    let mut groups = Groups::new();
    for scores in sessions {
        let cases = scores.scored().enumerate().map(|(order, trial)| Case {
            participant: &scores.header.participant_id,
            order,
            trial,
        });
        groups.entry(group_name(scores)).or_default().extend(cases);
    }
    html! {
        h2 { "Results of " (sessions[0].header.study) }
        h3 { "Who was run" }
        (enrolment(sessions))
        @if groups.values().all(Vec::is_empty) {
            p { "There is no scored trial yet. Practice, demo, follow, interrupted and unfinished trials are not scored." }
        } @else {
            p.note {
                "Only scored trials count, from all visits. A small point is one participant's mean (at most "
                (chart::MOST_POINTS) " are drawn in a row). A large point is the mean of those. A line, a band or "
                "[brackets] give its 95% confidence interval across participants, by Student's t, drawn no "
                "further than the measure can go. Excess moves are of solved trials."
            }
            h3 { "By group" } (by_group("by-group", &RESULTS, &groups))
            h3 { "By problem" } (by_problem(&groups))
            h3 { "Learning over trials" } (learning(&groups))
            h3 { "Violations by kind" } (by_group("violations", &VIOLATIONS, &groups))
        }
    }
}

fn enrolment(sessions: &[Scores]) -> Markup {
    let mut cells = BTreeMap::<(&str, u32), Vec<&Scores>>::new();
    sessions
        .iter()
        .for_each(|scores| cells.entry((group_name(scores), scores.header.visit)).or_default().push(scores));
    let rows = cells.into_iter().map(|((group, visit), sessions)| {
        let people = BTreeSet::from_iter(sessions.iter().map(|scores| &scores.header.participant_id)).len();
        let completed = sessions.iter().filter(|scores| scores.status() == Status::Completed).count();
        [
            group.to_owned(),
            visit.to_string(),
            people.to_string(),
            sessions.len().to_string(),
            completed.to_string(),
        ]
    });
    table("enrolment", &["Group", "Visit", "Participants", "Sessions", "Completed"], rows)
}

/// `labels` name each row's cases, under the `keys`.
fn figures_table<'a>(
    class: &str,
    keys: &[&str],
    measures: &[Measure],
    rows: impl Iterator<Item = (Vec<&'a str>, Vec<&'a Case<'a>>)>,
) -> Markup {
    let header = [
        keys,
        &["Participants", "Trials"],
        &Vec::from_iter(measures.iter().map(|measure| measure.scale.title)),
    ]
    .concat();
    let rows = rows.map(|(labels, cases)| {
        let counts = [BTreeSet::from_iter(cases.iter().map(|case| case.participant)).len(), cases.len()]
            .map(|count| count.to_string());
        let estimates = measures.iter().map(|measure| measure.estimate(cases.iter().copied()).to_string());
        Vec::from_iter(labels.into_iter().map(String::from).chain(counts).chain(estimates))
    });
    table(class, &header, rows)
}

fn by_group(class: &str, measures: &[Measure], groups: &Groups) -> Markup {
    let names: Vec<String> = groups.keys().map(|&name| name.to_owned()).collect();
    html! {
        div.row {
            @for measure in measures {
                @let estimates = groups.values().map(|cases| measure.estimate(cases)).collect();
                @let series = [Series { name: "", estimates }];
                (measure.figure(&series, |scale, series| chart::dots(scale, &names, series)))
            }
        }
        (figures_table(class, &["Group"], measures, groups.iter().map(|(&name, cases)| (vec![name], cases.iter().collect()))))
    }
}

fn by_problem(groups: &Groups) -> Markup {
    let mut problems = BTreeMap::<&str, BTreeMap<&str, Vec<&Case>>>::new();
    for (&group, case) in groups.iter().flat_map(|(group, cases)| cases.iter().map(move |case| (group, case)))
    {
        problems.entry(&case.trial.shown().name).or_default().entry(group).or_default().push(case);
    }
    let total = problems.len();
    let mut problems = most_played(problems, |groups| groups.values().map(Vec::len).sum());
    problems.sort_by_key(|&(name, ref groups)| {
        (groups.values().flatten().next().map(|case| case.trial.problem().minimum()), name)
    });
    let names: Vec<String> = problems.iter().map(|&(name, _)| name.to_owned()).collect();
    let rows = problems.iter().flat_map(|(name, groups)| {
        groups.iter().map(move |(group, cases)| (vec![*name, *group], cases.clone()))
    });
    let series = |measure: &Measure| {
        let of_group = |name| {
            let cases = problems.iter().map(|(_, groups)| groups.get(name).into_iter().flatten().copied());
            Series { name, estimates: cases.map(|cases| measure.estimate(cases)).collect() }
        };
        Vec::from_iter(groups.keys().copied().map(of_group))
    };
    html! {
        p.note {
            "Shortest problem first."
            @if total > MOST_PROBLEMS { " These are the " (MOST_PROBLEMS) " most played of " (total) "." }
        }
        div.row {
            @for measure in &RESULTS {
                (measure.figure(&series(measure), |scale, series| chart::dots(scale, &names, series)))
            }
        }
        details {
            summary { "The figures by problem" }
            (figures_table("by-problem", &["Problem", "Group"], &RESULTS, rows))
        }
    }
}

fn learning(groups: &Groups) -> Markup {
    let length = groups.values().flatten().map(|case| case.order + 1).max().unwrap_or(0);
    let curve = |measure: &Measure, cases: &[Case]| {
        (0..length.min(MOST_STEPS))
            .map(|order| measure.estimate(cases.iter().filter(|case| case.order == order)))
            .collect()
    };
    html! {
        p.note {
            "Where problems differ from trial to trial, these curves mix their difficulty with learning."
            @if length > MOST_STEPS { " The first " (MOST_STEPS) " trials are shown." }
        }
        div.row {
            @for measure in &LEARNING {
                @let series = groups.iter().map(|(&name, cases)| Series { name, estimates: curve(measure, cases) });
                (measure.figure(&Vec::from_iter(series), chart::curves))
            }
        }
    }
}
