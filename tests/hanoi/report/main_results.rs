//! Tests that the report's first sentences tell an effect that was planted in the data.

use super::{assert_says, imported, report_table, simulated_and_exported, text_between};

/// What one trial of a made-up study is like.
struct Trial {
    is_optimal: bool,
    planning_s: f64,
}

/// Returns a table to import, in which 20 people in two groups each do a block of 10 problems at each
/// visit. `trial_of` is given a person's number, the visit and the problem's number. The even people
/// are in the group `control`.
fn moves(visits: u32, trial_of: impl Fn(u32, u32, u32) -> Trial) -> String {
    let mut table =
        "participant_id,group,visit,trial,problem,start,goal,state_after,pickup_s,drop_s\n"
            .to_owned();
    for person in 0..20 {
        let group = ["control", "trained"][person as usize % 2];
        for (visit, problem) in
            (1..=visits).flat_map(|visit| (1..=10).map(move |problem| (visit, problem)))
        {
            let Trial {
                is_optimal,
                planning_s,
            } = trial_of(person, visit, problem);
            let start = format!("P{person},{group},{visit},{problem},p{problem},A,B");
            let drop_s = planning_s + 1.0;
            table += &if is_optimal {
                format!("{start},B,{planning_s},{drop_s}\n")
            } else {
                format!(
                    "{start},C,{planning_s},{drop_s}\n{start},B,,{}\n",
                    drop_s + 1.0
                )
            };
        }
    }
    table
}

/// A trial of somebody who solves 2 to 6 problems in the fewest moves, plus `gain`.
fn usual(person: u32, problem: u32, gain: u32) -> Trial {
    Trial {
        is_optimal: problem <= 2 + person / 2 % 5 + gain,
        planning_s: f64::from(2 + person / 2 % 3 + problem % 2),
    }
}

fn opening(moves: &str) -> String {
    let lab = imported(moves);
    lab.hanoi("report data --out report.html").ok();
    text_between(
        &lab.read("report.html"),
        "<div class=\"findings\">",
        "</div>",
    )
}

#[test]
fn a_difference_between_groups_leads_although_everybody_solves_everything() {
    let text = opening(&moves(1, |person, _, problem| {
        usual(person, problem, 2 * (person % 2))
    }));
    // The interval is that of R's t.test.
    assert_says(
        &text,
        &[
            "On average, the 20 participants solved 50.0% of their problems in the fewest moves. Counting longer solutions too, they solved 100.0%.",
            "The share of problems solved in the fewest moves was higher in group “trained” than in group “control”: \
             60.0% against 40.0% (difference 20.0 percentage points, 95% CI 6.0 to 34.0; g = 1.28, n = 10 and 10).",
            "There was no clear difference in planning time",
            "not adjusted for their number",
        ],
    );
}

#[test]
fn a_gain_in_one_group_is_told_as_a_difference_between_the_changes() {
    let text = opening(&moves(2, |person, visit, problem| {
        let gain = if visit == 2 {
            3 * (person % 2) + person / 2 % 2
        } else {
            0
        };
        usual(person, problem, gain)
    }));
    assert_says(
        &text,
        &[
            "At visit 2, the share of problems solved in the fewest moves was higher in group “trained”",
            "From visit 1 to visit 2, the share of problems solved in the fewest moves rose more in group “trained” than in group “control”: +35.0 percentage points against +5.0",
            "Averaged over the groups, the share of problems solved in the fewest moves was higher at visit 2 than at visit 1: 60.0% against 40.0%",
        ],
    );
}

#[test]
fn visits_are_compared_only_within_the_people_who_have_both() {
    let all = moves(2, |person, _, problem| usual(person, problem, 0));
    // The two weakest people of each group do not come back, which raises the mean of visit 2.
    let is_lost = |row: &&str| {
        ["P0,", "P1,", "P10,", "P11,"]
            .iter()
            .any(|id| row.starts_with(id))
            && row.split(',').nth(2) == Some("2")
    };
    let kept = Vec::from_iter(all.lines().filter(|row| !is_lost(row)));
    assert_says(
        &opening(&kept.join("\n")),
        &[
            "was 45.0% at visit 2 and 45.0% at visit 1 (n = 16)",
            "Only 16 of the 20 participants have visit 2.",
        ],
    );
}

