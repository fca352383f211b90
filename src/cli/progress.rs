//! The progress bar of the commands that go through many sessions.

use indicatif::{ProgressBar, ProgressFinish};

use crate::data::Progress;

/// Runs `work` with a progress bar. `work` gets a function to call with the number of sessions done
/// and the total.
pub fn with_progress<T>(work: impl FnOnce(Progress) -> T) -> T {
    let bar = progress_bar(0);
    work(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}

/// Creates a progress bar that shows only on a terminal, and clears itself when it is dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    ProgressBar::new(length).with_finish(ProgressFinish::AndClear)
}
