//! Measures the page in real browsers: its recorded times beside jsPsych's, and its first screen.

use std::process::{Command, Stdio};
use std::sync::Once;
use std::thread::sleep;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rustix::process::Signal;
use statrs::statistics::{Data, Median, Statistics};

use crate::accuracy::differences;
use crate::board::{
    Pointer, check_that_it_draws, full_hd_desktop, inject_drags, random_duration, wall_ms,
};
use crate::desktop::{Desktop, MouseButton, Place, Process, sleep_ms};
use crate::program::{read_table, session_in};
use crate::served::Served;
use crate::support::BENCHES;

const STUDY: &str = "block = { instructions = '', trials.disks = 10 }";

const TABLE_HEADER: &str = "\
| run | Hanoi Lab, drags | Hanoi Lab, keys | jsPsych, keys | ratio for keys |
|---|---|---|---|---|";

/// The two programs take turns at the keys, and the median of the rounds is printed.
const ROUNDS: usize = 3;

const KEY_PRESSES: usize = 200;

/// What is measured in a browser.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Drags,
    Keys,
    JsPsych,
}

/// Measures and prints each row whose name passes `is_chosen`.
pub fn print_table(is_chosen: impl Fn(&str) -> bool) {
    let header = Once::new();
    for browser in ["chromium", "firefox"] {
        for load in ["idle", "busy"] {
            let name = format!("browser {browser}, {load} page");
            if !is_chosen(&name) {
                continue;
            }
            let measure = |subject| error_sd(browser, load, subject);
            let round = |_| (measure(Subject::Keys), measure(Subject::JsPsych));
            let rounds: (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(round).unzip();
            let [keys, peer] = <[_; 2]>::from(rounds).map(|sds| Data::new(sds).median());
            let drags = measure(Subject::Drags);
            header.call_once(|| println!("{TABLE_HEADER}"));
            let ratio = peer / keys;
            println!("| {name} | {drags:.2} | {keys:.2} | {peer:.2} | {ratio:.1} |");
        }
    }
}

/// Prints the size of the download, and the time to the first screen at 10 Mbit/s.
pub fn print_first_screen() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let served = Served::start(folder.path(), STUDY);
    for _ in 0..ROUNDS {
        let mut script = Process::spawn(&mut script(["first-screen", &served.link]));
        let figures = next_numbers(&mut script);
        let (kilobytes, milliseconds) = (figures[0] / 1e3, figures[1]);
        println!("first screen: {kilobytes:.0} kB, shown after {milliseconds:.0} ms");
        script.wait_for_exit();
    }
}

pub fn script<const N: usize>(arguments: [&str; N]) -> Command {
    let mut command = Command::new("node");
    let script = format!("{BENCHES}/timing/browser.js");
    command.arg(script).args(arguments).stdout(Stdio::piped());
    command
}

fn next_numbers(script: &mut Process) -> Vec<f64> {
    let line = script.output_lines().next().unwrap();
    let numbers = line.split_whitespace();
    numbers.map(|number| number.parse().unwrap()).collect()
}

/// The SD of the recorded times less the times of injection, in milliseconds.
fn error_sd(browser: &str, load: &str, subject: Subject) -> f64 {
    let desktop = full_hd_desktop();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let served = Served::start(folder.path(), STUDY);
    let link = match subject {
        Subject::JsPsych => "jspsych".to_owned(),
        Subject::Drags | Subject::Keys => format!("{}?id=bench", served.link),
    };
    let mut page = Process::spawn(script([browser, load, &link]).env("DISPLAY", &desktop.display));
    assert_eq!(page.output_lines().next().unwrap(), "ready");
    // A browser is still busy with its own start for some seconds.
    sleep_ms(5000);
    if subject == Subject::JsPsych {
        // A blank page leaves the focus in the address bar until it is clicked.
        desktop.point_at(Place::new(0.5, 0.5));
        desktop.press_button(MouseButton::Left);
        desktop.release_button(MouseButton::Left);
    } else {
        check_that_it_draws(&desktop);
    }
    sleep_ms(600);
    let injected = match subject {
        Subject::Drags => inject_drags(&desktop, Pointer::ReportsAtHz(125)),
        Subject::Keys | Subject::JsPsych => inject_keys(&desktop),
    };
    sleep_ms(1000);
    page.signal(Signal::INT);
    let mut recorded = next_numbers(&mut page);
    page.wait_for_exit();
    if subject != Subject::JsPsych {
        let events = read_table(&session_in(folder.path()).join("events.csv"));
        let inputs = events
            .iter()
            .filter(|row| ["pickup", "attempt"].contains(&&*row["event"]));
        // The first press and release are left out, because `check_that_it_draws` made them.
        recorded = Vec::from_iter(inputs.skip(2).map(|row| row["time_ms"].parse().unwrap()));
    }
    assert_eq!(recorded.len(), injected.len(), "some input was lost");
    let sd = differences(&recorded, &injected).std_dev();
    eprintln!("{browser}, {load} page, {subject:?}: {sd:.2} ms");
    sd
}

/// Moves the smallest disk back and forth by keys. Returns the time of each press.
fn inject_keys(desktop: &Desktop) -> Vec<f64> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let keys = ["1", "3", "3", "1"].map(|name| desktop.key_named(name));
    let press = |&key| {
        sleep(random_duration(&mut random, 40, 100));
        let time = wall_ms();
        desktop.press_key(key);
        sleep_ms(30);
        desktop.release_key(key);
        time
    };
    keys.iter().cycle().take(KEY_PRESSES).map(press).collect()
}
