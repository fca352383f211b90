//! What the address of a picture in Markdown stands for.

use percent_encoding::percent_decode_str;

use super::reader::Reading;
use crate::puzzle::{Peg, State};

/// Something that is drawn in a text.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// `board:AAB`.
    Board(State),
    /// `move:AAB:AC`: the top disk of a peg on its way to another, rightly or wrongly.
    Move { state: State, from: Peg, to: Peg },
    /// By its name in the session file.
    File(String),
}

impl Figure {
    /// `folder` is that of the text's own file. The error completes a sentence.
    pub fn parse(address: &str, folder: &str) -> Reading<Figure> {
        match address.split_once(':') {
            Some(("board", letters)) => Ok(Figure::Board(state(letters)?)),
            Some(("move", rest)) => a_move(rest),
            Some(("http" | "https" | "data", _)) => {
                Err("is no file: save it beside the session file".into())
            }
            _ => Ok(Figure::File(file_name(address, folder))),
        }
    }
}

fn state(letters: &str) -> Reading<State> {
    let state = letters.parse();
    state.map_err(|cause| format!("is not a board: {cause}"))
}

fn a_move(text: &str) -> Reading<Figure> {
    let how_to_write = "must be a board and two pegs, as in move:AAB:AC";
    let (letters, pegs) = text.split_once(':').ok_or(how_to_write)?;
    let state = state(letters)?;
    let (from, to) = pegs.split_at_checked(1).ok_or(how_to_write)?;
    let (Ok(from), Ok(to)) = (from.parse(), to.parse()) else {
        return Err(how_to_write.into());
    };
    if state.top(from).is_none() || from == to {
        return Err("moves no disk".into());
    }
    Ok(Figure::Move { state, from, to })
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
