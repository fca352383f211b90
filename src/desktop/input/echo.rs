//! Keeps a press that was meant for one page from acting on the next. Three kinds are dropped:
//!
//! - an echo, which repeats the press that has just changed the page or ended an attempt, as in a
//!   double click;
//! - a press that could leave a page, made before anybody could have read it;
//! - a press just after a trial or a question has timed out, which was still meant for that.

use std::time::{Duration, Instant};

use iced::{Point, Size};

use super::KeyName;
use super::pointer::slip;

/// The longest double click, by the default of Windows and macOS.
const ECHO: Duration = Duration::from_millis(500);
/// Nobody reads a page that has appeared by itself and answers it sooner.
const REACTION: Duration = Duration::from_millis(250);

/// One press of a key or of the pointer, up to its release.
#[derive(Clone, Debug, PartialEq)]
pub struct Gesture {
    pub began: Instant,
    pub pressed_with: PressedWith,
    pub purpose: Purpose,
}

/// What a gesture is for, which decides how likely it is to be doubled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// Of a button, or a key that stands for one. Many people double these by habit.
    Command,
    /// On a peg. The next problem may well begin with the same one.
    Move,
    /// Nobody doubles the end of a drag.
    Drag,
}

/// What a gesture is made with.
#[derive(Clone, Debug, PartialEq)]
pub enum PressedWith {
    /// Space, Enter or a button box's key for them.
    ContinueKey,
    OtherKey(KeyName),
    Pointer {
        at: Point,
        window: Size,
    },
}

impl PressedWith {
    fn repeats(&self, earlier: &PressedWith) -> bool {
        if let PressedWith::Pointer { at, window } = self
            && let PressedWith::Pointer {
                at: earlier_at,
                window: earlier_window,
            } = earlier
        {
            // In a window that has just filled the monitor, the same place has other coordinates.
            return window != earlier_window || at.distance(*earlier_at) <= slip(*window);
        }
        self == earlier
    }
}

/// What somebody does on a page, which decides what a quick press there means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Reading,
    Answering,
    /// Response times are measured, so the quickest press is data.
    Playing,
}

/// Decides which gestures the current page should get.
#[derive(Default)]
pub struct EchoFilter {
    /// The gesture that is being handled.
    current: Option<Gesture>,
    /// What last changed the page, and when it did.
    cause: Option<(Gesture, Instant)>,
    activity: Activity,
    /// A press from before this was made without having seen the page.
    seen_from: Option<Instant>,
    /// Until this, the hand is still at a trial or a question that has timed out.
    busy_until: Option<Instant>,
}

impl EchoFilter {
    /// Notes the gesture behind the next message, and returns whether to handle that message. One
    /// that comes of no gesture is always handled.
    pub fn admit(&mut self, gesture: Option<Gesture>) -> bool {
        self.current = gesture;
        let Some(gesture) = &self.current else {
            return true;
        };
        let is_before =
            |moment: Option<Instant>| moment.is_some_and(|moment| gesture.began < moment);
        // Other keys leave no page, and typing ahead must not lose a digit.
        let can_leave_page = !matches!(gesture.pressed_with, PressedWith::OtherKey(_));
        let is_unseen = can_leave_page && is_before(self.seen_from);
        if is_unseen || is_before(self.busy_until) || self.is_echo(gesture) {
            return false;
        }
        // After something else, the same press again is deliberate.
        self.cause = None;
        true
    }

    fn is_echo(&self, gesture: &Gesture) -> bool {
        let Some((cause, changed)) = &self.cause else {
            return false;
        };
        let length = match cause.purpose {
            Purpose::Drag => return false,
            Purpose::Move if self.activity == Activity::Playing => REACTION,
            Purpose::Move | Purpose::Command => ECHO,
        };
        gesture.began < *changed + length && gesture.pressed_with.repeats(&cause.pressed_with)
    }

    pub fn page_changed(&mut self, now: Instant, activity: Activity) {
        let came_by_itself = self.current.is_none();
        if came_by_itself && self.activity != Activity::Reading {
            self.busy_until = Some(now + REACTION);
        }
        let needs_reading = came_by_itself && activity != Activity::Playing;
        self.seen_from = Some(if needs_reading { now + REACTION } else { now });
        self.activity = activity;
        self.expect_echo(now);
    }

    /// The same press again is the second half of a double click, even in the middle of a trial.
    pub fn expect_double_click(&mut self) {
        if let Some(gesture) = &self.current {
            let click = Gesture {
                purpose: Purpose::Command,
                ..gesture.clone()
            };
            self.cause = Some((click, gesture.began));
        }
    }

