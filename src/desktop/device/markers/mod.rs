//! Sends event markers to EEG recorders and similar equipment. Each output has its own thread, so
//! that no output can hold up the window.

mod lsl;
mod serial;
pub mod test_signal;

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::engine::plan::{Codes, Markers};
use crate::engine::session::event::Event;

/// How long to wait at the end for the last markers to leave, and how often to check whether they
/// have.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(3);
const CLOSING_POLL: Duration = Duration::from_millis(2);

/// A marker's code, with the time of its event.
#[derive(Clone, Copy)]
struct TimedCode {
    code: u8,
    happened: Instant,
}

/// A device or a stream that takes markers.
trait Output: Send + 'static {
    fn send(&mut self, marker: TimedCode) -> Result<(), OutputError>;

    /// Waits for a recorder to connect, and returns whether one has. A serial device cannot tell,
    /// and always returns true.
    fn wait_for_recorder(&self, _timeout: Duration) -> bool {
        true
    }
}

/// An open output, with the name that messages use for it.
struct NamedOutput {
    name: String,
    output: Box<dyn Output>,
}

/// An output that a session file asks for, and that cannot be opened.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot open {name}: {cause}")]
pub struct MissingDevice {
    name: String,
    cause: Arc<OutputError>,
}

/// Why an output cannot be opened, or did not take a marker.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error(transparent)]
    SerialPort(#[from] serialport::Error),
    #[error(transparent)]
    Write(#[from] std::io::Error),
    #[error(transparent)]
    Lsl(#[from] labstream::Error),
}

/// A change in whether an output works.
enum OutputChange {
    Lost { output: String, cause: OutputError },
    WorksAgain { output: String, missed: u32 },
}

impl fmt::Display for OutputChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            OutputChange::Lost { output, cause } => write!(f, "{output} was lost: {cause}"),
            OutputChange::WorksAgain { output, missed } => {
                write!(f, "{output} works again, after missing {missed} markers")
            }
        }
    }
}

/// The marker outputs that a session file asks for, which may be none.
pub struct MarkerOutputs {
    codes: Codes,
    /// The queue of markers for each output's thread.
    queues: Vec<Sender<TimedCode>>,
    threads: Vec<JoinHandle<()>>,
    news: Receiver<OutputChange>,
}

impl MarkerOutputs {
    /// Opens every output that the study names. Fails if any of them is missing.
    pub fn open(markers: &Markers) -> Result<MarkerOutputs, MissingDevice> {
        let (news_sender, news) = channel();
        let mut outputs = MarkerOutputs {
            codes: markers.codes.clone(),
            queues: vec![],
            threads: vec![],
            news,
        };
        for output in open_all(markers)? {
            let (queue, queued) = channel();
            let news_sender = news_sender.clone();
            let thread = std::thread::spawn(move || send_all(queued, output, &news_sender));
            outputs.queues.push(queue);
            outputs.threads.push(thread);
        }
        Ok(outputs)
    }

    /// Queues the event's code for every output. A code of 0 turns its marker off.
    pub fn mark(&self, event: &Event, happened: Instant) {
        let code = code_for(event, &self.codes);
        if code == 0 {
            return;
        }
        for queue in &self.queues {
            #[expect(
                clippy::let_underscore_must_use,
                reason = "only a thread that panicked takes no more, and the session must go on"
            )]
            let _ = queue.send(TimedCode { code, happened });
        }
    }

    /// Describes each output that has been lost, or has started working again, since the last call.
    pub fn news(&self) -> Vec<String> {
        self.news.try_iter().map(|news| news.to_string()).collect()
    }
}

impl Drop for MarkerOutputs {
    /// Waits for the last markers to be sent, but gives up on a device that hangs.
    fn drop(&mut self) {
        // A thread ends when its queue is closed and empty.
        self.queues.clear();
        let deadline = Instant::now() + CLOSING_TIMEOUT;
        while !self.threads.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            std::thread::sleep(CLOSING_POLL);
        }
    }
}

fn open_all(markers: &Markers) -> Result<Vec<NamedOutput>, MissingDevice> {
    let mut outputs = Vec::new();
    if let Some(port) = &markers.serial {
        let opened = serial::TriggerBox::open(port, markers.baud, markers.pulse.into());
        outputs.push(named(format!("the trigger box {port}"), opened)?);
    }
    if let Some(stream) = &markers.lsl {
        let opened = lsl::Stream::open(stream);
        outputs.push(named(format!("the LSL stream {stream}"), opened)?);
    }
    Ok(outputs)
}

fn named(
    name: String,
    opened: Result<impl Output, OutputError>,
) -> Result<NamedOutput, MissingDevice> {
    match opened {
        Ok(output) => {
            let output = Box::new(output);
            Ok(NamedOutput { name, output })
        }
        Err(cause) => {
            let cause = Arc::new(cause);
            Err(MissingDevice { name, cause })
        }
    }
}

/// Returns the marker code of an event, or 0 if the event sends no marker.
fn code_for(event: &Event, codes: &Codes) -> u8 {
    let name = match event {
        Event::Attempt(attempt) => attempt.verdict().into(),
        // A resumed trial is marked like a new one, because the board appears again and a
        // `trial_end` will follow.
        Event::TrialResume => "trial_start",
        other => other.name(),
    };
    let found = codes.by_key().into_iter().find(|&(key, _)| key == name);
    found.map_or(0, |(_, code)| code)
}

/// Sends an output's markers, on that output's thread. It reports the first marker that is missed,
/// and the first that gets through again.
fn send_all(
    queued: Receiver<TimedCode>,
    NamedOutput { name, mut output }: NamedOutput,
    news_sender: &Sender<OutputChange>,
) {
    let tell = |news| {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "once the outputs are dropped, nobody is left to tell"
        )]
        let _ = news_sender.send(news);
    };
    let mut missed = 0;
    for marker in queued {
        match output.send(marker) {
            Ok(()) => {
                if missed > 0 {
                    let output = name.clone();
                    tell(OutputChange::WorksAgain { output, missed });
                }
                missed = 0;
            }
            Err(cause) => {
                if missed == 0 {
                    let output = name.clone();
                    tell(OutputChange::Lost { output, cause });
                }
                missed += 1;
            }
        }
    }
}
