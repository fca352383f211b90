//! A trial's two boards, to be changed by hand.

use super::inherit::fallback;
use super::typing::text_of;
use super::{Address, Document, Edit};
use crate::engine::plan::Skin;
use crate::engine::tower::{MAX_DISKS, Peg, Problem, Puzzle, Rules, State};
use crate::study::sections::block::TRIALS;
use crate::study::sections::generate;
use crate::study::sections::problem::state_in_toml;
use crate::study::sections::trial::{CHOOSE_DISKS, DISKS, GOAL, MINIMUM_MOVES, START};

/// The settings that say which puzzle a trial is.
const RULE_KEYS: [&str; 3] = ["puzzle", "pegs", "capacities"];

/// They have the same pieces, but may be the same board on the way to a problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boards {
    pub rules: Rules,
    pub start: State,
    pub goal: State,
}

impl Boards {
    /// `None` if the participant chooses the problem, or the keys do not make two such boards.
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

    /// Some to start from, for a trial whose own are not those of its puzzle.
    pub fn example(document: &Document, trial: &Address) -> Option<Boards> {
        if document.has(&trial.key(CHOOSE_DISKS.name)) {
            return None;
        }
        let rules = rules(document, trial)?;
        let pieces = rules.capacities().map_or(3, |each| each.usual_balls());
        Problem::example(rules, pieces).map(Boards::from)
    }

    pub fn skin(document: &Document, trial: &Address) -> Skin {
        let skin = in_effect(document, &trial.key("appearance").key("skin"));
        skin.parse().unwrap_or(Skin::Disks)
    }

    /// `None` if no moves lead from the start to the goal.
    pub fn minimum(self) -> Option<u32> {
        let problem = Problem::new(self.rules, self.start, self.goal).ok()?;
        Some(problem.minimum())
    }

    pub fn suit_their_rules(self) -> bool {
        self.rules.check(self.start).is_ok() && self.rules.check(self.goal).is_ok()
    }

    /// A disk that is added is the largest, and goes from A to B. A ball goes wherever there is room.
    /// `None` past the limits.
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

    /// What writes them, and keeps the keys that depend on them in step.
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

/// What makes a block's new `generate` table give the puzzle that the block's first trial has.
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
    // London's pegs say how many balls it has.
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

/// `None` while a key of them is at fault.
fn rules(document: &Document, trial: &Address) -> Option<Rules> {
    let [puzzle, pegs, capacities] = RULE_KEYS.map(|name| in_effect(document, &trial.key(name)));
    Some(Rules::new(
        puzzle.parse().ok()?,
        pegs.parse().ok()?,
        capacities.parse().ok()?,
    ))
}

/// A setting as its box shows it, whether it is written or inherited. If groups set it, it is that
/// of the first that does.
fn in_effect(document: &Document, key: &Address) -> String {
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

/// From its letters or from its stacks, as the program would read it.
fn state(item: &toml_edit::Item) -> Option<State> {
    state_in_toml(&item.clone().into_value().ok()?.to_string())
}
