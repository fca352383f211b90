//! How a trial is run. The study, a group, a block and a trial may each set any of it.

use serde::{Deserialize, Serialize};

use super::value::{Keys, Node, Reading};
use crate::keyword::keyword_enum;
use crate::time::Micros;

keyword_enum! { Mode { Play, Demo, Follow } }
keyword_enum! { Control { Drag, Click, Keys } }
keyword_enum! { Pick { Disk, Peg } }
keyword_enum! { Pass { Solved, Optimal } }
keyword_enum! { Feedback { Rule, Brief, None } }

pub const MAX_MOVES: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveLimit {
    Moves(u32),
    Factor(f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub mode: Mode,
    pub input: Vec<Control>,
    pub pick: Pick,
    #[serde(rename = "time_limit_ms")]
    pub time_limit: Option<Micros>,
    pub move_limit: Option<MoveLimit>,
    pub violations_count: bool,
    pub pass: Pass,
    pub tries: u32,
    #[serde(rename = "preview_ms")]
    pub preview: Micros,
    #[serde(rename = "lockout_ms")]
    pub lockout: Micros,
    pub show_goal: bool,
    pub show_minimum: bool,
    pub show_moves: bool,
    pub show_time: bool,
    pub hints: bool,
    pub give_up: bool,
    pub demo_after_failure: bool,
    pub feedback: Feedback,
    /// How long a trial's result stays before the session goes on by itself.
    #[serde(rename = "advance_ms")]
    pub advance: Option<Micros>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            mode: Mode::Play,
            input: vec![Control::Drag, Control::Click, Control::Keys],
            pick: Pick::Disk,
            time_limit: None,
            move_limit: None,
            violations_count: false,
            pass: Pass::Solved,
            tries: 1,
            preview: Micros::ZERO,
            lockout: Micros::ZERO,
            show_goal: true,
            show_minimum: true,
            show_moves: true,
            show_time: false,
            hints: false,
            give_up: false,
            demo_after_failure: false,
            feedback: Feedback::Rule,
            advance: None,
        }
    }
}

impl Settings {
    pub fn allows(&self, control: Control) -> bool {
        self.input.contains(&control)
    }

    pub fn moves_allowed(&self, minimum: u32) -> Option<u32> {
        self.move_limit.map(|limit| match limit {
            MoveLimit::Moves(moves) => moves,
            // 1.1 × 10 is a hair above 11 in binary.
            MoveLimit::Factor(factor) => (factor * f64::from(minimum) - 1e-9).ceil() as u32,
        })
    }

    pub(super) fn can_fail(&self) -> bool {
        let limited = self.time_limit.is_some() || self.move_limit.is_some();
        self.mode == Mode::Play && (limited || self.give_up || self.pass == Pass::Optimal)
    }
}

type Change = Box<dyn Fn(&mut Settings)>;

/// The settings written at one level.
#[derive(Default)]
pub(super) struct Overrides(Vec<Change>);

macro_rules! settings {
    ($($key:literal => $field:ident: $read:expr,)*) => {
        pub const KEYS: &[&str] = &[$($key),*];

        fn changes(keys: Keys) -> Vec<Change> {
            let mut changes: Vec<Change> = Vec::new();
            $(if let Some(value) = keys.get($key, $read) {
                changes.push(Box::new(move |settings| settings.$field.clone_from(&value)));
            })*
            changes
        }
    };
}

settings! {
    "mode" => mode: Node::word,
    "input" => input: controls,
    "pick" => pick: Node::word,
    "time_limit_s" => time_limit: |node| node.or_none(|node| node.seconds(0.1)),
    "move_limit" => move_limit: |node| node.or_none(|node| node.whole(1..=MAX_MOVES).map(MoveLimit::Moves)),
    "move_limit_factor" => move_limit: |node| node.or_none(|node| node.number(1.0..=900.0).map(MoveLimit::Factor)),
    "violations_count" => violations_count: Node::flag,
    "pass" => pass: Node::word,
    "tries" => tries: |node| node.whole(1..=100),
    "preview_s" => preview: |node| node.seconds(0.0),
    "lockout_ms" => lockout: |node| node.number(0.0..=600_000.0).map(Micros::from_ms),
    "show_goal" => show_goal: Node::flag,
    "show_minimum" => show_minimum: Node::flag,
    "show_moves" => show_moves: Node::flag,
    "show_time" => show_time: Node::flag,
    "hints" => hints: Node::flag,
    "give_up" => give_up: Node::flag,
    "demo_after_failure" => demo_after_failure: Node::flag,
    "feedback" => feedback: Node::word,
    "advance_s" => advance: |node| node.or_none(|node| node.seconds(0.0)),
}

fn controls(node: &Node) -> Reading<Vec<Control>> {
    if node.one_of(&["all"]).is_ok() {
        Ok(Settings::default().input)
    } else {
        node.list(Node::word)
    }
}

impl Overrides {
    pub fn read(keys: Keys) -> Overrides {
        if keys.has("move_limit") && keys.has("move_limit_factor") {
            keys.fault(
                "move_limit_factor",
                "give `move_limit` or `move_limit_factor`, not both",
            );
        }
        Overrides(changes(keys))
    }

    pub fn over(&self, wider: &Settings) -> Settings {
        let mut settings = wider.clone();
        self.0.iter().for_each(|change| change(&mut settings));
        settings
    }
}
