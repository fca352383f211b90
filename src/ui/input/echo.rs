//! Keeps a press that was meant for one page from acting on the next.

use std::time::{Duration, Instant};

use iced::{Point, Size};

use super::pointer::slip;

/// The longest double click, by the default of Windows and macOS.
const ECHO: Duration = Duration::from_millis(500);
/// Nobody reads a page that has appeared by itself and answers it sooner.
const REACTION: Duration = Duration::from_millis(250);

/// One press of a key or of the pointer, up to its release.
#[derive(Clone, Debug, PartialEq)]
pub struct Gesture {
    pub began: Instant,
    pub means: Means,
    pub is_drag: bool,
}

/// What a gesture is made with.
#[derive(Clone, Debug, PartialEq)]
pub enum Means {
    /// Space, Enter or a button box's key for them.
    ContinueKey,
    OtherKey(String),
    Pointer {
        at: Point,
        window: Size,
    },
}

impl Means {
    fn repeats(&self, earlier: &Means) -> bool {
        match (self, earlier) {
            // In a window that has just filled the monitor, the same place has other coordinates.
            (Means::Pointer { at, window }, Means::Pointer { at: earlier_at, window: earlier_window }) => {
                window != earlier_window || at.distance(*earlier_at) <= slip(*window)
            }
            _ => self == earlier,
        }
    }
}

/// Decides which gestures the current page should get.
#[derive(Default)]
pub struct EchoFilter {
    /// The gesture that is being handled.
    current: Option<Gesture>,
    /// What changed the page, and until when the same again is an echo.
    echo: Option<(Means, Instant)>,
    /// A press from before this was made without having seen the page.
    seen_from: Option<Instant>,
}

impl EchoFilter {
    /// Is told of every message. One that comes of no gesture is always admitted.
    pub fn admits(&mut self, gesture: Option<Gesture>) -> bool {
        self.current = gesture;
        let Some(Gesture { began, means, .. }) = &self.current else { return true };
        let is_echo =
            self.echo.as_ref().is_some_and(|(earlier, until)| began < until && means.repeats(earlier));
        // Other keys leave no page, and typing ahead must not lose a digit.
        let is_blind =
            !matches!(means, Means::OtherKey(_)) && self.seen_from.is_some_and(|seen| *began < seen);
        if is_echo || is_blind {
            return false;
        }
        // After something else, the same press again is deliberate.
        self.echo = None;
        true
    }

    /// On a page that `is_timed`, the quickest press is data.
    pub fn page_changed(&mut self, now: Instant, is_timed: bool) {
        let is_a_surprise = self.current.is_none() && !is_timed;
        self.seen_from = Some(if is_a_surprise { now + REACTION } else { now });
        self.expect_echo(now);
    }

    /// The current gesture has changed what lies under the hand.
    pub fn expect_echo(&mut self, now: Instant) {
        if let Some(gesture) = self.current.as_ref().filter(|gesture| !gesture.is_drag) {
            self.echo = Some((gesture.means.clone(), now + ECHO));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: Size = Size::new(1024.0, 600.0);

    fn click(x: f32) -> Means {
        Means::Pointer { at: Point::new(x, 500.0), window: WINDOW }
    }

    fn key(name: &str) -> Means {
        Means::OtherKey(name.into())
    }

    /// Which gestures are admitted, each so many milliseconds after `cause` has changed the page.
    fn admitted(cause: Option<Means>, is_timed: bool, gestures: &[(u64, Means)]) -> Vec<bool> {
        let start = Instant::now();
        let gesture = |ms, means| Gesture { began: start + Duration::from_millis(ms), means, is_drag: false };
        let mut filter = EchoFilter::default();
        filter.admits(cause.map(|means| gesture(0, means)));
        filter.page_changed(start, is_timed);
        gestures.iter().map(|(ms, means)| filter.admits(Some(gesture(*ms, means.clone())))).collect()
    }

    #[test]
    fn the_same_press_again_counts_only_after_half_a_second() {
        for means in [click(500.0), Means::ContinueKey, key("escape")] {
            let presses = [60, 450, 510, 520].map(|ms| (ms, means.clone()));
            assert_eq!(admitted(Some(means), true, &presses), [false, false, true, true]);
        }
        assert_eq!(admitted(Some(click(500.0)), true, &[(90, click(515.0))]), [false]);
    }

    #[test]
    fn another_press_counts_at_once_and_ends_the_echo() {
        assert_eq!(
            admitted(Some(click(500.0)), true, &[(90, click(170.0)), (200, click(500.0))]),
            [true, true]
        );
        let answer = [(90, key("5")), (200, Means::ContinueKey)];
        assert_eq!(admitted(Some(Means::ContinueKey), false, &answer), [true, true]);
    }

    #[test]
    fn a_page_that_comes_by_itself_cannot_be_left_unseen_but_a_board_can_be_played_at_once() {
        let presses =
            [(100, Means::ContinueKey), (110, click(500.0)), (120, key("2")), (300, Means::ContinueKey)];
        assert_eq!(admitted(None, false, &presses), [false, false, true, true]);
        assert_eq!(admitted(None, true, &presses), [true; 4]);
    }
}
