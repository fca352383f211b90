//! Event markers for EEG and the like. Each output has a thread, so that none can hold up the
//! window.

mod lsl;
mod serial;

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::protocol::{Codes, Markers};
use crate::session::event::{Event, Verdict};

/// How long the last markers may take to leave, and how often it is checked whether they have.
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
enum OutputError {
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
pub struct Outputs {
    codes: Codes,
    /// One for each thread.
    queues: Vec<Sender<TimedCode>>,
    threads: Vec<JoinHandle<()>>,
    news: Receiver<OutputChange>,
}

impl Outputs {
    /// Refuses a device that is missing.
    pub fn open(markers: &Markers) -> Result<Outputs, MissingDevice> {
        let (news_sender, news) = channel();
        let mut outputs = Outputs {
            codes: markers.codes.clone(),
            queues: vec![],
            threads: vec![],
            news,
        };
        if let Some(port) = &markers.serial {
            let opened = serial::TriggerBox::open(port, markers.baud, markers.pulse.into());
            let name = format!("the trigger box {port}");
            outputs.add(name, opened, news_sender.clone())?;
        }
        if let Some(stream) = &markers.lsl {
            let opened = lsl::Stream::open(stream);
            let name = format!("the LSL stream {stream}");
            outputs.add(name, opened, news_sender)?;
        }
        Ok(outputs)
    }

    /// Starts an output's thread.
    fn add(
        &mut self,
        name: String,
        opened: Result<impl Output, OutputError>,
        news_sender: Sender<OutputChange>,
    ) -> Result<(), MissingDevice> {
        let output = match opened {
            Ok(output) => output,
            Err(cause) => {
                let cause = Arc::new(cause);
                return Err(MissingDevice { name, cause });
            }
        };
        let (queue, queued) = channel();
        let thread = std::thread::spawn(move || send_all(queued, output, &name, &news_sender));
        self.queues.push(queue);
        self.threads.push(thread);
        Ok(())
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

    /// What has gone wrong, or come right again, since the last call.
    pub fn news(&self) -> Vec<String> {
        self.news.try_iter().map(|news| news.to_string()).collect()
    }
}

impl Drop for Outputs {
    /// Lets the last markers out, but waits for no device that hangs.
    fn drop(&mut self) {
        // A thread ends when its queue is closed and empty.
        self.queues.clear();
        let deadline = Instant::now() + CLOSING_TIMEOUT;
        while !self.threads.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            std::thread::sleep(CLOSING_POLL);
        }
    }
}

/// It is 0 for an event that sends no marker.
fn code_for(event: &Event, codes: &Codes) -> u8 {
    match event {
        Event::TrialStart(_) => codes.trial_start,
        Event::TrialEnd { .. } => codes.trial_end,
        Event::Pickup(_) => codes.pickup,
        Event::Attempt(attempt) => match attempt.verdict() {
            Verdict::Legal => codes.legal,
            Verdict::Violation => codes.violation,
            Verdict::Cancelled => 0,
        },
        _ => 0,
    }
}

/// The work of an output's thread. It tells of the first marker that is missed, and of the first
/// that gets through again.
fn send_all(
    queued: Receiver<TimedCode>,
    mut output: impl Output,
    name: &str,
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
                    let output = name.to_owned();
                    tell(OutputChange::WorksAgain { output, missed });
                }
                missed = 0;
            }
            Err(cause) => {
                if missed == 0 {
                    let output = name.to_owned();
                    tell(OutputChange::Lost { output, cause });
                }
                missed += 1;
            }
        }
    }
}
