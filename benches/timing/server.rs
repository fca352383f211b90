//! Measures the server: with a thousand people playing at once, and enrolling into a large study.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::{self, sleep};
use std::time::Instant;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde_json::{Value, json};
use statrs::statistics::{Data, Max, OrderStatistics};

use crate::board::random_duration;
use crate::program::session_in;
use crate::served::{Connection, Served};
use crate::support::{HANOI, peak_megabytes, succeed};

/// Nothing in this study is drawn at random, so the rows of one session are valid in any other.
const STUDY: &str = "
    balance = 'completed'
    group = [{ name = 'one' }, { name = 'other' }]
    block = { instructions = '', trials = [{ disks = 3 }, { disks = 4 }, { disks = 4 }] }";

const PLAYERS: u32 = 1000;
const STORED: u32 = 10_000;

/// A server takes only so many new sessions at once, and is then started again.
const AT_ONCE: u32 = 2000;

/// Somebody who has been enrolled.
struct Player {
    connection: Connection,
    key: String,
    session: Value,
    rows: Vec<String>,
}

impl Player {
    /// Enrols somebody who will deliver the rows of `model`, under their own header.
    fn enrol(served: &Served, number: u32, model: &[String]) -> Player {
        let mut connection = served.connect();
        let key = format!("{number:032}");
        let visitor = json!({ "link": format!("id=P{number}"), "key": key, "is_key_new": false });
        let header = connection.post("enrol", &visitor)["admitted"]["header"].take();
        let (start, _) = model[0].split_once('"').unwrap();
        let first = format!("{start}\"{}\"\r\n", header.to_string().replace('"', "\"\""));
        Player {
            connection,
            key,
            session: header["session_id"].clone(),
            rows: [&[first], &model[1..]].concat(),
        }
    }

    /// Returns the milliseconds until the rows were acknowledged.
    fn deliver(&mut self, rows: &str) -> f64 {
        let began = Instant::now();
        let batch = json!({ "session": self.session, "key": self.key, "rows": rows });
        self.connection.post("rows", &batch);
        began.elapsed().as_secs_f64() * 1e3
    }
}

/// The rows of one simulated session.
fn model_rows() -> Vec<String> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::write(folder.path().join("s.toml"), STUDY).unwrap();
    let arguments = "simulate s.toml --participants 1 --seed 1".split(' ');
    succeed(Command::new(HANOI).args(arguments).current_dir(&folder));
    let log = fs::read_to_string(session_in(folder.path()).join("events.csv")).unwrap();
    Vec::from_iter(log.split_inclusive('\n').skip(1).map(String::from))
}

/// Each player delivers a row every second on average, to the end of their session.
pub fn print_load() {
    let model = model_rows();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let served = Served::start(folder.path(), STUDY);
    let play = |number: u32| {
        let mut random = ChaCha8Rng::seed_from_u64(number.into());
        sleep(random_duration(&mut random, 0, 10_000));
        let mut player = Player::enrol(&served, number, &model);
        let rows = player.rows.clone();
        let deliver = |row: &String| {
            sleep(random_duration(&mut random, 500, 1500));
            player.deliver(row)
        };
        Vec::from_iter(rows.iter().map(deliver))
    };
    let waits = thread::scope(|threads| {
        let players = Vec::from_iter((0..PLAYERS).map(|one| threads.spawn(move || play(one))));
        Vec::from_iter(players.into_iter().flat_map(|one| one.join().unwrap()))
    });
    let megabytes = peak_megabytes(served.process.id()).unwrap();
    println!(
        "{PLAYERS} players, acknowledgements: {}; {megabytes:.0} MB",
        spread(waits)
    );
    succeed(
        Command::new(HANOI)
            .arg("verify")
            .arg(folder.path().join("data")),
    );
}

pub fn print_enrolment() {
    let model = model_rows();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fill(folder.path(), &model);
    let began = Instant::now();
    let served = Served::start(folder.path(), STUDY);
    let start = began.elapsed().as_secs_f64();
    let enrol = |number| {
        let began = Instant::now();
        let mut player = Player::enrol(&served, number, &model);
        let wait = began.elapsed().as_secs_f64() * 1e3;
        player.deliver(&player.rows.concat());
        wait
    };
    let waits = spread((STORED..STORED + 300).map(enrol).collect());
    let megabytes = peak_megabytes(served.process.id()).unwrap();
    println!("{STORED} stored, start: {start:.1} s; enrolments: {waits}; {megabytes:.0} MB");
}

fn fill(folder: &Path, model: &[String]) {
    for first in (0..STORED).step_by(AT_ONCE as usize) {
        let served = Served::start(folder, STUDY);
        for number in first..first + AT_ONCE {
            let mut player = Player::enrol(&served, number, model);
            player.deliver(&player.rows.concat());
        }
    }
}

fn spread(waits: Vec<f64>) -> String {
    let count = waits.len();
    let mut waits = Data::new(waits);
    let [median, most] = [50, 99].map(|percent| waits.percentile(percent));
    let longest = waits.max();
    format!("{count}, median {median:.1} ms, 99% within {most:.1} ms, longest {longest:.1} ms")
}
