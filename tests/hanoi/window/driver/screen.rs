//! Reading the screen, and waiting for it.

use super::desktop::{Area, Colour, sleep_ms, wait_until};
use super::{App, colours, places};

/// The screen is still if it is the same after so long.
const STILL_SCREEN_MS: u64 = 120;

/// The program ignores a repeated press within 500 ms of a change of page. This, after the wait
/// for a still screen, outlasts that.
const REPEATED_PRESS_MS: u64 = 450;

impl App {
    /// Waits until something has been drawn and nothing more changes.
    pub fn wait_for_still_screen(&self) {
        let mut last_picture = Vec::new();
        wait_until("the screen to settle", || {
            sleep_ms(STILL_SCREEN_MS);
            let picture = self.picture(places::INSIDE_THE_FRAME);
            let is_still = picture == last_picture && is_drawn(&picture);
            last_picture = picture;
            is_still
        });
    }

    /// Looks at the screen for so long that the next press is not taken for a repeat of the last.
    pub fn look(&self) {
        self.wait_for_still_screen();
        sleep_ms(REPEATED_PRESS_MS);
    }

    pub fn picture(&self, area: Area) -> Vec<Colour> {
        self.desktop.pixels(area)
    }

    /// Whether any pixel of the area has this colour.
    pub fn shows(&self, colour: Colour, area: Area) -> bool {
        self.desktop.shows(colour, area)
    }

    pub fn is_photodiode_lit(&self) -> bool {
        self.shows(colours::WHITE, places::PHOTODIODE_PATCH)
    }

    /// The state that the screen shows, such as "BAA", read from the colours of its disks.
    /// `None` if a disk is on no peg, or the board is hidden.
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
        wait_until(state, || self.board(state.len()).as_deref() == Some(state));
    }

    /// Waits until the board shows this state, and asserts that it stays so.
    #[track_caller]
    pub fn wait_for_board(&self, state: &str) {
        self.wait_for_passing_board(state);
        self.wait_for_still_screen();
        assert_eq!(self.board(state.len()).unwrap(), state);
    }
}

/// Whether the window is there, with something in it. The bare desktop is black.
fn is_drawn(picture: &[Colour]) -> bool {
    let backgrounds = [colours::BACKGROUND, colours::SHADED_BACKGROUND];
    let is_background = |pixel| backgrounds.contains(pixel);
    let is_content = |pixel| !is_background(pixel) && *pixel != colours::BLACK;
    picture.iter().any(is_background) && picture.iter().any(is_content)
}
