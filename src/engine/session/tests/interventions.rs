//! Tests of the experimenter's interventions.

use crate::data::simulate;
use crate::engine::measure::DataTable::{Moves, Summary, Trials};
use crate::engine::session::event::Intervention::{
    self, EndSession, RepeatTrial, SkipBlock, SkipTrial, StopTrial,
};
use crate::engine::session::{Input, Screen};
use crate::engine::tower::Peg;
use crate::testing::{Script, answer, noon};

const TWO_BLOCKS: &str = "
    [[block]]
    name = 'one'
    tries = 2
    give_up = true
    stop_after_failures = 1
    demo_after_failure = true
    trials = [{ disks = 2, name = 'a' }, { disks = 1, name = 'b' }]
    questions = { name = 'q' }
    rest_s = 60

    [[block]]
    name = 'two'
    trials = { disks = 1, name = 'c' }";

/// Pauses, intervenes, and goes on five seconds later.
fn intervene(script: &mut Script, action: Intervention) -> &mut Script {
    script
        .after(100, Input::Pause)
        .after(1000, Input::Intervene(action))
        .after(5000, Input::Unpause)
}

fn offered(script: &mut Script) -> Vec<Intervention> {
    script.after(0, Input::Pause);
    let mut actions = vec![SkipTrial, RepeatTrial, SkipBlock];
    actions.retain(|&action| script.session.offers(action));
    script.after(0, Input::Unpause);
    actions
}

#[test]
fn a_skipped_trial_keeps_its_moves_but_is_no_failure_and_enters_no_score() {
    let mut script = Script::file(TWO_BLOCKS);
    script.moves("AC").after(100, Input::PegKey(Peg::A));
    intervene(&mut script, SkipTrial).go_on().moves("AB");
    script.after(0, Input::End);
    assert_eq!(
        script.rows(Trials, "problem try_number resumed outcome solved moves"),
        ["a,1,0,skipped,,1", "b,1,0,solved,1,1"]
    );
    assert_eq!(
        script.rows(Moves, "trial reason"),
        ["1,", "1,interrupted", "2,"]
    );
    assert_eq!(script.rows(Summary, "trials problems moves"), ["1,1,1"]);
    assert!(
        script
            .scores()
            .quality_flags()
            .contains(&"a trial of one was skipped".into())
    );
}

#[test]
fn a_repeated_trial_uses_up_no_try_and_does_not_pass_for_one_that_was_never_seen() {
    let mut script = Script::file(TWO_BLOCKS);
    script.moves("AB");
    intervene(&mut script, RepeatTrial)
        .go_on()
        .moves("AC AB CB");
    script.after(0, Input::End);
    assert_eq!(
        script.rows(Trials, "problem try_number resumed outcome first_move_ms"),
        ["a,1,0,skipped,300", "a,1,1,solved,300"]
    );
    assert_eq!(
        script.rows(Trials, "solved optimal excess_moves free_first_move_ms")[1],
        "1,,,"
    );
    let scores = "problems problems_solved problems_optimal mean_first_move_ms repeated_trials";
    assert_eq!(script.rows(Summary, scores), ["1,1,0,,1"]);
}

#[test]
fn a_stopped_trial_is_a_failure_with_its_violations_and_has_no_further_try() {
    let mut script = Script::block(
        "tries = 3
         trial_questions = { name = 'hard' }
         trials = [{ disks = 2, name = 'a' }, { disks = 1, name = 'b', trial_questions = [] }]",
    );
    script.moves("AC AC");
    assert_eq!(intervene(&mut script, StopTrial).question(), "answer_hard");
    script.after(0, answer("7")).go_on().moves("AB").go_on();
    assert_eq!(
        script.rows(Trials, "problem outcome solved passed violations"),
        ["a,stopped,0,0,1", "b,solved,1,1,0"]
    );
    assert_eq!(
        script.rows(
            Summary,
            "problems problems_solved violations skipped_trials status"
        ),
        ["2,1,1,0,completed"]
    );
}

#[test]
fn a_stop_counts_towards_a_stopping_rule_and_is_offered_only_for_a_running_test() {
    let mut script = Script::file(TWO_BLOCKS);
    intervene(&mut script, StopTrial).go_on();
    script.after(0, Input::Pause);
    assert!(
        !script.session.offers(StopTrial),
        "the demo cannot be failed"
    );
    script.after(0, Input::Unpause);
    simulate::play(&mut script.session);
    assert_eq!(
        script.rows(Trials, "problem mode")[..3],
        ["a,play", "a,demo", "c,play"]
    );
}

