//! Whatever the screen has shown is in the log, whatever happens next.

use std::fs;
use std::process::Command;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustix::process::Signal;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use super::{Seat, sleep};
use crate::support::{files, rows, run};

/// The keys of the optimal solution, a move at a time.
fn solution(seat: &Seat, disks: usize) -> Vec<String> {
    let moves = seat
        .lab
        .hanoi(&format!(
            "solve {} {}",
            "A".repeat(disks),
            "B".repeat(disks)
        ))
        .ok()
        .out;
    moves
        .lines()
        .map(|line| {
            line[2..]
                .replace('A', "1")
                .replace('B', "2")
                .replace('C', "3")
        })
        .collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn fifty_kills_lose_no_shown_attempt() {
    let mut seat =
        Seat::new("appearance = { animation = false }\n[[block]]\ntrials = [{ disks = 7 }]");
    let (moves, mut random, mut moves_seen) = (solution(&seat, 7), ChaCha8Rng::seed_from_u64(1), 0);
    seat.open("run s.toml --participant P1");
    seat.lab.write("s.toml", "changed since");
    for trial in 1..=50 {
        seat.desktop.keys("enter");
        seat.await_event("trial_start", trial);
        for keys in &moves[..1 + random.next_u32() as usize % 40] {
            seat.desktop.keys(keys);
            sleep(Duration::from_micros(u64::from(random.next_u32() % 9000)));
        }
        // Frozen first, because the window goes with the process.
        seat.program().signal(Signal::STOP);
        sleep(Duration::from_millis(30));
        let shown = seat.board(7).unwrap();
        seat.program().signal(Signal::KILL);
        assert_eq!(seat.program().exit_status(), None);
        // An optimal path never returns to a state, so the last one shown stands for all before it.
        let is_logged = seat
            .rows("events.csv", "trial state")
            .contains(&format!("{trial},{shown}"));
        assert!(
            is_logged || shown == "AAAAAAA",
            "{shown} was shown in trial {trial}"
        );
        moves_seen += usize::from(is_logged);
        seat.lab.hanoi("verify data").ok().says("no session_end");
        seat.open("resume data");
    }
    assert!(
        moves_seen >= 40,
        "only {moves_seen} kills came after a shown move"
    );
    seat.keys("enter")
        .keys(&moves.join(" "))
        .await_board("BBBBBBB")
        .keys("enter")
        .close();
    let trials = seat.rows("trials.csv", "outcome resumed try_number");
    assert_eq!(
        (&trials[0][..], &trials[49][..], &trials[50][..]),
        ("interrupted,0,1", "interrupted,1,1", "solved,1,1")
    );
    assert_eq!(seat.lab.hanoi("verify data").ok().err, "");
}

#[test]
#[ignore = "needs Xvfb"]
fn signals_and_the_close_button_end_the_session_whole_and_the_same_id_resumes_it() {
    let mut seat = Seat::new("[[block]]\ntrials = [{ disks = 2 }]");
    seat.open("run s.toml --participant P1");
    for signal in [Some(Signal::INT), Some(Signal::TERM), None] {
        seat.keys("enter")
            .keys("1 3 1")
            .lab
            .hanoi("verify data")
            .ok()
            .says("still running");
        if let Some(signal) = signal {
            seat.program().signal(signal);
            assert_eq!(seat.program().exit_status(), Some(1));
        } else {
            let (desktop, window) = (&seat.desktop, seat.desktop.window().unwrap());
            let close = ClientMessageEvent::new(
                32,
                window,
                desktop.atom("WM_PROTOCOLS"),
                [desktop.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
            );
            desktop
                .connection
                .send_event(false, window, EventMask::NO_EVENT, close)
                .unwrap();
            assert_eq!(seat.settle().board(2), None, "the board is hidden");
            seat.keys("tab enter").close();
        }
        assert_eq!(seat.rows("summary.csv", "status"), ["interrupted"]);
        assert_eq!(seat.lab.hanoi("verify data").ok().err, "");
        seat.open("run s.toml --participant P1").keys("enter");
    }
    seat.keys("enter").keys("1 3 1 2 3 2").keys("enter").close();
    assert_eq!(
        seat.rows("summary.csv", "status resumes problems_optimal"),
        ["completed,3,1"]
    );
    seat.open("run s.toml --participant P1").keys("enter");
    assert_eq!(
        (
            seat.lab.sessions("data").len(),
            seat.rows("events.csv", "detail")[0].contains("\"visit\":2")
        ),
        (2, true)
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_removed_folder_loses_nothing() {
    let mut seat = Seat::new("[[block]]\ntrials = [{ disks = 2 }]");
    seat.open("run s.toml --participant P1")
        .keys("enter")
        .keys("1 3");
    fs::remove_dir_all(seat.lab.path("data")).unwrap();
    assert_eq!(seat.keys("1").board(2), None, "the board is hidden");
    seat.keys("tab enter")
        .keys("enter")
        .keys("1 2 3 2")
        .keys("enter")
        .close();
    assert!(seat.session().starts_with(seat.lab.path("hanoi-rescue")));
    assert_eq!(
        seat.rows("moves.csv", "outcome state_after"),
        ["legal,CA", "cancelled,CA", "legal,CB", "legal,BB"]
    );
    seat.lab.hanoi("verify hanoi-rescue").ok();
}

#[test]
#[ignore = "needs Xvfb, and the right to make a mount namespace"]
fn a_full_disk_loses_nothing() {
    let mut seat = Seat::new("[[block]]\ntrials = [{ disks = 5 }]");
    let moves = solution(&seat, 5);
    // The small disk exists only for the program, and is reached from here through its view of the root.
    let setup = "mkdir disk && mount -t tmpfs -o size=200k none disk";
    seat.open_in_namespace("--mount", setup, "run s.toml --participant P1 --data disk");
    let disk = std::path::PathBuf::from(format!("/proc/{}/cwd/disk", seat.program().0.id()));
    seat.keys("enter");
    assert_eq!(
        fs::write(disk.join("filler"), [0; 300_000])
            .unwrap_err()
            .kind(),
        std::io::ErrorKind::StorageFull
    );
    let mut keys = moves.iter().flat_map(|keys| keys.split(' '));
    let pressed = 1 + keys
        .position(|key| seat.keys(key).board(5).is_none())
        .expect("the session pauses");
    assert_eq!(
        seat.keys("enter").board(5),
        None,
        "trying again does not help yet"
    );
    fs::remove_file(disk.join("filler")).unwrap();
    seat.keys("enter")
        .keys("enter")
        .keys(&moves[pressed / 2..].join(" "))
        .await_board("BBBBB")
        .keys("enter");
    run(Command::new("cp")
        .arg("-r")
        .arg(disk.join("s"))
        .arg(seat.lab.path("copy")))
    .ok();
    seat.close();
    assert_eq!(
        seat.rows("summary.csv", "status problems_optimal faults"),
        ["completed,1,1"]
    );
    assert!(
        rows(seat.session().join("events.csv"), "detail")
            .concat()
            .contains("No space left on device")
    );
    seat.lab.hanoi("verify copy").ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_live_log_that_a_spreadsheet_saves_again_loses_nothing() {
    for is_in_place in [false, true] {
        let mut seat = Seat::new("[[block]]\ntrials = [{ disks = 2 }]");
        seat.open("run s.toml --participant P1")
            .keys("enter")
            .keys("1 3");
        for name in ["events.csv", "moves.csv"] {
            let file = seat.session().join(name);
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .from_path(&file)
                .unwrap();
            let cells: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
            let saved = if is_in_place {
                file.clone()
            } else {
                seat.lab.path("draft")
            };
            let mut writer = csv::WriterBuilder::new()
                .quote_style(csv::QuoteStyle::Always)
                .from_path(&saved)
                .unwrap();
            cells
                .iter()
                .for_each(|row| writer.write_record(row).unwrap());
            writer.flush().unwrap();
            fs::rename(saved, file).unwrap();
        }
        seat.keys("1 2 3 2").keys("enter").close();
        seat.lab.hanoi("verify data").ok();
        seat.lab.hanoi("export data --out out").ok();
        assert_eq!(
            rows(seat.lab.path("out/summary.csv"), "status moves faults"),
            ["completed,3,2"]
        );
        assert!(
            fs::read_to_string(seat.session().join("events.csv.aside-1"))
                .unwrap()
                .starts_with("\"seq\"")
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_refused_resume_leaves_the_folder_as_it_was() {
    let mut seat = Seat::new("[[block]]\ntrials = [{ disks = 2 }]");
    seat.open("run s.toml --participant P1")
        .keys("enter")
        .keys("1 3 escape")
        .keys("tab enter")
        .close();
    let moves = seat.session().join("moves.csv");
    fs::remove_file(&moves).unwrap();
    fs::create_dir(&moves).unwrap();
    let before = files(&seat.session());
    run(seat
        .lab
        .hanoi_command("resume data")
        .env("DISPLAY", &seat.desktop.name))
    .fails(1, "moves.csv");
    assert!(files(&seat.session()) == before);
}
