//! Reads what the screen shows, and waits for it to change or to settle.

use super::desktop::{Area, Capture, Colour, sleep_ms, wait_until, watch_until};
use super::{App, colours, places};

/// The screen counts as still when it has not changed for this long.
const STILL_SCREEN_MS: u64 = 120;

/// The program ignores a repeated press for 500 ms after a change of page. The tests wait this
/// long, which is a little longer, before they repeat one.
const REPEATED_PRESS_MS: u64 = 530;

impl App {
    /// Waits until the program has handled all input so far, has drawn something, and has stopped
    /// changing the screen. On a busy computer this takes longer, but means the same.
    pub fn wait_for_still_screen(&self) {
        let capture_when_idle = || {
            self.wait_until_idle();
            self.desktop.capture(places::INSIDE_THE_FRAME)
        };
        let mut earlier = capture_when_idle();
        wait_until("the screen to settle", || {
            sleep_ms(STILL_SCREEN_MS);
            let later = capture_when_idle();
            let is_still = later == earlier && is_drawn(&later);
            earlier = later;
            is_still
        });
    }

    /// Waits for a still screen, and then for long enough that the program will not take the next
    /// press for a repeat of the last one.
    pub fn look(&self) {
        self.wait_for_still_screen();
        sleep_ms(REPEATED_PRESS_MS - STILL_SCREEN_MS);
    }

    /// Waits until the program, the X server and whatever stands between them all have nothing to do.
    fn wait_until_idle(&self) {
        let desktop = &self.desktop;
        let processes = [
            self.program.as_ref(),
            self.host.process(),
            Some(&desktop.window_manager),
            Some(&desktop.server),
        ];
        let are_idle = || !processes.iter().flatten().any(|process| process.is_busy());
        desktop.synchronise();
        // Work can pass from one process to another while they are checked, so they are checked twice.
        wait_until("the program to be idle", || are_idle() && are_idle());
    }

    pub fn picture(&self, area: Area) -> Vec<Colour> {
        self.desktop.pixels(area)
    }

    /// Returns whether any pixel of the area has this colour.
    pub fn shows(&self, colour: Colour, area: Area) -> bool {
        self.desktop.shows(colour, area)
    }

    pub fn is_photodiode_lit(&self) -> bool {
        self.shows(colours::WHITE, places::PHOTODIODE_PATCH)
    }

    /// Reads the board's state, such as "BAA", from the colours of the disks on the screen. Returns
    /// `None` if a disk is on no peg, or if the board is hidden.
    pub fn board(&self, disks: usize) -> Option<String> {
        let pegs = places::THROUGH_THE_DISKS.map(|(peg, area)| (peg, self.picture(area)));
        let mut state = String::new();
        for colour in &colours::DISKS[..disks] {
            let (peg, _) = pegs.iter().find(|(_, pixels)| pixels.contains(colour))?;
            state.push(*peg);
        }
        Some(state)
    }

    /// Waits until the board shows this state, if only for a moment.
    pub fn wait_for_passing_board(&self, state: &str) {
        watch_until(state, || self.board(state.len()).as_deref() == Some(state));
    }

    /// Waits until the board shows this state, and asserts that it still does once the screen has
    /// settled.
    #[track_caller]
    pub fn wait_for_board(&self, state: &str) {
        self.wait_for_passing_board(state);
        self.wait_for_still_screen();
        assert_eq!(self.board(state.len()).unwrap(), state);
    }
}

/// Returns whether the program's window is on the screen and has something drawn in it. The bare
/// desktop is black.
fn is_drawn(screen: &Capture) -> bool {
    let backgrounds = [colours::BACKGROUND, colours::SHADED_BACKGROUND];
    let is_background = |colour| backgrounds.contains(&colour);
    screen.has_colour(is_background)
        && screen.has_colour(|colour| !is_background(colour) && colour != colours::BLACK)
}
