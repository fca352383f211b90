//! Helpers shared by the unit tests.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::measure::{DataTable, Layout, Scores};
use crate::protocol::Protocol;
use crate::protocol::templates::Template;
use crate::puzzle::Peg;
use crate::session::event::Origin;
use crate::session::{Input, Screen, Session, Spot};
use crate::store::{Enrolment, Roster};
use crate::time::{Micros, Timestamp};

pub fn protocol(text: &str) -> Result<Protocol, crate::protocol::Error> {
    Protocol::built_in(&Template {
        name: "test",
        text: text.to_owned().leak(),
    })
}

pub fn noon() -> Timestamp {
    "2026-03-01T12:00:00+01:00".parse().unwrap()
}

pub fn start(protocol: &Protocol, participant: &str) -> Session {
    let request = Enrolment {
        seed: Some(7),
        ..Enrolment::new(participant.into(), Origin::Participant)
    };
    let (plan, header) = Roster::default().assign(protocol, &request).unwrap();
    Session::start(plan, header, noon())
}

/// A session on fake time, in milliseconds.
pub struct Script {
    pub session: Session,
    pub now: i64,
}

impl Script {
    /// One block with these keys, with its first board shown at time 0.
    pub fn block(keys: &str) -> Script {
        Script::file(&format!("[[block]]\n{keys}"))
    }

    pub fn file(text: &str) -> Script {
        let mut script = Script {
            session: start(&protocol(text).unwrap(), "P1"),
            now: 0,
        };
        script.go_on();
        script
    }

    pub fn after(&mut self, milliseconds: i64, input: Input) -> &mut Script {
        self.now += milliseconds;
        self.session.handle(Micros::ms(self.now), input);
        self
    }

    /// Past results and instructions to the next board, in no time.
    pub fn go_on(&mut self) -> &mut Script {
        loop {
            match self.session.screen() {
                Screen::Instructions(_) | Screen::Result { until: None } => {
                    self.after(0, Input::Continue)
                }
                Screen::Onset(_) => self.after(0, Input::Shown),
                _ => return self,
            };
        }
    }

    /// Moves such as "AC AB" by key, each with 300 ms of thinking and 200 ms of moving.
    pub fn moves(&mut self, moves: &str) -> &mut Script {
        for (index, letter) in moves.split_whitespace().flat_map(str::chars).enumerate() {
            self.after(
                [300, 200][index % 2],
                Input::PegKey(letter.to_string().parse().unwrap()),
            );
        }
        self
    }

    pub fn scores(&self) -> Scores {
        let mut scores = Scores::new(self.session.header().clone(), noon());
        self.session
            .records()
            .iter()
            .for_each(|record| scores.apply(record).unwrap());
        scores
    }

    /// The named columns of each row, joined by commas.
    pub fn rows(&self, table: DataTable, columns: &str) -> Vec<String> {
        let (scores, layout) = (self.scores(), Layout::new(&self.session.header().questions));
        let names = layout.names(table);
        let places: Vec<usize> = columns
            .split(' ')
            .map(|column| names.iter().position(|name| name == column).expect(column))
            .collect();
        let pick = |row: crate::measure::Row| {
            Vec::from_iter(
                places
                    .iter()
                    .map(|&place| row[place].text().trim_end_matches(".000").to_owned()),
            )
            .join(",")
        };
        scores.rows(table, &layout).map(pick).collect()
    }
}

pub fn press(peg: Peg, level: Option<usize>) -> Input {
    Input::Press {
        spot: Spot {
            peg,
            level,
            reach: 1,
        },
        touch: false,
    }
}

pub fn drag_to(peg: Option<Peg>) -> Input {
    Input::Release { peg, dragged: true }
}

/// Anything that a window can send, sensible or not.
pub fn any_input() -> impl Strategy<Value = Input> {
    use crate::session::event::Method;
    let peg = || prop::sample::select(&Peg::ALL[..]);
    let others = vec![
        Input::Again(true),
        Input::Answer("=1".into()),
        Input::Choose(2),
        Input::Focus(false),
        Input::Focus(true),
        Input::GiveUp,
        Input::Hint,
        Input::Pause,
        Input::PointerLost,
        Input::Pulse,
        Input::Tick,
        Input::Wake {
            gap: Micros::ms(5000),
            now: noon(),
        },
    ];
    prop_oneof![
        4 => (peg(), prop::option::of(0..4usize), 1..4u8, any::<bool>()).prop_map(|(peg, level, reach, touch)| Input::Press { spot: Spot { peg, level, reach }, touch }),
        4 => (prop::option::weighted(0.9, peg()), any::<bool>()).prop_map(|(peg, dragged)| Input::Release { peg, dragged }),
        5 => peg().prop_map(Input::PegKey),
        7 => prop::sample::select(vec![Input::Continue, Input::Shown, Input::Unpause, Input::Step(Method::Click)]),
        3 => prop::sample::select(others),
    ]
}

/// A property test that draws the same cases on every run.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |value| {
        check(value);
        Ok(())
    });
    outcome.unwrap();
}

/// A file with a few stretches overwritten, removed, doubled or replaced by something awkward.
pub fn damaged(clean: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    const AWKWARD: [&str; 12] = [
        "\"",
        "\n",
        ",",
        "\0",
        "-1",
        "99999999999999999999",
        "1e308",
        "{",
        "[[",
        "é",
        "0",
        "255",
    ];
    prop::collection::vec((any::<Index>(), 0..4, any::<u8>()), 1..4).prop_map(move |edits| {
        let mut bytes = clean.clone();
        for (place, kind, value) in edits {
            let start = place.index(bytes.len() + 1);
            let stretch = |length: u8| start..bytes.len().min(start + usize::from(length));
            let (range, replacement) = match kind {
                0 => (stretch(1), vec![value]),
                1 => (stretch(value), vec![]),
                2 => (stretch(0), bytes[stretch(value)].to_vec()),
                _ => (
                    stretch(value % 2),
                    AWKWARD[usize::from(value / 2) % AWKWARD.len()].into(),
                ),
            };
            bytes.splice(range, replacement);
        }
        bytes
    })
}
