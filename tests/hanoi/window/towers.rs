//! Tests of the Tower of London, of boards with more than three pegs, and of skins.

use super::designs::{export, lab_with};
use super::driver::App;
use super::driver::colours::{SECOND_SHELL, SKY};
use super::driver::places::{
    AT_THE_FOOT_OF_A, BEHIND_THE_PEGS, BETWEEN_A_AND_B, BOTTOM_DISK_ON_A, PEG_A, PEG_B, PEG_C,
};

#[test]
#[ignore = "needs Xvfb"]
fn london_is_played_by_drag_and_keys_with_both_of_its_violations() {
    let mut app = App::new(
        "[[block]]
         puzzle = 'london'
         trials = [{ start = 'RG/0/B', goal = 'GR/0/B' }]",
    );
    app.open_session();
    app.keys("enter");
    app.wait_for_event("trial_start");
    app.look();

    app.drag(BOTTOM_DISK_ON_A, PEG_B);
    app.drag(PEG_A, PEG_C);
    app.drag(PEG_C, PEG_B);
    app.drag(PEG_A, PEG_C);
    app.wait_for_events("attempt", 4);
    app.keys("1 3 1 2 3 1 2 1 2 3");
    app.wait_for_scored_trial();
    app.keys("enter");
    app.close();

    let columns = "disk from_peg to_peg outcome reason input state_after";
    assert_eq!(
        app.rows("moves.csv", columns),
        [
            "1,A,,violation,covered_disk,click,RG/0/B",
            "2,A,C,violation,peg_full,drag,RG/0/B",
            "3,C,B,legal,,drag,RG/B/0",
            "2,A,C,legal,,drag,R/B/G",
            "1,A,C,violation,peg_full,keys,R/B/G",
            "1,A,B,legal,,keys,0/BR/G",
            "2,C,A,legal,,keys,G/BR/0",
            "1,B,A,legal,,keys,GR/B/0",
            "3,B,C,legal,,keys,GR/0/B",
        ]
    );
    let drops = app.rows("moves.csv", "drop_ms");
    let drops: Vec<f64> = drops.iter().map(|time| time.parse().unwrap()).collect();
    assert!(drops[0] > 0.0 && drops.is_sorted(), "{drops:?}");
    let columns = "optimal violations_peg_full violations_covered_disk";
    assert_eq!(app.rows("trials.csv", columns), ["1,2,1"]);
    export(&app);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_session_in_the_researchers_pictures_resumes_and_a_fourth_peg_has_its_key() {
    let mut app = lab_with("isomorphs");
    app.lab.write(
        "s.toml",
        "[[block]]
         pegs = 4
         trials = [{ start = 'AA', goal = 'DD' }]
         [block.appearance]
         skin = 'pictures'
         pictures = ['isomorphs/turtle1.svg', 'isomorphs/turtle2.svg']
         background = 'isomorphs/beach.svg'",
    );
    app.open_session();
    app.keys("enter");
    app.wait_for_event("trial_start");
    app.kill_and_resume();
    app.look();
    app.keys("enter");
    app.look_at_resumed_trial();
    assert!(app.shows(SKY, BEHIND_THE_PEGS));
    assert!(app.shows(SECOND_SHELL, AT_THE_FOOT_OF_A));

    app.drag(PEG_A, BETWEEN_A_AND_B);
    app.wait_for_event("attempt");
    app.keys("1 4 2 4");
    app.wait_for_event("trial_end");
    app.look();
    app.keys("enter");
    app.close();
    assert_eq!(app.rows("moves.csv", "state_after"), ["BA", "BD", "DD"]);
    export(&app);
}
