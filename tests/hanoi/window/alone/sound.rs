//! Tests of a study's sounds and pictures, which record the sound server's output and read the
//! screen.

use std::fs;

use rustix::process::Signal;

use crate::window::driver::places::WHOLE_SCREEN;
use crate::window::driver::{App, by_tab, colours, tone_wav, wait_until};

// The pitch of each sound, in hertz. `VIOLATION` is the pitch of the program's built-in sound.
const CONSENT: f64 = 1500.0;
const PAGE: f64 = 2000.0;
const LONG_PAGE: f64 = 2500.0;
const SOLVED: f64 = 3000.0;
const VIOLATION: f64 = 220.0;

const LONG_PAGE_S: f64 = 60.0;

fn square(colour: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='99' height='99'><rect width='99' height='99' fill='{colour}'/></svg>"
    )
}

/// Opens a session whose first page has a picture and a sound.
fn at_a_spoken_picture() -> App {
    let mut app = App::new(
        "[[block]]
         instructions = { text = '![](p.svg)', audio = 'page.wav' }
         trials = { disks = 1 }",
    );
    app.lab.write("p.svg", square("#123456"));
    app.lab.write("page.wav", tone_wav(PAGE, 0.5));
    app.connect_loudspeakers();
    app.open_session();
    assert!(app.shows(colours::OWN_PICTURE, WHOLE_SCREEN));
    app
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn pages_and_events_are_heard_as_they_are_logged() {
    let mut app = App::new(
        "consent = { text = 'May we?', audio = 'consent.wav' }
         [[block]]
         instructions = [{ text = 'a', audio = 'page.wav' }, { text = 'b', audio = 'long.wav' }]
         sounds = { solved = 'solved.wav', violation = true }
         trials = { disks = 2 }",
    );
    app.lab.write("consent.wav", tone_wav(CONSENT, 0.4));
    app.lab.write("page.wav", tone_wav(PAGE, 0.4));
    app.lab.write("long.wav", tone_wav(LONG_PAGE, LONG_PAGE_S));
    app.lab.write("solved.wav", tone_wav(SOLVED, 0.4));
    app.connect_loudspeakers();
    let recorder = app.sound.as_ref().unwrap().record();
    app.open_session();
    app.keys("enter");
    app.keys(by_tab::LISTEN_AGAIN);
    app.keys("enter");
    app.keys("enter");
    let pages = recorder.finish();

    let recorder = app.sound.as_ref().unwrap().record();
    app.keys("1 3 1 3");
    app.keys("1 2 3 2");
    let trial = recorder.finish();

    let heard = [
        (pages.seconds_of_tone(CONSENT), 0.4),
        (pages.seconds_of_tone(PAGE), 0.8),
        (trial.seconds_of_tone(VIOLATION), 0.2),
        (trial.seconds_of_tone(SOLVED), 0.4),
    ];
    for (seconds, played) in heard {
        assert!((0.6 * played..1.2 * played).contains(&seconds), "{heard:?}");
    }
    assert!(pages.seconds_of_tone(LONG_PAGE) > 0.2);
    assert_eq!(
        trial.seconds_of_tone(LONG_PAGE),
        0.0,
        "a page's sound stops when the page is left"
    );
    let details = app.event_details();
    assert_eq!(app.count_events("sound"), 6);
    assert!(
        details.contains(r#"{"cause":"replay","file":"page.wav"}"#),
        "{details}"
    );
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_resume_shows_and_plays_the_originals_although_the_files_have_changed() {
    let mut app = at_a_spoken_picture();
    app.kill();
    app.lab.write("p.svg", square("red"));
    fs::remove_file(app.lab.path("page.wav")).unwrap();

    let recorder = app.sound.as_ref().unwrap().record();
    app.open_resume();
    app.look();
    assert!(app.shows(colours::OWN_PICTURE, WHOLE_SCREEN));
    assert!(recorder.finish().seconds_of_tone(PAGE) > 0.3);
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_lost_output_is_logged_and_a_resume_can_go_on_without_it_or_its_files() {
    let mut app = at_a_spoken_picture();
    app.sound = None;
    wait_until("the loss to be logged", || {
        app.keys(by_tab::LISTEN_AGAIN);
        app.event_details().contains("the sound output was lost")
    });
    app.kill();
    fs::remove_dir_all(app.lab.path("data/s/media")).unwrap();

    app.open_resume();
    app.look();
    assert_eq!(app.count_events("resume"), 0);
    app.keys(by_tab::GO_ON_WITHOUT);
    app.leave_page();
    app.solve_trial(1);
    let details = app.event_details();
    assert!(details.contains("resumed without sound"), "{details}");
    assert!(
        details.contains("lacks the session's own p.svg, page.wav"),
        "{details}"
    );
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_lost_output_pauses_the_session_and_no_tone_is_missed_unheard() {
    let mut app = App::new("block = { instructions = '', probe.every_s = 1, trials.disks = 2 }");
    let misses = |app: &App| {
        let outcomes = app.rows("probes.csv", "outcome");
        outcomes.iter().filter(|outcome| *outcome == "miss").count()
    };
    app.connect_loudspeakers();
    app.open_session();
    wait_until("a tone that was heard and missed", || misses(&app) > 0);

    // A suspended sound server reports no error, so the program has to notice that it is not
    // answering.
    app.sound.as_ref().unwrap().signal(Signal::STOP);
    app.wait_for_event("pause");
    let heard = misses(&app);
    assert_eq!(
        app.rows("probes.csv", "outcome whole_window")
            .pop()
            .unwrap(),
        ",0"
    );
    app.look();
    app.keys("escape");
    assert_eq!(app.board(2), None, "the board is hidden");
    app.sound.as_ref().unwrap().signal(Signal::CONT);
    app.keys("enter"); // Press Try again.
    app.keys("enter"); // Leave the pause page.
    wait_until("a miss once the sound is back", || misses(&app) > heard);

    app.sound = None;
    app.wait_for_events("pause", 2);
    let heard = misses(&app);
    let given = app.count_events("probe");
    app.look();
    app.keys(by_tab::GO_ON_WITHOUT);
    app.keys("enter"); // Leave the pause page.
    app.wait_for_events("probe", given + 2);
    assert_eq!(misses(&app), heard);
    app.lab.hanoi("verify data").ok();
}
