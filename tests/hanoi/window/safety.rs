//! Tests that everything the screen has shown is in the log, through kills, signals, full disks and
//! vanished folders.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustix::process::Signal;

use super::driver::{App, by_tab, sleep_ms, wait_until, watch_until};
use crate::support::{Lab, copy, files, run, traces_of};

const TWO_DISKS: &str = "[[block]]\ntrials = [{ disks = 2 }]";
const FIVE_DISKS: &str = "[[block]]\ntrials = [{ disks = 5 }]";

/// Plays the first 1 to 5 of the moves, chosen at random, and waits up to 9 ms after each.
fn play_some_moves(app: &App, moves: &[String], random: &mut ChaCha8Rng) {
    let count = 1 + random.next_u32() as usize % 5;
    for keys in &moves[..count] {
        app.keys_without_looking(keys);
        let microseconds = random.next_u32() % 9000;
        sleep(Duration::from_micros(microseconds.into()));
    }
}

/// Saves a table as a spreadsheet may, with every cell in quotation marks.
fn save_quoted(table: &Path, target: &Path) {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(table)
        .unwrap();
    // Read every row before the writer empties the target, which may be the same file.
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .from_path(target)
        .unwrap();
    for row in &rows {
        writer.write_record(row).unwrap();
    }
    writer.flush().unwrap();
}

