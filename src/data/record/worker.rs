//! A thread that owns a value and works on it, so that its caller can stop waiting for work that
//! hangs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::Duration;

type Job<T> = Box<dyn FnOnce(&mut T) + Send>;

/// The handle of a thread that does jobs in order. Once the handle is dropped, the thread finishes
/// its jobs and drops the value.
pub struct Worker<T> {
    jobs: Sender<Job<T>>,
    /// How many jobs have not been finished. Between two calls, these are the jobs that took too long.
    unfinished: Arc<AtomicUsize>,
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(mut value: T) -> Worker<T> {
        let (jobs, queue) = channel::<Job<T>>();
        thread::spawn(move || {
            for job in queue {
                job(&mut value);
            }
        });
        Worker {
            jobs,
            unfinished: Arc::default(),
        }
    }

    /// Whether the thread is still at a job that took too long.
    pub fn is_hanging(&self) -> bool {
        self.unfinished.load(Ordering::SeqCst) > 0
    }

    /// Has a job done, and returns its result if that comes within `patience`. If the thread is
    /// hanging, this returns at once, and the job is done if the thread ever gets to it.
    pub fn run<R: Send + 'static>(
        &self,
        patience: Duration,
        job: impl FnOnce(&mut T) -> R + Send + 'static,
    ) -> Option<R> {
        let patience = if self.is_hanging() {
            Duration::ZERO
        } else {
            patience
        };
        let (done, result) = channel();
        let unfinished = self.unfinished.clone();
        unfinished.fetch_add(1, Ordering::SeqCst);
        let counted = move |value: &mut T| {
            let result = job(value);
            unfinished.fetch_sub(1, Ordering::SeqCst);
            #[expect(
                clippy::let_underscore_must_use,
                reason = "the caller may have stopped waiting"
            )]
            let _ = done.send(result);
        };
        self.jobs.send(Box::new(counted)).ok()?;
        result.recv_timeout(patience).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_hangs_is_waited_for_once_and_later_jobs_are_done_in_order() {
        const LONG: Duration = Duration::from_secs(3600);
        let worker = Worker::start(String::new());
        let (release, released) = channel();
        let hang = move |text: &mut String| text.push(released.recv().unwrap());
        assert_eq!(worker.run(Duration::ZERO, hang), None);
        assert_eq!(worker.run(LONG, |text| text.push('b')), None);
        release.send('a').unwrap();
        while worker.is_hanging() {
            thread::yield_now();
        }
        assert_eq!(worker.run(LONG, |text| text.clone()).unwrap(), "ab");
    }
}
