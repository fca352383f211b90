//! Sends each of a study's codes once, for the researcher to look for in a recording.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{MissingDevice, NamedOutput, OutputError, TimedCode, open_all};
use crate::base::english::series;
use crate::engine::plan::Markers;

/// How long the test waits for a recorder. It is long enough to start one, or to make a running one
/// look for streams again.
const WAIT_FOR_RECORDER: Duration = Duration::from_secs(30);

/// The time between test codes. It is long enough to tell them apart by eye in a recording.
const BETWEEN_CODES: Duration = Duration::from_millis(500);

/// Why the test did not reach every output.
#[derive(Debug, thiserror::Error)]
pub enum TestSignalError {
    #[error("this study sends no markers: `[markers]` names no `serial` port and no `lsl` stream")]
    NoOutputs,
    #[error("this study sends no markers: every code is 0")]
    NoCodes,
    #[error(transparent)]
    Missing(#[from] MissingDevice),
    #[error("no recorder linked to {0} within {seconds} s", seconds = WAIT_FOR_RECORDER.as_secs())]
    NoRecorder(String),
    #[error("{output} did not take a marker: {cause}")]
    Refused { output: String, cause: OutputError },
}

impl TestSignalError {
    /// Returns true if the cause lies in the session file, and not in the computer.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, TestSignalError::NoOutputs | TestSignalError::NoCodes)
    }
}

/// Says what the researcher has to do while the test runs, if anything.
pub fn advice(markers: &Markers) -> Option<String> {
    let stream = markers.lsl.as_ref()?;
    let seconds = WAIT_FOR_RECORDER.as_secs();
    Some(format!(
        "link a recorder to the LSL stream {stream} within {seconds} s"
    ))
}

/// Sends each code once, and returns a sentence that says which codes went to which outputs.
pub fn send(markers: &Markers) -> Result<String, TestSignalError> {
    if !markers.has_outputs() {
        return Err(TestSignalError::NoOutputs);
    }
    let mut events = markers.codes.by_key().to_vec();
    events.retain(|&(_, code)| code != 0);
    if events.is_empty() {
        return Err(TestSignalError::NoCodes);
    }
    let mut outputs = open_all(markers)?;
    for NamedOutput { name, output } in &outputs {
        if !output.wait_for_recorder(WAIT_FOR_RECORDER) {
            return Err(TestSignalError::NoRecorder(name.clone()));
        }
    }
    for &(_, code) in &events {
        sleep(BETWEEN_CODES);
        send_to_each(code, &mut outputs)?;
    }
    let sent: Vec<String> = events
        .iter()
        .map(|(event, code)| format!("{code} ({event})"))
        .collect();
    let names: Vec<&str> = outputs.iter().map(|named| named.name.as_str()).collect();
    Ok(format!(
        "Sent {} to {}.",
        sent.join(", "),
        series(&names, "and")
    ))
}

fn send_to_each(code: u8, outputs: &mut [NamedOutput]) -> Result<(), TestSignalError> {
    let happened = Instant::now();
    for NamedOutput { name, output } in outputs {
        let sent = output.send(TimedCode { code, happened });
        sent.map_err(|cause| TestSignalError::Refused {
            output: name.clone(),
            cause,
        })?;
    }
    Ok(())
}
