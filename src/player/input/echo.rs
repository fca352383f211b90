//! Keeps a press that was meant for one page from acting on the next. The filter drops:
//!
//! - an echo, which repeats the press that has just changed the page or ended an attempt, as in a
//!   double click;
//! - a press that could leave a page, made before anybody could have read it;
//! - a press just after a trial or a question has timed out, which was still meant for it.

use std::time::Duration;

use super::gesture::{Gesture, PressedWith, Purpose};
use crate::player::time::HostTime;

/// The longest gap between the two halves of a double click, by the default of Windows and macOS.
const ECHO: Duration = Duration::from_millis(500);
/// The least time in which a person can see a page that has appeared by itself, and answer it.
const REACTION: Duration = Duration::from_millis(250);

/// What somebody does on a page, which decides what a quick press there means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Reading,
    Answering,
    /// A trial is running and response times are measured, so even the quickest press is data.
    Playing,
}

/// Decides which gestures the current page should get.
#[derive(Default)]
pub struct EchoFilter {
    /// The gesture that is being handled.
    current: Option<Gesture>,
    /// The gesture that last changed the page, and when it did so.
    cause: Option<(Gesture, HostTime)>,
    activity: Activity,
    /// A press from before this time was made without having seen the page.
    seen_from: Option<HostTime>,
    /// Until this time, a press is taken to be meant for a trial or a question that has timed out.
    busy_until: Option<HostTime>,
}

impl EchoFilter {
    /// Notes the gesture behind the next message, and returns whether to handle that message. A
    /// message that no gesture has caused is always handled.
    pub fn admit(&mut self, gesture: Option<Gesture>) -> bool {
        self.current = gesture;
        let Some(gesture) = &self.current else {
            return true;
        };
        let is_before =
            |moment: Option<HostTime>| moment.is_some_and(|moment| gesture.began < moment);
        // Other keys cannot leave a page, and somebody who types ahead must not lose a digit.
        let can_leave_page = !matches!(gesture.pressed_with, PressedWith::OtherKey(_));
        let is_unseen = can_leave_page && is_before(self.seen_from);
        if is_unseen || is_before(self.busy_until) || self.is_echo(gesture) {
            return false;
        }
        // Once a different press has come in between, a repeat of the earlier one is deliberate.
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

    pub fn page_changed(&mut self, now: HostTime, activity: Activity) {
        let came_by_itself = self.current.is_none();
        if came_by_itself && self.activity != Activity::Reading {
            self.busy_until = Some(now + REACTION);
        }
        let needs_reading = came_by_itself && activity != Activity::Playing;
        self.seen_from = Some(if needs_reading { now + REACTION } else { now });
        self.activity = activity;
        self.expect_echo(now);
    }

    /// Treats a repeat of the current press as the second half of a double click, even in a trial.
    pub fn expect_double_click(&mut self) {
        if let Some(gesture) = &self.current {
            let click = Gesture {
                purpose: Purpose::Command,
                ..gesture.clone()
            };
            self.cause = Some((click, gesture.began));
        }
    }

    /// Treats a repeat of the current press as an echo, because what lies under the hand has
    /// changed.
    pub fn expect_echo(&mut self, now: HostTime) {
        if let Some(gesture) = &self.current {
            self.cause = Some((gesture.clone(), now));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Activity::{Answering, Playing, Reading};
    use super::*;
    use crate::player::geometry::{Point, Size};
    use crate::player::input::KeyName;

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

    /// Returns which gestures are admitted. Each comes so many milliseconds after `cause` has
    /// changed the page.
    fn admitted(
        cause: Option<PressedWith>,
        activity: Activity,
        gestures: &[(u64, PressedWith)],
    ) -> Vec<bool> {
        let start = HostTime::default();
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
        let start = HostTime::default();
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

    /// When an interruption's question times out, a late answer would pass for a very quick move.
    #[test]
    fn a_board_takes_no_answer_that_was_meant_for_the_question_before_it() {
        let start = HostTime::default();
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
