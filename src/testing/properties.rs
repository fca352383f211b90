//! Runs seeded property tests, and generates their inputs.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::noon;
use crate::base::time::Micros;
use crate::engine::plan::{Binding, NamedKey};
use crate::engine::session::event::{Intervention, Method};
use crate::engine::session::{Input, Spot};
use crate::engine::tower::Peg;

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

/// Generates any input that a window can send to a session, whether or not it makes sense at that
/// moment.
pub fn any_input() -> impl Strategy<Value = Input> {
    let peg = || prop_oneof![9 => select(&Peg::ALL[..3]), 1 => select(Peg::ALL)];
    let level = prop::option::of(0..4usize);
    let presses = (peg(), level, any::<[bool; 10]>(), any::<bool>()).prop_map(
        |(peg, level, reaches, touch)| {
            let spot = Spot {
                peg,
                level,
                reaches,
            };
            Input::Press { spot, touch }
        },
    );
    let releases = (prop::option::weighted(0.9, peg()), any::<bool>())
        .prop_map(|(peg, dragged)| Input::Release { peg, dragged });
    let onwards = vec![
        Input::Continue,
        Input::Shown,
        Input::Unpause,
        Input::Step(Method::Click),
    ];
    let others = vec![
        Input::Again(true),
        Input::Answer(vec!["=1".into()]),
        Input::Back,
        Input::Replay,
        Input::Choose(2),
        Input::Focus(false),
        Input::Focus(true),
        Input::GiveUp,
        Input::Hint,
        Input::Intervene(Intervention::StopTrial),
        Input::Intervene(Intervention::SkipTrial),
        Input::Intervene(Intervention::RepeatTrial),
        Input::Intervene(Intervention::SkipBlock),
        Input::Note("=1, \"or so\"".into()),
        Input::Pause,
        Input::DragBegan,
        Input::PointerLost,
        Input::Pulse,
        Input::Tick,
        Input::Wake {
            gap: Micros::ms(5000),
            now: noon(),
        },
    ];
    let of_manipulations = vec![
        Input::Count(1),
        Input::Count(3),
        Input::Feedback,
        Input::Key(Binding::Named(NamedKey::Space)),
        Input::Key(Binding::Character('x')),
        Input::Reset,
        Input::ToggleGoal,
    ];
    prop_oneof![
        4 => presses,
        4 => releases,
        5 => peg().prop_map(Input::PegKey),
        7 => select(onwards),
        3 => select(others),
        3 => select(of_manipulations),
    ]
}

/// Generates copies of a file in which a few stretches are overwritten, removed, doubled or
/// replaced by an awkward text.
pub fn damaged(clean: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<Index>(), 0..4u8, any::<u8>());
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut bytes = clean.clone();
        for (place, kind, value) in edits {
            corrupt(&mut bytes, place, kind, value);
        }
        bytes
    })
}

/// Makes one change to a file. Depending on `kind`, `value` is the new byte, the length of the
/// stretch, or the choice of an awkward text.
fn corrupt(bytes: &mut Vec<u8>, place: Index, kind: u8, value: u8) {
    let start = place.index(bytes.len() + 1);
    let stretch = |length: u8| start..bytes.len().min(start + usize::from(length));
    let awkward = AWKWARD[usize::from(value / 2) % AWKWARD.len()];
    let (range, replacement) = match kind {
        0 => (stretch(1), vec![value]),
        1 => (stretch(value), vec![]),
        2 => (stretch(0), bytes[stretch(value)].to_vec()),
        _ => (stretch(value % 2), awkward.into()),
    };
    bytes.splice(range, replacement);
}
