//! Reads and writes a trial's start and goal boards, which the researcher arranges by hand.

use super::inherit::fallback;
use super::typing::text_of;
use super::{Address, Document, Edit, words};
use crate::engine::plan::Skin;
use crate::engine::tower::{MAX_DISKS, Peg, Problem, Puzzle, Rules, State};
use crate::study::sections::block::{PRACTICE, TRIALS};
use crate::study::sections::generate;
use crate::study::sections::problem::state_in_toml;
use crate::study::sections::trial::{CHOOSE_DISKS, DISKS, GOAL, MINIMUM_MOVES, START};

/// The settings that say which puzzle a trial is.
const RULE_KEYS: [&str; 3] = ["puzzle", "pegs", "capacities"];

/// How many of a study's first trials can follow a change of puzzle.
const MAX_REPLACED: usize = 40;

/// A trial's start and goal. Both have the same pieces, but they may be identical while the
/// researcher is still arranging them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boards {
    pub rules: Rules,
    pub start: State,
    pub goal: State,
}

impl Boards {
    /// Reads a trial's boards. Returns `None` if the participant chooses the problem, or if the
    /// trial's keys do not describe two valid boards.
    pub fn of(document: &Document, trial: &Address) -> Option<Boards> {
        if document.has(&trial.key(CHOOSE_DISKS.name)) {
            return None;
        }
        let rules = rules(document, trial)?;
        let written = |name| document.get(&trial.key(name));
        let disks = written(DISKS.name).and_then(|disks| u8::try_from(disks.as_integer()?).ok());
        let start = written(START.name).map(state);
        let count = start.flatten().map(|start| start.pieces()).or(disks)?;
        let tower = (1..=MAX_DISKS)
            .contains(&count)
            .then(|| Problem::classic(count))?;
        let boards = Boards {
            rules,
            start: start.unwrap_or(Some(tower.start()))?,
            goal: written(GOAL.name).map_or(Some(tower.goal()), state)?,
        };
        (boards.goal.pieces() == count && boards.suit_their_rules()).then_some(boards)
    }

    /// Returns an easy problem of the trial's puzzle, for a trial whose own boards do not suit that
    /// puzzle. In a practice block it is easier still.
    pub fn example(document: &Document, trial: &Address) -> Option<Boards> {
        if document.has(&trial.key(CHOOSE_DISKS.name)) {
            return None;
        }
        let rules = rules(document, trial)?;
        let practice = document.get(&trial.parent().parent().key(PRACTICE.name));
        let is_practice = practice.and_then(|flag| flag.as_bool()) == Some(true);
        let (disks, moves) = if is_practice { (2, 2) } else { (3, 4) };
        let Some(capacities) = rules.capacities() else {
            return Problem::example(rules, disks).map(Boards::from);
        };
        let long = Problem::example(rules, capacities.usual_balls())?;
        let (_, goal) = long.path().take(moves).last()?;
        Some(Boards {
            goal,
            ..long.into()
        })
    }

    pub fn skin(document: &Document, trial: &Address) -> Skin {
        let skin = in_effect(document, &trial.key("appearance").key("skin"));
        skin.parse().unwrap_or(Skin::Disks)
    }

    /// Returns the fewest moves from the start to the goal, or `None` if the goal cannot be
    /// reached.
    pub fn minimum(self) -> Option<u32> {
        let problem = Problem::new(self.rules, self.start, self.goal).ok()?;
        Some(problem.minimum())
    }

    /// Returns the predicted share of optimal solutions, if the boards make a problem that has one.
    pub fn predicted_optimal(self) -> Option<f64> {
        let problem = Problem::new(self.rules, self.start, self.goal).ok()?;
        problem
            .predicted_optimal()
            .filter(|_| self.start != self.goal)
    }

    pub fn suit_their_rules(self) -> bool {
        self.rules.check(self.start).is_ok() && self.rules.check(self.goal).is_ok()
    }

    /// Returns the boards with `count` pieces, or `None` if the puzzle does not allow that many. An
    /// added disk is the largest, and goes from peg A to peg B. An added ball goes wherever there
    /// is room.
    pub fn with_pieces(self, count: u8) -> Option<Boards> {
        let resized = |state: State, new_peg| match self.rules.puzzle() {
            Puzzle::Hanoi => with_disks(state, count, new_peg),
            Puzzle::London => with_balls(state, count, self.rules),
        };
        let boards = Boards {
            rules: self.rules,
            start: resized(self.start, Peg::A)?,
            goal: resized(self.goal, Peg::B)?,
        };
        boards.suit_their_rules().then_some(boards)
    }

