//! The tables of differences: between groups, within the same participants, and between the groups'
//! changes.

use maud::{Markup, html};
use rayon::prelude::*;

use crate::results::analysis::comparison::{ALL_BLOCKS, Comparison};
use crate::results::analysis::contrasts::{
    Change, ChangeScores, Contrasts, Factor, MAX_FOR_ALL_PAIRS, between_groups,
};
use crate::results::analysis::groups::{Groups, Sample};
use crate::results::analysis::main_results::NOT_ADJUSTED;
use crate::results::analysis::measures::{
    COUNTING, Measure, POINTS, PROBE_LATENCY, PROBES_HIT, RESULTS, TIME_TO_RESUME, VIOLATIONS,
};
use crate::results::analysis::scores::PersonScores;
use crate::results::report::left_out::{LeftOut, NO_FIGURE};
use crate::results::report::markup::{folded_if_long, table};
use crate::results::statistics::{Difference, MIN_FOR_INTERVAL, shown};

const OF_MANIPULATIONS: [Measure; 4] = [POINTS, TIME_TO_RESUME, PROBES_HIT, PROBE_LATENCY];

/// One of the three kinds of difference.
struct Kind {
    /// The CSS class of its tables.
    class: &'static str,
    heading: &'static str,
    note: &'static str,
    /// The headings of the columns that say what a row compares.
    titles: &'static [&'static str],
    rows: fn(&Contrasts, &Groups, &[Measure]) -> Vec<Row>,
}

/// One comparison, with its difference in each measure.
struct Row {
    cells: Vec<String>,
    differences: Vec<Option<Difference>>,
}

const KINDS: [Kind; 3] = [
    Kind {
        class: "between-groups",
        heading: "Between groups",
        note: "The intervals are Welch's, and the effect size is Hedges' g.",
        titles: &["Block", "Visit", "Groups"],
        rows: rows_between_groups,
    },
    Kind {
        class: "within-people",
        heading: "Within the same participants",
        note: "Only the participants who have both scores count. The intervals are those of the \
               paired t test, and the effect size is Cohen's dz.",
        titles: &["Block", "Visit", "Change", "Group"],
        rows: rows_within_people,
    },
    Kind {
        class: "between-changes",
        heading: "Between the groups' changes",
        note: "These compare each group's mean change, with Welch's interval and Hedges' g.",
        titles: &["Block", "Visit", "Change", "Groups"],
        rows: rows_between_changes,
    },
];

/// Renders the section, or nothing if the study has nothing to compare. `played` and `counted` are the
/// blocks of the two kinds of scored trial.
pub fn section(groups: &Groups, played: &[Comparison], counted: &[Comparison]) -> Markup {
    let main = [&RESULTS[..], &[VIOLATIONS]].concat();
    let played = Contrasts::of(played, groups);
    let counted = Contrasts::of(counted, groups);
    let sets = [
        (&played, &main[..]),
        (&played, &OF_MANIPULATIONS),
        (&counted, &COUNTING),
    ];

    let mut left_out = LeftOut::default();
    if played.groups.len() < groups.each().len() {
        left_out.add("their difference", too_few());
    }
    let mut subsections = Vec::new();
    for kind in &KINDS {
        let tables = sets.iter().filter_map(|&(contrasts, measures)| {
            let has_values = |measure: &Measure| {
                contrasts
                    .visits
                    .iter()
                    .copied()
                    .flatten()
                    .any(|block| measure.is_in(&block.cases))
            };
            let measures = Vec::from_iter(measures.iter().copied().filter(has_values));
            measures.first()?;
            kind.table(
                &measures,
                (kind.rows)(contrasts, groups, &measures),
                &mut left_out,
            )
        });
        let tables = Vec::from_iter(tables);
        if !tables.is_empty() {
            subsections.push(html! {
                h4 { (kind.heading) }
                p.note { (kind.note) }
                @for table in tables { (table) }
            });
        }
    }
    html! {
        @if !subsections.is_empty() || !left_out.is_empty() {
            h3 #differences { "Differences" }
        }
        @if !subsections.is_empty() {
            p.note {
                (NOT_ADJUSTED) " A cell has the difference and its interval, then the two means, and "
                "then the effect size and the number of participants. It is bold if the interval "
                "does not include zero. Trimmed means (†) are compared by Yuen's method. "
                "Of more than " (MAX_FOR_ALL_PAIRS) " groups, visits, blocks or levels, each is "
                "compared only with the first."
            }
        }
        @for subsection in subsections { (subsection) }
        (left_out.render())
    }
}