#[test]
fn one_long_pause_moves_no_time_in_any_table() {
    let planning_times = |pause_s: f64| {
        let lab = imported(&moves(1, |person, _, problem| {
            let mut trial = usual(person, problem, 0);
            // This is the slowest trial of one of the slowest people.
            if (person, problem) == (4, 1) {
                trial.planning_s += pause_s;
            }
            trial
        }));
        let cells = |class, column: usize| {
            Vec::from_iter(
                report_table(&lab, class)
                    .into_iter()
                    .map(|row| row[column].clone()),
            )
        };
        [
            cells("by-group", 7),
            cells("by-problem", 9),
            cells("between-groups", 5),
        ]
    };
    let usual = planning_times(1.0);
    assert!(
        usual[1][0].ends_with('†') && !usual[0][0].ends_with('†'),
        "{usual:?}"
    );
    assert_eq!(planning_times(500.0), usual);
}

#[test]
fn an_effect_at_a_middle_visit_or_in_a_last_group_is_not_missed() {
    let text = opening(&moves(3, |person, visit, problem| {
        usual(
            person,
            problem,
            if visit == 2 { 3 + person / 2 % 2 } else { 0 },
        )
    }));
    assert_says(
        &text,
        &[
            "was higher at visit 2 than at visit 1",
            "the clearest of 3 comparisons",
        ],
    );

    let table = moves(1, |person, _, problem| {
        usual(person, problem, 4 * (person % 2))
    });
    let with_two_more = table
        .replace("P0,control", "P0,alone")
        .replace("2,control", "2,other")
        .replace("P4,control", "P4,other");
    let text = opening(&with_two_more);
    assert_says(
        &text,
        &[
            "was higher in group “trained” than in group",
            "the clearest of 3 comparisons",
        ],
    );
}

#[test]
fn a_dropout_neither_moves_the_times_nor_has_them_trimmed() {
    let table = moves(1, |person, _, problem| usual(person, problem, 0));
    let planning_times = |table: &str| {
        Vec::from_iter(
            report_table(&imported(table), "by-group")
                .into_iter()
                .map(|row| row[7].clone()),
        )
    };
    let with_dropout = format!("{table}P99,control,1,1,p1,A,B,B,90,91\n");
    assert_eq!(planning_times(&with_dropout), planning_times(&table));
}

#[test]
fn groups_with_unequal_problems_get_a_warning() {
    let study = "
        block = [{ name = 'easy', trials.disks = 2 }, { name = 'hard', trials.disks = 3 }]
        group = [{ name = 'a', blocks = ['easy'] }, { name = 'b', blocks = ['hard'] }]";
    let lab = simulated_and_exported(study, 6);
    lab.hanoi("report data --out report.html").ok();
    let warnings = [
        "The groups did different blocks",
        "needed 3.0 moves in “a” and 7.0 moves in “b”",
    ];
    assert_says(&lab.read("report.html"), &warnings);
}

#[test]
fn a_crossover_is_not_told_as_a_change_of_the_groups() {
    let table = moves(2, |person, visit, problem| {
        usual(person, problem, 3 * ((person + visit + 1) % 2))
    });
    let swapped = table
        .replace("control,2,", "was_control,2,")
        .replace("trained,2,", "control,2,")
        .replace("was_control", "trained");
    let text = opening(&swapped);
    assert_says(
        &text,
        &[
            "was higher in group “trained”",
            "The group of 20 participants differed between visits",
        ],
    );
    assert!(!text.contains("rose more"), "{text}");
    for (moves, compares_changes) in [(table, true), (swapped, false)] {
        let lab = imported(&moves);
        lab.hanoi("report data --out report.html").ok();
        let has_table = lab.read("report.html").contains("Between the groups");
        assert_eq!(has_table, compares_changes);
    }
}

#[test]
fn counterbalanced_blocks_are_subtracted_the_same_way_whoever_came_first() {
    for orders in [["ab", "ba", "ab"], ["ba", "ab", "ba"]] {
        let mut table = "participant_id,block,trial,start,goal,state_after\n".to_owned();
        for (person, order) in orders.into_iter().enumerate() {
            for (trial, block) in (1..).zip(order.chars()) {
                let start = format!("P{person},{block},{trial},A,B");
                if person == 0 && block == 'b' {
                    table += &format!("{start},C\n");
                }
                table += &format!("{start},B\n");
            }
        }
        let lab = imported(&table);
        lab.hanoi("report data --out report.html").ok();
        assert!(lab.read("report.html").contains("b minus a"), "{orders:?}");
    }
}
