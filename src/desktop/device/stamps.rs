//! Gives each press or key that the window receives the most accurate time available.
//!
//! The window's thread sees input only between frames. On systems where another thread can see
//! input sooner, that thread queues the times, and the window claims them in order. On macOS the
//! window's own thread queues the stamp of each event. A queued time never becomes an input by itself.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::base::sync::lock;
use crate::player::time::{self, HostTime};

/// How long the window waits for an input's time, if the input reached the window before the timing
/// thread queued the time.
const MAX_WAIT: Duration = Duration::from_millis(4);
/// A queued time that stays unclaimed for this long probably belongs to input that went to another
/// window.
const STALE_AFTER: Duration = Duration::from_millis(15);

/// At least so many unclaimed movements are kept, which is several seconds of the fastest mouse.
const MOVEMENTS_KEPT: usize = 30_000;

/// The kind of an input. Only the kind and the time are queued, never which key was pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputKind {
    Press,
    Release,
    Key,
    /// A finger touches the screen.
    Touch,
    Lift,
}

/// When an input happened by the system's own clock, and what timed it.
pub type Moment = time::Moment<Instant>;

/// Hands the times of input from the thread that takes them to the window. Clones share one queue.
#[derive(Clone, Default)]
pub struct Stamper {
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    time_queued: Condvar,
    /// When the pointer has moved, oldest first. It is `None` unless a session is being traced. It
    /// has a lock of its own, so that a fast mouse never delays the time of a press.
    movements: Mutex<Option<Vec<HostTime>>>,
}

/// The time of an input that the window has not claimed yet.
struct Pending {
    kind: InputKind,
    moment: Moment,
}

#[derive(Default)]
struct Queue {
    /// The unclaimed times, oldest first.
    pending: VecDeque<Pending>,
    /// True if a timing thread is queueing times.
    is_fed: bool,
    has_timed_touch: bool,
    /// True during a session. Times are queued only then, and only while the window has the
    /// keyboard focus.
    is_wanted: bool,
    is_unfocused: bool,
    /// The window has handled all input up to this instant. An earlier time that arrives now is
    /// dropped, because it could only be given to the wrong input.
    handled_until: Option<Instant>,
    /// Every input from before this instant has been delivered.
    settled: Option<Instant>,
}

impl Queue {
    /// The index of the oldest time for this kind of input.
    fn position(&self, kind: InputKind) -> Option<usize> {
        self.pending.iter().position(|time| time.kind == kind)
    }

    /// Returns true if no time is queued for this kind of input, but one may be on its way.
    fn awaits(&self, kind: InputKind) -> bool {
        let is_touch = matches!(kind, InputKind::Touch | InputKind::Lift);
        // Only some systems time touches. On the others, the window must not wait for a time at
        // every touch.
        let is_timed = self.is_fed && (!is_touch || self.has_timed_touch);
        is_timed && self.is_open() && self.position(kind).is_none()
    }

    fn is_open(&self) -> bool {
        self.is_wanted && !self.is_unfocused
    }

    /// Takes the oldest time for this kind of input. Input arrives in order, so all times before
    /// that one belong to input that went to another window, and are dropped.
    fn take(&mut self, kind: InputKind) -> Option<Moment> {
        let index = self.position(kind)?;
        let time = self.pending.drain(..=index).next_back()?;
        Some(time.moment)
    }

    fn oldest(&self) -> Option<Instant> {
        self.pending.front().map(|time| time.moment.instant)
    }
}

impl Stamper {
    /// Returns true if a separate thread times input. Otherwise the window's own times are used.
    pub fn is_fed(&self) -> bool {
        self.lock().is_fed
    }

    pub(super) fn set_fed(&self, is_fed: bool) {
        self.lock().is_fed = is_fed;
    }

    /// Queues the time of an input that the window is yet to receive.
    pub(super) fn push(&self, kind: InputKind, moment: Moment) {
        let mut queue = self.lock();
        let is_in_time = queue
            .handled_until
            .is_none_or(|handled| moment.instant > handled);
        queue.has_timed_touch |= kind == InputKind::Touch;
        if is_in_time && queue.is_open() {
            queue.pending.push_back(Pending { kind, moment });
            self.shared.time_queued.notify_all();
        }
    }

    /// Returns the best time for an input that reached the window at `now`.
    pub fn claim(&self, kind: InputKind, now: Instant) -> Moment {
        let time_queued = &self.shared.time_queued;
        let (mut queue, _) = time_queued
            .wait_timeout_while(self.lock(), MAX_WAIT, |queue| queue.awaits(kind))
            .unwrap_or_else(PoisonError::into_inner);
        match queue.take(kind) {
            Some(moment) if moment.instant <= now => moment,
            Some(_) => Moment::in_window(now),
            None => {
                queue.handled_until = Some(now);
                Moment::in_window(now)
            }
        }
    }