#[test]
fn the_summary_counts_a_skipped_trial_whether_or_not_it_had_begun() {
    let mut script = Script::block("fixation_ms = 500\n repeat = 3\n trials = { disks = 2 }");
    intervene(&mut script, SkipTrial);
    script.after(500, Input::Tick).go_on().moves("AC");
    intervene(&mut script, SkipTrial).after(0, Input::End);
    assert_eq!(script.rows(Trials, "outcome"), ["skipped"]);
    assert_eq!(script.rows(Summary, "skipped_trials"), ["2"]);
}

#[test]
fn a_skipped_block_takes_its_questions_and_rest_along_and_the_session_completes() {
    let mut script = Script::file(TWO_BLOCKS);
    intervene(&mut script, SkipBlock)
        .go_on()
        .moves("AB")
        .go_on();
    assert_eq!(
        script.rows(Trials, "problem outcome"),
        ["a,skipped", "c,solved"]
    );
    assert_eq!(script.rows(Summary, "status one_q"), ["completed,"]);
}

#[test]
fn nothing_starts_until_the_pause_ends() {
    let mut script = Script::block("trials = [{ disks = 1 }, { disks = 2, fixation_ms = 500 }]");
    script.after(0, Input::Pause);
    script.after(0, Input::Intervene(SkipTrial));
    // A second intervention would now apply to a trial that has not been shown.
    script.after(0, Input::Intervene(SkipTrial));
    script.after(9000, Input::Shown).after(0, Input::Unpause);
    assert!(matches!(script.session.screen(), Screen::Fixation { .. }));
    script.after(499, Input::Tick);
    assert!(matches!(script.session.screen(), Screen::Fixation { .. }));
}

#[test]
fn an_intervention_is_offered_only_where_it_means_something() {
    let mut script = Script::starting(
        "field = { name = 'age' }
         debrief = 'Bye'
         block = { trials = { choose_disks = 1 } }",
    );
    assert_eq!(offered(&mut script), []);
    script.after(0, Input::Answer(vec!["9".into()]));
    assert_eq!(offered(&mut script), [SkipBlock]);
    assert_eq!(offered(script.go_on()), [SkipTrial, SkipBlock]);
    script.after(0, Input::Choose(1)).go_on();
    assert_eq!(offered(&mut script), [SkipTrial, RepeatTrial, SkipBlock]);
    // No intervention is offered unless the session is paused.
    script.after(0, Input::Intervene(SkipBlock));
    assert_eq!(offered(script.moves("AB")), [SkipBlock]);
    assert_eq!(offered(script.after(0, Input::Continue)), []);
}

#[test]
fn a_resume_follows_an_intervention_only_if_the_log_has_it() {
    for (action, next) in [(SkipTrial, "b"), (RepeatTrial, "a"), (SkipBlock, "c")] {
        let mut script = Script::file(TWO_BLOCKS);
        script
            .after(0, Input::Pause)
            .after(0, Input::Intervene(action));
        let whole = script.session.records().to_vec();
        let cut_short = whole[..whole.len() - 1].to_vec();
        for (records, expected) in [(whole, next), (cut_short, "a")] {
            script.resume_from(records, noon());
            let shown = &script.go_on().session.trial().unwrap().shown;
            assert_eq!((shown.name.as_str(), shown.try_number), (expected, 1));
        }
    }
}

#[test]
fn notes_reach_the_summary_as_text() {
    let mut script = Script::block("trials = { disks = 1 }");
    script.after(0, Input::Note("=fire alarm".into()));
    script
        .after(0, Input::Note("tired".into()))
        .after(0, Input::End);
    assert_eq!(
        script.rows(Summary, "notes excluded"),
        ["'=fire alarm | tired,0"]
    );
}

#[test]
fn the_experimenters_end_is_logged_as_theirs_and_leads_to_the_debrief() {
    let mut script =
        Script::file("debrief = 'Bye'\nblock = { name = 'one', trials = { disks = 2 } }");
    script
        .after(0, Input::Pause)
        .after(0, Input::Intervene(EndSession));
    assert_eq!(script.page(), "Bye");
    script.after(0, Input::Continue);
    assert_eq!(script.rows(Trials, "outcome"), ["interrupted"]);
    assert_eq!(
        script.scores().quality_flags(),
        ["interrupted", "the experimenter ended it"]
    );
    assert_eq!(
        script.scores().why_incomplete(),
        Some("the experimenter ended it")
    );

    script
        .resume_after(1000)
        .after(0, Input::Pause)
        .after(0, Input::End)
        .after(0, Input::Continue);
    assert_eq!(
        script.scores().why_incomplete(),
        Some("it was left before its end")
    );
}