impl Kind {
    /// Renders the rows and the columns that have an interval or a difference to show.
    fn table(
        &self,
        measures: &[Measure],
        mut rows: Vec<Row>,
        left_out: &mut LeftOut,
    ) -> Option<Markup> {
        for difference in rows.iter_mut().flat_map(|row| &mut row.differences) {
            if difference
                .take_if(|difference| !difference.has_enough_participants())
                .is_some()
            {
                left_out.add("their difference", too_few());
            }
        }
        rows.retain(|row| row.differences.iter().any(Option::is_some));

        let mut columns = Vec::new();
        for (index, measure) in measures.iter().enumerate() {
            let mut differences = rows
                .iter()
                .filter_map(|row| row.differences[index])
                .peekable();
            if differences.peek().is_none() {
                continue;
            }
            if differences.any(|difference| {
                difference.inference.is_some() || shown(difference.value()) != 0.0
            }) {
                columns.push(index);
            } else {
                left_out.add(measure.title, "nobody differs from anybody else");
            }
        }
        columns.first()?;

        let mut header = self.titles.to_vec();
        header.extend(columns.iter().map(|&index| measures[index].title));
        let cells = |row: &Row| {
            let names = row.cells.iter().map(|name| html! { (name) });
            Vec::from_iter(names.chain(columns.iter().map(|&index| cell(row.differences[index]))))
        };
        let table =
            html! { div.differences { (table(self.class, &header, rows.iter().map(cells))) } };
        Some(folded_if_long("Show the table", rows.len(), table))
    }
}

fn too_few() -> String {
    format!("one of two sides has fewer than {MIN_FOR_INTERVAL} participants, after any trimming")
}

fn cell(difference: Option<Difference>) -> Markup {
    let Some(difference) = difference else {
        return html! { (NO_FIGURE) };
    };
    let mut estimate = format!("{:.2}", shown(difference.value()));
    if let Some(inference) = difference.inference {
        estimate += &format!(" {}", inference.interval);
    }
    if difference.is_trimmed() {
        estimate += " †";
    }
    let [second, first] = [difference.second, difference.first].map(|mean| shown(mean.value));
    html! {
        @if difference.is_clear() { strong { (estimate) } } @else { (estimate) }
        " " small { (format!("{second:.2} against {first:.2}")) }
        " " small { (difference.size_and_n()) }
    }
}

fn subtraction([first, second]: [&str; 2]) -> String {
    format!("{second} minus {first}")
}

/// Returns a row for each pair of groups, which begins with `cells`. `score` gives everybody's scores
/// on a measure, and `between` compares two groups' scores.
fn rows_for_pairs<Scores>(
    pairs: &[[Sample; 2]],
    cells: &[String],
    measures: &[Measure],
    score: impl Fn(&Measure) -> Scores,
    between: impl Fn(&Scores, [Sample; 2]) -> Option<Difference>,
) -> Vec<Row> {
    if pairs.is_empty() {
        return vec![];
    }
    let scores = Vec::from_iter(measures.iter().map(score));
    let row = |&pair: &[Sample; 2]| Row {
        cells: [cells, &[subtraction(pair.map(|group| group.label))]].concat(),
        differences: scores.iter().map(|scores| between(scores, pair)).collect(),
    };
    pairs.iter().map(row).collect()
}

fn rows_between_groups(contrasts: &Contrasts, _: &Groups, measures: &[Measure]) -> Vec<Row> {
    let pairs = contrasts.pairs_of_groups();
    let rows_of = |set: &Comparison| {
        let score = |measure: &Measure| PersonScores::of(measure, &set.cases);
        rows_for_pairs(&pairs, &set.cells(), measures, score, between_groups)
    };
    contrasts
        .for_groups()
        .par_iter()
        .flat_map_iter(rows_of)
        .collect()
}

fn rows_within_people(contrasts: &Contrasts, groups: &Groups, measures: &[Measure]) -> Vec<Row> {
    let samples = groups.samples();
    let rows_of = |change: &Change| {
        let scores = Vec::from_iter(measures.iter().map(|measure| change.scores(measure)));
        let row = |&sample: &Sample| Row {
            cells: [cells_of(change), vec![sample.label.to_owned()]].concat(),
            differences: scores.iter().map(|scores| scores.within(sample)).collect(),
        };
        Vec::from_iter(samples.iter().map(row))
    };
    contrasts
        .changes()
        .par_iter()
        .flat_map_iter(rows_of)
        .collect()
}

fn rows_between_changes(contrasts: &Contrasts, _: &Groups, measures: &[Measure]) -> Vec<Row> {
    let pairs = contrasts.pairs_of_groups();
    let rows_of = |change: &Change| {
        let score = |measure: &Measure| change.scores(measure);
        rows_for_pairs(
            &pairs,
            &cells_of(change),
            measures,
            score,
            ChangeScores::between,
        )
    };
    let mut changes = contrasts.changes();
    changes.retain(|change| !change.is_crossover());
    changes.par_iter().flat_map_iter(rows_of).collect()
}

/// Returns the block and the visit that both sides of a change share, and then the change.
fn cells_of(change: &Change) -> Vec<String> {
    let Change {
        factor,
        first,
        second,
    } = change;
    let block = match factor {
        Factor::Block => "",
        _ if first.block == second.block => &first.block,
        _ if !first.is_part_of_visit && !second.is_part_of_visit => ALL_BLOCKS,
        _ => &format!("{}, then {}", first.block, second.block),
    };
    let visit = if *factor == Factor::Visit {
        String::new()
    } else {
        first.visit.to_string()
    };
    let [from, to] = change.names();
    vec![block.to_owned(), visit, subtraction([&from, &to])]
}
