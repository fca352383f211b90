//! The rows and columns of pointer.csv.

use crate::base::time::Micros;
use crate::engine::measure::column::{Column, columns};
use crate::engine::session::event::{Sample, Stretch};

/// A stretch of samples, with its place in its trial.
#[derive(Clone, Debug)]
pub struct TracedStretch {
    pub(super) stretch: Stretch,
    pub(super) attempt: usize,
    /// The trial's onset on the session's clock.
    pub(super) onset: Micros,
}

/// One position of the pointer.
pub struct PointerRow {
    trial: u32,
    attempt: usize,
    sample: Sample,
    is_pressed: bool,
}

impl TracedStretch {
    /// The samples, with their times counted from the trial's onset.
    pub(super) fn samples(&self) -> impl Iterator<Item = Sample> {
        self.stretch.samples.iter().map(|sample| Sample {
            time: sample.time - self.onset,
            ..sample
        })
    }

    pub(super) fn start(&self) -> Micros {
        self.stretch.samples.first_time() - self.onset
    }

    pub fn row_count(&self) -> usize {
        self.stretch.samples.count()
    }

    pub fn rows(&self, trial: u32) -> impl Iterator<Item = PointerRow> {
        self.samples().map(move |sample| PointerRow {
            trial,
            attempt: self.attempt,
            sample,
            is_pressed: self.stretch.pressed,
        })
    }
}

/// The columns of pointer.csv that are about the position. Each is a number.
pub const COLUMNS: &[Column<PointerRow>] = columns! { row =>
    /// The trial's number, as in trials.csv.
    trial: Integer = row.trial;

    /// The attempt that was under way or came next, as in moves.csv. After a trial's last attempt it
    /// is one more than that.
    attempt: Integer = row.attempt;

    /// From the trial's onset, as pickup_ms and drop_ms are. Pauses and interruptions count, and have no
    /// rows.
    time_ms: Milliseconds = row.sample.time;

    /// The monitor's pixels from the window's left edge.
    x: Integer = row.sample.at.x;

    /// The monitor's pixels from the window's top edge.
    y: Integer = row.sample.at.y;

    /// The mouse button or the finger was down.
    pressed: Flag = row.is_pressed;
};