    /// The current gesture has changed what lies under the hand.
    pub fn expect_echo(&mut self, now: Instant) {
        if let Some(gesture) = &self.current {
            self.cause = Some((gesture.clone(), now));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Activity::{Answering, Playing, Reading};
    use super::*;

    const WINDOW: Size = Size::new(1024.0, 600.0);

    fn click(x: f32) -> PressedWith {
        PressedWith::Pointer {
            at: Point::new(x, 500.0),
            window: WINDOW,
        }
    }

    fn key(character: char) -> PressedWith {
        PressedWith::OtherKey(KeyName::Character(character))
    }

    /// Which gestures are admitted, each so many milliseconds after `cause` has changed the page.
    fn admitted(
        cause: Option<PressedWith>,
        activity: Activity,
        gestures: &[(u64, PressedWith)],
    ) -> Vec<bool> {
        let start = Instant::now();
        let gesture = |ms, pressed_with| Gesture {
            began: start + Duration::from_millis(ms),
            pressed_with,
            purpose: Purpose::Command,
        };
        let mut filter = EchoFilter::default();
        filter.admit(cause.map(|pressed_with| gesture(0, pressed_with)));
        filter.page_changed(start, activity);
        gestures
            .iter()
            .map(|(ms, pressed_with)| filter.admit(Some(gesture(*ms, pressed_with.clone()))))
            .collect()
    }

    #[test]
    fn the_same_press_again_counts_only_after_half_a_second() {
        for pressed_with in [click(500.0), PressedWith::ContinueKey, key('p')] {
            let presses = [60, 450, 510, 520].map(|ms| (ms, pressed_with.clone()));
            assert_eq!(
                admitted(Some(pressed_with), Playing, &presses),
                [false, false, true, true]
            );
        }
        assert_eq!(
            admitted(Some(click(500.0)), Playing, &[(90, click(515.0))]),
            [false]
        );
    }

    #[test]
    fn another_press_counts_at_once_and_ends_the_echo() {
        assert_eq!(
            admitted(
                Some(click(500.0)),
                Playing,
                &[(90, click(170.0)), (200, click(500.0))]
            ),
            [true, true]
        );
        let answer = [(90, key('5')), (200, PressedWith::ContinueKey)];
        assert_eq!(
            admitted(Some(PressedWith::ContinueKey), Answering, &answer),
            [true, true]
        );
    }

    #[test]
    fn a_page_that_comes_by_itself_cannot_be_left_unseen_but_a_board_can_be_played_at_once() {
        let presses = [
            (100, PressedWith::ContinueKey),
            (110, click(500.0)),
            (120, key('2')),
            (300, PressedWith::ContinueKey),
        ];
        assert_eq!(
            admitted(None, Reading, &presses),
            [false, false, true, true]
        );
        assert_eq!(admitted(None, Playing, &presses), [true; 4]);
    }

    /// With `advance_s = 0`: a trial ends, by a move or by its time limit, and the next board
    /// follows at once.
    #[test]
    fn the_next_board_takes_a_peg_key_as_soon_as_it_can_be_meant() {
        let start = Instant::now();
        let peg_key = |ms| Gesture {
            began: start + Duration::from_millis(ms),
            pressed_with: key('2'),
            purpose: Purpose::Move,
        };
        for ending in [Some(peg_key(0)), None] {
            let mut filter = EchoFilter {
                activity: Playing,
                ..EchoFilter::default()
            };
            filter.admit(ending);
            filter.page_changed(start, Reading);
            filter.admit(None);
            filter.page_changed(start, Playing);
            assert_eq!(
                [100, 300].map(|ms| filter.admit(Some(peg_key(ms)))),
                [false, true]
            );
        }
    }

    /// As when an interruption's time runs out. The press would pass for a very quick resumption.
    #[test]
    fn a_board_takes_no_answer_that_was_meant_for_the_question_before_it() {
        let start = Instant::now();
        let digit = |ms| Gesture {
            began: start + Duration::from_millis(ms),
            pressed_with: key('2'),
            purpose: Purpose::Move,
        };
        for (before, expected) in [(Answering, [false, true]), (Reading, [true, true])] {
            let mut filter = EchoFilter {
                activity: before,
                ..EchoFilter::default()
            };
            filter.page_changed(start, Playing);
            assert_eq!([100, 300].map(|ms| filter.admit(Some(digit(ms)))), expected);
        }
    }
}
