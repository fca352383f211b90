//! Tests that the report's Methods paragraph says what was recorded, and no more.

use super::{assert_says, imported, simulated_and_exported, text_between};
use crate::support::{Lab, copy, edit, project_path};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn methods(lab: &Lab) -> String {
    lab.hanoi("report data --out report.html --include-pilots")
        .ok();
    let page = lab.read("report.html");
    text_between(&page, "<div class=\"methods\">", "</div>")
}

#[test]
fn the_paragraph_gives_the_design_and_says_which_groups_differ() {
    let study = "
        appearance.animation = false
        settings.input = ['keys']
        group = [{ name = 'free' }, { name = 'slow', lockout_ms = 1500 }]
        [[block]]
        name = 'test'
        order = 'random'
        move_limit_factor = 2
        show_minimum = false
        trials = [{ disks = 2 }, { disks = 4, time_limit_s = 90 }]";
    let expected = format!(
        "No person took part: the moves were simulated by Hanoi Lab {VERSION}. \
         The sample had 4 participants, with 2 in the group “free” and 2 in the group “slow”. \
         The program assigned each participant to the group that had the fewest so far, and broke ties at random. "
    );
    let text = methods(&simulated_and_exported(study, 4));
    assert!(text.starts_with(&expected), "{text}");
    assert_says(
        &text,
        &[
            "The block “test” had 2 problems of the Tower of Hanoi (2 to 4 disks, 3 pegs), with a minimum of 3 to 15 moves and a tower as the goal. Its problems came in random order.",
            "In the group “free”, this block's trials had a time limit of 90 s (in 1 of 2 trials) and a move limit of 2 times the minimum.",
            "In the group “slow”, this block's trials had a time limit of 90 s (in 1 of 2 trials), a move limit of 2 times the minimum and a lockout of 1500 ms after each move.",
            "Pieces could be moved by keys.",
            "Moves were not animated. The main score was",
        ],
    );
}

#[test]
fn an_import_has_none_of_this_programs_settings() {
    let lab = imported("participant_id,trial,start,goal,state_after\nP1,1,A,B,B");
    assert_eq!(
        methods(&lab),
        format!(
            "The moves were recorded elsewhere, and imported into Hanoi Lab {VERSION}. \
             The sample had 1 participant. \
             In the Tower of Hanoi, disks are moved between pegs, one at a time, until they match a goal, and no disk may be put on a smaller one. \
             The block “imported” had 1 problem of the Tower of Hanoi (1 disk, 3 pegs), with a minimum of 1 move and a tower as the goal. \
             No times were recorded. \
             The main score was the percentage of problems that were solved in the minimum number of moves. \
             The scores were computed with Hanoi Lab {VERSION}."
        )
    );
}

#[test]
fn the_first_data_format_does_not_say_what_monitor_it_ran_on() {
    let lab = Lab::new();
    copy(
        &project_path("tests/formats/1/completed"),
        &lab.path("data/old"),
    );
    let text = methods(&lab);
    assert!(
        text.contains("The task was shown in") && !text.contains("monitor"),
        "{text}"
    );
    assert!(
        !text.contains("wide") && !text.contains("stalling"),
        "{text}"
    );
}

#[test]
fn the_paragraph_leaves_out_settings_that_had_no_effect() {
    let study = "
        block_order = 'latin'
        settings = { hints = true, give_up = true, tries = 2, pass = 'optimal' }
        block = [
            { name = 'shown', practice = true, mode = 'demo', trials.disks = 2 },
            { name = 'test', show_minimum = false, move_limit = 9, trials.disks = 2 },
        ]";
    let text = methods(&simulated_and_exported(study, 2));
    assert_says(
        &text,
        &[
            "This block's trials had a step-by-step demonstration of the solution. ",
            "up to 2 tries, the rule that only a solution in the fewest moves passed, hints on request and the option to give up.",
            "The blocks came in the order “shown”, “test”.",
        ],
    );
}

#[test]
fn the_paragraph_gives_the_parameters_of_each_manipulation() {
    let study = "
        [[block]]
        name = 'test'
        stop_after_failures = 2
        move_limit = 20
        rest_s = 5
        fixation_ms = [400, 800]
        points = { solved = 10, violation = -1 }
        probe = { every_s = [2, 5], signal = 'flash', window_ms = 1500 }
        interrupt = { warning_ms = 2000, duration_s = 8 }
        trials = [
            { start = 'AAA', goal = 'ABC', interrupt = 1 },
            { start = 'AAA', goal = 'CBB', interrupt = 3 },
            { start = 'AAA', goal = 'BBC' },
        ]";
    let text = methods(&simulated_and_exported(study, 2));
    assert_says(
        &text,
        &[
            "had up to 3 problems",
            "and a flat goal (pieces on more than one peg).",
            "with a rest of 5 s afterwards",
            "a fixation cross for 400 to 800 ms",
            "points (10 for success and -1 for a violation)",
            "a second task (a key press within 1500 ms of a flash, every 2 to 5 s)",
            "an interruption (after move 1 to 3, announced 2000 ms before, for 8 s) (in 2 of 3 trials)",
        ],
    );
}

#[test]
fn sizes_are_in_millimetres_where_the_monitor_tells_its_own() {
    let lab = Lab::new();
    let session = lab.path("data/cut");
    copy(&project_path("tests/formats/2/cut"), &session);
    assert!(methods(&lab).contains("301 to 410 pixels wide and 82 pixels high"));

    // A monitor of this size has a quarter of a millimetre for each of its 1920 × 1080 pixels.
    edit(&session.join("events.csv"), |log| {
        log.replace(r#"width_mm"":null"#, r#"width_mm"":480"#)
            .replace(r#"height_mm"":null"#, r#"height_mm"":270"#)
    });
    let text = methods(&lab);
    assert!(text.contains("reported a size of 480 × 270 mm"), "{text}");
    assert!(text.contains("75 to 103 mm wide and 21 mm high"), "{text}");
}

#[test]
fn the_methods_name_the_questionnaires_and_no_frame_times() {
    let study = "
        field = { name = 'age', min = 18, max = 80 }
        [[block]]
        name = 'test'
        trials.disks = 1
        trial_questions = { name = 'sure', scale = [1, 5] }
        questions = { name = 'load', scale = [1, 7], items = [{ name = 'a', prompt = 'a' }, { name = 'b', prompt = 'b' }] }";
    assert_says(
        &methods(&simulated_and_exported(study, 1)),
        &[
            "Before the task, participants answered the question “age” (a number).",
            "After trials of the block “test”, participants answered the question “sure” (a rating from 1 to 5).",
            "After the block “test”, participants answered the questionnaire “load” (2 items, each a rating from 1 to 7).",
        ],
    );
    let lab = Lab::new();
    copy(
        &project_path("tests/formats/3/completed"),
        &lab.path("data/played"),
    );
    let methods = methods(&lab);
    assert!(methods.contains("A trial began when the display server had taken its first frame."));
    assert_eq!(methods.matches("frame").count(), 1);
}
