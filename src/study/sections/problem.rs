//! The formats of the values that describe a problem: its pegs, its number of pieces, and its
//! boards.

use crate::engine::tower::{Capacities, MAX_DISKS, PEGS, Peg, PegCount, SizeError, State};
use crate::study::reader::format::{Custom, Mapped, Whole, numbers};
use crate::study::reader::{Accepts, Entry, Faults, Node, Parsed, Value, parse_toml};

pub const DISK_COUNT: Mapped<Whole, u8> = Mapped(Whole(1..=MAX_DISKS as u32), |disks| disks as u8);

pub const STATE: Custom<State> = Custom {
    accepts: Accepts::Other("a board such as `AAB`, or `RG/B/0` in London"),
    read: state,
};

pub const PEG_COUNT: Custom<PegCount> = Custom {
    accepts: Accepts::Whole(*PEGS.start() as u32..=*PEGS.end() as u32),
    read: |node| PegCount::try_from(small_number(node, SizeError::Pegs)?).map_err(in_words),
};

pub const CAPACITIES: Custom<Capacities> = numbers("3 to 5 numbers from 1 to 5", capacities);

const HOW_TO_WRITE: &str = "Write one peg letter per disk, smallest first, as in \"AAB\", \
    or for London each peg's balls from the bottom, as in \"RG/B/0\"";

fn small_number(node: &Node, otherwise: SizeError) -> Parsed<u8> {
    let number = node.whole(0..=u8::MAX.into());
    Ok(number.map_err(|_| in_words(otherwise))? as u8)
}

fn capacities(node: &Node) -> Parsed<Capacities> {
    match node.text() {
        Ok(text) => text.parse().map_err(in_words),
        Err(_) => {
            let numbers = node.list(|item| small_number(item, SizeError::Capacities))?;
            numbers.try_into().map_err(in_words)
        }
    }
}

fn in_words(cause: SizeError) -> String {
    cause.to_string()
}

/// Reads a board from the text of one TOML value. The result is `None` if the value is not a board.
pub fn state_in_toml(value: &str) -> Option<State> {
    let file = parse_toml(&format!("board = {value}"), &Faults::default())?;
    let Value::Table(entries) = file.value else {
        return None;
    };
    state(&entries.first()?.node).ok()
}

fn state(node: &Node) -> Parsed<State> {
    if let Value::Table(stacks) = &node.value {
        return state_from_stacks(stacks);
    }
    let Ok(letters) = node.text() else {
        return Err(format!("is not a board. {HOW_TO_WRITE}"));
    };
    letters
        .parse()
        .map_err(|cause| format!("is not a board: {cause}. {HOW_TO_WRITE}"))
}

/// Reads a board that is written as stacks of disks, such as `{ A = [2, 1], B = [3] }`.
fn state_from_stacks(stacks: &[Entry]) -> Parsed<State> {
    let not_a_state = |cause| format!("is not a board: {cause}");
    let mut placed: Vec<(u32, Peg)> = Vec::new();
    for Entry { key, node, .. } in stacks {
        let peg: Peg = key.parse().map_err(not_a_state)?;
        if node.items().is_empty() {
            continue;
        }
        let disks = node
            .list(|disk| disk.whole(1..=MAX_DISKS.into()))
            .map_err(|cause| format!("has a disk that {cause}"))?;
        if !disks.is_sorted_by(|below, above| below >= above) {
            return Err(format!(
                "has a larger disk on a smaller one on peg {peg}: list a stack bottom first, as \
                 in [3, 2]. A board of London is written as \"RG/B/0\""
            ));
        }
        placed.extend(disks.into_iter().map(|disk| (disk, peg)));
    }
    placed.sort();
    let (disks, pegs): (Vec<u32>, Vec<Peg>) = placed.into_iter().unzip();
    let count = disks.len() as u32;
    if !disks.into_iter().eq(1..=count) {
        return Err(format!("must hold each of the disks 1 to {count} once"));
    }
    State::of_disks(&pegs).map_err(not_a_state)
}
