//! The rules: which moves lead from one board to another.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Capacities, Peg, PegCount, State, ball_letter};
use crate::base::english::listed;
use crate::base::keyword::keyword_enum;

keyword_enum! {
    /// Hanoi has disks of different sizes, and London balls of different colours.
    Puzzle { Hanoi, London }
}

/// One member of the family. In all of them one top piece moves at a time, and any move can be
/// taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rules {
    /// No disk may lie on a smaller one.
    Hanoi(PegCount),
    /// No peg may hold more balls than its capacity.
    London(Capacities),
}

/// A legal move. It prints as piece, source and destination: `1 A C`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub piece: u8,
    pub from: Peg,
    pub to: Peg,
}

/// Why a piece cannot be lifted, or put down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IllegalMove {
    EmptyPeg,
    Covered,
    SamePeg,
    NoSuchPeg,
    LargerOnSmaller,
    PegFull,
}

/// Why what somebody has stated makes no rules.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum RulesError {
    #[error("only London has them, and this trial's boards are Hanoi's")]
    CapacitiesInHanoi,
    #[error("London has a peg for each of its `capacities`, which are {0}")]
    OtherPegs(Capacities),
}

impl Puzzle {
    /// What a study of these is called.
    pub fn title(puzzles: &BTreeSet<Puzzle>) -> &'static str {
        match (
            puzzles.contains(&Puzzle::Hanoi),
            puzzles.contains(&Puzzle::London),
        ) {
            (true, true) => "Towers of Hanoi and London",
            (false, true) => "Tower of London",
            (_, false) => "Tower of Hanoi",
        }
    }

    /// What a researcher calls one of its pieces.
    pub fn noun(self) -> &'static str {
        match self {
            Puzzle::Hanoi => "disk",
            Puzzle::London => "ball",
        }
    }

    /// "disk 2" or "ball G".
    pub fn name_of(self, piece: u8) -> String {
        match self {
            Puzzle::Hanoi => format!("disk {piece}"),
            Puzzle::London => format!("ball {}", ball_letter(piece)),
        }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CLASSIC
    }
}

impl Rules {
    /// Hanoi on three pegs.
    pub const CLASSIC: Rules = Rules::Hanoi(PegCount::THREE);

    /// Each puzzle takes what concerns it.
    pub fn new(puzzle: Puzzle, pegs: PegCount, capacities: Capacities) -> Rules {
        match puzzle {
            Puzzle::Hanoi => Rules::Hanoi(pegs),
            Puzzle::London => Rules::London(capacities),
        }
    }

    /// What is not stated is as usual, and what is stated must concern the puzzle.
    pub fn stated(
        puzzle: Puzzle,
        pegs: Option<PegCount>,
        capacities: Option<Capacities>,
    ) -> Result<Rules, RulesError> {
        let rules = Rules::new(
            puzzle,
            pegs.unwrap_or(PegCount::THREE),
            capacities.unwrap_or(Capacities::USUAL),
        );
        match rules {
            Rules::Hanoi(_) if capacities.is_some() => Err(RulesError::CapacitiesInHanoi),
            Rules::London(own) if pegs.is_some_and(|pegs| pegs != own.pegs()) => {
                Err(RulesError::OtherPegs(own))
            }
            _ => Ok(rules),
        }
    }

    pub fn is_classic(&self) -> bool {
        *self == Rules::CLASSIC
    }

    pub fn puzzle(self) -> Puzzle {
        match self {
            Rules::Hanoi(_) => Puzzle::Hanoi,
            Rules::London(_) => Puzzle::London,
        }
    }

    pub fn peg_count(self) -> PegCount {
        match self {
            Rules::Hanoi(pegs) => pegs,
            Rules::London(capacities) => capacities.pegs(),
        }
    }

    pub fn pegs(self) -> &'static [Peg] {
        self.peg_count().pegs()
    }

    pub fn has(self, peg: Peg) -> bool {
        peg.index() < self.peg_count().get().into()
    }

    pub fn capacities(self) -> Option<Capacities> {
        match self {
            Rules::Hanoi(_) => None,
            Rules::London(capacities) => Some(capacities),
        }
    }

    /// The piece that comes off a peg, for one who reaches for a certain piece or else for the peg.
    pub fn lift(self, state: State, from: Peg, aimed_at: Option<u8>) -> Result<u8, IllegalMove> {
        let top = state.top(from).ok_or(IllegalMove::EmptyPeg)?;
        if aimed_at.is_some_and(|piece| piece != top) {
            return Err(IllegalMove::Covered);
        }
        Ok(top)
    }

    /// The board after the top piece of `from` goes to `to`, if that is allowed.
    pub fn judge(self, state: State, from: Peg, to: Peg) -> Result<State, IllegalMove> {
        let piece = self.lift(state, from, None)?;
        self.check_drop(&state, Move { piece, from, to })?;
        Ok(state.moved(piece, to))
    }

    fn check_drop(self, state: &State, Move { piece, from, to }: Move) -> Result<(), IllegalMove> {
        match self {
            _ if from == to => Err(IllegalMove::SamePeg),
            _ if !self.has(to) => Err(IllegalMove::NoSuchPeg),
            Rules::Hanoi(_) if state.top(to).is_some_and(|below| below < piece) => {
                Err(IllegalMove::LargerOnSmaller)
            }
            Rules::London(capacities) if state.height(to) >= capacities.of(to).into() => {
                Err(IllegalMove::PegFull)
            }
            _ => Ok(()),
        }
    }

    /// Each legal move. Hints and released seeds depend on the order.
    pub fn moves(self, state: State) -> impl Iterator<Item = Move> {
        let pegs = self.pegs();
        let tops = pegs
            .iter()
            .filter_map(move |&from| Some((from, state.top(from)?)));
        let tries =
            tops.flat_map(|(from, piece)| pegs.iter().map(move |&to| Move { piece, from, to }));
        tries.filter(move |&step| self.check_drop(&state, step).is_ok())
    }

    /// The same, each with the board that it leads to.
    pub fn neighbours(self, state: State) -> impl Iterator<Item = (Move, State)> {
        let moves = self.moves(state);
        moves.map(move |step| (step, state.moved(step.piece, step.to)))
    }

    /// Whether a piece is where the goal has it. A disk's peg says that, since its size gives its
    /// place in the end. A ball must be at the right height too.
    pub fn is_home(self, piece: u8, state: State, goal: State) -> bool {
        let is_on_its_peg = state.peg_of(piece) == goal.peg_of(piece);
        match self {
            Rules::Hanoi(_) => is_on_its_peg,
            Rules::London(_) => is_on_its_peg && state.level_of(piece) == goal.level_of(piece),
        }
    }

    /// " on 4 pegs", to follow a problem's boards. Three pegs of Hanoi go without saying.
    pub fn qualifier(self) -> String {
        match self {
            Rules::CLASSIC => String::new(),
            Rules::Hanoi(pegs) => format!(" on {pegs} pegs"),
            Rules::London(capacities) => format!(" on pegs of {}", listed(capacities.each(), "-")),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.piece, self.from, self.to)
    }
}
