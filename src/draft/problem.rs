//! A trial's two boards, to be changed by hand.

use super::{Address, Document, Edit};
use crate::protocol::sections::trial::{CHOOSE_DISKS, DISKS, GOAL, MINIMUM_MOVES, START};
use crate::puzzle::{MAX_DISKS, Peg, Problem, State};

/// They have the same disks, but may be the same board on the way to a problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boards {
    pub start: State,
    pub goal: State,
}

impl Boards {
    /// `None` if the participant chooses the problem, or the keys do not make two such boards.
    pub fn of(document: &Document, trial: &Address) -> Option<Boards> {
        if document.has(&trial.key(CHOOSE_DISKS.name)) {
            return None;
        }
        let written = |name| document.get(&trial.key(name));
        let disks = written(DISKS.name).and_then(|disks| u8::try_from(disks.as_integer()?).ok());
        let start = written(START.name).map(state);
        let count = start.flatten().map(|start| start.disks()).or(disks)?;
        let classic = (1..=MAX_DISKS)
            .contains(&count)
            .then(|| Problem::classic(count))?;
        let boards = Boards {
            start: start.unwrap_or(Some(classic.start()))?,
            goal: written(GOAL.name).map_or(Some(classic.goal()), state)?,
        };
        (boards.goal.disks() == count).then_some(boards)
    }

    pub fn minimum(self) -> Option<u32> {
        self.start.distance(self.goal)
    }

    /// A disk that is added is the largest, and goes from A to B. `None` past the limits.
    pub fn with_disks(self, count: u8) -> Option<Boards> {
        let resized = |state: State, new_peg| {
            let mut pegs = state.pegs().to_vec();
            pegs.resize(count.into(), new_peg);
            State::new(&pegs).ok()
        };
        Some(Boards {
            start: resized(self.start, Peg::A)?,
            goal: resized(self.goal, Peg::B)?,
        })
    }

    /// What writes them, and keeps the keys that depend on them in step.
    pub(super) fn edits(self, document: &Document, trial: &Address) -> Vec<Edit> {
        let set = |name, state: State| Edit::Set(trial.key(name), state.to_string().into());
        let mut edits = vec![set(START.name, self.start), set(GOAL.name, self.goal)];
        let minimum = self.minimum().unwrap_or(0);
        for (name, number) in [
            (DISKS.name, self.start.disks().into()),
            (MINIMUM_MOVES.name, minimum),
        ] {
            if document.has(&trial.key(name)) {
                edits.push(Edit::Set(trial.key(name), i64::from(number).into()));
            }
        }
        edits
    }
}

/// From its letters, or from its stacks.
fn state(item: &toml_edit::Item) -> Option<State> {
    let Some(stacks) = item.as_table_like() else {
        return item.as_str()?.parse().ok();
    };
    let mut placed = Vec::new();
    for (peg, disks) in stacks.iter() {
        for disk in disks.as_array()? {
            placed.push((disk.as_integer()?, peg.parse::<Peg>().ok()?));
        }
    }
    placed.sort();
    let pegs: Vec<Peg> = placed.into_iter().map(|(_, peg)| peg).collect();
    State::new(&pegs).ok()
}
