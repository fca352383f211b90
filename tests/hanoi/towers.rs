//! Tests the Tower of London, more than three pegs, and skins, through the command line.

use crate::support::{Lab, present};

/// Simulates a shipped design. With the seed used here, one participant of `four-pegs` gives up
/// their last trial.
fn simulated(design: &str) -> Lab {
    let lab = Lab::new();
    lab.hanoi(&format!("init {design}")).ok();
    lab.hanoi(&format!(
        "simulate {design}.toml --participants 4 --seed 51"
    ))
    .ok();
    lab.hanoi("verify data").ok();
    lab.hanoi("export data --out tidy").ok();
    lab.hanoi("report data --out report.html").ok();
    lab
}

#[test]
fn solve_takes_pegs_and_capacities() {
    let lab = Lab::new();
    let solution = |arguments: &str| lab.hanoi(&format!("solve {arguments}")).ok().stdout;
    assert_eq!(solution("RG/B/0 0/BG/R"), "2 A B\n1 A C\n");
    assert_eq!(
        solution("RGB/0/0 0/BGR/0 --capacities 3,3,3")
            .lines()
            .count(),
        3
    );
    assert_eq!(solution("AAAAA DDDDD --pegs 4").lines().count(), 13);
    for (arguments, words) in [
        ("solve RGB/0/0 0/BGR/0", "has 3 balls on peg B"),
        ("solve RG/B/0 AAA", "must both be boards of"),
        ("solve AA EE --pegs 4", "unless --pegs is 5"),
        ("demo --capacities 1,1,1", "3 balls have no room to move"),
        ("solve AA BB --capacities 3,2,1", "only for London"),
        ("solve RG/B/0 R/B/G --pegs 4", "a peg for each"),
        ("solve AA BB --pegs 6", "must be 3, 4 or 5"),
        ("solve R/G/B G/R/B --capacities 1,1,1", "cannot be reached"),
        ("demo 9 --pegs 5", "must be 1 to 8 disks on 5 pegs"),
        ("demo --puzzle london --skin plates", "balls have none"),
    ] {
        lab.hanoi(arguments).fails(2, words);
    }
}

#[test]
fn check_and_the_export_give_londons_problems_the_same_structure() {
    let lab = simulated("london");
    lab.write(
        "listed.csv",
        lab.hanoi("check london.toml --csv").ok().stdout,
    );
    let columns = "problem puzzle pegs capacities skin shortest_paths minimum_goal_conflicts";
    let listed = lab.rows("listed.csv", columns);
    assert!(listed.contains(&"RG/B/0_RB/G/0,london,3,3 2 1,disks,2,0".into()));
    let played = lab.rows("tidy/trials.csv", columns);
    assert!(played.len() > listed.len());
    assert!(played.iter().all(|row| listed.contains(row)));
}

#[test]
fn the_report_draws_londons_small_graph_whole_and_a_large_one_in_part() {
    let page = simulated("london").read("report.html");
    assert!(page.contains("<h1>Tower of London: london</h1>"));
    assert!(page.contains("Peg full, per trial") && !page.contains("Larger on smaller"));
    let graph_of = |heading: &str| {
        let (_, after) = page.split_once("id=\"problems\"").unwrap();
        let (_, after) = after.split_once(heading).unwrap();
        after.split_once("</figure>").unwrap().0
    };
    let small = graph_of("on pegs of 3-2-1");
    // The graph has a text for each of its 36 boards, for the start and the goal, and for the four
    // parts of the legend.
    assert_eq!(small.matches("<text").count(), 36 + 2 + 4);
    assert!(!small.contains("too large"));
    assert!(graph_of("on pegs of 4-3-2").contains("too large to draw whole"));
}

#[test]
fn each_group_of_the_isomorphs_trains_in_its_skin_and_is_tested_on_disks() {
    let lab = simulated("isomorphs");
    let mut rows = lab.rows("tidy/trials.csv", "tag_phase group skin");
    rows.sort();
    rows.dedup();
    let groups = ["disks", "pictures", "plates", "reversed"];
    let training = groups.map(|group| format!("training,{group},{group}"));
    let transfer = groups.map(|group| format!("transfer,{group},disks"));
    assert_eq!(rows, [training, transfer].concat());
}

