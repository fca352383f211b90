//! Tests which manipulations a trial ends up with, and which combinations are refused.

use crate::study::describe::conditions;
use crate::testing::protocol;

/// Describes each trial of the first group, as `hanoi check` does.
fn described(text: &str) -> Vec<String> {
    let study = protocol(text).unwrap();
    let trials = study.groups[0]
        .blocks
        .iter()
        .flat_map(|block| &block.trials);
    trials
        .map(|trial| conditions(trial, &study).join("; "))
        .collect()
}

fn with_three_disks(settings: &str) -> String {
    format!("[[block]]\ntrials = {{ disks = 3 }}\n{settings}")
}

/// Asserts that each case is refused. A case is some settings, and a part of the expected message.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (settings, cause) in cases {
        let Err(refusal) = protocol(&with_three_disks(settings)) else {
            panic!("{settings} was taken");
        };
        assert!(refusal.to_string().contains(cause), "{settings}: {refusal}");
    }
}

#[test]
fn points_and_goals_that_make_no_sense_are_refused_with_their_cause() {
    assert_refused(&[
        (
            "points.spare_move = 1",
            "`points.spare_move` needs a `move_limit`",
        ),
        (
            "points.hint = -1",
            "`points.hint` has no effect in any trial: it needs hints = true",
        ),
        (
            "points.feedback = -1\nmove_feedback = 'always'",
            "`points.feedback` has no effect",
        ),
        ("points.subgoal = 5", "it needs a `subgoal`"),
        (
            "points.by_try = [3, 2, 1]\ntries = 2",
            "lists 3 tries, but `tries` is 2",
        ),
        ("points.closer = 0.5", "`closer` must be a whole number"),
        (
            "points = true",
            "must be a table, or one value for `solved`",
        ),
        (
            "points = 1\nmode = 'demo'",
            "`points` has no effect in any trial",
        ),
        (
            "points.closer = 1\nmode = 'count'",
            "in which moves earn points",
        ),
        (
            "reset = true\nmode = 'count'",
            "`reset` has no effect in any trial",
        ),
        (
            "subgoal = true\nmode = 'follow'",
            "`subgoal` has no effect in any trial",
        ),
        (
            "move_feedback = 'on_request'\nmode = 'count'",
            "`move_feedback` has no effect",
        ),
        (
            "show_goal = 'on_request'\nmode = 'demo'",
            "`show_goal` has no effect in any trial",
        ),
        (
            "show_goal = 'preview'",
            "with no `preview_s` it would never be seen",
        ),
        ("show_goal = 'never'", "or \"preview\" or \"on_request\""),
        (
            "show_goal = false\nmode = 'count'",
            "would have no goal to count towards",
        ),
        ("subgoal = 'AB'", "it has 2 disks"),
        ("subgoal = 'AAA'", "neither the start nor the goal"),
        ("subgoal = 'BBB'", "neither the start nor the goal"),
        (
            "subgoal = 'CCC'\nmove_limit = 13",
            "takes 14 moves, and 13 are allowed",
        ),
        (
            "subgoal = 'CAA'\npass = 'optimal'",
            "takes 8 moves, and 7 are allowed",
        ),
    ]);
}

