//! Child processes that do not outlive their test.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::{sleep_ms, wait_for};

/// How long a process has between being asked to end and being killed.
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

    /// The lines that it prints, as they come. Its standard output must have been piped.
    pub fn output_lines(&mut self) -> impl Iterator<Item = String> {
        let output = self.child.stdout.as_mut().unwrap();
        BufReader::new(output).lines().map(Result::unwrap)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// The exit status, or `None` if a signal ended the process.
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        wait_for("the program to end", || self.child.try_wait().unwrap()).code()
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "nothing more can be done, and a panic here would hide the test's own"
    )]
    fn drop(&mut self) {
        if !self.is_running() {
            return;
        }
        // An X server removes its socket only if it is asked to end.
        self.signal(Signal::TERM);
        // A frozen process has to go on before it can end.
        self.signal(Signal::CONT);
        let deadline = Instant::now() + TIME_TO_END;
        while self.is_running() && Instant::now() < deadline {
            sleep_ms(5);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
