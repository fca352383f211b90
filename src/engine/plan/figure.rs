//! Interprets the address of a picture in Markdown, which names a file, a board or a move.

use percent_encoding::percent_decode_str;

use crate::engine::tower::{Peg, Puzzle, Rules, State};

/// A picture, a board or a move that is drawn within a text.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A board, written as `board:AAB`.
    Board(ShownBoard),
    /// A move, written as `move:AAB:AC`. The top piece of one peg is drawn on its way to another,
    /// whether or not the move is legal.
    Move {
        board: ShownBoard,
        from: Peg,
        to: Peg,
    },
    /// A picture file, by the name that the session file gives it.
    File(String),
}

/// A board that is drawn within a text. It has its own rules only if its address gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownBoard {
    pub state: State,
    rules: Option<Rules>,
}

impl Figure {
    /// Reads a picture's address. A file name is relative to `folder`, the folder of the file that
    /// holds the text. An error is the end of a sentence that begins with the address.
    pub fn parse(address: &str, folder: &str) -> Result<Figure, String> {
        match address.split_once(':') {
            Some(("board", rest)) => a_board(rest),
            Some(("move", rest)) => a_move(rest),
            Some(("http" | "https" | "data", _)) => {
                Err("is not a file: save the picture beside the session file".into())
            }
            _ => Ok(Figure::File(file_name(address, folder))),
        }
    }
}

impl ShownBoard {
    /// Reads a board. `size` is the optional last part of the address: the number of pegs for
    /// Hanoi, or the pegs' capacities for London.
    fn parse(letters: &str, size: Option<&str>) -> Result<ShownBoard, String> {
        let state: State = letters
            .parse()
            .map_err(|cause| format!("is not a board: {cause}"))?;
        let Some(size) = size else {
            return Ok(ShownBoard { state, rules: None });
        };
        let rules = match state.puzzle() {
            Puzzle::Hanoi => size.parse().map(Rules::Hanoi),
            Puzzle::London => size.parse().map(Rules::London),
        };
        let rules = rules.map_err(|cause| format!("ends in `{size}`, which {cause}"))?;
        rules.check(state).map_err(|misfit| misfit.to_string())?;
        let rules = Some(rules);
        Ok(ShownBoard { state, rules })
    }

    /// The rules to draw the board with: its own if it has any, else the rules `around` it if the
    /// board fits them, else the simplest rules that it fits.
    pub fn rules(self, around: Rules) -> Rules {
        self.rules.unwrap_or(around.or_plainest_for(self.state))
    }
}

fn a_board(text: &str) -> Result<Figure, String> {
    let mut parts = text.splitn(2, ':');
    let letters = parts.next().unwrap_or_default();
    ShownBoard::parse(letters, parts.next()).map(Figure::Board)
}

fn a_move(text: &str) -> Result<Figure, String> {
    let how_to_write = "must be a board and two pegs, as in move:AAB:AC";
    let mut parts = text.splitn(3, ':');
    let (Some(letters), Some(pegs)) = (parts.next(), parts.next()) else {
        return Err(how_to_write.into());
    };
    let board = ShownBoard::parse(letters, parts.next())?;
    let (from, to) = pegs.split_at_checked(1).ok_or(how_to_write)?;
    let (Ok(from), Ok(to)) = (from.parse(), to.parse()) else {
        return Err(how_to_write.into());
    };
    if board.state.top(from).is_none() || from == to {
        return Err("moves no piece: name a peg that has one, and then another peg".into());
    }
    if !board.rules(Rules::CLASSIC).has(to) {
        return Err(format!(
            "has no peg {to}: end it with its number of pegs, as in move:AAB:AD:4"
        ));
    }
    Ok(Figure::Move { board, from, to })
}

/// Turns an address into a file name. It is percent-decoded, because Markdown editors write a space
/// as `%20`.
fn file_name(address: &str, folder: &str) -> String {
    let name = percent_decode_str(address).decode_utf8_lossy();
    let is_whole_path = name.starts_with(['/', '~']) || name.contains(':');
    if is_whole_path {
        name.into_owned()
    } else {
        format!("{folder}{name}")
    }
}