    /// Returns the edits that write these boards into a trial, and that update the trial's number
    /// of disks and minimum if it states them.
    pub(super) fn edits(self, document: &Document, trial: &Address) -> Vec<Edit> {
        let set = |name, state: State| Edit::Set(trial.key(name), state.to_string().into());
        let mut edits = vec![set(START.name, self.start), set(GOAL.name, self.goal)];
        let minimum = self.minimum().unwrap_or(0);
        for (name, number) in [
            (DISKS.name, self.start.pieces().into()),
            (MINIMUM_MOVES.name, minimum),
        ] {
            if document.has(&trial.key(name)) {
                edits.push(Edit::Set(trial.key(name), i64::from(number).into()));
            }
        }
        edits
    }
}

impl From<Problem> for Boards {
    fn from(problem: Problem) -> Boards {
        Boards {
            rules: problem.rules(),
            start: problem.start(),
            goal: problem.goal(),
        }
    }
}

/// Returns the edits that give examples of a newly chosen puzzle to the trials that no longer suit
/// it. Only the earlier puzzle's examples are replaced, so no work of the researcher's is lost.
pub(super) fn following_puzzle(key: &Address, before: &Document, after: &Document) -> Vec<Edit> {
    if key.name() != Some(RULE_KEYS[0]) {
        return vec![];
    }
    let blocks = words::all_blocks(after).into_iter();
    let trials = blocks.flat_map(|block| after.parts(&block.key(TRIALS.name)));
    let replacing = |trial: Address| {
        let old = Boards::of(before, &trial)?;
        let is_replaceable = Boards::example(before, &trial) == Some(old);
        let is_due = is_replaceable && Boards::of(after, &trial).is_none();
        Some(
            Boards::example(after, &trial)
                .filter(|_| is_due)?
                .edits(after, &trial),
        )
    };
    trials
        .take(MAX_REPLACED)
        .filter_map(replacing)
        .flatten()
        .collect()
}

/// Returns the edits that make a block's new `generate` table use the same puzzle as the block's
/// first trial.
pub(super) fn keeping_puzzle(document: &Document, generate: &Address) -> Vec<Edit> {
    let block = generate.parent();
    let first_trial = block.key(TRIALS.name).at(0);
    let mut edits = Vec::new();
    for name in RULE_KEYS {
        let own = document.get(&first_trial.key(name));
        if let Some(value) = own.and_then(|item| item.clone().into_value().ok()) {
            edits.push(Edit::Set(block.key(name), value.decorated(" ", "")));
        }
    }
    // In the Tower of London, the pegs' capacities decide the number of balls.
    if rules(document, &first_trial).is_some_and(|rules| rules.puzzle() == Puzzle::London) {
        edits.push(Edit::Remove(generate.key(generate::DISKS.name)));
    }
    edits
}

fn with_disks(state: State, count: u8, new_peg: Peg) -> Option<State> {
    let mut pegs = state.pegs().to_vec();
    pegs.resize(count.into(), new_peg);
    State::of_disks(&pegs).ok()
}

fn with_balls(state: State, count: u8, rules: Rules) -> Option<State> {
    let capacities = rules.capacities()?;
    let mut stacks = state.stacks();
    for stack in &mut stacks {
        stack.retain(|&ball| ball <= count);
    }
    for ball in state.pieces() + 1..=count {
        let mut pegs = stacks.iter_mut().zip(capacities.each());
        let (stack, _) = pegs.find(|(stack, capacity)| stack.len() < usize::from(**capacity))?;
        stack.push(ball);
    }
    State::of_balls(&stacks).ok()
}

/// Returns the rules of a trial's puzzle, or `None` while one of the keys that set them has a
/// fault.
fn rules(document: &Document, trial: &Address) -> Option<Rules> {
    let [puzzle, pegs, capacities] = RULE_KEYS.map(|name| in_effect(document, &trial.key(name)));
    Some(Rules::new(
        puzzle.parse().ok()?,
        pegs.parse().ok()?,
        capacities.parse().ok()?,
    ))
}

/// Returns a setting's value as its box shows it, whether it is written or inherited. If groups set
/// their own values, the first such group's value is returned.
pub(super) fn in_effect(document: &Document, key: &Address) -> String {
    let written = document.get(key).zip(key.declaration());
    let text = match written {
        Some((item, declared)) => text_of(item, &declared.accepts()),
        None => {
            let inherited = fallback(document, key);
            let of_a_group = inherited.exceptions.into_iter().next();
            of_a_group.map_or(inherited.text, |(_, text)| text)
        }
    };
    text.trim().to_lowercase()
}

/// Reads a board that is written as letters or as stacks, as the session file's reader would.
fn state(item: &toml_edit::Item) -> Option<State> {
    state_in_toml(&item.clone().into_value().ok()?.to_string())
}
