//! Measures a position against the board, so that paths from windows of any size can be compared.

/// Where a board is in a window. On the board, x counts pegs from the middle of peg A, and y counts
/// upwards from the base in heights of peg A.
#[derive(Clone, Copy, Debug)]
pub struct BoardFrame {
    foot_of_first_peg: [f32; 2],
    /// How far one unit of the board reaches in the window's x and y.
    unit: [f32; 2],
}

impl BoardFrame {
    /// Takes the x, y, width and height of the first two pegs. Returns `None` if they have no size.
    pub fn of(first: [f32; 4], second: [f32; 4]) -> Option<BoardFrame> {
        let middle = |[x, _, width, _]: [f32; 4]| x + width / 2.0;
        let [_, top, _, height] = first;
        let spacing = middle(second) - middle(first);
        (spacing > 0.0 && height > 0.0).then_some(BoardFrame {
            foot_of_first_peg: [middle(first), top + height],
            unit: [spacing, -height],
        })
    }

    pub fn on_board(self, in_window: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (in_window[axis] - self.foot_of_first_peg[axis]) / self.unit[axis])
    }

    pub fn in_window(self, on_board: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.foot_of_first_peg[axis] + on_board[axis] * self.unit[axis])
    }
}
