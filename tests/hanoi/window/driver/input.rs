//! Pressing keys and working the mouse.

use super::App;
use super::desktop::{KeyCode, MouseButton, Place};

impl App {
    /// Presses keys as a person would: looking at the screen before going on.
    /// They go by name or by character, with spaces between: "p 1 enter".
    pub fn keys(&self, names: &str) {
        self.desktop.keys(names);
        self.look();
    }

    pub fn keys_without_looking(&self, names: &str) {
        self.desktop.keys(names);
    }

    pub fn hold_key(&self, key: KeyCode) {
        self.desktop.press_key(key);
    }

    pub fn release_key(&self, key: KeyCode) {
        self.desktop.release_key(key);
    }

    /// The keys that move a tower from A to B in the fewest moves, a move at a time: "1 3".
    pub fn solution_keys(&self, disks: usize) -> Vec<String> {
        let solve = format!("solve {} {}", "A".repeat(disks), "B".repeat(disks));
        let solution = self.lab.hanoi(&solve).ok().stdout;
        let mut moves = Vec::new();
        for line in solution.lines() {
            let (_disk, pegs) = line.split_once(' ').unwrap();
            moves.push(pegs.replace('A', "1").replace('B', "2").replace('C', "3"));
        }
        moves
    }

    // Unlike `keys`, nothing that is done with the mouse waits for the screen.

    pub fn point_at(&self, place: Place) {
        self.desktop.point_at(place);
    }

    pub fn press_mouse_at(&self, place: Place) {
        self.point_at(place);
        self.desktop.press_button(MouseButton::Left);
    }

    pub fn release_mouse(&self) {
        self.desktop.release_button(MouseButton::Left);
    }

    pub fn release_mouse_at(&self, place: Place) {
        self.point_at(place);
        self.release_mouse();
    }

    pub fn drag(&self, from: Place, to: Place) {
        self.press_mouse_at(from);
        self.release_mouse_at(to);
    }

    pub fn click(&self, place: Place) {
        self.drag(place, place);
    }

    pub fn right_click(&self) {
        self.desktop.press_button(MouseButton::Right);
        self.desktop.release_button(MouseButton::Right);
    }

    /// Picks up a disk and holds it in mid-air, where it is on no peg.
    #[track_caller]
    pub fn carry_disk(&self, from: Place, to: Place, disks: usize) {
        self.press_mouse_at(from);
        self.point_at(to);
        self.wait_for_still_screen();
        assert_eq!(self.board(disks), None, "a disk is between the pegs");
    }
}
