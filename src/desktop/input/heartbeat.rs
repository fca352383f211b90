//! Has the window's thread give a beat every few milliseconds, to show that it is running. A beat
//! draws no frame.
//!
//! A gap between beats is a stall, whatever its cause, and the input that the window timed just
//! after one may have waited through it. Beats also go on in a hidden window, which gets no frames.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::{Duration, Instant};

use iced::futures::channel::mpsc::unbounded;
use iced::{Task, window};

use crate::base::sync::lock;
use crate::desktop::device::Stamper;
use crate::player::time::STALL;

const INTERVAL: Duration = Duration::from_millis(10);

/// Each turn of the event loop reads input, takes a beat, and only then delivers the input. So
/// all input from before the last beat but two has been delivered.
const SETTLED_BEAT: usize = 2;

/// How many beats are kept. It is one more than that needs, because a system may take several turns
/// to hand over the input that waited through a stall.
const BEATS_KEPT: usize = SETTLED_BEAT + 2;

/// The record of beats. Clones share it.
#[derive(Clone, Default)]
pub struct Heartbeat(Arc<Mutex<Beats>>);

/// What the beats of one session have shown.
#[derive(Default)]
pub struct Beats {
    /// The times of the latest beats, newest first. There are none outside a session.
    latest: VecDeque<Instant>,
    stalls: Stalls,
    /// When the screen next needs to act.
    pub wake: Option<Instant>,
    /// When the latest frame was done.
    pub drawn: Option<Instant>,
    /// How long each beat waited for anything but drawing. Only the timing test collects these.
    pub delays: Option<Vec<Duration>>,
}

/// How often the window has stalled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stalls {
    pub count: u64,
    pub longest: Option<Duration>,
}

/// A request for a beat. The next request is not made until this one has been dropped.
struct Call {
    made: Instant,
    _unanswered: mpsc::Sender<()>,
}

impl Heartbeat {
    /// A panic on another thread leaves the record usable, and must not stop the window.
    pub fn beats(&self) -> MutexGuard<'_, Beats> {
        lock(&self.0)
    }

    /// Beats until the task is dropped. Whenever the screen should have acted and has not, the task
    /// gives the time up to which all input has been delivered.
    pub fn run(&self, stamper: Stamper) -> Task<Instant> {
        self.beats().latest = [Instant::now()].into();
        let heartbeat = self.clone();
        let answer = move |call: Call| {
            let mut beats = heartbeat.beats();
            let settled = beats.beat(call.made, Instant::now())?;
            stamper.settle(settled);
            let is_overdue = beats.wake.is_some_and(|wake| wake <= settled);
            is_overdue.then_some(settled)
        };
        window::oldest().and_then(move |id| {
            let answer = answer.clone();
            calls()
                .then(move |call| {
                    let answer = answer.clone();
                    window::run(id, move |_| answer(call))
                })
                .and_then(Task::done)
        })
    }
}

fn calls() -> Task<Call> {
    let (sender, calls) = unbounded();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(INTERVAL);
            let (unanswered, answered) = mpsc::channel();
            let call = Call {
                made: Instant::now(),
                _unanswered: unanswered,
            };
            if sender.unbounded_send(call).is_err() {
                return;
            }
            while answered.recv().is_ok() {}
        }
    });
    Task::stream(calls)
}

impl Beats {
    /// Returns the time up to which all input has been delivered.
    fn beat(&mut self, called: Instant, now: Instant) -> Option<Instant> {
        if let Some(delays) = &mut self.delays {
            delays.push(now - called.max(self.drawn.unwrap_or(called)));
        }
        // A request can arrive after its session has ended.
        if self.latest.is_empty() {
            return None;
        }
        self.stalls = self.stalls(now);
        self.latest.push_front(now);
        self.latest.truncate(BEATS_KEPT);
        self.latest.get(SETTLED_BEAT).copied()
    }

    /// Counts the stalls so far, including one that no beat has ended yet.
    pub fn stalls(&self, now: Instant) -> Stalls {
        let gap = self.latest.front().map(|&latest| now - latest);
        match gap {
            Some(gap) if gap > STALL => Stalls {
                count: self.stalls.count + 1,
                longest: self.stalls.longest.max(Some(gap)),
            },
            _ => self.stalls,
        }
    }

    pub fn forget_stalls(&mut self) {
        self.stalls = Stalls::default();
    }

    /// When the stall began that an input may have waited through, if it is delivered `now`.
    pub fn recent_stall(&self, now: Instant) -> Option<Instant> {
        let ends = std::iter::once(&now).chain(&self.latest);
        let gaps = self.latest.iter().zip(ends);
        let stalls = gaps.filter(|&(&start, &end)| end - start > STALL);
        stalls.map(|(&start, _)| start).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Beats at these milliseconds, and the function from milliseconds to instants.
    fn beating(times: &[u64]) -> (Beats, impl Fn(u64) -> Instant + use<>) {
        let origin = Instant::now();
        let at = move |ms| origin + Duration::from_millis(ms);
        let mut beats = Beats {
            latest: [origin].into(),
            ..Beats::default()
        };
        for &ms in times {
            beats.beat(at(ms), at(ms));
        }
        (beats, at)
    }

    #[test]
    fn input_may_be_late_from_a_stall_until_all_that_waited_has_been_delivered() {
        for (beats_so_far, now, may_be_late) in [
            (&[10, 20][..], 29, false),
            (&[10, 20], 420, true),
            (&[10, 20, 420], 421, true),
            (&[10, 20, 420, 430, 440], 441, true),
            (&[10, 20, 420, 430, 440, 450], 451, false),
            (&[10, 20, 420, 430, 600], 601, true),
        ] {
            let (beats, at) = beating(beats_so_far);
            let expected = may_be_late.then_some(at(20));
            assert_eq!(beats.recent_stall(at(now)), expected, "{beats_so_far:?}");
        }
    }

    #[test]
    fn a_stall_counts_once_and_before_any_beat_has_ended_it() {
        let (mut beats, at) = beating(&[10, 110, 120]);
        let expected = Stalls {
            count: 2,
            longest: Some(Duration::from_millis(300)),
        };
        assert_eq!(beats.stalls(at(420)), expected);
        assert_eq!(beats.beat(at(130), at(420)), Some(at(110)));
        assert_eq!(beats.stalls(at(425)), expected);
    }
}
