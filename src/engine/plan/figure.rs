//! What the address of a picture in Markdown stands for.

use percent_encoding::percent_decode_str;

use crate::engine::tower::{Peg, Puzzle, Rules, State};

/// Something that is drawn in a text.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// `board:AAB`.
    Board(ShownBoard),
    /// `move:AAB:AC`: the top piece of a peg on its way to another, rightly or wrongly.
    Move {
        board: ShownBoard,
        from: Peg,
        to: Peg,
    },
    /// By its name in the session file.
    File(String),
}

/// A board in a text. It has rules of its own only if its address gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownBoard {
    pub state: State,
    rules: Option<Rules>,
}

impl Figure {
    /// `folder` is that of the text's own file. The error completes a sentence.
    pub fn parse(address: &str, folder: &str) -> Result<Figure, String> {
        match address.split_once(':') {
            Some(("board", rest)) => a_board(rest),
            Some(("move", rest)) => a_move(rest),
            Some(("http" | "https" | "data", _)) => {
                Err("is no file: save it beside the session file".into())
            }
            _ => Ok(Figure::File(file_name(address, folder))),
        }
    }
}

impl ShownBoard {
    /// `size` is what may end the address: Hanoi's pegs, or London's capacities.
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

    /// Its own, or else those `around` it as far as they have the board.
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
        return Err("moves no disk".into());
    }
    if !board.rules(Rules::CLASSIC).has(to) {
        return Err(format!(
            "has no peg {to}: end it with its number of pegs, as in move:AAB:AD:4"
        ));
    }
    Ok(Figure::Move { board, from, to })
}

/// Editors of Markdown write a space as `%20`.
fn file_name(address: &str, folder: &str) -> String {
    let name = percent_decode_str(address).decode_utf8_lossy();
    let is_whole_path = name.starts_with(['/', '~']) || name.contains(':');
    if is_whole_path {
        name.into_owned()
    } else {
        format!("{folder}{name}")
    }
}