#[test]
fn exported_moves_import_again_with_the_same_scores() {
    for design in ["london", "four-pegs"] {
        let lab = simulated(design);
        let exported = |columns| present(lab.path("tidy/trials.csv"), columns);
        let of_trial = exported("participant_id trial start goal puzzle pegs capacities outcome");
        let trials = lab.rows("tidy/trials.csv", &of_trial);
        let mut table = of_trial.replace(' ', ",") + ",from_peg,to_peg\n";
        for attempt in lab.rows("tidy/moves.csv", "participant_id trial from_peg to_peg") {
            let cells: Vec<&str> = attempt.split(',').collect();
            let key = format!("{},{},", cells[0], cells[1]);
            let problem = trials.iter().find(|row| row.starts_with(&key)).unwrap();
            // A press on a covered piece has no destination peg, so its row cannot be imported.
            if !cells[3].is_empty() {
                table += &format!("{problem},{},{}\n", cells[2], cells[3]);
            }
        }
        lab.write("moves.csv", table);
        lab.hanoi("import moves.csv --data again").ok();
        lab.hanoi("verify again").ok();
        lab.hanoi("export again --out second").ok();
        let columns = "moves final_distance violations_peg_full violations_larger_on_smaller puzzle \
                       pegs capacities shortest_paths";
        let columns = &exported(columns);
        assert_eq!(
            lab.rows("second/trials.csv", columns),
            lab.rows("tidy/trials.csv", columns)
        );
    }
}

#[test]
fn an_import_says_what_it_takes_for_granted_and_refuses_what_cannot_be() {
    let lab = Lab::new();
    let import = |columns: &str, row: &str| {
        let header = format!("participant_id,trial,start,goal,from_peg,to_peg{columns}");
        lab.write("t.csv", format!("{header}\nP1,1,{row}\n"));
        lab.hanoi("import t.csv")
    };
    import("", "AA,DD,A,B").fails(2, "`D` is not a peg while `pegs` is 3");
    import(",pegs", "AA,DD,A,E,4").fails(2, "column `to_peg`: `E` is not a peg of this trial");
    import(",puzzle", "AA,BB,A,B,london").fails(2, "is a board of Hanoi");
    import(",capacities", "AA,BB,A,B,3 2 1").fails(2, "only the Tower of London has capacities");
    import(",capacities", "RG/B/0,R/B/G,A,C,321").fails(2, "3 to 5 numbers");
    import(",puzzle", "RG/B/0,R/B/G,A,C,London")
        .ok()
        .says("taken to hold 3 2 1");
}

#[test]
fn a_table_of_trials_may_write_boards_as_pebl_does() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "block = { puzzle = 'london', trials_file = 't.csv' }",
    );
    lab.write("t.csv", "start,goal\n|12|3||,|1|32||\n");
    lab.hanoi("check s.toml").ok().says("RG/B/0 to R/BG/0");
    lab.write("t.csv", "start,goal\n|12|2||,|1|32||\n");
    lab.hanoi("check s.toml")
        .fails(2, "each of the balls from 1 once");
}

#[test]
fn balls_may_have_their_own_colours_if_each_has_one() {
    let lab = Lab::new();
    let study = |colours: &str| {
        let block = "block = { puzzle = 'london', generate.count = 2 }";
        lab.write(
            "s.toml",
            format!("appearance.ball_colours = [{colours}]\n{block}"),
        );
        lab.hanoi("check s.toml")
    };
    study("'red', 'yellow'").fails(2, "ball_colours");
    study("'red', 'Yellow', 'blue'")
        .ok()
        .says("in red, yellow and blue");
    lab.hanoi("simulate s.toml --participants 2 --seed 1").ok();
    lab.hanoi("verify data").ok();
    lab.hanoi("report data --out r.html").ok();
    assert!(lab.read("r.html").contains("red, yellow and blue"));
}
