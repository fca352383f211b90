//! Tests of what surrounds a trial: its fixation cross, questions, blank screen, sounds and style.

use std::collections::BTreeSet;

use crate::data::simulate;
use crate::engine::measure::DataTable::{Answers, Summary, Trials};
use crate::engine::plan::Theme;
use crate::engine::session::event::Event;
use crate::engine::session::{Input, Screen};
use crate::testing::{Script, answer};

const ASKING: &str = "
    instructions = 'Read me'
    trial_questions = [{ name = 'a' }, { name = 'b' }]
    trials = [{ disks = 1 }, { disks = 1 }]";

fn sounds(script: &Script) -> String {
    let events = script.session.records().iter().map(|record| &record.event);
    let causes = events.filter_map(|event| match event {
        Event::Sound { cause, .. } => Some(cause.to_string()),
        _ => None,
    });
    causes.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_cross_the_result_and_the_blank_screen_last_as_long_as_they_say() {
    let mut script = Script::block(
        "fixation_ms = 500
         advance_s = 1
         blank_ms = 300
         trials = [{ disks = 1 }, { disks = 1 }]",
    );
    script.after(100, Input::Pause).after(7000, Input::Unpause);
    let screen_after =
        |script: &mut Script, ms| script.after(ms, Input::Tick).session.screen().clone();
    assert!(matches!(
        screen_after(&mut script, 399),
        Screen::Fixation { .. }
    ));
    assert!(matches!(screen_after(&mut script, 1), Screen::Onset(_)));
    script.go_on().moves("AB");
    assert!(matches!(
        screen_after(&mut script, 999),
        Screen::Result { .. }
    ));
    assert!(matches!(
        screen_after(&mut script, 300),
        Screen::Blank { .. }
    ));
    assert!(matches!(
        screen_after(&mut script, 1),
        Screen::Fixation { .. }
    ));
    assert_eq!(
        script.rows(Trials, "first_move_ms fixation_ms advance_ms blank_ms"),
        ["300,500,1000,300"]
    );
}

/// Stored seeds must give these lengths in every release. Never change the expected values.
#[test]
fn a_range_is_drawn_for_each_trial_and_the_drawn_length_is_what_is_shown() {
    let mut script = Script::starting(
        "block = { fixation_ms = [400, 402], blank_ms = [0, 900], repeat = 60, trials = { disks = 1 } }",
    );
    simulate::play(&mut script.session);
    let crosses: BTreeSet<String> = script.rows(Trials, "fixation_ms").into_iter().collect();
    assert_eq!(Vec::from_iter(crosses), ["400", "401", "402"]);

    let blanks = script.rows(Trials, "blank_ms");
    assert_eq!(blanks[..3], ["99", "480", "390"]);
    let shown: Vec<String> = script
        .session
        .records()
        .windows(2)
        .filter(|pair| pair[0].event == Event::BlankStart)
        .map(|pair| (pair[1].time - pair[0].time).as_ms().to_string())
        .collect();
    assert_eq!(shown, blanks);
}

#[test]
fn questions_follow_each_try_but_no_demo_and_wait_for_a_trial_that_was_cut() {
    let mut script = Script::block(
        "tries = 2
         give_up = true
         demo_after_failure = true
         trial_questions = { name = 'sure', step = 5 }
         trials = [{ disks = 1 }, { disks = 1, trial_questions = [] }]",
    );
    script.resume_after(1000).go_on();
    for sure in ["15", "0"] {
        script
            .after(0, Input::GiveUp)
            .go_on()
            .after(250, answer(sure))
            .go_on();
    }
    simulate::play(&mut script.session);
    assert_eq!(
        script.rows(Trials, "mode outcome answer_sure")[..3],
        ["play,gave_up,15", "play,gave_up,0", "demo,solved,"]
    );
    assert_eq!(
        script.rows(Answers, "trial value latency_ms"),
        ["1,15,250", "2,0,250"]
    );
}

#[test]
fn a_resume_asks_what_the_last_trial_owes_before_anything_else() {
    let mut script = Script::block(ASKING);
    script.moves("AB");
    assert_eq!(script.resume_after(1000).question(), "answer_a");
    script.after(0, answer("1"));
    assert_eq!(script.resume_after(1000).question(), "answer_b");
    assert_eq!(script.after(0, answer("2")).page(), "Read me");

    script.go_on().moves("AB").after(0, Input::End);
    assert_eq!(script.rows(Summary, "status"), ["interrupted"]);
    script
        .resume_after(1000)
        .after(0, answer("3"))
        .after(0, answer("4"));
    assert_eq!(script.rows(Trials, "answer_a answer_b"), ["1,2", "3,4"]);
    assert_eq!(script.rows(Summary, "status"), ["completed"]);
}

#[test]
fn a_blocks_time_limit_cuts_no_question_short_and_starts_no_further_trial() {
    for ms_on_result in [0, 5000] {
        let mut script = Script::block(&format!("block_time_limit_s = 2\n{ASKING}"));
        script.moves("AB").after(ms_on_result, Input::Tick).go_on();
        script.after(5000, answer("1")).after(0, answer("2"));
        assert_eq!(script.rows(Trials, "outcome answer_b"), ["solved,2"]);
        assert!(script.session.is_over());
    }
}

#[test]
fn leaving_during_the_last_blank_screen_completes_the_session() {
    let mut script = Script::block("blank_ms = 900\ntrials = { disks = 1 }");
    script.moves("AB").go_on().after(10, Input::End);
    assert_eq!(script.rows(Summary, "status"), ["completed"]);
}

#[test]
fn a_move_that_ends_a_trial_has_one_sound() {
    let mut script = Script::file(
        "settings = { sounds = true }
         block = { trials = [
             { disks = 2 },
             { disks = 1, pass = 'optimal' },
             { disks = 1, sounds = { solved = false } },
             { disks = 1, sounds = false },
         ] }",
    );
    for moves in ["AC AC AA AB CB", "AC CB", "AB", "AB"] {
        script.moves(moves).go_on();
    }
    assert_eq!(
        sounds(&script),
        "legal violation legal solved legal failed legal"
    );
}

#[test]
fn a_page_is_spoken_when_it_appears_on_request_and_after_a_pause() {
    let mut script = Script::starting(
        "block = { instructions = [{ text = 'one', audio = 'children/hooray.ogg' }, 'two'] }",
    );
    for input in [Input::Replay, Input::Pause, Input::Replay, Input::Unpause] {
        script.after(10, input);
    }
    script.after(10, Input::Continue).after(10, Input::Replay);
    assert_eq!(sounds(&script), "shown replay unpause");
}

#[test]
fn each_screen_has_the_style_of_its_group_block_or_trial() {
    let mut script = Script::starting(
        "appearance = { disk_numbers = true }
         field = { name = 'age' }
         debrief = 'Bye'
         group = { name = 'g', appearance = { theme = 'dark' }, text = { rules = 'Group' } }
         [[block]]
         text = { rules = 'Block' }
         questions = { name = 'q' }
         [block.trials]
         disks = 1
         appearance = { theme = 'high_contrast' }
         trial_questions = { name = 'sure' }",
    );
    let theme = |script: &Script| {
        let appearance = script.session.style().appearance.as_ref().unwrap();
        assert!(appearance.disk_numbers);
        appearance.theme
    };
    assert_eq!(theme(&script), Theme::Dark);
    assert_eq!(script.after(0, answer("30")).page(), "Block");
    assert_eq!(theme(script.go_on()), Theme::HighContrast);
    assert_eq!(theme(script.moves("AB").go_on()), Theme::HighContrast);
    assert_eq!(theme(script.after(0, answer("1"))), Theme::Dark);
    assert_eq!(script.after(0, answer("1")).page(), "Bye");
    assert_eq!(theme(&script), Theme::Dark);
}
