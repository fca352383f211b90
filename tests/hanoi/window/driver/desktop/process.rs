//! Child processes that do not outlive their test.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::{sleep_ms, wait_for};

/// How long a process is given to end after SIGTERM, before it is killed.
const TIME_TO_END: Duration = Duration::from_secs(2);

/// A process that is stopped when its test ends, however that ends.
pub struct Process {
    child: Child,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Process {
        let child = command
            .spawn()
            .unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
        Process { child }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Returns the lines that the process prints, as they arrive. Its standard output must have
    /// been piped.
    pub fn output_lines(&mut self) -> impl Iterator<Item = String> {
        let output = self.child.stdout.as_mut().unwrap();
        BufReader::new(output).lines().map(Result::unwrap)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Waits for the process to end. Returns its exit status, or `None` if a signal ended it.
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        wait_for("the program to end", || self.child.try_wait().unwrap()).code()
    }

    /// Returns whether any thread of the process is computing, or is waiting for a processor or a
    /// disk.
    pub fn is_busy(&self) -> bool {
        // A process or a thread that has ended has no entry in /proc, and is not busy.
        let threads = fs::read_dir(format!("/proc/{}/task", self.id()));
        threads.into_iter().flatten().flatten().any(|thread| {
            let status = fs::read_to_string(thread.path().join("stat")).unwrap_or_default();
            // The state follows the thread's name, which is in brackets.
            let after_name = status.rsplit_once(") ");
            after_name.is_some_and(|(_, state)| state.starts_with(['R', 'D']))
        })
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "nothing more can be done, and a panic here would hide the test's own failure"
    )]
    fn drop(&mut self) {
        if !self.is_running() {
            return;
        }
        // SIGTERM comes first, because an X server that is killed leaves its socket behind.
        self.signal(Signal::TERM);
        // A suspended process cannot handle SIGTERM until it has been continued.
        self.signal(Signal::CONT);
        let deadline = Instant::now() + TIME_TO_END;
        while self.is_running() && Instant::now() < deadline {
            sleep_ms(5);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
