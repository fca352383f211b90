//! The fitted weights of a move's features, and the puzzles that they were fitted on. A file's seed
//! draws problems by the predictions, so changing a weight changes the problems of running studies.

use crate::engine::tower::{Capacities, Puzzle, Rules};

/// The most disks in the Hanoi problems that the model was fitted on.
const MOST_DISKS_FITTED: u8 = 5;

/// What each feature of a move adds to its utility.
pub struct Weights {
    /// For each piece that the move settles.
    pub settled: f64,
    /// For each further pair of misplaced pieces on one peg.
    pub buried: f64,
    /// For going back to the previous board.
    pub undo: f64,
    /// For moving the last move's piece on to a third peg.
    pub again: f64,
    /// For approaching the nearest board with more pieces settled.
    pub subgoal: Falling,
    /// For approaching the goal.
    pub closer: Falling,
    /// What one standard deviation of skill adds to `closer`.
    pub skill: f64,
}

/// A weight that changes with the logarithm of a distance.
pub struct Falling {
    at_reference: f64,
    slope: f64,
    reference: f64,
    /// The largest distance in the fitted puzzles. A longer one counts as this, because the line
    /// would soon make people flee from the goal.
    longest: u32,
}

impl Falling {
    pub fn at(&self, distance: u32) -> f64 {
        let distance = f64::from(distance.min(self.longest));
        self.at_reference + self.slope * (distance / self.reference).ln()
    }
}

impl Weights {
    /// The weights until a trial's first move that is not closer, or else those after it.
    pub fn of(puzzle: Puzzle, has_strayed: bool) -> Weights {
        let [settled, buried, undo, again, e, f, g, h, skill] = match (puzzle, has_strayed) {
            (Puzzle::London, false) => [-0.50, -0.64, -3.30, -2.99, 0.87, -0.53, 1.51, -2.18, 0.63],
            (Puzzle::London, true) => [-0.29, -0.79, -2.20, -2.17, 0.60, -0.47, 1.64, -1.98, 0.31],
            (Puzzle::Hanoi, false) => [0.04, -0.06, -3.29, -2.76, 1.30, -1.26, 1.30, 0.12, 0.46],
            (Puzzle::Hanoi, true) => [0.48, -0.09, -2.07, -1.99, 1.45, -1.09, 0.82, -0.18, 0.30],
        };
        let (longest_to_subgoal, longest_to_goal) = match puzzle {
            Puzzle::London => (7, 8),
            Puzzle::Hanoi => (1 << (MOST_DISKS_FITTED - 1), (1 << MOST_DISKS_FITTED) - 1),
        };
        Weights {
            settled,
            buried,
            undo,
            again,
            subgoal: Falling {
                at_reference: e,
                slope: f,
                reference: 2.0,
                longest: longest_to_subgoal,
            },
            closer: Falling {
                at_reference: g,
                slope: h,
                reference: 4.0,
                longest: longest_to_goal,
            },
            skill,
        }
    }
}

/// Whether the model was fitted on this puzzle. On any other it is an extrapolation.
pub fn is_fitted(rules: Rules, pieces: u8) -> bool {
    match rules {
        Rules::CLASSIC => pieces <= MOST_DISKS_FITTED,
        Rules::London(Capacities::USUAL) => pieces == 3,
        Rules::Hanoi(_) | Rules::London(_) => false,
    }
}
