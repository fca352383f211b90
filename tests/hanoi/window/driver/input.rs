//! Gives the program key presses and mouse input.

use super::App;
use super::desktop::{KeyCode, MouseButton, Place, wait_until};
use crate::support::run;

impl App {
    /// Presses keys, and then waits for the screen to settle, as a person would. Each key is given
    /// by its name or its character, with spaces between keys: "p 1 enter".
    pub fn keys(&self, names: &str) {
        self.desktop.keys(names);
        self.look();
    }

    /// Types lower-case letters, digits and spaces.
    pub fn type_text(&self, text: &str) {
        let name = |character| match character {
            ' ' => "space".to_owned(),
            _ => character.to_string(),
        };
        let names: Vec<String> = text.chars().map(name).collect();
        self.keys(&names.join(" "));
    }

    pub fn keys_without_looking(&self, names: &str) {
        self.desktop.keys(names);
    }

    /// Presses Enter until the log says that the page has been left. One press may not be enough,
    /// because a page may need scrolling or have a minimum time.
    pub fn leave_page(&self) {
        let pages_left = self.count_events("page");
        self.look();
        wait_until("the page to be left", || {
            self.keys("enter");
            self.count_events("page") > pages_left
        });
    }

    /// Sets the keyboard layout. `layout` is its XKB name, such as "de".
    pub fn set_layout(&self, layout: &str) {
        let mut command = self.lab.command("setxkbmap");
        run(command.args(["-display", &self.desktop.display, layout])).ok();
    }

    pub fn hold_key(&self, key: KeyCode) {
        self.desktop.press_key(key);
    }

    pub fn release_key(&self, key: KeyCode) {
        self.desktop.release_key(key);
    }

    /// Returns the keys that move a tower from peg A to peg B in the fewest moves. Each element is
    /// one move, such as "1 3".
    pub fn solution_keys(&self, disks: usize) -> Vec<String> {
        self.keys_from_to(&"A".repeat(disks), &"B".repeat(disks))
    }

    /// Waits for the session's trial with this number, and solves it by keys.
    pub fn solve_trial(&self, number: usize) {
        let solution = self.solution_of_trial(number);
        self.keys_without_looking(&solution.join(" "));
        self.wait_for_events("trial_end", number);
    }

    /// Waits until an interrupted trial has been resumed and its board has settled.
    pub fn look_at_resumed_trial(&self) {
        self.wait_for_event("trial_resume");
        self.look();
    }

    /// Waits until the session's trial with this number is on the screen, and returns the keys for
    /// each move of its shortest solution.
    pub fn solution_of_trial(&self, number: usize) -> Vec<String> {
        self.wait_for_events("trial_start", number);
        let shown = self.latest_presentation();
        let [start, goal] = ["start", "goal"].map(|key| shown[key].as_str().unwrap());
        self.look();
        self.keys_from_to(start, goal)
    }

    fn keys_from_to(&self, start: &str, goal: &str) -> Vec<String> {
        let solution = self.lab.hanoi(&format!("solve {start} {goal}")).ok().stdout;
        let mut moves = Vec::new();
        for line in solution.lines() {
            let (_disk, pegs) = line.split_once(' ').unwrap();
            moves.push(pegs.replace('A', "1").replace('B', "2").replace('C', "3"));
        }
        moves
    }

    pub fn click_and_look(&self, place: Place) {
        self.click(place);
        self.look();
    }

    // The mouse methods below do not wait for the screen, except for `carry_disk`.

    pub fn point_at(&self, place: Place) {
        self.desktop.point_at(place);
    }

    pub fn point_at_pixel(&self, [x, y]: [i16; 2]) {
        self.desktop.point_at_pixel(x, y);
    }

    pub fn press_mouse_at(&self, place: Place) {
        self.point_at(place);
        self.press_mouse();
    }

    pub fn press_mouse(&self) {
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