    /// Returns a time for an event that is not input, such as a frame. The time is no later than
    /// any input that is still on its way to the window, so that such input keeps its own time.
    pub fn before_pending(&self, now: Instant) -> Instant {
        self.lock().oldest().map_or(now, |oldest| oldest.min(now))
    }

    /// Drops the queued times that have gone stale. The caller promises that every input from
    /// before `settled` has been delivered.
    pub fn settle(&self, settled: Instant) {
        let mut queue = self.lock();
        queue.settled = queue.settled.max(Some(settled));
        (queue.pending).retain(|time| time.moment.instant + STALE_AFTER > settled);
    }

    /// The earliest time that an input can have which has not been delivered yet.
    pub fn earliest_undelivered(&self) -> Option<Instant> {
        self.lock().settled?.checked_sub(STALE_AFTER)
    }

    pub fn set_tracing(&self, is_tracing: bool) {
        *lock(&self.shared.movements) = is_tracing.then(Vec::new);
    }

    #[cfg_attr(
        windows,
        expect(dead_code, reason = "there the window times movements")
    )]
    pub(super) fn push_movement(&self, instant: Instant) {
        if let Some(movements) = &mut *lock(&self.shared.movements) {
            // Movements over another window are never claimed.
            if movements.len() == 2 * MOVEMENTS_KEPT {
                movements.drain(..MOVEMENTS_KEPT);
            }
            let latest = movements.last().copied().unwrap_or_default();
            movements.push(latest.max(instant.into()));
        }
    }

    /// Lends the times of the pointer's movements, of which the caller removes those that it uses.
    pub fn with_movements<T>(&self, take: impl FnOnce(&mut Vec<HostTime>) -> T) -> T {
        take(lock(&self.shared.movements).as_mut().unwrap_or(&mut vec![]))
    }

    /// Records a change of keyboard focus, and drops the queued times, because they may belong to
    /// another window's input.
    pub fn set_focused(&self, is_focused: bool) {
        let mut queue = self.lock();
        queue.is_unfocused = !is_focused;
        queue.pending.clear();
    }

    pub fn has_focus(&self) -> bool {
        !self.lock().is_unfocused
    }

    pub fn set_wanted(&self, is_wanted: bool) {
        let mut queue = self.lock();
        queue.is_wanted = is_wanted;
        queue.pending.clear();
    }

    /// Locks the queue. A panic on another thread leaves the queue usable, and must not stop the
    /// window.
    fn lock(&self) -> MutexGuard<'_, Queue> {
        lock(&self.shared.queue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::session::event::StampSource;

    /// Returns a stamper with these times queued, and a function that turns milliseconds into
    /// instants.
    fn fed(times: &[(InputKind, u64)]) -> (Stamper, impl Fn(u64) -> Instant + use<>) {
        let origin = Instant::now();
        let at = move |ms| origin + Duration::from_millis(ms);
        let stamper = Stamper::default();
        stamper.set_fed(true);
        stamper.set_wanted(true);
        for &(kind, ms) in times {
            stamper.push(kind, from_x11(at(ms)));
        }
        (stamper, at)
    }

    fn from_x11(instant: Instant) -> Moment {
        Moment::new(instant, StampSource::X11)
    }

    #[test]
    fn input_delivered_after_a_stall_gets_its_own_times() {
        let (stamper, at) = fed(&[
            (InputKind::Key, 5),
            (InputKind::Press, 10),
            (InputKind::Release, 50),
            (InputKind::Press, 90),
        ]);
        assert_eq!(stamper.before_pending(at(200)), at(5));
        let claimed = [InputKind::Press, InputKind::Release, InputKind::Press]
            .map(|kind| stamper.claim(kind, at(200)));
        assert_eq!(claimed, [10, 50, 90].map(|ms| from_x11(at(ms))));
        assert_eq!(
            stamper.claim(InputKind::Key, at(300)),
            Moment::in_window(at(300))
        );
    }

    #[test]
    fn a_time_of_input_that_went_elsewhere_is_never_used() {
        let (stamper, at) = fed(&[(InputKind::Press, 10)]);
        stamper.settle(at(40));
        assert_eq!(stamper.before_pending(at(45)), at(45));
        stamper.set_focused(false);
        stamper.push(InputKind::Press, from_x11(at(50)));
        stamper.set_focused(true);
        stamper.push(InputKind::Press, from_x11(at(900)));
        assert_eq!(stamper.claim(InputKind::Press, at(901)), from_x11(at(900)));
    }

    #[test]
    fn a_time_that_comes_too_late_is_not_given_to_the_next_input() {
        let (stamper, at) = fed(&[]);
        assert_eq!(
            stamper.claim(InputKind::Press, at(11)),
            Moment::in_window(at(11))
        );
        stamper.push(InputKind::Press, from_x11(at(10)));
        stamper.push(InputKind::Press, from_x11(at(20)));
        assert_eq!(stamper.claim(InputKind::Press, at(21)), from_x11(at(20)));
    }
}
