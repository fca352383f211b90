//! Runs a command to its end, and checks its exit status and its output.

use std::process::Command;

/// How a command ended, and what it printed. Each assertion returns the `Output`, so that
/// assertions can be chained.
#[derive(Debug)]
pub struct Output {
    /// The exit status, or `None` if a signal ended the command.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Output {
    let output = command
        .output()
        .unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    Output {
        status: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

impl Output {
    /// Asserts that the command succeeded.
    #[track_caller]
    pub fn ok(self) -> Output {
        assert_eq!(self.status, Some(0), "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that the command printed these words, on either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Output {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "`{words}` is not in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that the command ended with this status and these words, and not by a panic.
    #[track_caller]
    pub fn fails(self, status: i32, words: &str) -> Output {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(!self.stderr.contains("panicked"), "{self:?}");
        self.says(words)
    }
}
