//! Builds a tower problem from the arguments of `hanoi solve` or `hanoi demo`.

use super::args::SizeArgs;
use crate::engine::plan::Skin;
use crate::engine::tower::{
    BoardError, Capacities, Peg, PegCount, Problem, ProblemError, Puzzle, Rules, RulesError, State,
};
use crate::player::screens::demo::USUAL_DISKS;

/// Why a command's arguments do not describe a valid problem.
#[derive(Debug, thiserror::Error)]
pub enum ProblemArgsError {
    #[error(transparent)]
    Boards(ProblemError),
    #[error("--capacities is only for London, whose boards are written like RG/B/0")]
    CapacitiesInHanoi,
    #[error(
        "--pegs does not match the capacities {0}: the Tower of London has a peg for each capacity"
    )]
    OtherPegs(Capacities),
    #[error("--skin {0} is only for the Tower of Hanoi: it shows sizes, and balls have none")]
    SkinInLondon(Skin),
    #[error("{0} and {1} must both be boards of Hanoi, or both of London")]
    TwoPuzzles(State, State),
    #[error("`{0}` is not a peg unless --pegs is {1} or more")]
    TooFewPegs(Peg, PegCount),
    #[error("there must be {}", piece_counts(*.0))]
    Pieces(Rules),
    #[error("{0} balls have no room to move{qualifier}", qualifier = .1.qualifier())]
    NoRoom(u8, Rules),
}

impl From<ProblemError> for ProblemArgsError {
    /// Rewords the errors that would name a session file's key, so that they name the command's
    /// flag instead.
    fn from(cause: ProblemError) -> ProblemArgsError {
        match cause {
            ProblemError::Start(_, BoardError::NoSuchPeg(peg, _))
            | ProblemError::Goal(_, BoardError::NoSuchPeg(peg, _)) => {
                ProblemArgsError::TooFewPegs(peg, PegCount::up_to(peg))
            }
            other => ProblemArgsError::Boards(other),
        }
    }
}

fn piece_counts(rules: Rules) -> String {
    let (least, most) = rules.piece_counts().into_inner();
    format!(
        "{least} to {most} {}s{}",
        rules.puzzle().noun(),
        rules.qualifier()
    )
}

fn rules(puzzle: Puzzle, size: &SizeArgs) -> Result<Rules, ProblemArgsError> {
    Rules::stated(puzzle, size.pegs, size.capacities).map_err(|cause| match cause {
        RulesError::CapacitiesInHanoi => ProblemArgsError::CapacitiesInHanoi,
        RulesError::OtherPegs(capacities) => ProblemArgsError::OtherPegs(capacities),
    })
}

/// Returns the problem of getting from `start` to `goal`, on the pegs that `size` describes.
pub fn between(start: State, goal: State, size: &SizeArgs) -> Result<Problem, ProblemArgsError> {
    if start.puzzle() != goal.puzzle() {
        return Err(ProblemArgsError::TwoPuzzles(start, goal));
    }
    let rules = rules(start.puzzle(), size)?;
    Ok(Problem::new(rules, start, goal)?)
}

/// Returns the problem that `hanoi demo` shows.
pub fn example(
    puzzle: Option<Puzzle>,
    size: &SizeArgs,
    pieces: Option<u8>,
    skin: Skin,
) -> Result<Problem, ProblemArgsError> {
    let implied = size.capacities.map(|_| Puzzle::London);
    let rules = rules(puzzle.or(implied).unwrap_or(Puzzle::Hanoi), size)?;
    let usual_pieces = match rules.capacities() {
        Some(_) if skin != Skin::Disks => return Err(ProblemArgsError::SkinInLondon(skin)),
        Some(capacities) => capacities.usual_balls(),
        None => USUAL_DISKS,
    };
    let pieces = pieces.unwrap_or(usual_pieces);
    if !rules.piece_counts().contains(&pieces) {
        return Err(ProblemArgsError::Pieces(rules));
    }
    Problem::example(rules, pieces).ok_or(ProblemArgsError::NoRoom(pieces, rules))
}
