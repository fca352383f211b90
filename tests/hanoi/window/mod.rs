//! The real window, on a real X server.

mod desktop;
mod hurry;
mod lab_work;
mod markers;
mod pages;
mod play;
mod safety;

use std::path::PathBuf;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use desktop::{Desktop, Owned, PAPER, wait_for};

use crate::support::{Lab, rows};

const DISKS: [u32; 10] = [
    0xE69F00, 0x0072B2, 0xF0E442, 0xD55E00, 0x88CCEE, 0x882255, 0x44AA99, 0x332288, 0xCC79A7,
    0x117733,
];

/// Above the disks in each peg's column.
const A: (f32, f32) = (0.167, 0.4);
const B: (f32, f32) = (0.5, 0.4);
const C: (f32, f32) = (0.833, 0.4);

/// The main button of a page that has one, and of a page that has two.
const ONLY_BUTTON: (f32, f32) = (0.5, 0.9);
const FIRST_BUTTON: (f32, f32) = (0.41, 0.9);

/// The program on a desktop of its own, in a lab of its own.
struct Seat {
    program: Option<Owned>,
    desktop: Desktop,
    lab: Lab,
}

impl Seat {
    fn new(session_file: &str) -> Seat {
        let seat = Seat {
            program: None,
            desktop: Desktop::new(1024, 600),
            lab: Lab::new(),
        };
        seat.lab.write("s.toml", session_file);
        seat
    }

    fn open(&mut self, arguments: &str) -> &mut Seat {
        self.program = None;
        self.program = Some(
            self.desktop
                .open(self.lab.hanoi_command(arguments).stderr(Stdio::null())),
        );
        self.look()
    }

    /// `setup` runs first, as the root of a new namespace.
    fn open_in_namespace(&mut self, kind: &str, setup: &str, arguments: &str) {
        let (script, mut command) = (
            format!("{setup} && exec \"$0\" {arguments}"),
            self.lab.command("unshare"),
        );
        command.args([
            "--map-root-user",
            kind,
            "sh",
            "-c",
            &script,
            env!("CARGO_BIN_EXE_hanoi"),
        ]);
        self.program = Some(self.desktop.open(&mut command));
        self.look();
    }

    fn program(&mut self) -> &mut Owned {
        self.program.as_mut().unwrap()
    }

    /// Waits until something has been drawn and nothing more changes.
    fn settle(&mut self) -> &mut Seat {
        let mut last = vec![];
        wait_for("the screen to settle", || {
            sleep(Duration::from_millis(120));
            let now = self.desktop.pixels((0, 30), (1024, 540));
            let is_drawn =
                now.contains(&PAPER) && now.iter().any(|pixel| ![PAPER, [0; 3]].contains(pixel));
            (std::mem::replace(&mut last, now) == last && is_drawn).then_some(())
        });
        self
    }

    /// Looks at the screen for so long that the next press is no echo of the last.
    fn look(&mut self) -> &mut Seat {
        self.settle();
        sleep(Duration::from_millis(450));
        self
    }

    /// As a person would: looking at the screen before going on.
    fn keys(&mut self, names: &str) -> &mut Seat {
        self.desktop.keys(names);
        self.look()
    }

    fn picture(&self) -> Vec<[u8; 3]> {
        self.desktop.pixels((0, 0), self.desktop.size)
    }

    fn drag(&mut self, from: (f32, f32), to: (f32, f32)) -> &mut Seat {
        for (place, is_down) in [(from, true), (to, false)] {
            self.desktop.point_at(place);
            self.desktop.button(1, is_down);
        }
        self
    }

    fn click(&mut self, place: (f32, f32)) -> &mut Seat {
        self.drag(place, place)
    }

    /// Presses Enter on the last screen.
    fn close(&mut self) {
        self.desktop.keys("enter");
        assert_eq!(self.program().exit_status(), Some(0));
    }

    fn session(&self) -> PathBuf {
        wait_for("a session folder", || self.lab.sessions("").pop())
    }

    fn rows(&self, table: &str, columns: &str) -> Vec<String> {
        rows(self.session().join(table), columns)
    }

    fn events(&self) -> String {
        self.rows("events.csv", "event").join(" ")
    }

    fn await_event(&mut self, name: &str, count: usize) -> &mut Seat {
        wait_for(name, || {
            (self
                .rows("events.csv", "event")
                .iter()
                .filter(|event| *event == name)
                .count()
                >= count)
                .then_some(())
        });
        self
    }

    /// The state that the screen shows, read from the colours of its disks.
    fn board(&self, disks: usize) -> Option<String> {
        let columns = [184, 525, 866].map(|x| self.desktop.pixels((x, 175), (1, 320)));
        let peg_of = |colour: &u32| {
            let [_, rgb @ ..] = colour.to_be_bytes();
            columns
                .iter()
                .zip("ABC".chars())
                .find(|(column, _)| column.contains(&rgb))
                .map(|(_, peg)| peg)
        };
        DISKS[..disks].iter().map(peg_of).collect()
    }

    fn await_board(&mut self, state: &str) -> &mut Seat {
        wait_for(state, || {
            self.board(state.len()).filter(|shown| shown == state)
        });
        self.settle();
        assert_eq!(self.board(state.len()).unwrap(), state);
        self
    }
}
