//! Gives each input that the window receives the best time there is for it.
//!
//! The window's thread sees input only between frames. Where another thread can see it sooner, that thread
//! queues times, and the window claims them in order. A time is never made into an input by itself.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::session::event::StampSource;

/// How long the window waits for the other thread, when it was the quicker of the two.
const PATIENCE: Duration = Duration::from_millis(4);
/// A time that lies unclaimed for this long probably belongs to input that went elsewhere.
const STALE: Duration = Duration::from_millis(15);

/// All that is kept of an input besides its time: never which key it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Press,
    Release,
    Key,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub instant: Instant,
    pub source: StampSource,
}

impl Moment {
    pub fn in_window(instant: Instant) -> Moment {
        Moment {
            instant,
            source: StampSource::Window,
        }
    }
}

#[derive(Clone, Default)]
pub struct Stamper(Arc<(Mutex<Queue>, Condvar)>);

#[derive(Default)]
struct Queue {
    times: VecDeque<(Edge, Moment)>,
    is_fed: bool,
    is_unfocused: bool,
    /// Input up to here has been dealt with, so a time from before it can only be given to the wrong one.
    floor: Option<Instant>,
}

impl Stamper {
    /// `poke` asks the window to run, and so to `settle`.
    pub fn start(poke: impl Fn() + Send + 'static) -> Stamper {
        let stamper = Stamper::default();
        #[cfg(target_os = "linux")]
        super::x11::feed(stamper.clone());
        if stamper.is_fed() {
            let watched = stamper.clone();
            std::thread::spawn(move || watched.watch(poke));
        }
        stamper
    }

    pub fn is_fed(&self) -> bool {
        self.queue().is_fed
    }

    #[cfg(any(test, target_os = "linux"))]
    pub(super) fn set_fed(&self, is_fed: bool) {
        self.queue().is_fed = is_fed;
    }

    #[cfg(any(test, target_os = "linux"))]
    pub(super) fn push(&self, edge: Edge, moment: Moment) {
        let mut queue = self.queue();
        if !queue.is_unfocused && queue.floor.is_none_or(|floor| moment.instant > floor) {
            queue.times.push_back((edge, moment));
            self.0.1.notify_all();
        }
    }

    /// The time of an input that reached the window at `now`.
    pub fn claim(&self, edge: Edge, now: Instant) -> Moment {
        let place = |queue: &Queue| queue.times.iter().position(|&(kind, _)| kind == edge);
        let is_awaited =
            |queue: &mut Queue| queue.is_fed && !queue.is_unfocused && place(queue).is_none();
        let waited = self
            .0
            .1
            .wait_timeout_while(self.queue(), PATIENCE, is_awaited);
        let (mut queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        // Input arrives in order, so whatever lies before the match went elsewhere.
        match place(&queue).and_then(|place| queue.times.drain(..=place).next_back()) {
            Some((_, moment)) if moment.instant <= now => moment,
            Some(_) => Moment::in_window(now),
            None => {
                queue.floor = Some(now);
                Moment::in_window(now)
            }
        }
    }

    /// A time for something that is not input, which holds back no input that is still on its way.
    pub fn before_pending(&self, now: Instant) -> Instant {
        self.queue()
            .times
            .front()
            .map_or(now, |(_, moment)| moment.instant.min(now))
    }

    /// Every input from before `settled` has been delivered.
    pub fn settle(&self, settled: Instant) {
        self.queue()
            .times
            .retain(|(_, moment)| moment.instant + STALE > settled);
    }

    /// Times from around a change of focus cannot be told from those of another window.
    pub fn set_focused(&self, is_focused: bool) {
        let mut queue = self.queue();
        queue.is_unfocused = !is_focused;
        queue.times.clear();
    }

    fn watch(&self, poke: impl Fn()) {
        loop {
            drop(
                self.0
                    .1
                    .wait_while(self.queue(), |queue| queue.times.is_empty()),
            );
            std::thread::sleep(STALE);
            if self
                .queue()
                .times
                .front()
                .is_some_and(|(_, moment)| moment.instant.elapsed() >= STALE)
            {
                poke();
            }
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fed(times: &[(Edge, u64)]) -> (Stamper, impl Fn(u64) -> Instant + use<>) {
        let (stamper, origin) = (Stamper::default(), Instant::now());
        let at = move |ms| origin + Duration::from_millis(ms);
        stamper.set_fed(true);
        times
            .iter()
            .for_each(|&(edge, ms)| stamper.push(edge, raw(at(ms))));
        (stamper, at)
    }

    fn raw(instant: Instant) -> Moment {
        Moment {
            instant,
            source: StampSource::X11,
        }
    }

    #[test]
    fn input_delivered_after_a_stall_gets_its_own_times() {
        let (stamper, at) = fed(&[
            (Edge::Key, 5),
            (Edge::Press, 10),
            (Edge::Release, 50),
            (Edge::Press, 90),
        ]);
        assert_eq!(stamper.before_pending(at(200)), at(5));
        let claimed =
            [Edge::Press, Edge::Release, Edge::Press].map(|edge| stamper.claim(edge, at(200)));
        assert_eq!(claimed, [10, 50, 90].map(|ms| raw(at(ms))));
        assert_eq!(
            stamper.claim(Edge::Key, at(300)),
            Moment::in_window(at(300))
        );
    }

    #[test]
    fn a_time_of_input_that_went_elsewhere_is_never_used() {
        let (stamper, at) = fed(&[(Edge::Press, 10)]);
        stamper.settle(at(40));
        assert_eq!(stamper.before_pending(at(45)), at(45));
        stamper.set_focused(false);
        stamper.push(Edge::Press, raw(at(50)));
        stamper.set_focused(true);
        stamper.push(Edge::Press, raw(at(900)));
        assert_eq!(stamper.claim(Edge::Press, at(901)), raw(at(900)));
    }

    #[test]
    fn a_time_that_comes_too_late_is_not_given_to_the_next_input() {
        let (stamper, at) = fed(&[]);
        assert_eq!(
            stamper.claim(Edge::Press, at(11)),
            Moment::in_window(at(11))
        );
        [10, 20]
            .into_iter()
            .for_each(|ms| stamper.push(Edge::Press, raw(at(ms))));
        assert_eq!(stamper.claim(Edge::Press, at(21)), raw(at(20)));
    }
}
