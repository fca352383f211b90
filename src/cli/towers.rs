//! The problems that a command's own arguments describe.

use super::Error;
use super::args::SizeArgs;
use super::output::print_lines;
use crate::english::counted;
use crate::protocol::Skin;
use crate::tower::{Capacities, PegCount, Problem, ProblemError, Puzzle, Rules, State};
use crate::ui::DEMO_DISKS;

/// Why the arguments describe none.
#[derive(Debug, thiserror::Error)]
pub enum NoProblem {
    #[error(transparent)]
    Boards(#[from] ProblemError),
    #[error("--capacities is only for London, whose boards are written as RG/B/0")]
    CapacitiesInHanoi,
    #[error("London has a peg for each of its --capacities, which are {0}")]
    OtherPegs(Capacities),
    #[error("--skin {0} shows sizes, and London's balls have none")]
    SkinInLondon(Skin),
    #[error("there is no problem with {}{}", counted((*.1).into(), .0.puzzle().noun()), .0.remark())]
    Pieces(Rules, u8),
}

fn rules(puzzle: Puzzle, size: &SizeArgs) -> Result<Rules, NoProblem> {
    let pegs = size.pegs.unwrap_or(PegCount::THREE);
    let capacities = size.capacities.unwrap_or(Capacities::USUAL);
    match puzzle {
        Puzzle::Hanoi if size.capacities.is_some() => Err(NoProblem::CapacitiesInHanoi),
        Puzzle::London if size.pegs.is_some() && pegs != capacities.pegs() => {
            Err(NoProblem::OtherPegs(capacities))
        }
        _ => Ok(Rules::new(puzzle, pegs, capacities)),
    }
}

pub fn solve(start: State, goal: State, size: &SizeArgs) -> Result<(), Error> {
    let rules = rules(start.puzzle(), size)?;
    let problem = Problem::new(rules, start, goal).map_err(NoProblem::from)?;
    print_lines(problem.path().map(|(step, _)| step))
}

/// The demo's.
pub fn example(
    puzzle: Option<Puzzle>,
    size: &SizeArgs,
    pieces: Option<u8>,
    skin: Skin,
) -> Result<Problem, NoProblem> {
    let implied = size.capacities.map(|_| Puzzle::London);
    let rules = rules(puzzle.or(implied).unwrap_or(Puzzle::Hanoi), size)?;
    let usual_pieces = match rules.capacities() {
        Some(_) if skin != Skin::Disks => return Err(NoProblem::SkinInLondon(skin)),
        Some(capacities) => capacities.usual_balls(),
        None => DEMO_DISKS,
    };
    let pieces = pieces.unwrap_or(usual_pieces);
    Problem::example(rules, pieces).ok_or(NoProblem::Pieces(rules, pieces))
}