#[test]
#[ignore = "needs Xvfb"]
fn fifty_kills_lose_no_shown_attempt_and_the_trial_goes_on_from_its_board() {
    const UNTIL_THE_LAST_FRAME_SHOWS_MS: u64 = 30;
    const DISKS: usize = 8;
    let mut app = App::new(
        "appearance = { animation = false }

         [[block]]
         trials = [{ disks = 8 }]",
    );
    let moves = app.solution_keys(DISKS);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut boards = vec!["A".repeat(DISKS)];
    let mut kills_after_a_move = 0;
    app.open_session();
    app.lab.write("s.toml", "changed since");
    for round in 0..50 {
        app.keys_without_looking("enter");
        let moves_before = boards.len() - 1;
        app.wait_for_passing_board(&boards[moves_before]);
        wait_until("the trial", || {
            let starts = app.count_events("trial_start") + app.count_events("trial_resume");
            starts > app.count_events("resume")
        });
        play_some_moves(&app, &moves[moves_before..], &mut random);

        // In 30 of the rounds, the kill waits until a move has been shown. In the others it comes
        // at a random moment, whatever is on the screen.
        if round % 5 < 3 {
            watch_until("a move to be shown", || {
                let board = app.board(DISKS);
                board.is_some_and(|board| board != boards[moves_before])
            });
        }
        // The program is suspended before it is killed, so that the test can still read its window.
        app.freeze();
        sleep_ms(UNTIL_THE_LAST_FRAME_SHOWS_MS);
        let shown = app.board(DISKS).unwrap();
        app.signal(Signal::KILL);
        assert_eq!(app.wait_for_exit(), None);

        let attempts = app.rows("events.csv", "outcome state");
        boards.truncate(1);
        boards.extend(
            attempts
                .iter()
                .filter_map(|row| Some(row.strip_prefix("legal,")?.into())),
        );
        // A shortest solution never returns to a state. So if the last board that was shown is in
        // the log, all earlier ones are too.
        assert!(boards[moves_before..].contains(&shown), "{shown} was shown");
        kills_after_a_move += usize::from(shown != boards[moves_before]);
        app.lab.hanoi("verify data").ok().says("no session_end");
        app.open("resume data");
    }
    assert!(
        kills_after_a_move >= 30,
        "only {kills_after_a_move} kills came after a shown move"
    );

    app.keys("enter");
    app.keys(&moves[boards.len() - 1..].join(" "));
    app.wait_for_board(&"B".repeat(DISKS));
    app.keys("enter");
    app.close();
    assert_eq!(
        app.rows("trials.csv", "outcome moves resumes"),
        ["solved,255,50"]
    );
    assert_eq!(app.lab.hanoi("verify data").ok().stderr, "");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_kill_gives_back_neither_wasted_moves_nor_the_time_spent_thinking() {
    let mut app = App::new(TWO_DISKS);
    app.open_session();
    app.keys("enter");
    app.keys("1 2 2 1");
    sleep_ms(3000);
    app.kill_and_resume();
    app.look();
    app.keys("enter");
    app.keys("1 3 1 2 3 2");
    app.wait_for_scored_trial();
    assert_eq!(
        app.rows("trials.csv", "outcome moves optimal"),
        ["solved,5,0"]
    );
    let times = app.rows("moves.csv", "latency_ms paused_ms");
    let (latency, paused) = times[2].split_once(',').unwrap();
    let used_ms = latency.parse::<f64>().unwrap() - paused.parse::<f64>().unwrap();
    assert!(used_ms > 2500.0, "{times:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn signals_and_the_close_button_end_the_session_whole_and_the_same_id_resumes_it() {
    enum Ending {
        Signal(Signal),
        CloseButton,
    }
    let endings = [
        Ending::Signal(Signal::INT),
        Ending::Signal(Signal::TERM),
        Ending::CloseButton,
    ];
    let mut app = App::new(TWO_DISKS);
    app.open_session();
    for ending in endings {
        app.keys("enter");
        app.keys("1 3 3 1 1");
        app.lab.hanoi("verify data").ok().says("still running");
        match ending {
            Ending::Signal(signal) => {
                app.signal(signal);
                assert_eq!(app.wait_for_exit(), Some(1));
            }
            Ending::CloseButton => {
                app.ask_window_to_close();
                app.look();
                assert_eq!(app.board(2), None, "the board is hidden");
                app.keys(by_tab::END_SESSION);
                app.close();
            }
        }
        assert_eq!(app.rows("summary.csv", "status"), ["interrupted"]);
        assert_eq!(app.lab.hanoi("verify data").ok().stderr, "");
        app.open_session();
        app.keys("enter"); // Resume the session.
    }
    app.keys("enter");
    app.keys("1 3 1 2 3 2");
    app.keys("enter");
    app.close();
    assert_eq!(
        app.rows("summary.csv", "status resumes trials moves"),
        ["completed,3,1,9"]
    );

    app.open_session();
    app.keys("enter"); // Start visit 2.
    assert_eq!(app.lab.sessions("data").len(), 2);
    let header = &app.rows("events.csv", "detail")[0];
    assert!(header.contains(r#""visit":2"#), "{header}");
}

/// Makes one move, deletes the data folder, and then lifts the next disk.
fn play_until_the_folder_is_removed() -> App {
    let mut app = App::new(TWO_DISKS);
    app.open_session();
    app.keys("enter");
    app.keys("1 3");
    fs::remove_dir_all(app.lab.path("data")).unwrap();
    app.keys("1");
    app
}

#[test]
#[ignore = "needs Xvfb"]
fn a_removed_folder_loses_nothing() {
    let mut app = play_until_the_folder_is_removed();
    assert_eq!(app.board(2), None, "the board is hidden");

    // The participant has not noticed the pause yet, and keeps pressing keys.
    app.keys("2 3 2");
    app.keys(by_tab::USE_RESCUE_FOLDER);
    app.keys("enter"); // Leave the pause page.
    app.keys("1 2 3 2");
    app.keys("enter");
    app.close();
    assert!(app.session().starts_with(app.lab.path("hanoi-rescue")));
    assert_eq!(
        app.rows("moves.csv", "outcome state_after"),
        ["legal,CA", "cancelled,CA", "legal,CB", "legal,BB"]
    );
    app.lab.hanoi("verify hanoi-rescue").ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_kill_after_the_folder_has_vanished_loses_nothing_and_the_same_id_resumes_it() {
    let mut app = play_until_the_folder_is_removed();
    app.kill();

    app.open_session();
    app.keys("enter"); // Resume the session.
    app.keys("enter");
    app.wait_for_board("CA");
    app.keys("1 2 3 2");
    app.keys("enter");
    app.close();
    // An export is refused while the data folder is missing, because it would lack all the other
    // participants.
    let export = "export data --out out";
    app.lab.hanoi(export).fails(2, "cannot look for sessions");
    fs::create_dir(app.lab.path("data")).unwrap();
    app.lab.hanoi(export).ok();
    assert_eq!(
        app.lab.rows("out/summary.csv", "status moves"),
        ["completed,3"]
    );
}

/// Starts a five-disk trial that saves to a small file system, fills that file system, and plays
/// until the session pauses. Returns the path of the file system, and the moves that are left.
fn play_until_the_disk_is_full(app: &mut App) -> (PathBuf, Vec<String>) {
    let moves = app.solution_keys(5);
    // The small file system is mounted only in the program's namespace. The test reaches it through
    // the program's working folder in /proc.
    let setup = "mkdir disk && mount -t tmpfs -o size=200k none disk";
    app.open_in_namespace("--mount", setup, "run s.toml --participant P1 --data disk");
    let small_disk = PathBuf::from(format!("/proc/{}/cwd/disk", app.process_id()));
    app.keys("enter");
    let refusal = fs::write(small_disk.join("filler"), [0; 300_000]).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::StorageFull);

    let mut keys_pressed = 0;
    let mut is_paused = false;
    for key in moves.iter().flat_map(|keys| keys.split(' ')) {
        app.keys_without_looking(key);
        app.wait_for_still_screen();
        keys_pressed += 1;
        is_paused = app.board(5).is_none();
        if is_paused {
            break;
        }
    }
    assert!(is_paused, "the session pauses");
    app.look();
    (small_disk, moves[keys_pressed / 2..].to_vec())
}

#[test]
#[ignore = "needs Xvfb, and the right to make a mount namespace"]
fn a_withdrawal_finds_a_session_that_left_a_full_disk_even_from_another_computer() {
    let mut app = App::new(FIVE_DISKS);
    let (small_disk, _) = play_until_the_disk_is_full(&mut app);
    app.keys(by_tab::EXPERIMENTER);
    app.keys("2"); // Adds a 2 to the rescue folder's name in the text box.
    app.keys(by_tab::USE_RESCUE_FOLDER);
    let other_computer = Lab::new();
    copy(&small_disk.join("s"), &other_computer.path("data/s"));
    app.end_by_signal();
    assert!(app.session().starts_with(app.lab.path("hanoi-rescue2")));

    other_computer
        .hanoi("withdraw data --participant P1 --yes")
        .ok();
    assert_eq!(traces_of("P1_v1", &app.lab.path("")), Vec::<PathBuf>::new());
}

#[test]
#[ignore = "needs Xvfb, and the right to make a mount namespace"]
fn a_full_disk_loses_nothing() {
    let mut app = App::new(FIVE_DISKS);
    let (small_disk, moves_left) = play_until_the_disk_is_full(&mut app);
    app.keys("enter");
    assert_eq!(app.board(5), None, "trying again does not help yet");

    fs::remove_file(small_disk.join("filler")).unwrap();
    app.keys("enter"); // Press Try again.
    app.keys("enter"); // Leave the pause page.
    app.keys(&moves_left.join(" "));
    app.wait_for_board("BBBBB");
    app.keys("enter");

    // The small file system vanishes when the program ends, so the session is copied first.
    let mut copy = Command::new("cp");
    copy.arg("-r")
        .arg(small_disk.join("s"))
        .arg(app.lab.path("copy"));
    run(&mut copy).ok();
    app.close();
    assert_eq!(
        app.rows("summary.csv", "status problems_optimal faults"),
        ["completed,1,1"]
    );
    assert!(app.event_details().contains("No space left on device"));
    app.lab.hanoi("verify copy").ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_live_log_that_a_spreadsheet_saves_again_loses_nothing() {
    for is_in_place in [false, true] {
        let mut app = App::new(TWO_DISKS);
        app.open_session();
        app.keys("enter");
        app.keys("1 3");
        for name in ["events.csv", "moves.csv"] {
            let table = app.session().join(name);
            if is_in_place {
                save_quoted(&table, &table);
            } else {
                let draft = app.lab.path("draft");
                save_quoted(&table, &draft);
                fs::rename(draft, table).unwrap();
            }
        }
        app.keys("1 2 3 2");
        app.keys("enter");
        app.close();

        app.lab.hanoi("verify data").ok();
        app.lab.hanoi("export data --out out").ok();
        assert_eq!(
            app.lab.rows("out/summary.csv", "status moves faults"),
            ["completed,3,2"]
        );
        assert!(app.read("events.csv.aside-1").starts_with(r#""seq""#));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_refused_resume_leaves_the_folder_as_it_was() {
    let mut app = App::new(TWO_DISKS);
    app.open_session();
    app.keys("enter");
    app.keys("1 3 escape");
    app.keys(by_tab::END_SESSION);
    app.close();

    let moves = app.session().join("moves.csv");
    fs::remove_file(&moves).unwrap();
    fs::create_dir(&moves).unwrap();
    let before = files(&app.session());
    app.run_to_end("resume data").fails(1, "moves.csv");
    assert!(files(&app.session()) == before);
}

/// Makes the session's folder hang as a dead share does. Opening a named pipe waits for a reader, and
/// a running trial writes session.clock once a second.
fn make_folder_hang(app: &App) -> PathBuf {
    let pipe = app.lab.path("pipe");
    let clock = app.session().join("session.clock");
    run(Command::new("mkfifo").arg(&pipe)).ok();
    fs::rename(pipe, &clock).unwrap();
    wait_until("a rescue copy", || {
        let mut copies = app.lab.sessions("").into_iter();
        copies.any(|copy| !copy.starts_with(app.lab.path("data")))
    });
    app.look();
    assert_eq!(app.board(2), None);
    clock
}

#[test]
#[ignore = "needs Xvfb"]
fn a_folder_that_hangs_pauses_the_session_which_goes_on_in_the_rescue_folder() {
    let mut app = App::new(&format!("{TWO_DISKS}\ninstructions = ''"));
    app.open_session();
    app.keys("1 3");
    make_folder_hang(&app);
    app.keys(by_tab::USE_RESCUE_FOLDER);
    app.keys("enter");
    app.wait_for_board("CA");
    app.keys("1 2 3 2");
    app.keys("enter");
    app.close();
    let mut sessions = app.lab.sessions("");
    sessions.retain(|session| session.join("summary.csv").exists());
    assert_eq!(sessions.len(), 1);
    let summary = crate::support::rows(sessions[0].join("summary.csv"), "status moves");
    assert_eq!(summary, ["completed,3"]);
    let log = fs::read_to_string(sessions[0].join("events.csv")).unwrap();
    assert!(log.contains("is not answering"));
    run(app.lab.hanoi_command("verify").arg(&sessions[0])).ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_folder_that_answers_again_gets_every_row_without_anybody_asking() {
    let mut app = App::new(&format!("{TWO_DISKS}\ninstructions = ''"));
    app.open_session();
    app.keys("1 3");
    let clock = make_folder_hang(&app);
    fs::read(&clock).unwrap();
    fs::remove_file(&clock).unwrap();
    wait_until("the rescue copy to go", || app.lab.sessions("").len() == 1);
    app.assert_events_end_with("pause fault");
    app.look();
    app.keys("enter");
    app.wait_for_board("CA");
    app.keys("1 2 3 2");
    app.keys("enter");
    app.close();
    assert_eq!(app.rows("summary.csv", "status moves"), ["completed,3"]);
    app.lab.hanoi("verify data").ok();
}