#[test]
fn interruptions_probes_and_keys_that_cannot_work_are_refused_with_their_cause() {
    assert_refused(&[
        (
            "interrupt = 2",
            "needs a `page`, `questions` or a `duration_s`",
        ),
        ("interrupt.page = 'Wait'", "it needs `interrupt.after_move`"),
        (
            "interrupt = { after_move = 1, every = 2, page = 'a' }",
            "cannot be set together with `after_move`",
        ),
        (
            "interrupt = { every = 1, page = 'a' }\nlockout_ms = 500",
            "`lockout_ms` can never happen",
        ),
        (
            "interrupt = { every = 9, page = 'a' }\nmove_limit = 9",
            "cannot happen after move 9",
        ),
        (
            "interrupt = { after_move = 0, page = 'a' }",
            "must be a number from 1",
        ),
        (
            "interrupt = { after_move = [2, 9], page = 'a' }\nmove_limit = 9",
            "cannot happen after move 9",
        ),
        (
            "interrupt = { after_move = 7, page = 'a' }\nmode = 'follow'",
            "cannot happen after move 7",
        ),
        (
            "interrupt = { after_move = 1, page = 'a' }\nmode = 'count'",
            "has no effect in any trial",
        ),
        (
            "interrupt = { after_move = 1, page = '{disks}' }",
            "unknown placeholder {disks}",
        ),
        (
            "interrupt = { after_move = 1, page = 'a', warning_ms = 2000 }\ntime_limit_s = 2",
            "outlasts `time_limit_s`",
        ),
        (
            "mode = 'count'\nwait_for_scanner = true",
            "while the scanner sends `5`",
        ),
        (
            "[[block]]\nsubgoal = 'CB'\ngenerate = { count = 1, disks = 2, per_participant = true }",
            "`subgoal` cannot be a board",
        ),
        ("probe.signal = 'flash'", "it needs `probe.every_s`"),
        ("probe = 0.2", "from 0.5"),
        (
            "probe = { every_s = [1, 3], window_ms = 1001 }",
            "must be from 100 to 1000",
        ),
        ("probe = 5\ntime_limit_s = 5", "`probe` can never happen"),
        (
            "probe = { every_s = 2, key = '1' }",
            "the key `1` has two jobs: choose another key for `probe.key`",
        ),
        (
            "probe = { every_s = 2, key = 'r' }\nreset = true",
            "the key `r` has two jobs",
        ),
        (
            "reset = true\n[keys]\npegs = ['b', 'y', 'r']",
            "another key for `keys.reset`",
        ),
        ("[keys]\nlog = ['x', 'h']", "the key `h` has two jobs"),
        ("[keys]\nlog = 'space'", "`log` cannot have `space`"),
    ]);
}

#[test]
fn an_interruption_that_a_short_solution_escapes_is_only_warned_of() {
    let warnings = |after_move| {
        let settings = format!("interrupt = {{ after_move = {after_move}, duration_s = 1 }}");
        protocol(&with_three_disks(&settings)).unwrap().warnings
    };
    assert!(warnings(6).is_empty());
    assert!(warnings(7)[0].message.contains("would not be interrupted"));
}

#[test]
fn a_block_whose_interruption_never_comes_is_warned_of_unless_that_is_said() {
    let warnings = |second: &str| {
        let first = with_three_disks("interrupt = { after_move = 1, page = 'a' }");
        protocol(&format!("{first}\n{}", with_three_disks(second)))
            .unwrap()
            .warnings
    };
    assert!(
        warnings("interrupt.page = 'b'")[0]
            .message
            .contains("has no `after_move`")
    );
    assert!(warnings("interrupt = { page = 'b', after_move = false }").is_empty());
    assert!(warnings("interrupt = false").is_empty());
}

#[test]
fn a_key_needs_to_be_free_only_where_its_job_is_offered_and_may_share_continue() {
    let box_keys = "[keys]\npegs = ['f', 'v', 'r']\ncontinue = 't'";
    assert!(protocol(&with_three_disks(box_keys)).is_ok());
    let with_probe = format!("probe = {{ every_s = 2, key = 't' }}\n{box_keys}");
    assert!(protocol(&with_three_disks(&with_probe)).is_ok());
}

#[test]
fn tables_are_merged_and_a_trial_keeps_only_what_can_act_in_it() {
    let trials = described(
        "[settings]
         subgoal = true
         points = { solved = 10, subgoal = 5 }
         interrupt = { page = 'Wait', warning_ms = 500 }
         probe.signal = 'flash'

         [[block]]
         points.closer = 1
         trials = [
             { disks = 3, interrupt = [2, 3], probe = 4 },
             { disks = 3, subgoal = false, points = -20 },
             { disks = 3, points = false },
             { disks = 3, mode = 'count' },
             { disks = 3, mode = 'demo', probe = 4 },
         ]",
    );
    assert_eq!(
        trials,
        [
            "points (10 for success, 1 for a move closer to the goal and 5 for the subgoal); \
             subgoal CCB; \
             an interruption (after move 2 to 3, announced 500 ms before, showing 1 page); \
             a second task (a key press within 2000 ms of a flash, every 4 s) with the key space",
            "points (-20 for success and 1 for a move closer to the goal)",
            "subgoal CCB",
            "points (10 for success); mode = \"count\"",
            "mode = \"demo\"",
        ]
    );
}
